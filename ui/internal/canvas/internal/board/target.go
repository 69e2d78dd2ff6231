package board

import (
	"slices"

	"eventour/app/diagram"
)

// A target is what lies under the pointer.
type target struct {
	part  part
	node  int   // the node pointed at or near, or -1
	edges []int // for onEdge, onHead, onTail and onGrip
	grip  grip
	side  point // for onHandle, the direction in which it lies from its node
}

type part uint8

const (
	onPaper part = iota
	onNode
	onHandle
	onEdge
	onHead
	onTail
	onGrip
	onMap
)

var nothing = target{node: -1}

// Distances on the screen.
const (
	handleGap   = 14.0
	handleReach = 10.0
	edgeReach   = 6.0
)

// handleZoom is the zoom below which nodes are too small to have handles.
const handleZoom = 0.3

var sides = [...]point{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

func (b *Board) hasHandles(node int) bool {
	return node >= 0 && !b.readOnly && b.view.Zoom >= handleZoom && b.node(node).Shape != diagram.Exit
}

// beside returns the point of the diagram that is gap beyond the middle of a node's side.
func (b *Board) beside(node int, side point, gap float64) point {
	box := b.figure.Box(node)
	return box.Centre().Add(point{X: side.X * (box.Size().X/2 + gap), Y: side.Y * (box.Size().Y/2 + gap)})
}

func (b *Board) handle(node int, side point) point {
	return b.view.ToScreen(b.beside(node, side, handleGap/b.view.Zoom))
}

// headHandle lies just past the arrowhead, so as not to hide it.
func (b *Board) headHandle(edge int, course diagram.Course) point {
	_, head := b.ends(edge)
	return b.view.ToScreen(course.Head).Add(b.node(head).At.Sub(course.Head).Unit().Mul(5))
}

func (b *Board) targetAt(screen point) target {
	if frame := b.mapFrame(); frame != (diagram.Rect{}) && frame.Contains(screen) {
		return target{part: onMap, node: -1}
	}
	if edge, course, ok := b.chosenEdge(); ok && !b.readOnly {
		head, tail := b.headHandle(edge, course).Sub(screen).Len(), b.view.ToScreen(course.Tail).Sub(screen).Len()
		if head <= min(tail, handleReach) {
			return target{part: onHead, node: -1, edges: []int{edge}}
		} else if tail <= handleReach {
			return target{part: onTail, node: -1, edges: []int{edge}}
		}
		for _, g := range b.grips(edge, course) {
			if b.view.ToScreen(g.at).Sub(screen).Len() <= handleReach {
				return target{part: onGrip, node: -1, edges: []int{edge}, grip: g}
			}
		}
	}
	at, pixel := b.view.ToDiagram(screen), 1/b.view.Zoom
	if n := b.figure.NodeAt(at, 2*pixel); n >= 0 {
		return target{part: onNode, node: n}
	}
	// Edges leave a node just where its handles are. The handle wins if it shows, which it does coming from the node.
	edges, near := b.figure.EdgesAt(at, edgeReach*pixel), b.figure.NodeAt(at, (handleGap+handleReach)*pixel)
	for _, n := range []int{b.hover.node, near} {
		if b.hasHandles(n) && (n == b.hover.node || len(edges) == 0) {
			for _, side := range sides {
				if b.handle(n, side).Sub(screen).Len() <= handleReach {
					return target{part: onHandle, node: n, side: side}
				}
			}
		}
	}
	if len(edges) == 0 {
		return target{node: near}
	}
	if b.hover.node >= 0 && b.figure.Box(b.hover.node).Grow(handleGap*pixel).Contains(at) {
		return target{part: onEdge, node: b.hover.node, edges: edges}
	}
	return target{part: onEdge, node: -1, edges: edges}
}

func (t target) same(u target) bool {
	return t.part == u.part && t.node == u.node && t.side == u.side && t.grip.at == u.grip.at && slices.Equal(t.edges, u.edges)
}

func (b *Board) showHover(a *diagram.Aids) {
	switch h := b.hover; h.part {
	case onNode:
		if !slices.Contains(b.selection.Nodes, b.node(h.node).ID) {
			a.Ringed = []int{h.node}
		}
	case onEdge:
		a.Traced = h.edges
	}
	if n := b.hover.node; b.hasHandles(n) {
		for _, side := range sides {
			a.Handles = append(a.Handles, diagram.Handle{At: b.handle(n, side), Plus: true, Hot: side == b.hover.side})
		}
	}
	if edge, course, ok := b.chosenEdge(); ok && !b.readOnly {
		a.Handles = append(a.Handles,
			diagram.Handle{At: b.view.ToScreen(course.Tail), Hot: b.hover.part == onTail},
			diagram.Handle{At: b.headHandle(edge, course), Hot: b.hover.part == onHead})
		for _, g := range b.grips(edge, course) {
			hot := b.hover.part == onGrip && b.hover.grip.at == g.at
			a.Handles = append(a.Handles, diagram.Handle{At: b.view.ToScreen(g.at), Faint: g.added, Hot: hot})
		}
	}
}

// A Cursor is a shape of the mouse pointer.
type Cursor uint8

// The cursors.
const (
	Arrow Cursor = iota
	Hand
	Crosshair
)

// Cursor returns the pointer's shape, which says what a drag would do.
func (b *Board) Cursor() Cursor {
	if _, wiring := b.gesture.(*wiring); wiring {
		return Crosshair
	}
	switch {
	case b.gesture != nil || b.space:
		return Hand
	case b.hover.part == onPaper:
		return Arrow
	case b.hover.part == onHandle || b.hover.part == onHead || b.hover.part == onTail:
		return Crosshair
	}
	return Hand
}
