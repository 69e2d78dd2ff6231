// Package tour covers the arcs of a directed graph with the cheapest set of walks from a source to a sink.
// This is the directed Chinese postman problem, and the rural postman problem when some arcs are optional.
package tour

import (
	"context"
	"errors"
	"fmt"
)

// A Network is a directed multigraph over the nodes 0 to Nodes-1. Source and Sink differ.
type Network struct {
	Nodes        int
	Source, Sink int32
	Arcs         []Arc
	// Rough asks for walks within a bound sooner, and less short: they are cut but not rerouted.
	Rough bool
}

// An Arc costs Cost, which is not negative, each time it is walked. It must be walked at least Min times.
type Arc struct{ From, To, Cost, Min int32 }

// A Tour is a set of walks, each a list of indexes into [Network.Arcs].
type Tour struct {
	Walks [][]int32
	Cost  int
	// Least is a cost that no tour can beat. The tour is proved the cheapest when it equals Cost.
	Least int
	// Bound is the cost that no walk was allowed to pass, or 0 for a tour from [Cover].
	Bound int
	// Unbounded is the cost from [Cover] where its walks had to be cut to keep the bound, and otherwise 0.
	Unbounded int
}

// ErrStranded means that an arc to be covered lies on no walk from the source to the sink.
var ErrStranded = errors.New("an arc lies on no walk from the source to the sink")

// A CostError means that the tour would cost more than the caller's limit.
type CostError struct{ AtLeast, Limit int }

func (e *CostError) Error() string {
	return fmt.Sprintf("the tour costs at least %d, and the limit is %d", e.AtLeast, e.Limit)
}

// Cover returns walks of the least total cost and, among those, the fewest, with their costs evened out.
// A cost above limit is refused with a [*CostError] before any walk is built.
//
// It solves a minimum-cost circulation with a return arc from the sink to the source, and cuts an Euler tour at that
// arc (Edmonds and Johnson, 1973). That is exact when the arcs to be covered hang together with the source. Otherwise
// the problem is NP-hard, and a bounded search may end with [Tour.Least] below [Tour.Cost].
func Cover(ctx context.Context, n Network, limit int) (Tour, error) {
	g := newGraph(n)
	t, err := g.cheapest(ctx, limit)
	if err != nil {
		return Tour{}, err
	}
	return t, g.balance(ctx, t.Walks)
}

// cheapest is [Cover] before the walks are evened out.
func (g *graph) cheapest(ctx context.Context, limit int) (Tour, error) {
	needed := false
	for _, a := range g.Arcs {
		if a.Min > 0 && g.through(a) >= far {
			return Tour{}, ErrStranded
		}
		needed = needed || a.Min > 0
	}
	if !needed {
		return Tour{}, nil
	}
	best, least, err := g.connectedFlow(ctx, limit)
	if err != nil {
		return Tour{}, err
	}
	if best.cost > limit {
		return Tour{}, &CostError{AtLeast: best.cost, Limit: limit}
	}
	walks, err := g.euler(ctx, best)
	return Tour{Walks: walks, Cost: best.cost, Least: least}, err
}
