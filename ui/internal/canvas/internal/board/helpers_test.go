package board

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"eventour/app/diagram"
)

// A desk is a board with a model that follows its actions and notes them. The screen starts out as the diagram itself.
type desk struct {
	*Board
	t     testing.TB
	notes []string
	now   time.Time
	keys  Modifiers
}

func pt(x, y float64) point { return point{X: x, Y: y} }

// sample is [ → a → b → ], with b compound and c below a. Plain nodes are 60 by 38.
func sample() *diagram.Scene {
	return &diagram.Scene{
		Nodes: []diagram.Node{
			{ID: "a", Label: "A", At: pt(300, 200)}, {ID: "b", Label: "B", At: pt(600, 200), Shape: diagram.Compound},
			{ID: "c", Label: "C", At: pt(300, 400)},
			{ID: "[", At: pt(100, 200), Shape: diagram.Entry}, {ID: "]", At: pt(800, 200), Shape: diagram.Exit},
		},
		Edges: []diagram.Edge{{From: "[", To: "a"}, {From: "a", To: "b"}, {From: "b", To: "]"}},
	}
}

func newDesk(t testing.TB, s *diagram.Scene) *desk {
	d := &desk{t: t, now: time.Unix(1000, 0)}
	note := func(format string, args ...any) { d.notes = append(d.notes, fmt.Sprintf(format, args...)) }
	edit := func(change func(*diagram.Scene)) {
		next := &diagram.Scene{Nodes: slices.Clone(d.scene().Nodes), Edges: slices.Clone(d.scene().Edges)}
		change(next)
		d.SetScene(next)
	}
	d.Board = New(Actions{
		Add: func(name string, at point, from string) string {
			note("add %s %v from %s", name, at, from)
			edit(func(s *diagram.Scene) { s.Nodes = append(s.Nodes, diagram.Node{ID: name, Label: name, At: at}) })
			return name
		},
		Connect: func(from, to string) {
			note("connect %s %s", from, to)
			edit(func(s *diagram.Scene) { s.Edges = append(s.Edges, diagram.Edge{From: from, To: to}) })
		},
		Bend: func(edge int, bend float64) {
			note("bend %d %v", edge, bend)
			edit(func(s *diagram.Scene) { s.Edges[edge].Bend, s.Edges[edge].Via = bend, nil })
		},
		Reroute: func(edges []int, via []point) {
			note("reroute %v %v", edges, via)
			edit(func(s *diagram.Scene) {
				for _, e := range edges {
					s.Edges[e].Bend, s.Edges[e].Via = 0, via
				}
			})
		},
		Delete: func(gone diagram.Selection) {
			note("delete %v", gone)
			edit(func(s *diagram.Scene) {
				s.Nodes = slices.DeleteFunc(s.Nodes, func(n diagram.Node) bool { return slices.Contains(gone.Nodes, n.ID) })
				for _, e := range slices.Backward(slices.Sorted(slices.Values(gone.Edges))) {
					s.Edges = slices.Delete(s.Edges, e, e+1)
				}
			})
		},
		Reattach: func(edge int, from, to string) { note("reattach %d %s %s", edge, from, to) },
		Move:     func(to map[string]point) { note("move %v", to) },
		Rename:   func(id, name string) { note("rename %s %s", id, name) },
		Open:     func(id string) { note("open %s", id) },
		Leave:    func() { note("leave") },
		EditEdge: func(edge int) { note("edit %d", edge) },
		Menu:     func(at, _ point) { note("menu %v %v", at, d.Selection()) },
	})
	d.SwitchTo("first", s)
	d.setView(diagram.View{Size: pt(1280, 800), Zoom: 1})
	return d
}

func (d *desk) down(button Button, at point) {
	d.now = d.now.Add(time.Second)
	d.Move(at, d.keys)
	d.Press(at, button, d.keys, d.now)
}

// drag presses at the first point and lets go at the last; with one point it clicks.
func (d *desk) drag(path ...point) {
	d.down(Primary, path[0])
	for _, p := range path[1:] {
		d.Move(p, d.keys)
	}
	d.Release(Primary)
}

func (d *desk) doubleClick(at point) {
	d.drag(at)
	d.Press(at, Primary, d.keys, d.now.Add(150*time.Millisecond))
	d.Release(Primary)
}

func (d *desk) press(held Modifiers, keys ...Key) {
	for _, key := range keys {
		d.Key(key, held)
	}
}

// want checks the actions since it was last called.
func (d *desk) want(notes ...string) {
	d.t.Helper()
	if !slices.Equal(d.notes, notes) {
		d.t.Errorf("got the actions %q, want %q", d.notes, notes)
	}
	d.notes = nil
}

func (d *desk) wantSelected(want string) {
	d.t.Helper()
	if got := fmt.Sprint(d.Selection()); got != want {
		d.t.Errorf("selected %s, want %s", got, want)
	}
}

var (
	bare  = Modifiers{}
	shift = Modifiers{Shift: true}
	ctrl  = Modifiers{Ctrl: true}
	alt   = Modifiers{Alt: true}
)
