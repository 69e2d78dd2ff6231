// Shop is an adapter for the shop example. It starts a small web shop on a local port, and drives it over HTTP.
// With --fault, one wrong password locks the customer out.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
)

type request struct {
	Reset bool   `json:"reset"`
	Event string `json:"event"`
}

type answer struct {
	OK      bool   `json:"ok"`
	Refused bool   `json:"refused,omitempty"`
	Message string `json:"message,omitempty"`
}

// events says, for each event of the model, what to press and type, and what the page must then show.
var events = map[string]struct{ button, password, shows string }{
	"browse":       {"catalogue", "", "Catalogue"},
	"add":          {"add", "", "Your cart"},
	"login/enter":  {"login", "", "Who are you?"},
	"login/reject": {"submit", "guess", "Wrong password"},
	"login/accept": {"submit", "sesame", "Welcome"},
	"pay":          {"pay", "", "Thank you"},
	"cancel":       {"cancel", "", "Order cancelled"},
}

// A customer is the adapter's view of one test.
type customer struct {
	server *httptest.Server
	items  int
}

// reset forgets the cookies, which makes the shop see a new customer.
func (c *customer) reset() (answer, error) {
	jar, err := cookiejar.New(nil)
	c.server.Client().Jar, c.items = jar, 0
	return answer{OK: true}, err
}

func (c *customer) do(id string) (answer, error) {
	event, known := events[id]
	if !known {
		return answer{Message: fmt.Sprintf("the shop has no event %q; is this the shop's suite?", id)}, nil
	}
	response, err := c.server.Client().PostForm(c.server.URL+"/"+event.button, url.Values{"password": {event.password}})
	if err != nil {
		return answer{}, err
	}
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode == http.StatusConflict {
		return answer{Refused: true}, err
	}
	wanted := []string{event.shows}
	if id == "add" {
		c.items++
		wanted = append(wanted, fmt.Sprintf("Items in the cart: %d", c.items))
	}
	for _, text := range wanted {
		if !strings.Contains(string(page), ">"+text+"<") {
			heading, _, _ := strings.Cut(strings.TrimPrefix(string(page), "<h1>"), "<")
			return answer{Message: fmt.Sprintf("the page %q does not show %q", heading, text)}, nil
		}
	}
	return answer{OK: true}, nil
}

func main() {
	faulty := flag.Bool("fault", false, "switch the shop's fault on")
	flag.Parse()
	c := &customer{server: httptest.NewServer(&shop{faulty: *faulty})}
	defer c.server.Close()
	answers := json.NewEncoder(os.Stdout)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var r request
		var a answer
		err := json.Unmarshal(lines.Bytes(), &r)
		if err == nil && r.Reset {
			a, err = c.reset()
		} else if err == nil {
			a, err = c.do(r.Event)
		}
		if err == nil {
			err = answers.Encode(a)
		}
		if err != nil {
			// Ending makes this test an error, with the message; the next test gets a fresh adapter.
			log.Fatal(err)
		}
	}
}
