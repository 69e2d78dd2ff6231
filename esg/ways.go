package esg

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventour/xmachine/data"
)

// A way is a resolved arc with the arcs that it is made of: those out of refinements, one across, and those into
// refinements. Two events are joined by several where their guards, labels or updates differ.
type way struct {
	id, from, to int32
	stay         uint8
	hops         []*hop
	// covers has the ids of its hops, and of those of the ways that were merged with it.
	covers []int32
	// label is what the tester is told, and name tells the way from the others between the same events.
	label, name string
}

// Plain reports whether each step is its event and nothing more, wherever it stands in a test.
func (m *Model) Plain() bool { return m.layout == nil }

// Ruled reports whether the arcs alone do not tell which tests to make.
func (m *Model) Ruled() bool { return m.ruled }

// sourceAt returns the rules of a place.
func (m *Model) sourceAt(p int32) *source {
	l := &m.layers[m.places[p].layer]
	return l.sources[m.places[p].row-l.firstRow]
}

// sourceOf returns the rules of a plain event or the entry.
func (m *Model) sourceOf(v int32) *source {
	if v == m.entry() {
		return m.layers[0].sources[m.layers[0].entry()]
	}
	return m.sourceAt(m.leaves[v])
}

// resolveWays builds the ways, and the resolved arcs anew from them, since a test may end inside a refinement.
func (m *Model) resolveWays() error {
	for _, l := range m.layers {
		for _, s := range l.sources {
			for _, h := range s.hops {
				h.id, m.hops = int32(len(m.hops)), append(m.hops, h)
			}
			// An update that can fail closes its step as a guard would.
			m.ruled = m.ruled || slices.ContainsFunc(s.updates, func(u data.Update) bool { return u.Value.Partial() })
		}
	}
	b := wayBuilder{Model: m}
	starts, links := make([]int, m.exit()+1), make([][]link, m.exit()+1)
	for v := range m.exit() {
		b.found = b.found[:0]
		if v == m.entry() {
			b.enter(0, 0, -1, 0, nil)
		} else {
			b.leave(m.leaves[v], uint8(len(m.Path(v))-1), nil)
		}
		if b.count > MaxTuples {
			return &LimitError{"the graph has at least %s arcs once resolved", float64(b.count), MaxTuples,
				"use refinements in fewer places, or test a part on its own with --model"}
		}
		for _, w := range b.merged() {
			w.id, w.from = int32(len(m.allWays)), v
			m.allWays, links[v] = append(m.allWays, w), append(links[v], link{w.to, w.stay})
		}
		starts[v+1] = len(m.allWays)
	}
	for v := range m.exit() {
		m.ways = append(m.ways, m.allWays[starts[v]:starts[v+1]])
	}
	m.link(links)
	m.ruled = m.ruled || len(m.allWays) > m.Arcs()
	return nil
}

// A wayBuilder finds the ways from one event.
type wayBuilder struct {
	*Model
	found []way
	count int
}

// leave follows the arcs from a place at a depth.
func (b *wayBuilder) leave(p int32, depth uint8, hops []*hop) {
	at := b.places[p]
	first := p - (at.row - b.layers[at.layer].firstRow)
	for _, h := range b.sourceAt(p).hops {
		b.follow(at.layer, first, at.parent, depth, append(slices.Clip(hops), h))
	}
}

// enter follows the arcs from the entry of a layer whose places start at first.
func (b *wayBuilder) enter(layer, first, parent int32, stay uint8, hops []*hop) {
	l := &b.layers[layer]
	for _, h := range l.sources[l.entry()].hops {
		b.follow(layer, first, parent, stay, append(slices.Clip(hops), h))
	}
}

// follow goes on from the last hop, which is an arc of the layer.
func (b *wayBuilder) follow(layer, first, parent int32, depth uint8, hops []*hop) {
	l, h := &b.layers[layer], hops[len(hops)-1]
	switch {
	case b.count > MaxTuples:
	case h.to == l.exit() && (parent < 0 || h.arc == nil):
		b.found, b.count = append(b.found, way{to: b.exit(), hops: hops}), b.count+1
	case h.to == l.exit():
		b.leave(parent, depth-1, hops)
	case l.child[h.to] >= 0:
		b.enter(l.child[h.to], b.places[first+h.to].inner, first+h.to, depth, hops)
	default:
		b.found, b.count = append(b.found, way{to: b.places[first+h.to].leaf, stay: depth, hops: hops}), b.count+1
	}
}

// matters reports whether a way's hop at a position can make it differ from another between the same events.
func (w *way) matters(k int) bool {
	h := w.hops[k]
	return h.guard != nil || h.arc != nil && !blank(h.arc.Label) || k == 0 && h.byTable || k > 0 && len(h.source.updates) > 0
}

// merged returns the ways that were found, sorted by target. Of those that differ in nothing that matters, it keeps the
// one that stays inside most refinements.
func (b *wayBuilder) merged() (ways []way) {
	slices.SortStableFunc(b.found, func(a, b way) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(b.stay, a.stay)) })
	byHops, names := map[string]int{}, map[string]bool{}
	for i, w := range b.found {
		var telling []int32
		var labels, guards []string
		for k, h := range w.hops {
			if w.covers = append(w.covers, h.id); w.matters(k) {
				telling = append(telling, h.id)
			}
			if h.arc != nil && !blank(h.arc.Label) {
				labels = append(labels, oneLine(h.arc.Label))
			}
			if h.guard != nil {
				guards = append(guards, oneLine(h.arc.Guard))
			}
		}
		w.label = strings.Join(labels, "; ")
		w.name = w.label
		if alone := (i == 0 || b.found[i-1].to != w.to) && (i+1 == len(b.found) || b.found[i+1].to != w.to); !alone {
			key := fmt.Sprint(w.to, telling)
			if k, ok := byHops[key]; ok {
				ways[k].covers = slices.Compact(slices.Sorted(slices.Values(append(ways[k].covers, w.covers...))))
				continue
			}
			byHops[key] = len(ways)
			name := strings.Join(append(labels, guards...), "; ")
			w.name = name
			for n := 2; names[fmt.Sprint(w.to, ":", w.name)]; n++ {
				w.name = strings.TrimSpace(fmt.Sprintf("%s #%d", name, n))
			}
			names[fmt.Sprint(w.to, ":", w.name)] = true
		}
		ways = append(ways, w)
	}
	return ways
}

// between returns the ways from one plain event, or the entry, to another, or the exit.
func (m *Model) between(from, to int32) []way {
	ways := m.ways[from]
	first, _ := slices.BinarySearchFunc(ways, to, func(w way, to int32) int { return cmp.Compare(w.to, to) })
	end := first
	for end < len(ways) && ways[end].to == to {
		end++
	}
	return ways[first:end]
}

// chooseWays sets the choices of a test in a model whose arcs alone tell them.
func (m *Model) chooseWays(t *Test) {
	only := func(from, to int32) int32 {
		if ways := m.between(from, to); len(ways) > 0 {
			return ways[0].id
		}
		return -1
	}
	from := m.entry()
	t.Choices, t.Exit = make([]Choice, len(t.Events)), -1
	for k, v := range t.Events {
		t.Choices[k], from = Choice{Way: only(from, v), Rule: -1}, v
	}
	if !t.Faulty {
		t.Exit = only(from, m.exit())
	}
}

// A Passage is one arc that a way takes.
type Passage struct {
	Graph string
	// Arc points among the graph's own arcs. It is nil where the test ends after the event From.
	Arc  *Arc
	From string
}

// Passages returns the arcs that a way of a [Choice] or a [Test] is made of.
func (m *Model) Passages(way int32) (passages []Passage) {
	for _, h := range m.allWays[way].hops {
		p := Passage{Graph: h.source.graph.Name, Arc: h.arc, From: Entry}
		if h.source.event != nil {
			p.From = h.source.event.ID
		}
		passages = append(passages, p)
	}
	return passages
}

// Guards returns those on the arcs from one plain event to another. -1 stands for the entry and for the exit.
func (m *Model) Guards(from, to int32) (guards []string) {
	if m.Plain() {
		return nil
	}
	for _, w := range m.between(m.nodes(from, to)) {
		for _, h := range w.hops {
			if h.guard != nil {
				guards = append(guards, h.arc.Guard)
			}
		}
	}
	return guards
}
