package esg

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"eventour/xmachine/data"
)

// The oracle runs graphs whose guards and updates come from these tables. It shares no code with the package.

type cells struct {
	n, x int
	on   bool
}

var oracleVariables = []data.Variable{{Name: "n", Initial: "0"}, {Name: "x", Initial: "0"}, {Name: "on", Initial: "false"}}

var oracleGuards = map[string]func(cells) bool{
	"":            func(cells) bool { return true },
	"on":          func(c cells) bool { return c.on },
	"!on":         func(c cells) bool { return !c.on },
	"n < 2":       func(c cells) bool { return c.n < 2 },
	"n >= 2":      func(c cells) bool { return c.n >= 2 },
	"n == 1":      func(c cells) bool { return c.n == 1 },
	"n == 3":      func(c cells) bool { return c.n == 3 },
	"n > 0 && on": func(c cells) bool { return c.n > 0 && c.on },
	"x == 77":     func(c cells) bool { return c.x == 77 },
	"x < 40":      func(c cells) bool { return c.x < 40 },
}

var oracleUpdates = map[[2]string]func(c *cells, amount int){
	{"on", "true"}:         func(c *cells, _ int) { c.on = true },
	{"on", "!on"}:          func(c *cells, _ int) { c.on = !c.on },
	{"n", "min(n + 1, 3)"}: func(c *cells, _ int) { c.n = min(c.n+1, 3) },
	{"n", "0"}:             func(c *cells, _ int) { c.n = 0 },
	{"x", "amount"}:        func(c *cells, amount int) { c.x = amount },
}

// randomRules returns a root and perhaps a refinement, valid but for their rules. Only with amounts is there a parameter.
func randomRules(seed uint64, refined, amounts bool) []Graph {
	random := rand.New(rand.NewPCG(seed, 7))
	guards := []string{"on", "!on", "n < 2", "n >= 2", "n == 1", "n == 3", "n > 0 && on", "x == 77", "x < 40"}
	updates := [][2]string{{"on", "true"}, {"on", "!on"}, {"n", "min(n + 1, 3)"}, {"n", "min(n + 1, 3)"}, {"n", "0"}, {"x", "amount"}, {"x", "amount"}}
	if !amounts {
		guards, updates = guards[:7], updates[:5]
	}
	build := func(name string, events, extra int) Graph {
		g, ids := Graph{Name: name}, []string{Entry}
		for i := range events {
			e := Event{ID: fmt.Sprint(name, i)}
			if u := updates[random.IntN(len(updates))]; random.IntN(3) > 0 {
				if e.Update = map[string]string{u[0]: u[1]}; u[0] == "x" {
					e.Params = []data.Param{{Name: "amount", Type: "int", Min: "1", Max: "100"}}
				}
			}
			g.Events, ids = append(g.Events, e), append(ids, e.ID)
		}
		ids = append(ids, Exit)
		for i := range events + 1 {
			g.Arcs = append(g.Arcs, Arc{From: ids[i], To: ids[i+1]})
		}
		for range extra {
			a := Arc{From: ids[random.IntN(events+1)], To: ids[1+random.IntN(events+1)]}
			if (a.From != Entry || a.To != Exit) && !slices.ContainsFunc(g.Arcs, func(b Arc) bool { return a.From == b.From && a.To == b.To }) {
				g.Arcs = append(g.Arcs, a)
			}
		}
		for i := range g.Arcs {
			if random.IntN(10) < 1+3*min(1, i/(events+1)) {
				g.Arcs[i].Guard = guards[random.IntN(len(guards))]
			}
		}
		return g
	}
	if !refined {
		return []Graph{build("a", 3+random.IntN(4), 4+random.IntN(7))}
	}
	root, inner := build("a", 3, 4), build("b", 2, 3)
	if e := &root.Events[random.IntN(3)]; e.Params == nil {
		e.Refinement = "b"
	} else {
		*e = Event{ID: e.ID, Refinement: "b"}
	}
	if random.IntN(2) == 0 {
		inner.Events = append(inner.Events, Event{ID: "stop", Ends: true})
		inner.Arcs = append(inner.Arcs, Arc{From: "b0", To: "stop", Guard: guards[random.IntN(len(guards))]})
	}
	return []Graph{root, inner}
}

// A spot is an event that comes next, inside the compound event outer unless that is empty. The exit has the id "]".
type spot struct {
	outer, id string
	cells     cells
}

func (s spot) path() string {
	if s.outer == "" {
		return s.id
	}
	return s.outer + "/" + s.id
}

// A stride leads to a spot over arcs, each named by its ends.
type stride struct {
	to   spot
	arcs []string
}

type oracle []Graph

func (o oracle) event(s spot) (Graph, Event) {
	g := o[min(1, len(s.outer))]
	if i := slices.IndexFunc(g.Events, func(e Event) bool { return e.ID == s.id }); i >= 0 {
		return g, g.Events[i]
	}
	return g, Event{}
}

// after performs or leaves the event at a spot, and returns where that can lead.
func (o oracle) after(s spot, amount int) (strides []stride) {
	g, e := o.event(s)
	for name, text := range e.Update {
		oracleUpdates[[2]string{name, text}](&s.cells, amount)
	}
	if e.Ends {
		return []stride{{to: spot{id: Exit}}}
	}
	for _, a := range g.Arcs {
		if a.From != s.id || !oracleGuards[a.Guard](s.cells) {
			continue
		}
		next := []stride{{to: spot{s.outer, a.To, s.cells}}}
		switch _, target := o.event(next[0].to); {
		case target.Refinement != "":
			next = o.after(spot{a.To, Entry, s.cells}, 0)
		case a.To == Exit && s.outer != "":
			next = o.after(spot{"", s.outer, s.cells}, 0)
		case a.To == Exit:
			next[0].to.cells = cells{}
		}
		for _, n := range next {
			strides = append(strides, stride{n.to, append([]string{a.From + " " + a.To}, n.arcs...)})
		}
	}
	return strides
}

// all returns the strides from a spot with any amount that matters.
func (o oracle) all(s spot) (strides []stride) {
	if _, e := o.event(s); e.Params != nil {
		strides = append(o.after(s, 77), o.after(s, 40)...)
	}
	return append(strides, o.after(s, 1)...)
}

// possible returns the arcs and the pairs of plain events that lie on some complete walk.
func (o oracle) possible() (arcs, pairs map[string]bool) {
	spots := []spot{{id: Entry}}
	for i := 0; i < len(spots); i++ {
		for _, s := range o.all(spots[i]) {
			if !slices.Contains(spots, s.to) {
				spots = append(spots, s.to)
			}
		}
	}
	alive, arcs, pairs := map[spot]bool{{id: Exit}: true}, map[string]bool{}, map[string]bool{}
	for known := 0; known < len(alive); {
		known = len(alive)
		for _, from := range spots {
			for _, s := range o.all(from) {
				if alive[s.to] {
					alive[from], pairs[from.path()+" "+s.to.path()] = true, true
					for _, a := range s.arcs {
						arcs[a] = true
					}
				}
			}
		}
	}
	return arcs, pairs
}

// accepts returns how many of the steps can be taken, and whether the exit can follow them all.
func (o oracle) accepts(paths []string, amounts []int) (taken int, ends bool) {
	next := o.after(spot{id: Entry}, 0)
	for k, path := range paths {
		here := slices.DeleteFunc(next, func(s stride) bool { return s.to.path() != path })
		if len(here) == 0 {
			return k, false
		}
		next = nil
		seen := map[spot]bool{}
		for _, s := range here {
			if !seen[s.to] {
				seen[s.to], next = true, append(next, o.after(s.to, amounts[k])...)
			}
		}
	}
	return len(paths), slices.ContainsFunc(next, func(s stride) bool { return s.to.id == Exit })
}

// fewestSteps is breadth-first search over the spots and the set of arcs covered, for a graph without refinements.
func (o oracle) fewestSteps() int {
	arcs, _ := o.possible()
	bits := map[string]uint32{}
	for a := range arcs {
		bits[a] = 1 << len(bits)
	}
	type state struct {
		spot    int
		covered uint32
	}
	// The exit is spot 1, from which the next test starts at no cost.
	spots := []spot{{id: Entry}, {id: Exit}}
	var moves [][]state
	for i := 0; i < len(spots); i++ {
		moves = append(moves, nil)
		for _, s := range o.all(spots[i]) {
			if !slices.Contains(spots, s.to) {
				spots = append(spots, s.to)
			}
			moves[i] = append(moves[i], state{slices.Index(spots, s.to), bits[s.arcs[0]]})
		}
	}
	seen := make([]bool, len(spots)<<len(bits))
	var visit func(level []state, s state) []state
	visit = func(level []state, s state) []state {
		if at := s.spot<<len(bits) | int(s.covered); !seen[at] {
			seen[at], level = true, append(level, s)
			for _, m := range moves[0] {
				if s.spot == 1 {
					level = visit(level, state{m.spot, s.covered | m.covered})
				}
			}
		}
		return level
	}
	level := visit(nil, state{spot: 1})
	for steps := 0; ; steps++ {
		var next []state
		for _, s := range level {
			if s == (state{1, 1<<len(bits) - 1}) {
				return steps
			}
			for _, m := range moves[s.spot] {
				next = visit(next, state{m.spot, s.covered | m.covered})
			}
		}
		level = next
	}
}
