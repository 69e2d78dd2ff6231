package board

import (
	"slices"

	"eventour/app/diagram"
)

// Selection returns what is selected.
func (b *Board) Selection() diagram.Selection {
	return diagram.Selection{Nodes: slices.Clone(b.selection.Nodes), Edges: slices.Clone(b.selection.Edges)}
}

// Select replaces the selection by those of s that exist, without reporting it, and tells whether that changed it.
func (b *Board) Select(s diagram.Selection) bool {
	s.Nodes = distinct(s.Nodes, func(id string) bool { return b.figure.Find(id) >= 0 })
	s.Edges = distinct(s.Edges, func(e int) bool { return e >= 0 && e < len(b.scene().Edges) })
	if slices.Equal(s.Nodes, b.selection.Nodes) && slices.Equal(s.Edges, b.selection.Edges) {
		return false
	}
	if b.selection, b.shown = s, false; len(s.Nodes) > 0 {
		b.cursor = s.Nodes[len(s.Nodes)-1]
	}
	return true
}

func distinct[T comparable](items []T, exists func(T) bool) []T {
	var kept []T
	seen := make(map[T]bool, len(items))
	for _, item := range items {
		if !seen[item] && exists(item) {
			kept, seen[item] = append(kept, item), true
		}
	}
	return kept
}

func toggled[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return append(items, item)
}

// choose selects s on the user's behalf.
func (b *Board) choose(s diagram.Selection) {
	if b.Select(s) {
		b.reportSelection()
	}
}

func (b *Board) reportSelection() {
	if b.on.Selected != nil {
		b.on.Selected(b.Selection())
	}
}

func oneNode(id string) diagram.Selection { return diagram.Selection{Nodes: []string{id}} }

func oneEdge(edge int) diagram.Selection { return diagram.Selection{Edges: []int{edge}} }

// SelectAll selects every node and edge.
func (b *Board) SelectAll() {
	var all diagram.Selection
	for _, n := range b.scene().Nodes {
		all.Nodes = append(all.Nodes, n.ID)
	}
	for e := range b.scene().Edges {
		all.Edges = append(all.Edges, e)
	}
	b.choose(all)
}

// chosenNode returns the index of the node selected last, or -1.
func (b *Board) chosenNode() int {
	if len(b.selection.Nodes) == 0 {
		return -1
	}
	return b.figure.Find(b.selection.Nodes[len(b.selection.Nodes)-1])
}

// chosenEdge returns the selected edge and its course, if it is all that is selected and is drawn.
func (b *Board) chosenEdge() (edge int, course diagram.Course, ok bool) {
	if len(b.selection.Nodes) > 0 || len(b.selection.Edges) != 1 {
		return -1, course, false
	}
	edge = b.selection.Edges[0]
	course, ok = b.figure.Course(edge)
	return edge, course, ok
}

// DeleteSelection reports the selection, but for entry and exit, to the Delete action.
func (b *Board) DeleteSelection() {
	s := b.Selection()
	s.Nodes = slices.DeleteFunc(s.Nodes, func(id string) bool { return b.node(b.figure.Find(id)).Shape.Terminal() })
	if !b.readOnly && !s.Empty() && b.on.Delete != nil {
		b.Cancel()
		b.on.Delete(s)
	}
}

// A marquee selects what it is drawn round, on top of what Shift kept.
type marquee struct {
	*Board
	from   point
	area   diagram.Rect
	before diagram.Selection
}

func (m *marquee) move(to point, _ Modifiers) {
	to = m.view.ToDiagram(to)
	m.area = diagram.Rect{Min: m.from, Max: m.from}.Union(diagram.Rect{Min: to, Max: to})
	s := diagram.Selection{Nodes: slices.Clone(m.before.Nodes), Edges: slices.Concat(m.before.Edges, m.figure.EdgesIn(m.area))}
	for _, n := range m.figure.NodesIn(m.area) {
		s.Nodes = append(s.Nodes, m.node(n).ID)
	}
	m.Select(s)
}

func (m *marquee) finish() {
	if !slices.Equal(m.before.Nodes, m.selection.Nodes) || !slices.Equal(m.before.Edges, m.selection.Edges) {
		m.reportSelection()
	}
}

func (m *marquee) show(a *diagram.Aids) { a.Marquee = &m.area }
