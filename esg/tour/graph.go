package tour

import (
	"math"
	"slices"
)

// far is the distance to a node that cannot be reached. A few of them can be added without overflow.
const far = math.MaxInt / 8

// An index lists items by node, in one allocation.
type index struct{ start, items []int32 }

func newIndex(nodes, count int, nodeOf func(item int) int32) index {
	x := index{start: make([]int32, nodes+1), items: make([]int32, count)}
	for i := range count {
		x.start[nodeOf(i)+1]++
	}
	for v := range nodes {
		x.start[v+1] += x.start[v]
	}
	next := slices.Clone(x.start)
	for i := range count {
		v := nodeOf(i)
		x.items[next[v]] = int32(i)
		next[v]++
	}
	return x
}

func (x index) at(v int32) []int32 { return x.items[x.start[v]:x.start[v+1]] }

// A graph is a network with its adjacency lists, and its shortest paths from the source and to the sink.
type graph struct {
	Network
	out, in            index
	fromSource, toSink paths
}

func newGraph(n Network) *graph {
	g := &graph{Network: n}
	g.out = newIndex(n.Nodes, len(n.Arcs), func(a int) int32 { return n.Arcs[a].From })
	g.in = newIndex(n.Nodes, len(n.Arcs), func(a int) int32 { return n.Arcs[a].To })
	g.fromSource = g.shortest([]int32{n.Source}, false)
	g.toSink = g.shortest([]int32{n.Sink}, true)
	return g
}

// through returns the cost of the cheapest whole walk that uses the arc.
func (g *graph) through(a Arc) int {
	return g.fromSource.dist[a.From] + int(a.Cost) + g.toSink.dist[a.To]
}

func (g *graph) cost(walk []int32) int {
	total := 0
	for _, a := range walk {
		total += int(g.Arcs[a].Cost)
	}
	return total
}

// paths is a shortest-path tree. via is the arc that leads towards a root, and -1 at the roots.
type paths struct {
	dist     []int
	via      []int32
	backward bool
}

// shortest runs Dijkstra's algorithm from the roots, or against the arcs towards them when backward.
func (g *graph) shortest(roots []int32, backward bool) paths {
	p := paths{dist: slices.Repeat([]int{far}, g.Nodes), via: slices.Repeat([]int32{-1}, g.Nodes), backward: backward}
	arcs := g.out
	if backward {
		arcs = g.in
	}
	var queue heap
	for _, v := range roots {
		p.dist[v] = 0
		queue.push(0, v)
	}
	for len(queue) > 0 {
		d, v := queue.pop()
		if d > p.dist[v] {
			continue
		}
		for _, i := range arcs.at(v) {
			a := g.Arcs[i]
			w := a.From + a.To - v
			if next := d + int(a.Cost); next < p.dist[w] {
				p.dist[w], p.via[w] = next, i
				queue.push(next, w)
			}
		}
	}
	return p
}

// appendPath adds the arcs between v and its root to walk, in walking order.
func (g *graph) appendPath(walk []int32, p paths, v int32) []int32 {
	first := len(walk)
	for i := p.via[v]; i >= 0; i = p.via[v] {
		walk = append(walk, i)
		v = g.Arcs[i].From + g.Arcs[i].To - v
	}
	if !p.backward {
		slices.Reverse(walk[first:])
	}
	return walk
}

// A heap is a binary heap of nodes by distance. container/heap would box every entry in the innermost loop.
type heap []heapEntry

type heapEntry struct {
	dist int
	node int32
}

func (h *heap) push(dist int, node int32) {
	q := append(*h, heapEntry{})
	i := len(q) - 1
	for ; i > 0 && q[(i-1)/2].dist > dist; i = (i - 1) / 2 {
		q[i] = q[(i-1)/2]
	}
	q[i] = heapEntry{dist, node}
	*h = q
}

func (h *heap) pop() (dist int, node int32) {
	q := *h
	top, last, n := q[0], q[len(q)-1], len(q)-1
	i := 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && q[child+1].dist < q[child].dist {
			child++
		}
		if q[child].dist >= last.dist {
			break
		}
		q[i], i = q[child], child
	}
	q[i] = last
	*h = q[:n]
	return top.dist, top.node
}
