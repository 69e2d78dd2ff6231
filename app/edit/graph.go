package edit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"eventour/esg"
)

type graphSheet struct{ *esg.Graph }

func terminal(id string) bool { return id == esg.Entry || id == esg.Exit }

func (g graphSheet) event(id string) *esg.Event {
	for i := range g.Events {
		if g.Events[i].ID == id {
			return &g.Events[i]
		}
	}
	return nil
}

// label names a node in a message.
func (g graphSheet) label(id string) string {
	switch e := g.event(id); {
	case id == esg.Entry:
		return "the entry"
	case id == esg.Exit:
		return "the exit"
	case e != nil:
		return fmt.Sprintf("%q", e.Label())
	}
	return fmt.Sprintf("%q", id)
}

func (g graphSheet) has(id string) bool { return terminal(id) || g.event(id) != nil }
func (g graphSheet) arcs() int          { return len(g.Arcs) }

func (g graphSheet) bend(arc int, by float64, via []esg.Point) {
	g.Arcs[arc].Bend, g.Arcs[arc].Via = by, via
}

// ids returns every id in use, those of missing events that arcs still name included.
func (g graphSheet) ids() map[string]bool {
	ids := map[string]bool{esg.Entry: true, esg.Exit: true}
	for _, e := range g.Events {
		ids[e.ID] = true
	}
	for _, a := range g.Arcs {
		ids[a.From], ids[a.To] = true, true
	}
	return ids
}

func (g graphSheet) add(name string, at *esg.Point) string {
	ids := g.ids()
	e := esg.Event{ID: newID(name, "e", func(id string) bool { return ids[id] }), Name: name}
	e.X, e.Y = coordinates(at)
	g.Events = append(g.Events, e)
	return e.ID
}

func (g graphSheet) rename(id, name string) error {
	if terminal(id) {
		return errors.New("The entry and the exit have no names.")
	}
	g.event(id).Name = name
	return nil
}

func (g graphSheet) place(centres map[string]esg.Point) {
	moves := moves{}
	for i := range g.Events {
		if at, ok := centres[g.Events[i].ID]; ok {
			moves.add(g.Events[i].ID, g.Events[i].X, g.Events[i].Y, at)
			g.Events[i].X, g.Events[i].Y = coordinates(&at)
		}
	}
	if at, ok := centres[esg.Entry]; ok {
		if g.Entry != nil {
			moves.add(esg.Entry, &g.Entry.X, &g.Entry.Y, at)
		}
		g.Entry = &esg.Point{X: round(at.X), Y: round(at.Y)}
	}
	if at, ok := centres[esg.Exit]; ok {
		if g.Exit != nil {
			moves.add(esg.Exit, &g.Exit.X, &g.Exit.Y, at)
		}
		g.Exit = &esg.Point{X: round(at.X), Y: round(at.Y)}
	}
	for i, a := range g.Arcs {
		g.Arcs[i].Via = moves.carry(a.From, a.To, a.Via)
	}
}

// allow says why no arc may run between two nodes, leaving the arc at position except out of account.
func (g graphSheet) allow(from, to string, except int) error {
	switch {
	case to == esg.Entry:
		return errors.New("No arc can lead to the entry: tests start there.")
	case from == esg.Exit:
		return errors.New("No arc can leave the exit: tests end there.")
	case from == esg.Entry && to == esg.Exit:
		return errors.New("An arc from the entry straight to the exit would be a test with no steps. Put an event between them.")
	}
	var moved esg.Arc
	if except >= 0 {
		moved = g.Arcs[except]
	}
	for i, a := range g.Arcs {
		if i != except && a.From == from && a.To == to && a.Guard == moved.Guard && a.Label == moved.Label {
			return fmt.Errorf("There is already an arc from %s to %s. Give it a label or a guard to draw a second one.", g.label(from), g.label(to))
		}
	}
	return nil
}

func (g graphSheet) connect(from, to, _ string) (int, error) {
	if err := g.allow(from, to, -1); err != nil {
		return 0, err
	}
	g.Arcs = append(g.Arcs, esg.Arc{From: from, To: to})
	return len(g.Arcs) - 1, nil
}

func (g graphSheet) reattach(arc int, from, to string) error {
	if err := g.allow(from, to, arc); err != nil {
		return err
	}
	old := g.Arcs[arc]
	g.Arcs[arc].From, g.Arcs[arc].To, g.Arcs[arc].Via = from, to, nil
	if from == old.From && !g.joins(from, old.To) {
		redirectRules(g.event(from), replacing(old.To, to))
	}
	g.dropRulesOf(old)
	return nil
}

func (g graphSheet) remove(nodes map[string]bool, arcs map[int]bool) {
	delete(nodes, esg.Entry)
	delete(nodes, esg.Exit)
	g.Events = without(g.Events, func(_ int, e esg.Event) bool { return nodes[e.ID] })
	var gone []esg.Arc
	g.Arcs = without(g.Arcs, func(i int, a esg.Arc) bool {
		drop := arcs[i] || nodes[a.From] || nodes[a.To]
		if drop && !nodes[a.From] {
			gone = append(gone, a)
		}
		return drop
	})
	g.dropRulesOf(gone...)
}

// dropRulesOf keeps rules from leading along arcs that are gone.
func (g graphSheet) dropRulesOf(gone ...esg.Arc) {
	for i := range g.Events {
		for k := 0; g.Events[i].Table != nil && k < len(gone); k++ {
			if a := gone[k]; a.From == g.Events[i].ID && !g.joins(a.From, a.To) {
				redirectRules(&g.Events[i], replacing(a.To))
			}
		}
	}
}

// SetEvent replaces every field of the event with that ID. Arcs and rules follow a changed id.
type SetEvent struct {
	Model, ID string
	Event     esg.Event
}

func (e SetEvent) apply(d *draft) error {
	g, old, err := d.event(e.Model, e.ID)
	if err != nil {
		return err
	}
	for _, value := range e.Event.Attributes {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return errors.New("An attribute must be a finite number.")
		}
	}
	if r := e.Event.Refinement; r != "" && r != old.Refinement {
		if err := CanRefine(d.Project, e.Model, r); err != nil {
			return err
		}
	}
	if id := e.Event.ID; id != e.ID {
		switch {
		case strings.TrimSpace(id) == "" || strings.Contains(id, "/"):
			return errors.New("An id cannot be empty or hold a slash.")
		case g.ids()[id]:
			return fmt.Errorf("The id %q is already used in %s.", id, g.Name)
		}
		for i := range g.Arcs {
			follow(e.ID, id, &g.Arcs[i].From, &g.Arcs[i].To)
		}
	}
	*old = e.Event
	for i := 0; e.Event.ID != e.ID && i < len(g.Events); i++ {
		redirectRules(&g.Events[i], replacing(e.ID, e.Event.ID))
	}
	return nil
}

// SetArc sets the guard, the label and the notes of a graph's arc to those of To.
type SetArc struct {
	Model string
	Arc   int
	To    esg.Arc
}

func (e SetArc) apply(d *draft) error {
	g, err := d.graph(e.Model)
	if err != nil {
		return err
	}
	if e.Arc < 0 || e.Arc >= len(g.Arcs) {
		return fmt.Errorf("%s has no arc number %d.", e.Model, e.Arc+1)
	}
	a := &g.Arcs[e.Arc]
	a.Guard, a.Label, a.Notes = e.To.Guard, e.To.Label, e.To.Notes
	return nil
}

// event returns a graph and one of its events, both of which may be written to.
func (d *draft) event(graph, id string) (graphSheet, *esg.Event, error) {
	g, err := d.graph(graph)
	if err != nil {
		return graphSheet{}, nil, err
	}
	i := slices.IndexFunc(g.Events, func(e esg.Event) bool { return e.ID == id })
	if i < 0 {
		return graphSheet{}, nil, fmt.Errorf("%s has no event %q.", graph, id)
	}
	return graphSheet{g}, &g.Events[i], nil
}

// follow changes those references that name old.
func follow(old, renamed string, references ...*string) {
	for _, r := range references {
		if *r == old {
			*r = renamed
		}
	}
}

// ConnectEnds adds an arc from the entry to each event that no other leads to, and to the exit from each that leads to
// no other and does not end the test.
type ConnectEnds struct{ Model string }

func (e ConnectEnds) apply(d *draft) error {
	g, err := d.graph(e.Model)
	if err != nil {
		return err
	}
	loose := LooseEnds(g)
	if len(loose) == 0 {
		return errors.New("Every event already has an arc in and an arc out.")
	}
	g.Arcs = append(g.Arcs, loose...)
	return nil
}

// LooseEnds returns the arcs that [ConnectEnds] would add.
func LooseEnds(g *esg.Graph) []esg.Arc {
	entered, left := map[string]bool{}, map[string]bool{}
	for _, a := range g.Arcs {
		if a.From != a.To {
			left[a.From], entered[a.To] = true, true
		}
	}
	var arcs []esg.Arc
	for _, e := range g.Events {
		if !entered[e.ID] {
			arcs = append(arcs, esg.Arc{From: esg.Entry, To: e.ID})
		}
		if !left[e.ID] && !e.Ends {
			arcs = append(arcs, esg.Arc{From: e.ID, To: esg.Exit})
		}
		entered[e.ID], left[e.ID] = true, true
	}
	return arcs
}
