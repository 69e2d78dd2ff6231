// Package board is the canvas without a window: its view, its selection, and what each press, move and key does.
package board

import (
	"image"
	"slices"

	"eventour/app/diagram"
)

type point = diagram.Point

// Actions are the canvas's callbacks, but for Menu, which is given a place on the screen. Any may be nil.
type Actions struct {
	Add      func(name string, at diagram.Point, from string) (id string)
	Connect  func(from, to string)
	Reattach func(edge int, from, to string)
	Move     func(to map[string]diagram.Point)
	Bend     func(edge int, bend float64)
	Reroute  func(edges []int, via []diagram.Point)
	Rename   func(id, name string)
	Delete   func(diagram.Selection)
	Open     func(id string)
	Leave    func()
	EditEdge func(edge int)
	Selected func(diagram.Selection)
	Menu     func(at, screen diagram.Point)
	Zoomed   func(zoom float64)
}

// A Board holds one scene and the gesture under way. Pointer positions are on the screen, in logical pixels.
// An action may call back into it, so a gesture is always ended before it is reported.
type Board struct {
	// Hint is shown while the diagram is nearly empty.
	Hint string
	// Focused says that the board gets the keys.
	Focused bool

	on       Actions
	readOnly bool
	figure   *diagram.Figure
	overlay  diagram.Overlay
	display  diagram.Display
	shown    bool // whether display has the present figure, overlay and selection

	camera
	selection diagram.Selection
	// cursor is the node from which keys move on. It outlasts its selection, as while its arcs are visited.
	cursor string

	mouse
	gesture gesture
	field   *Field
}

// A gesture is something begun and not yet finished, by a drag or by keys.
type gesture interface {
	// move follows the pointer.
	move(to point, held Modifiers)
	// finish reports the result. The gesture is no longer the board's by then.
	finish()
	show(*diagram.Aids)
}

// New returns an empty board.
func New(on Actions) *Board {
	return &Board{on: on, figure: diagram.Measure(&diagram.Scene{}), camera: camera{view: diagram.View{Zoom: 1}}, mouse: mouse{hover: nothing}}
}

func (b *Board) scene() *diagram.Scene { return b.figure.Scene() }

func (b *Board) node(i int) diagram.Node { return b.scene().Nodes[i] }

// SwitchTo goes to another diagram, in the view last used with that key or else a fitting one.
func (b *Board) SwitchTo(key string, s *diagram.Scene) {
	if b.keyed && key == b.key {
		b.SetScene(s)
		return
	}
	if s == nil {
		s = &diagram.Scene{}
	}
	b.figure, b.overlay, b.shown = diagram.Measure(s), s.Overlay, false
	b.selection, b.cursor, b.gesture, b.field, b.hover, b.last = diagram.Selection{}, "", nil, nil, nothing, click{}
	b.pressed = nil
	b.recall(key)
}

// SetScene shows the next version of the diagram. A drag goes on only if nothing but the overlay has changed.
func (b *Board) SetScene(s *diagram.Scene) {
	if s == nil {
		s = &diagram.Scene{}
	}
	old := b.scene()
	b.SetOverlay(s.Overlay)
	if slices.Equal(old.Nodes, s.Nodes) && slices.EqualFunc(old.Edges, s.Edges, diagram.Edge.Equal) {
		return
	}
	b.Cancel()
	b.figure, b.pressed, b.hover = diagram.Measure(s), nil, nothing
	if b.field != nil && !b.field.follow(old) {
		b.field = nil
	}
	if !b.keyed && len(old.Nodes) == 0 {
		b.Fit()
	}
	var edges []int
	for _, e := range b.selection.Edges {
		edges = append(edges, successor(e, old, s))
	}
	b.choose(diagram.Selection{Nodes: b.selection.Nodes, Edges: edges})
}

// successor returns the index in next of an edge of old, or -1. Where edges were added or removed, it is found by its
// ends and label; otherwise it was at most changed in place.
func successor(edge int, old, next *diagram.Scene) int {
	if len(old.Edges) == len(next.Edges) {
		return edge
	}
	was := old.Edges[edge]
	// Removing edges shifts the later ones down, and adding them shifts those up, by no more than the difference.
	shift := len(next.Edges) - len(old.Edges)
	for step := 0; step <= max(shift, -shift); step++ {
		i := edge + step*max(-1, min(1, shift))
		if i >= 0 && i < len(next.Edges) && next.Edges[i].Equal(was) {
			return i
		}
	}
	return -1
}

// SetOverlay replaces the overlay.
func (b *Board) SetOverlay(o diagram.Overlay) { b.overlay, b.shown = o, false }

// SetReadOnly turns off every gesture that would change the model.
func (b *Board) SetReadOnly(readOnly bool) {
	if b.readOnly = readOnly; readOnly {
		b.gesture, b.field, b.hover = nil, nil, nothing
	}
}

// Draw returns a frame of that many device pixels, valid until the next.
func (b *Board) Draw(width, height int, theme diagram.Theme) *image.RGBA {
	if !b.shown {
		b.display.Show(b.figure, b.overlay, b.selection)
		b.shown = true
	}
	return b.display.Draw(width, height, b.view, theme, b.aids())
}

// nearlyEmpty is the number of nodes, terminals aside, up to which the hint shows.
const nearlyEmpty = 2

func (b *Board) aids() diagram.Aids {
	a := diagram.Aids{Map: b.mapFrame(), Focused: b.Focused}
	if nodes := b.scene().Nodes; len(nodes) <= nearlyEmpty+2 {
		if len(slices.DeleteFunc(slices.Clone(nodes), func(n diagram.Node) bool { return n.Shape.Terminal() })) <= nearlyEmpty {
			a.Hint = b.Hint
		}
	}
	switch {
	case b.field != nil:
		b.field.show(&a)
	case b.gesture != nil:
		b.gesture.show(&a)
	default:
		b.showHover(&a)
	}
	return a
}
