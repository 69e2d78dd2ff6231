package board

import (
	"math"
	"slices"
	"time"

	"eventour/app/diagram"
)

// Modifiers are the keys held during an event. Ctrl is Command on macOS.
type Modifiers struct{ Shift, Ctrl, Alt bool }

// A Button is a mouse button.
type Button uint8

// The buttons.
const (
	Primary Button = iota
	Secondary
	Middle
)

type mouse struct {
	at      point
	inside  bool
	held    Modifiers
	space   bool
	hover   target
	pressed *click
	last    click
}

// A click is a press of a button, which may yet become a drag.
type click struct {
	button Button
	at     point
	when   time.Time
	held   Modifiers
	target target
	// again says that its target was selected already, double that it follows another click at once.
	again, double, dragged bool
}

const (
	dragThreshold = 4.0
	doubleClick   = 450 * time.Millisecond
)

// Pointer returns the point of the diagram under the mouse, or the middle of the view when the mouse is elsewhere.
func (b *Board) Pointer() point {
	if b.inside {
		return b.view.ToDiagram(b.at).Round()
	}
	return b.view.Visible().Centre().Round()
}

// Press handles a button going down. It selects at once; all else waits for a drag or for the release.
func (b *Board) Press(at point, button Button, held Modifiers, when time.Time) {
	if b.pressed != nil && b.pressed.dragged && b.pressed.button != button {
		return
	}
	b.at, b.inside, b.held, b.fitted = at, true, held, false
	c := &click{button: button, at: at, when: when, held: held, target: b.targetAt(at)}
	c.double = button == Primary && when.Sub(b.last.when) < doubleClick && at.Sub(b.last.at).Len() < 2*dragThreshold
	b.pressed = c
	if w, ok := b.gesture.(*wiring); ok && button == Primary { // begun by a key or from a menu
		c.dragged = true
		w.move(at, held)
		return
	}
	b.Cancel()
	switch {
	case button == Middle || b.space && button == Primary:
		b.gesture, c.dragged = &panning{b, at}, true
	case c.target.part == onMap:
		b.gesture, c.dragged = &steering{b, b.mapFrame()}, true
		b.gesture.move(at, held)
	default:
		b.selectTarget(c)
	}
}

func (b *Board) selectTarget(c *click) {
	s, adding := b.Selection(), c.held.Shift && c.button == Primary
	switch t := c.target; t.part {
	case onNode:
		id := b.node(t.node).ID
		if c.again = slices.Contains(s.Nodes, id); c.again {
			return
		}
		if !adding {
			s = diagram.Selection{}
		}
		s.Nodes = append(s.Nodes, id)
	case onEdge:
		if c.again = slices.ContainsFunc(t.edges, func(e int) bool { return slices.Contains(s.Edges, e) }); c.again {
			return
		}
		if !adding {
			s = diagram.Selection{}
		}
		s.Edges = append(s.Edges, t.edges[0])
	case onPaper:
		if !adding {
			s = diagram.Selection{}
		}
	}
	b.choose(s)
}

// Move handles a move of the pointer, with or without a button down, and reports whether the picture changed.
func (b *Board) Move(to point, held Modifiers) bool {
	b.at, b.inside, b.held = to, true, held
	if c := b.pressed; c != nil && !c.dragged && c.button == Primary && to.Sub(c.at).Len() >= dragThreshold {
		c.dragged, b.gesture, b.hover = true, b.dragFrom(c), nothing
	}
	if b.gesture != nil {
		b.gesture.move(to, held)
		return true
	}
	if b.pressed != nil {
		return false
	}
	before := b.hover
	b.hover = b.targetAt(to)
	return !b.hover.same(before)
}

func (b *Board) dragFrom(c *click) gesture {
	from := b.view.ToDiagram(c.at)
	switch t := c.target; {
	case t.part == onPaper:
		return &marquee{Board: b, from: from, before: b.Selection()}
	case b.readOnly:
		return &panning{b, c.at}
	case t.part == onNode:
		return b.newMoving(t.node, from)
	case t.part == onHandle:
		return b.newConnecting(t.node)
	case t.part == onGrip:
		return b.newRerouting(t.edges[0], t.grip)
	case t.part == onEdge:
		edge := b.selectedOf(t.edges)
		if len(b.scene().Edges[edge].Via) > 0 {
			return b.newRerouting(edge, b.gripAt(edge, from))
		}
		return b.newBending(edge, from)
	default:
		return b.newReattaching(t.edges[0], t.part == onHead)
	}
}

// selectedOf returns the one of several edges under the pointer that is selected, or else the first.
func (b *Board) selectedOf(edges []int) int {
	return edges[max(0, slices.IndexFunc(edges, func(e int) bool { return slices.Contains(b.selection.Edges, e) }))]
}

// Release handles a button going up where the pointer last was.
func (b *Board) Release(button Button) {
	c := b.pressed
	if c == nil || c.button != button {
		return
	}
	b.pressed, b.last = nil, click{}
	switch {
	case c.dragged:
		b.finish()
	case button == Secondary:
		if b.on.Menu != nil {
			b.on.Menu(b.view.ToDiagram(c.at).Round(), c.at)
		}
	case c.double && !c.held.Shift:
		b.doubleClicked(c)
	default:
		b.last = *c
		b.clicked(c)
	}
	if b.gesture == nil && b.inside {
		b.hover = b.targetAt(b.at)
	}
}

// Drop releases whichever button is down, for when the release happened out of sight.
func (b *Board) Drop() {
	if b.pressed != nil {
		b.Release(b.pressed.button)
	}
}

func (b *Board) finish() {
	if g := b.gesture; g != nil {
		b.gesture = nil
		g.finish()
	}
}

// Cancel abandons the gesture under way, and reports whether there was one.
func (b *Board) Cancel() bool {
	g := b.gesture
	if m, ok := g.(*marquee); ok {
		b.Select(m.before)
	}
	b.gesture = nil
	return g != nil
}

// clicked does what Press left undone, since a drag of the whole selection might have followed.
func (b *Board) clicked(c *click) {
	s := b.Selection()
	switch t := c.target; {
	case t.part == onHandle:
		b.last = click{}
		b.addBeside(t.node, t.side)
	case t.part == onGrip && t.grip.added: // as on the line beneath it
		course, _ := b.figure.Course(t.edges[0])
		b.choose(oneEdge(course.Shared[(slices.Index(course.Shared, t.edges[0])+1)%len(course.Shared)]))
	case !c.again:
	case t.part == onNode && c.held.Shift:
		s.Nodes = toggled(s.Nodes, b.node(t.node).ID)
		b.choose(s)
	case t.part == onNode:
		b.choose(oneNode(b.node(t.node).ID))
	case c.held.Shift:
		s.Edges = toggled(s.Edges, b.selectedOf(t.edges))
		b.choose(s)
	default: // clicks go through the edges of a bundle in turn
		b.choose(oneEdge(t.edges[(slices.Index(t.edges, b.selectedOf(t.edges))+1)%len(t.edges)]))
	}
}

func (b *Board) doubleClicked(c *click) {
	switch t := c.target; {
	case t.part == onPaper:
		at, _ := b.snap(b.view.ToDiagram(c.at), nil, c.held)
		b.BeginAddAt(at)
	case t.part == onNode && b.node(t.node).Shape == diagram.Compound:
		b.open()
	case t.part == onGrip && !t.grip.added:
		b.setWaypoints(t.edges[0], slices.Delete(slices.Clone(t.grip.via), t.grip.index, t.grip.index+1))
	case t.part != onHandle:
		b.BeginRename()
	}
}

// Out handles the pointer leaving the canvas.
func (b *Board) Out() { b.inside, b.hover = false, nothing }

// Wheel pans by that much, sideways with Shift; with Ctrl it zooms at the pointer, by a step for each notch.
func (b *Board) Wheel(at, by point, notch float64, held Modifiers) {
	switch {
	case held.Ctrl:
		b.zoomAt(at, b.view.Zoom*math.Pow(1.2, min(max(by.Y/notch, -3), 3)))
	case held.Shift && by.X == 0:
		b.pan(point{X: by.Y})
	default:
		b.pan(by)
	}
	b.hover = nothing
	b.Move(at, held)
}

// HoldSpace says whether the space bar is down, which makes drags and arrows pan.
func (b *Board) HoldSpace(down bool) { b.space = down }

// Tick pans while a drag is held at the canvas's border or beyond it, and reports whether it did.
func (b *Board) Tick(elapsed time.Duration) bool {
	switch b.gesture.(type) {
	case nil, *panning, *steering:
		return false
	}
	const border, speed = 14, 14 // pixels a second for each pixel past the border
	past := func(at, size float64) float64 { return min(max(border-at, 0), 90) - min(max(at-size+border, 0), 90) }
	by := point{X: past(b.at.X, b.view.Size.X), Y: past(b.at.Y, b.view.Size.Y)}
	if b.pressed == nil || by == (point{}) {
		return false
	}
	b.pan(by.Mul(speed * min(elapsed.Seconds(), 0.1)))
	b.gesture.move(b.at, b.held)
	return true
}
