package tour

import (
	"context"
	"math"
	"slices"
)

// banned, as an arc's lower bound, keeps the arc out of the flow.
const banned = -1

// A flow says how often each arc is walked, and in how many walks.
type flow struct {
	times       []int
	cost, walks int
}

func (f flow) better(than flow) bool {
	return f.cost < than.cost || f.cost == than.cost && f.walks < than.walks
}

// A residual network holds two opposite edges for each arc, stored by their tails.
type residual struct {
	start     []int32
	edges     []edge
	excess    []int
	potential []int
	// tight lists the edges of zero reduced cost, by their tails, for one round of pushing.
	tight index
	// Scratch, by node.
	dist        []int
	level, next []int32
}

type edge struct {
	to, twin   int32
	room, cost int
}

// circulate finds the cheapest circulation that walks each arc at least as often as floor says.
//
// It is the primal-dual method: Dijkstra's algorithm moves the potentials, then Dinic's pushes all it can over the
// edges of zero reduced cost. The searches alternate between starting at the surpluses and at the shortages, which
// keeps the rounds few on long chains too. A round costs O(m log n) plus the pushing.
func (g *graph) circulate(ctx context.Context, floor []int32, limit int) (flow, error) {
	// An arc's unit of cost outweighs all walks together, each of which costs 1 to return from the sink.
	scale := 2
	for _, times := range floor {
		scale += max(int(times), 0)
	}
	r, forward := g.newResidual(floor, scale)
	supply := slices.Clone(r.excess)
	base := 0
	for i, a := range g.Arcs {
		base += max(int(floor[i]), 0) * int(a.Cost)
	}
	for round := 0; slices.ContainsFunc(r.excess, func(e int) bool { return e > 0 }); round++ {
		if err := r.reprice(ctx, round%2 == 0); err != nil {
			return flow{}, err
		}
		// The dual objective bounds the cost from below, so a hopeless job stops early.
		dual := 0.0
		for v, s := range supply {
			dual -= float64(s) * float64(r.potential[v])
		}
		if least := float64(base) + dual/float64(scale) - 2; least > float64(limit) {
			return flow{}, &CostError{AtLeast: int(least), Limit: limit}
		}
		if err := r.push(ctx); err != nil {
			return flow{}, err
		}
	}
	extra := func(arc int) int { return r.edges[r.edges[forward[arc]].twin].room }
	f := flow{times: make([]int, len(g.Arcs)), walks: 1 + extra(len(g.Arcs))}
	for i, a := range g.Arcs {
		f.times[i] = max(int(floor[i]), 0) + extra(i)
		f.cost += f.times[i] * int(a.Cost)
	}
	return f, nil
}

// newResidual also returns each arc's forward edge; the return arc comes last.
func (g *graph) newResidual(floor []int32, scale int) (*residual, []int32) {
	m := len(g.Arcs)
	arc := func(i int) (a Arc, cost int) {
		if i == m {
			return Arc{From: g.Sink, To: g.Source, Min: 1}, 1
		}
		a = g.Arcs[i]
		a.Min = floor[i]
		return a, int(a.Cost) * scale
	}
	r := &residual{
		start: make([]int32, g.Nodes+1), edges: make([]edge, 2*m+2),
		excess: make([]int, g.Nodes), potential: make([]int, g.Nodes), dist: make([]int, g.Nodes),
		level: make([]int32, g.Nodes), next: make([]int32, g.Nodes),
		tight: index{start: make([]int32, g.Nodes+1)},
	}
	for i := range m + 1 {
		a, _ := arc(i)
		r.start[a.From+1]++
		r.start[a.To+1]++
	}
	for v := range g.Nodes {
		r.start[v+1] += r.start[v]
	}
	copy(r.next, r.start)
	forward := make([]int32, m+1)
	for i := range m + 1 {
		a, cost := arc(i)
		there := r.next[a.From]
		r.next[a.From]++
		back := r.next[a.To]
		r.next[a.To]++
		forward[i] = there
		r.edges[there] = edge{to: a.To, twin: back, cost: cost}
		r.edges[back] = edge{to: a.From, twin: there, cost: -cost}
		if a.Min != banned {
			r.edges[there].room = math.MaxInt / 2
			r.excess[a.To] += int(a.Min)
			r.excess[a.From] -= int(a.Min)
		}
	}
	return r, forward
}

// reprice gives every shortage a path of zero reduced cost from its nearest surplus or, when backward, every surplus
// one to its nearest shortage.
func (r *residual) reprice(ctx context.Context, backward bool) error {
	sign := 1
	if backward {
		sign = -1
	}
	// Nodes at the current distance skip the heap; they are most of them.
	var queue heap
	var near []int32
	for v, e := range r.excess {
		r.dist[v] = far
		if e*sign > 0 {
			r.dist[v] = 0
			near = append(near, int32(v))
		}
	}
	d := 0
	for count := 0; len(near)+len(queue) > 0; count++ {
		if count%(1<<14) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		var v int32
		if last := len(near) - 1; last >= 0 {
			v, near = near[last], near[:last]
		} else if dist, node := queue.pop(); dist == r.dist[node] {
			d, v = dist, node
		} else {
			continue
		}
		for _, e := range r.edges[r.start[v]:r.start[v+1]] {
			next := d + sign*(e.cost+r.potential[v]-r.potential[e.to])
			if next >= r.dist[e.to] || !backward && e.room == 0 || backward && r.edges[e.twin].room == 0 {
				continue
			}
			if r.dist[e.to] = next; next == d {
				near = append(near, e.to)
			} else {
				queue.push(next, e.to)
			}
		}
	}
	for v, e := range r.excess {
		if r.dist[v] == far && e != 0 {
			return ErrStranded
		}
		r.potential[v] += sign * min(r.dist[v], d)
	}
	return nil
}
