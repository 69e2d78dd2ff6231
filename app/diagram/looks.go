package diagram

import "slices"

// An emphasis is how much a node or an edge stands out. Edges are drawn in this order.
type emphasis uint8

const (
	dimmed emphasis = iota
	ordinary
	lit
	current
)

// A look is what the overlay and the selection say of one node or edge.
type look struct {
	emphasis emphasis
	mark     Mark
	selected bool
	// attached is for an edge at the one selected node, which is then easier to follow in a thicket.
	attached bool
	cluster  int32
}

// stronger reports whether l rather than m should speak for a bundle.
func (l look) stronger(m look) bool { return l.weight() > m.weight() }

func (l look) weight() int {
	weight := 2 * int(l.emphasis)
	if l.mark != NoMark {
		weight++
	}
	if l.selected {
		weight += 8
	}
	return weight
}

// singledOut reports whether the element is drawn above the rest.
func (l look) singledOut() bool {
	return l.selected || l.attached || l.emphasis > ordinary || l.mark != NoMark
}

// looks is an overlay and a selection as tables by index.
type looks struct {
	nodes, edges []look
	counts       []int
}

func (f *Figure) looks(o Overlay, selected Selection) looks {
	base := []look{{emphasis: ordinary}}
	if _, some := f.Extent(o.Lit); some {
		base[0].emphasis = dimmed
	}
	l := looks{nodes: slices.Repeat(base, len(f.boxes)), edges: slices.Repeat(base, len(f.routeOf)), counts: o.Counts}
	var absent look
	node := func(id string) *look {
		if i := f.Find(id); i >= 0 {
			return &l.nodes[i]
		}
		return &absent
	}
	edge := func(i int) *look {
		if i >= 0 && i < len(l.edges) {
			return &l.edges[i]
		}
		return &absent
	}
	each := func(s Selection, set func(*look)) {
		for _, id := range s.Nodes {
			set(node(id))
		}
		for _, i := range s.Edges {
			set(edge(i))
		}
	}
	each(o.Lit, func(l *look) { l.emphasis = lit })
	each(o.Current, func(l *look) { l.emphasis = current })
	each(selected, func(l *look) { l.selected = true })
	if len(selected.Nodes) == 1 && base[0].emphasis == ordinary {
		for i, e := range f.scene.Edges {
			l.edges[i].attached = e.From == selected.Nodes[0] || e.To == selected.Nodes[0]
		}
	}
	for id, cluster := range o.Clusters {
		node(id).cluster = int32(cluster)
	}
	for i, cluster := range o.EdgeClusters {
		edge(i).cluster = int32(cluster)
	}
	for id, mark := range o.NodeMarks {
		node(id).mark = min(mark, Removed)
	}
	for i, mark := range o.EdgeMarks {
		edge(i).mark = min(mark, Removed)
	}
	return l
}

// strongest returns the edge that speaks for several.
func (l *looks) strongest(edges []int) int {
	best := edges[0]
	for _, e := range edges[1:] {
		if l.edges[e].stronger(l.edges[best]) {
			best = e
		}
	}
	return best
}

// count returns how often the edges are walked, or false if that is not shown.
func (l *looks) count(edges []int) (sum int, shown bool) {
	for _, e := range edges {
		if e < len(l.counts) {
			sum, shown = sum+max(0, l.counts[e]), true
		}
	}
	return sum, shown
}

// cluster returns the cluster that the edges share, or 0.
func (l *looks) cluster(edges []int) int {
	first := l.edges[edges[0]].cluster
	if slices.ContainsFunc(edges, func(e int) bool { return l.edges[e].cluster != first }) {
		return 0
	}
	return int(first)
}
