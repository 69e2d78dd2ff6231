package edit

import (
	"math"
	"strings"
	"unicode"

	"eventour/esg"
)

// AddNode adds an event or a state. With From or To it also adds an arc from or to that node.
type AddNode struct {
	Model, Name string
	// At is nil to leave the node to the layout.
	At       *esg.Point
	From, To string
}

func (e AddNode) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{})
	if err != nil {
		return err
	}
	id := s.add(strings.TrimSpace(e.Name), e.At)
	if e.From != "" {
		err = Connect{Model: e.Model, From: e.From, To: id}.apply(d)
	}
	if e.To != "" && err == nil {
		err = Connect{Model: e.Model, From: id, To: e.To}.apply(d)
	}
	d.Made = Selection{Nodes: []string{id}}
	return err
}

// Connect adds an arc or a transition. A transition fires Function, which is made if the machine lacks it
// and given a new name if empty.
type Connect struct{ Model, From, To, Function string }

func (e Connect) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{Nodes: []string{e.From, e.To}})
	if err != nil {
		return err
	}
	arc, err := s.connect(e.From, e.To, e.Function)
	d.Made = Selection{Arcs: []int{arc}}
	return err
}

// Reattach gives an arc or a transition other ends.
type Reattach struct {
	Model    string
	Arc      int
	From, To string
}

func (e Reattach) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{Nodes: []string{e.From, e.To}, Arcs: []int{e.Arc}})
	if err != nil {
		return err
	}
	return s.reattach(e.Arc, e.From, e.To)
}

// Move puts nodes at new centres.
type Move struct {
	Model string
	To    map[string]esg.Point
}

func (e Move) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{})
	if err == nil {
		s.place(e.To)
	}
	return err
}

// moves holds how far each node has been moved.
type moves map[string]esg.Point

func (m moves) add(node string, x, y *float64, to esg.Point) {
	if x != nil && y != nil {
		m[node] = esg.Point{X: to.X - *x, Y: to.Y - *y}
	}
}

// carry returns an arc's waypoints, which move only when both its ends do.
func (m moves) carry(from, to string, via []esg.Point) []esg.Point {
	if len(via) == 0 {
		return via
	}
	a, movedFrom := m[from]
	b, movedTo := m[to]
	if !movedFrom || !movedTo {
		return via
	}
	return shiftedPoints(via, esg.Point{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2})
}

// Bend sets the course of an arc: through the waypoints Via, or without any, with its middle By from the straight line.
type Bend struct {
	Model string
	Arc   int
	By    float64
	Via   []esg.Point
}

func (e Bend) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{Arcs: []int{e.Arc}})
	if err == nil {
		s.bend(e.Arc, round(e.By), shiftedPoints(e.Via, esg.Point{}))
	}
	return err
}

// Layout moves nodes and sets the course of every arc; those beyond the end of Bends and Vias become straight.
type Layout struct {
	Model string
	To    map[string]esg.Point
	Bends []float64
	Vias  [][]esg.Point
}

func (e Layout) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{})
	if err != nil {
		return err
	}
	s.place(e.To)
	for arc := range s.arcs() {
		by, via := 0.0, []esg.Point(nil)
		if arc < len(e.Bends) {
			by = e.Bends[arc]
		}
		if arc < len(e.Vias) {
			via = shiftedPoints(e.Vias[arc], esg.Point{})
		}
		s.bend(arc, round(by), via)
	}
	return nil
}

// Rename gives an event or a state another name. Its id stays, since adapters and old results go by it.
type Rename struct{ Model, Node, Name string }

func (e Rename) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{Nodes: []string{e.Node}})
	if err != nil {
		return err
	}
	return s.rename(e.Node, strings.TrimSpace(e.Name))
}

// Delete removes arcs, and nodes with their arcs. A graph's entry and exit stay, and so do refinements.
type Delete struct {
	Model string
	Selection
}

func (e Delete) apply(d *draft) error {
	s, err := d.sheet(e.Model, Selection{Arcs: e.Arcs})
	if err == nil {
		s.remove(setOf(e.Nodes), setOf(e.Arcs))
	}
	return err
}

// round keeps the noise of a zoomed drag out of the file.
func round(v float64) float64 {
	if v = math.Round(v*10) / 10; v == 0 || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0
	}
	return v
}

func coordinates(at *esg.Point) (x, y *float64) {
	if at == nil {
		return nil, nil
	}
	return new(round(at.X)), new(round(at.Y))
}

func shifted(x, y *float64, by esg.Point) (_, _ *float64) {
	if x == nil || y == nil {
		return nil, nil
	}
	return coordinates(&esg.Point{X: *x + by.X, Y: *y + by.Y})
}

// shiftedPoints returns a moved and rounded copy of points.
func shiftedPoints(points []esg.Point, by esg.Point) (moved []esg.Point) {
	for _, p := range points {
		moved = append(moved, esg.Point{X: round(p.X + by.X), Y: round(p.Y + by.Y)})
	}
	return moved
}

// newID derives an id from the first words of a name, so that exported steps can be read; without any it is
// prefix and a number.
func newID(name, prefix string, taken func(string) bool) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	if len(words) == 0 {
		return numbered(prefix, 1, taken)
	}
	return unused(strings.Join(words[:min(len(words), 4)], "-"), "-", taken)
}
