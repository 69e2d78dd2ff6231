package board

import (
	"strings"

	"eventour/app/diagram"
)

// A Field is a text being typed on the diagram. The window supplies the editor, and calls [Board.CloseField].
type Field struct {
	// Text is what it starts with.
	Text string
	// Area is the part of the diagram that it covers.
	Area diagram.Rect
	// Adding says that it names something new, so that leaving it empty means giving up.
	Adding bool

	board  *Board
	node   string // the node that is renamed, or that a new one is connected from
	edge   int    // the edge that is labelled, or -1
	accept func(text string)
}

// Field returns the field that is open, or nil.
func (b *Board) Field() *Field { return b.field }

// CloseField ends the typing, and acts on the text if it is accepted.
func (b *Board) CloseField(text string, accepted bool) {
	if f := b.field; f != nil {
		if b.field = nil; accepted {
			f.accept(strings.TrimSpace(text))
		}
	}
}

func (b *Board) openField(f *Field) {
	if b.readOnly {
		return
	}
	b.Cancel()
	f.board, b.field, b.fitted = b, f, false
	if visible := b.view.Visible(); !visible.Contains(f.Area.Min) || !visible.Contains(f.Area.Max) {
		b.keepInView(f.Area)
	}
}

// follow keeps the field on its node or edge in the board's new scene, and reports whether that is still there.
func (f *Field) follow(old *diagram.Scene) bool {
	figure := f.board.figure
	if f.edge >= 0 {
		f.edge = successor(f.edge, old, figure.Scene())
		course, ok := figure.Course(f.edge)
		f.Area = fieldAround(course.Label)
		return ok
	}
	n := figure.Find(f.node)
	if n >= 0 && !f.Adding {
		f.Area = figure.Box(n)
	}
	return n >= 0 || f.node == ""
}

func (f *Field) show(a *diagram.Aids) {
	if f.Adding && f.node != "" {
		a.Wire = &diagram.Wire{From: f.board.figure.Find(f.node), To: -1, At: f.Area.Centre(), Ghost: true}
	}
}

func fieldAround(centre point) diagram.Rect {
	half := point{X: 50, Y: 15}
	return diagram.Rect{Min: centre.Sub(half), Max: centre.Add(half)}
}

// BeginAdd asks for the name of a new node in a free place in view.
func (b *Board) BeginAdd() { b.BeginAddAt(b.figure.FreePlace(b.view.Visible().Centre().Round())) }

// BeginAddAt asks for the name of a new node at a point.
func (b *Board) BeginAddAt(at point) { b.beginAdd(at, "") }

// AddConnected asks for the name of a new node beside the selected one, and connected from it.
// With nothing selected it starts from the entry of an empty graph, or else adds a node alone.
func (b *Board) AddConnected(direction point) {
	from := b.chosenNode()
	if nodes := b.scene().Nodes; from < 0 && len(nodes) == 2 && nodes[0].Shape == diagram.Entry {
		from = 0
	}
	if from < 0 {
		b.BeginAdd()
	} else if b.node(from).Shape != diagram.Exit {
		b.addBeside(from, direction)
	}
}

func (b *Board) addBeside(from int, side point) {
	gap := 120.0
	if side.X == 0 {
		gap = 76
	}
	b.beginAdd(b.figure.FreePlace(b.beside(from, side, gap)), b.node(from).ID)
}

func (b *Board) beginAdd(at point, from string) {
	if b.on.Add == nil {
		return
	}
	b.openField(&Field{Area: fieldAround(at), Adding: true, node: from, edge: -1, accept: func(name string) {
		if id := b.on.Add(name, at, from); id != "" {
			b.choose(oneNode(id))
		}
	}})
}

// BeginRename renames the selected node in place, or asks for the selected edge to be edited.
func (b *Board) BeginRename() {
	if edge, _, ok := b.chosenEdge(); ok && !b.readOnly && b.on.EditEdge != nil {
		b.on.EditEdge(edge)
		return
	}
	i := b.chosenNode()
	if i < 0 || b.node(i).Shape.Terminal() || b.on.Rename == nil {
		return
	}
	n := b.node(i)
	b.openField(&Field{Text: n.Label, Area: b.figure.Box(i), node: n.ID, edge: -1, accept: func(name string) {
		if name != "" && name != n.Label {
			b.on.Rename(n.ID, name)
		}
	}})
}

// EditLabel opens a field holding text on an edge, and calls done with what was typed unless it is cancelled.
func (b *Board) EditLabel(edge int, text string, done func(string)) {
	if course, ok := b.figure.Course(edge); ok && done != nil {
		b.openField(&Field{Text: text, Area: fieldAround(course.Label), edge: edge, accept: done})
	}
}
