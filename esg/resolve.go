package esg

import (
	"cmp"
	"slices"
)

// A size is what a graph comes to once resolved. Floats cannot overflow in 32 levels.
type size struct{ events, arcs, entries, exits float64 }

// sizes counts the resolved events and arcs of the listed graphs, without building them. The list must hold all that
// is beneath them, checked and without errors.
func (h *hierarchy) sizes(graphs []int) []size {
	sizes := make([]size, len(h.graphs))
	for _, i := range slices.SortedFunc(slices.Values(graphs), func(a, b int) int { return h.levels[a] - h.levels[b] }) {
		l, s := h.locals[i], &sizes[i]
		of := func(v int32) size {
			if child, ok := h.refinement(h.graphs[i].Events[v]); ok {
				return sizes[child]
			}
			return size{events: 1, entries: 1, exits: 1}
		}
		for v := range l.entry() {
			from := of(v)
			s.events += from.events
			s.arcs += from.arcs
			for _, w := range l.next[v] {
				if w == l.exit() {
					s.exits += from.exits
				} else {
					s.arcs += from.exits * of(w).entries
				}
			}
		}
		for _, w := range l.next[l.entry()] {
			s.entries += of(w).entries
		}
	}
	return sizes
}

// pastLimit returns nil for a size within the limits.
func (s size) pastLimit() *LimitError {
	const remedy = "use refinements in fewer places, or test a part on its own"
	if s.events > MaxEvents {
		return &LimitError{"the graph has %s events once resolved", s.events, MaxEvents, remedy}
	}
	if arcs := s.arcs + s.entries + s.exits; arcs > MaxTuples {
		return &LimitError{"the graph has %s arcs once resolved", arcs, MaxTuples, remedy}
	}
	return nil
}

// A link is a resolved arc, and the number of compound events that it stays inside.
type link struct {
	to   int32
	stay uint8
}

// resolve builds the places and the resolved arcs.
func (m *Model) resolve() {
	var links [][]link
	// A passage is the plain events by which walks enter and leave an event or a graph.
	type passage struct{ entries, exits []int32 }
	var build func(layer, parent int32, depth uint8) passage
	build = func(layer, parent int32, depth uint8) passage {
		l, first := &m.layers[layer], int32(len(m.places))
		for v := range l.entry() {
			m.places = append(m.places, place{parent: parent, row: l.firstRow + v, layer: layer, leaf: -1})
		}
		parts := make([]passage, l.entry())
		for v, child := range l.child {
			p := first + int32(v)
			if child >= 0 {
				m.places[p].inner = int32(len(m.places))
				parts[v] = build(child, p, depth+1)
				continue
			}
			self := []int32{int32(len(m.leaves))}
			m.places[p].leaf, parts[v] = self[0], passage{self, self}
			m.leaves, links = append(m.leaves, p), append(links, nil)
		}
		var whole passage
		for v, part := range parts {
			for _, w := range l.next[v] {
				if w == l.exit() {
					whole.exits = append(whole.exits, part.exits...)
					continue
				}
				for _, from := range part.exits {
					for _, to := range parts[w].entries {
						links[from] = append(links[from], link{to, depth})
					}
				}
			}
		}
		for _, w := range l.next[l.entry()] {
			whole.entries = append(whole.entries, parts[w].entries...)
		}
		return whole
	}
	root := build(0, -1, 0)
	links = append(links, nil, nil)
	for _, v := range root.entries {
		links[m.entry()] = append(links[m.entry()], link{to: v})
	}
	for _, v := range root.exits {
		links[v] = append(links[v], link{to: m.exit()})
	}
	m.link(links)
}

// link sets the resolved arcs.
func (m *Model) link(links [][]link) {
	m.next, m.stay = make([][]int32, len(links)), make([][]uint8, len(links))
	for v, out := range links {
		// A step that could either stay in a refinement or leave and re-enter it stays.
		slices.SortFunc(out, func(a, b link) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(b.stay, a.stay)) })
		out = slices.CompactFunc(out, func(a, b link) bool { return a.to == b.to })
		m.next[v], m.stay[v] = make([]int32, len(out)), make([]uint8, len(out))
		for k, a := range out {
			m.next[v][k], m.stay[v][k] = a.to, a.stay
		}
	}
}
