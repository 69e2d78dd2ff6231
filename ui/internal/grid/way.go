package grid

import (
	"slices"
	"sort"
	"strings"

	"eventour/app/diagram"
	"eventour/app/model"
	"eventour/ui/internal/session"
)

// A Way is where a test goes in the diagrams. The zero Way goes nowhere.
type Way struct {
	moves []model.Move
	// lit has what the test passes in each diagram, by its address.
	lit map[string]diagram.Selection
}

// address tells apart the uses of a graph that refines several events.
func address(model string, within []string) string { return strings.Join(within, "/") + "/" + model }

// WayOf takes time linear in the moves, of which a test can have millions.
func WayOf(moves []model.Move) Way {
	w := Way{moves, map[string]diagram.Selection{}}
	type taken struct {
		address, to string
		edge        int
	}
	seen := map[taken]bool{}
	for _, m := range moves {
		if key := (taken{address(m.Model, m.Within), m.To, m.Edge}); !seen[key] {
			seen[key] = true
			lit := w.lit[key.address]
			if lit.Nodes = append(lit.Nodes, m.From, m.To); m.Edge >= 0 {
				lit.Edges = append(lit.Edges, m.Edge)
			}
			w.lit[key.address] = lit
		}
	}
	return w
}

// of returns the moves that lead to a step, the last of which arrives there.
func (w Way) of(step int) []model.Move {
	from := func(step int) int {
		return sort.Search(len(w.moves), func(i int) bool { return w.moves[i].Step >= step })
	}
	return w.moves[from(step):from(step+1)]
}

// current returns where a step is in one diagram: its own event, or the compound event around it, and the arc to that.
func (w Way) current(step int, model string, within []string) (s diagram.Selection) {
	moves := w.of(step)
	if len(moves) == 0 {
		return s
	}
	here, last := address(model, within), moves[len(moves)-1]
	for _, m := range moves {
		if m.Edge >= 0 && address(m.Model, m.Within) == here {
			s.Edges = append(s.Edges, m.Edge)
		}
	}
	if depth := len(within); depth < len(last.Within) && slices.Equal(within, last.Within[:depth]) {
		s.Nodes = []string{last.Within[depth]}
	} else if address(last.Model, last.Within) == here {
		s.Nodes = []string{last.To}
	}
	return s
}

// Layer lights the way and singles out a step, unless that is None. It is nil for a way that goes nowhere.
func (w Way) Layer(step int) session.Layer {
	if len(w.lit) == 0 {
		return nil
	}
	return func(model string, within []string) diagram.Overlay {
		return diagram.Overlay{Lit: w.lit[address(model, within)], Current: w.current(step, model, within)}
	}
}

// Show goes to a step, at whatever level it is.
func (w Way) Show(s *session.Session, step int) {
	if moves := w.of(step); len(moves) > 0 {
		last := moves[len(moves)-1]
		s.Show(session.Place{Model: last.Model, Within: last.Within, Selection: diagram.Selection{Nodes: []string{last.To}}})
	}
}

// Frozen returns a way that is lit as this one is, and has no steps to go to.
func (w Way) Frozen() Way { return Way{lit: w.lit} }
