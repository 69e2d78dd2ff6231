package tests

import (
	"context"
	"slices"
	"sort"
	"strings"

	"fyne.io/fyne/v2"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
)

// A path is the way that the chosen test takes through the diagrams.
type path struct {
	job *session.Job
	way
}

type way struct {
	moves []app.Move
	// lit has what the test passes in each diagram, by its address.
	lit map[string]diagram.Selection
}

// address tells apart the uses of a graph that refines several events.
func address(model string, within []string) string { return strings.Join(within, "/") + "/" + model }

func wayOf(moves []app.Move) way {
	w := way{moves, map[string]diagram.Selection{}}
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
func (w way) of(step int) []app.Move {
	from := func(step int) int {
		return sort.Search(len(w.moves), func(i int) bool { return w.moves[i].Step >= step })
	}
	return w.moves[from(step):from(step+1)]
}

// graph names the graph that a step is in.
func (w way) graph(step int) string {
	if moves := w.of(step); len(moves) > 0 {
		return moves[len(moves)-1].Model
	}
	return ""
}

// current returns where a step is in one diagram: its own event, or the compound event around it, and the arc to that.
func (w way) current(step int, model string, within []string) (s diagram.Selection) {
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

// trace works out the chosen test's way and score in the background, since a test can have millions of steps.
func (t *tab) trace() {
	t.path.job.Drop()
	if t.detail.test == nil {
		t.traced(way{}, nil)
		return
	}
	type found struct {
		way    way
		shares []app.Share
	}
	// The old path stays lit meanwhile, or the diagram would flash; but it is not stepped through.
	a, test := t.a, *t.detail.test
	t.path.moves = nil
	t.fillScore(nil)
	t.path.job = session.Go(t.s, "Following the test", func(context.Context, app.Progress) (found, error) {
		return found{wayOf(a.Moves(test)), a.Shares(test)}, nil
	}, func(f found, err error) {
		t.s.Fail("Could not follow the test", err)
		t.traced(f.way, f.shares)
	})
}

func (t *tab) traced(w way, shares []app.Share) {
	t.path.way = w
	t.fillScore(shares)
	t.showStep()
}

// light shows the path while the tab is in view and its tests are those of the model as it is.
func (t *tab) light() {
	if !t.view.Visible() || t.s.Stale() || t.a != t.s.Analysis() || len(t.path.lit) == 0 {
		t.s.SetLayer("path", nil)
		return
	}
	w, step := t.path.way, t.detail.steps.Selected()
	t.s.SetLayer("path", func(model string, within []string) diagram.Overlay {
		return diagram.Overlay{Lit: w.lit[address(model, within)], Current: w.current(step, model, within)}
	})
}

// showStep goes to the selected step, at whatever level it is.
func (t *tab) showStep() {
	t.light()
	t.describe()
	if moves := t.path.of(t.detail.steps.Selected()); len(moves) > 0 && !t.s.Stale() {
		last := moves[len(moves)-1]
		t.s.Show(session.Place{Model: last.Model, Within: last.Within, Selection: diagram.Selection{Nodes: []string{last.To}}})
	}
}

func (t *tab) stepBy(by int) {
	if steps := t.detail.steps; t.detail.test != nil && steps.Rows() > 0 {
		t.detail.pages.Show(stepsPage)
		steps.Choose(min(max(steps.Selected()+by, 0), steps.Rows()-1))
	}
}

func (t *tab) stepKey(key fyne.KeyName) bool {
	by, ok := map[fyne.KeyName]int{fyne.KeyLeft: -1, fyne.KeyRight: 1}[key]
	if ok = ok && t.list.table.Selected() != grid.None; ok {
		t.stepBy(by)
	}
	return ok
}
