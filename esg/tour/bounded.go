package tour

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// A BoundError names the arc to be covered whose cheapest walk lies furthest beyond the bound.
type BoundError struct {
	Arc int
	// Needs is the cost of that walk, and so the least bound that works.
	Needs int
}

func (e *BoundError) Error() string {
	return fmt.Sprintf("the cheapest walk over arc %d costs %d", e.Arc, e.Needs)
}

// maxOverhead is how many times the least cost [CoverAround] will pay to keep its bound.
const maxOverhead = 10

// CoverWithin is [Cover] with no walk dearer than bound; any Min above 0 counts as 1. The problem is NP-hard, so this
// is a heuristic: it cuts the optimal tour in the best places and then reroutes. [Tour.Least] ignores the bound.
func CoverWithin(ctx context.Context, n Network, bound, limit int) (Tour, error) {
	g := newGraph(n)
	if worst := g.hardestArc(); worst.Needs > bound {
		return Tour{}, &worst
	}
	free, err := g.cheapest(ctx, limit)
	if err != nil {
		return Tour{}, err
	}
	return g.shorten(ctx, free, bound, limit)
}

// CoverAround is [CoverWithin] for a bound that gives way, so that it fails only where [Cover] does. The bound rises
// to the least that reaches every arc, and then doubles while the tour would cost more than limit, or than ten times
// the least. [Tour.Bound] is the one that was kept.
func CoverAround(ctx context.Context, n Network, bound, limit int) (Tour, error) {
	g := newGraph(n)
	free, err := g.cheapest(ctx, limit)
	if err != nil {
		return Tour{}, err
	}
	for bound = max(bound, g.hardestArc().Needs, 1); ; bound *= 2 {
		t, err := g.shorten(ctx, free, bound, min(limit, maxOverhead*free.Cost))
		if _, costly := errors.AsType[*CostError](err); !costly {
			return t, err
		}
	}
}

// hardestArc finds the arc to be covered whose cheapest walk is dearest.
func (g *graph) hardestArc() (worst BoundError) {
	for i, a := range g.Arcs {
		if cost := g.through(a); a.Min > 0 && cost > worst.Needs && cost < far {
			worst = BoundError{Arc: i, Needs: cost}
		}
	}
	return worst
}

// shorten makes a tour within the bound from the cheapest one, whose walks it may even out in place.
func (g *graph) shorten(ctx context.Context, free Tour, bound, limit int) (Tour, error) {
	// Even walks can fit only if their mean does.
	if len(free.Walks) == 0 || free.Cost/len(free.Walks) <= bound {
		if err := g.balance(ctx, free.Walks); err != nil {
			return Tour{}, err
		}
	}
	if !slices.ContainsFunc(free.Walks, func(w []int32) bool { return g.cost(w) > bound }) {
		free.Bound = bound
		return free, nil
	}
	t := Tour{Least: free.Least, Bound: bound, Unbounded: free.Cost}
	covered := make([]bool, len(g.Arcs))
	for _, walk := range free.Walks {
		if err := ctx.Err(); err != nil {
			return Tour{}, err
		}
		pieces, cost := g.cut(walk, bound, covered)
		if t.Cost += cost; t.Cost > limit {
			return Tour{}, &CostError{AtLeast: t.Cost, Limit: limit}
		}
		for _, piece := range pieces {
			whole := append(g.appendPath(nil, g.fromSource, g.Arcs[piece[0]].From), piece...)
			whole = g.appendPath(whole, g.toSink, g.Arcs[piece[len(piece)-1]].To)
			for _, i := range whole {
				covered[i] = true
			}
			t.Walks = append(t.Walks, whole)
		}
	}
	if g.Rough || g.Nodes*len(g.Arcs) > maxRerouteSize {
		return t, nil
	}
	return g.reroute(ctx, t)
}

// cut divides a walk into pieces that hold all its arcs still to be covered, so that the pieces cost least once each
// is joined to the source and sink by shortest paths (Ulusoy, 1985). It marks those arcs covered. A later start or an
// earlier end never costs more, so a sliding window makes it linear.
func (g *graph) cut(walk []int32, bound int, covered []bool) (pieces [][]int32, cost int) {
	// A piece from task i to task j costs lead of i plus trail of j.
	type task struct{ position, lead, trail int }
	var tasks []task
	spent := 0
	for position, i := range walk {
		a := g.Arcs[i]
		if a.Min > 0 && !covered[i] {
			covered[i] = true
			tasks = append(tasks, task{position, g.fromSource.dist[a.From] - spent, spent + int(a.Cost) + g.toSink.dist[a.To]})
		}
		spent += int(a.Cost)
	}
	best, first := make([]int, len(tasks)+1), make([]int, len(tasks))
	opening := func(i int) int { return best[i] + tasks[i].lead }
	var window []int
	for j, t := range tasks {
		for len(window) > 0 && opening(window[len(window)-1]) > opening(j) {
			window = window[:len(window)-1]
		}
		window = append(window, j)
		for tasks[window[0]].lead+t.trail > bound {
			window = window[1:]
		}
		first[j], best[j+1] = window[0], opening(window[0])+t.trail
	}
	for j := len(tasks) - 1; j >= 0; j = first[j] - 1 {
		pieces = append(pieces, walk[tasks[first[j]].position:tasks[j].position+1])
	}
	slices.Reverse(pieces)
	return pieces, best[len(tasks)]
}
