// Package mesh lays out a small graph that has no direction of flow, such as a protocol whose states all lead back to
// one. Simulated annealing moves its nodes among the cells of a staggered grid, for short edges that cross little.
package mesh

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"eventour/app/diagram/internal/geom"
	"eventour/app/diagram/internal/layered"
)

// work bounds the pairs of edges that are compared. A count, unlike a time limit, gives the same result everywhere.
const work = 12_000_000

type link struct{ a, b int }

type grid struct {
	*layered.Graph
	links  []link
	of     [][]int // by node, its links
	cells  []geom.Point
	node   []int // by cell, or -1
	cell   []int // by node
	at     []geom.Point
	step   geom.Point
	width  float64
	listed []bool // by link, for cost
}

// Layout returns a centre for each node of g; no two overlap. Its only error is ctx's.
func Layout(ctx context.Context, g *layered.Graph) ([]geom.Point, error) {
	m := newGrid(g)
	random := rand.New(rand.NewPCG(1, 1))
	each := (1 + 4*len(m.links)/len(g.Nodes)) * (len(m.links) + len(g.Nodes))
	moves := min(work/each, 600*len(g.Nodes))
	for move := range moves {
		if move%256 == 0 && ctx.Err() != nil {
			break
		}
		heat := 4 * math.Pow(0.03, float64(move)/float64(moves))
		v, to := random.IntN(len(g.Nodes)), random.IntN(len(m.cells))
		from, w := m.cell[v], m.node[to]
		if w == v {
			continue
		}
		before := m.cost(v, w)
		m.swap(from, to)
		if m.cost(v, w) > before-heat*math.Log(1-random.Float64()) {
			m.swap(from, to)
		}
	}
	// No series of small moves mirrors a layout that has settled with its start on the right.
	if g.First >= 0 && m.at[g.First].X > (m.width-m.step.X/2)/2 {
		for v := range m.at {
			m.at[v].X = math.Round(m.width - m.at[v].X)
		}
	}
	return m.at, ctx.Err()
}

func newGrid(g *layered.Graph) *grid {
	n := len(g.Nodes)
	m := &grid{Graph: g, of: make([][]int, n), cell: make([]int, n), at: make([]geom.Point, n)}
	var room, label geom.Point
	heights := 0.0
	for _, node := range g.Nodes {
		room = geom.Pt(max(room.X, node.Width), max(room.Y, 2*min(node.Above, node.Below)))
		heights += node.Above + node.Below
	}
	for _, e := range g.Edges {
		label = label.Add(e.Label.Mul(1 / float64(len(g.Edges))))
		if l := (link{min(e.From, e.To), max(e.From, e.To)}); !slices.Contains(m.links, l) {
			m.of[l.a], m.of[l.b] = append(m.of[l.a], len(m.links)), append(m.of[l.b], len(m.links))
			m.links = append(m.links, l)
		}
	}
	m.listed = make([]bool, len(m.links))
	// Without labels to keep them apart, nodes with many links need room for those to pass.
	gap := 2*layered.NodeGap + max(0, min(16*float64(len(m.links))/float64(n), 90)-label.Y)
	m.step = geom.Pt(room.X+max(label.X+2*layered.NodeGap, gap), max(room.Y, heights/float64(n))+label.Y+gap)
	cells := 1.25 * float64(n)
	columns := max(2, int(math.Round(math.Sqrt(cells*layered.Aspect*m.step.Y/m.step.X))))
	for i := range columns * int(math.Ceil(cells/float64(columns))) {
		column, row := float64(i%columns), float64(i/columns)
		m.cells, m.node = append(m.cells, geom.Pt((column+math.Mod(row, 2)/2)*m.step.X, row*m.step.Y).Round()), append(m.node, -1)
	}
	for v := range n {
		m.node[v], m.cell[v], m.at[v] = v, v, m.cells[v]
	}
	m.width = float64(columns) * m.step.X
	return m
}

func (m *grid) swap(a, b int) {
	m.node[a], m.node[b] = m.node[b], m.node[a]
	for _, c := range [...]int{a, b} {
		if v := m.node[c]; v >= 0 {
			m.cell[v], m.at[v] = c, m.cells[c]
		}
	}
}

// cost returns the part of the layout's cost that depends on where v and w are; w may be -1.
func (m *grid) cost(v, w int) (cost float64) {
	clear(m.listed)
	for _, u := range [...]int{v, w} {
		if u < 0 {
			continue
		}
		switch u {
		case m.First:
			cost += 8 * m.at[u].X / m.width
		case m.Last:
			cost -= 8 * m.at[u].X / m.width
		}
		for _, i := range m.of[u] {
			if !m.listed[i] {
				m.listed[i] = true
				cost += m.linkCost(m.links[i])
			}
		}
	}
	for i, l := range m.links {
		for _, u := range [...]int{v, w} {
			if u >= 0 && !m.listed[i] {
				cost += m.blocking(l, u)
			}
		}
	}
	return cost
}

// linkCost counts a link's length, the nodes in its way, and its crossings with links not yet listed.
func (m *grid) linkCost(l link) float64 {
	p, q := m.at[l.a], m.at[l.b]
	cost := 1.2 * q.Sub(p).Len() / m.step.X
	for u := range m.at {
		cost += m.blocking(l, u)
	}
	for i, other := range m.links {
		if !m.listed[i] && geom.SegmentsCross(p, q, m.at[other.a], m.at[other.b]) {
			cost++
		}
	}
	return cost
}

func (m *grid) blocking(l link, u int) float64 {
	if u == l.a || u == l.b {
		return 0
	}
	n := m.Nodes[u]
	room := geom.Rect{Min: geom.Pt(-n.Width/2, -n.Above), Max: geom.Pt(n.Width/2, min(n.Above, n.Below))}.Add(m.at[u])
	if room.Meets(m.at[l.a], m.at[l.b]) {
		return 1.5
	}
	return 0
}
