package esg

import (
	"fmt"
	"slices"
	"strings"

	"eventour/xmachine/data"
)

// A Model is a valid root graph with every compound event replaced by its refinement. It is immutable, and reads the
// graphs it was compiled from, which must not change.
//
// Its plain events are numbered from 0. A graph that refines several events gives each of them its own.
type Model struct {
	// layers are the root and the graphs beneath it, breadth first in event order.
	layers []layer
	rows   []Row
	// places form the tree of events, compound ones too; leaves lists the plain ones.
	places []place
	leaves []int32
	// next holds the resolved arcs, sorted by head, over the events, then the entry, then the exit.
	next [][]int32
	// stay says for each of those arcs how many compound events it stays inside.
	stay [][]uint8

	// The rest is set only where a step can depend on more than its event. Hops are those of all layers, and ways holds
	// for each plain event and the entry its part of allWays.
	layout  *layout
	hops    []*hop
	allWays []way
	ways    [][]way
	// ruled says that the arcs alone do not tell which tests to make.
	ruled bool
}

// A Row is one event of one graph, however often that graph is used.
type Row struct {
	Graph string
	Event *Event
}

// A layer is one graph under the root.
type layer struct {
	local
	name string
	// child is the layer that refines each event, or -1.
	child    []int32
	firstRow int32
	levels   int
	// sources are the events and then the entry, where the model has ways.
	sources []*source
}

// A place is one use of an event. The events of one refinement lie side by side, from its compound event's inner.
type place struct {
	parent, row, inner, layer int32
	// leaf is the number of a plain event, and -1 for a compound one.
	leaf int32
}

// Compile resolves the named graph. It returns an [*InvalidError] if that graph or one beneath it has errors,
// and a [*LimitError] if the result would be too large.
func Compile(graphs []Graph, root string, variables ...data.Variable) (*Model, error) {
	h := newHierarchy(graphs, variables)
	top, ok := h.byName[root]
	if !ok {
		return nil, fmt.Errorf("there is no graph named %q", root)
	}
	order := h.under(top)
	layerOf := make([]int32, len(graphs))
	used := make(map[string]bool, len(order))
	for number, i := range order {
		layerOf[i], used[graphs[i].Name] = int32(number), true
	}
	problems := h.variableProblems(root)
	for i, g := range graphs {
		if used[g.Name] {
			problems = append(problems, slices.DeleteFunc(h.check(i), func(p Problem) bool { return p.Severity != Error })...)
		}
	}
	if len(problems) > 0 {
		return nil, &InvalidError{problems}
	}
	if err := h.sizes(order)[top].pastLimit(); err != nil {
		return nil, err
	}
	m := &Model{}
	for _, i := range order {
		g := &graphs[i]
		l := layer{local: h.locals[i], name: g.Name, firstRow: int32(len(m.rows)), levels: h.levels[i],
			child: slices.Repeat([]int32{-1}, len(g.Events))}
		for k, e := range g.Events {
			m.rows = append(m.rows, Row{g.Name, &g.Events[k]})
			if child, ok := h.refinement(e); ok {
				l.child[k] = layerOf[child]
			}
		}
		m.layers = append(m.layers, l)
	}
	m.resolve()
	if len(variables) > 0 || slices.ContainsFunc(order, func(i int) bool { return graphs[i].hasContext() }) {
		m.layout = h.layout
		for number, i := range order {
			m.layers[number].sources = h.sources[i]()
			m.ruled = m.ruled || graphs[i].hasRules()
		}
		if err := m.resolveWays(); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// bottomUp returns the layers' numbers, each after all that are beneath it.
func (m *Model) bottomUp() []int {
	order := make([]int, len(m.layers))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return m.layers[a].levels - m.layers[b].levels })
	return order
}

// Name returns the name of the root graph.
func (m *Model) Name() string { return m.layers[0].name }

// Events returns the number of plain events.
func (m *Model) Events() int { return len(m.leaves) }

// Arcs returns the number of resolved arcs, those from the entry and to the exit included.
func (m *Model) Arcs() int {
	total := 0
	for _, heads := range m.next {
		total += len(heads)
	}
	return total
}

// Rows returns every event of every graph under the root, graph by graph. The caller must not change them.
func (m *Model) Rows() []Row { return m.rows }

// Row returns the position in [Model.Rows] of a plain event.
func (m *Model) Row(event int32) int32 { return m.places[m.leaves[event]].row }

// Path returns the rows of the compound events that hold a plain event, from the root down, and then its own.
func (m *Model) Path(event int32) []int32 {
	return m.appendPath(nil, event)
}

func (m *Model) appendPath(rows []int32, event int32) []int32 {
	first := len(rows)
	for p := m.leaves[event]; p >= 0; p = m.places[p].parent {
		rows = append(rows, m.places[p].row)
	}
	slices.Reverse(rows[first:])
	return rows
}

// ID returns a plain event's ids from the root down, joined by slashes.
func (m *Model) ID(event int32) string {
	p := m.places[m.leaves[event]]
	id := m.rows[p.row].Event.ID
	for p.parent >= 0 {
		p = m.places[p.parent]
		id = m.rows[p.row].Event.ID + "/" + id
	}
	return id
}

// Follows reports whether an arc leads from one plain event to another. -1 stands for the entry and for the exit.
func (m *Model) Follows(from, to int32) bool {
	from, to = m.nodes(from, to)
	_, ok := slices.BinarySearch(m.next[from], to)
	return ok
}

// nodes turns the ends of an arc, with -1 for the entry and the exit, into nodes.
func (m *Model) nodes(from, to int32) (int32, int32) {
	if from < 0 {
		from = m.entry()
	}
	if to < 0 {
		to = m.exit()
	}
	return from, to
}

func (m *Model) entry() int32 { return int32(len(m.leaves)) }
func (m *Model) exit() int32  { return int32(len(m.leaves)) + 1 }

// describe names a node of the resolved graph in a message.
func (m *Model) describe(v int32) string {
	if v >= m.entry() {
		return []string{"the entry", "the exit"}[v-m.entry()]
	}
	e := m.rows[m.Row(v)].Event
	id := m.ID(v)
	if strings.EqualFold(id, e.Label()) {
		return quote(*e)
	}
	return quote(*e) + " (" + id + ")"
}
