package main

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
)

// A shop is the system under test: a small web server that knows nothing of Eventour.
type shop struct {
	// faulty makes one wrong password lock the customer out.
	faulty bool

	mu     sync.Mutex
	visits []*visit
}

// A visit is one customer's way through the shop.
type visit struct {
	// buttons are those on the customer's page. Nothing else is allowed.
	buttons []string
	items   int
	locked  bool
}

func (s *shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	v, button := s.visit(w, r), r.URL.Path[1:]
	if !slices.Contains(v.buttons, button) {
		http.Error(w, "That is not possible now", http.StatusConflict)
		return
	}
	show := func(text string, buttons ...string) {
		v.buttons = buttons
		fmt.Fprintf(w, "<h1>%s</h1>\n<p>Items in the cart: %d</p>\n", text, v.items)
		for _, b := range buttons {
			fmt.Fprintf(w, "<form method=post action=/%s><button>%[1]s</button></form>\n", b)
		}
	}
	switch button {
	case "catalogue":
		show("Catalogue", "catalogue", "add")
	case "add":
		v.items++
		show("Your cart", "catalogue", "login")
	case "login":
		show("Who are you?", "submit")
	case "submit":
		if r.FormValue("password") != "sesame" || v.locked {
			v.locked = s.faulty
			show("Wrong password", "login")
		} else {
			show("Welcome", "pay", "cancel")
		}
	case "pay":
		v.items = 0
		show("Thank you")
	case "cancel":
		v.items = 0
		show("Order cancelled")
	}
}

// visit finds the customer by a cookie, or starts a new visit.
func (s *shop) visit(w http.ResponseWriter, r *http.Request) *visit {
	if cookie, err := r.Cookie("visit"); err == nil {
		if n, err := strconv.Atoi(cookie.Value); err == nil && n >= 0 && n < len(s.visits) {
			return s.visits[n]
		}
	}
	http.SetCookie(w, &http.Cookie{Name: "visit", Value: strconv.Itoa(len(s.visits))})
	s.visits = append(s.visits, &visit{buttons: []string{"catalogue"}})
	return s.visits[len(s.visits)-1]
}
