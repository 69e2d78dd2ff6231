package tour

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// smallNetwork draws a network whose arcs to cover all lie on whole walks.
func smallNetwork(t *rapid.T) Network {
	n := Network{Nodes: rapid.IntRange(2, 7).Draw(t, "nodes"), Sink: 1}
	node := rapid.Int32Range(0, int32(n.Nodes-1))
	for range rapid.IntRange(1, 13).Draw(t, "arcs") {
		n.Arcs = append(n.Arcs, Arc{From: node.Draw(t, "from"), To: node.Draw(t, "to"), Cost: rapid.Int32Range(0, 3).Draw(t, "cost")})
	}
	n.Arcs = append(n.Arcs, Arc{To: 1, Cost: 2})
	g := newGraph(n)
	for i, a := range n.Arcs {
		if g.through(a) < far && i < 9 {
			n.Arcs[i].Min = rapid.Int32Range(0, 1).Draw(t, "min")
		}
	}
	return n
}

// bruteForce relaxes every pair of a node and a set of covered arcs until nothing improves.
func bruteForce(n Network) (cost, walks int) {
	type state struct {
		node    int32
		covered int
	}
	const unit = 100
	all := 0
	for i, a := range n.Arcs {
		all |= int(a.Min) << i
	}
	if all == 0 {
		return 0, 0
	}
	best := map[state]int{{n.Source, 0}: 1}
	for queue := []state{{n.Source, 0}}; len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		reach := func(next state, price int) {
			if old, seen := best[next]; !seen || best[s]+price < old {
				best[next] = best[s] + price
				queue = append(queue, next)
			}
		}
		for i, a := range n.Arcs {
			if a.From == s.node {
				reach(state{a.To, s.covered | 1<<i&all}, int(a.Cost)*unit)
			}
		}
		if s.node == n.Sink {
			reach(state{n.Source, s.covered}, 1)
		}
	}
	price := best[state{n.Sink, all}]
	return price / unit, price % unit
}

func checkTour(t *rapid.T, n Network, tour Tour, bound int) {
	times, total := make([]int32, len(n.Arcs)), 0
	for _, walk := range tour.Walks {
		v, cost := n.Source, 0
		for _, i := range walk {
			if n.Arcs[i].From != v {
				t.Fatalf("walk %v is broken at arc %d", walk, i)
			}
			v, cost = n.Arcs[i].To, cost+int(n.Arcs[i].Cost)
			times[i]++
		}
		if total += cost; v != n.Sink || cost > bound {
			t.Fatalf("walk %v ends at %d and costs %d", walk, v, cost)
		}
	}
	for i, a := range n.Arcs {
		if times[i] < a.Min {
			t.Fatalf("arc %d is not covered by %v", i, tour.Walks)
		}
	}
	if total != tour.Cost {
		t.Fatalf("the walks cost %d, the tour says %d", total, tour.Cost)
	}
}

func TestCoverEqualsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			n := smallNetwork(t)
			tour, err := Cover(context.Background(), n, math.MaxInt)
			if err != nil {
				t.Fatal(err)
			}
			checkTour(t, n, tour, math.MaxInt)
			if cost, walks := bruteForce(n); tour.Cost != cost || tour.Least != cost || len(tour.Walks) != walks {
				t.Fatalf("%+v: got %+v, want cost %d in %d walks", n, tour, cost, walks)
			}
		}
	})
}

func TestCoverWithinKeepsTheBoundOrNamesTheLeastThatWorks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, bound := smallNetwork(t), rapid.IntRange(0, 8).Draw(t, "bound")
		tour, err := CoverWithin(context.Background(), n, bound, math.MaxInt)
		if beyond, ok := errors.AsType[*BoundError](err); ok {
			alone := n
			alone.Arcs = slices.Clone(n.Arcs)
			for i := range alone.Arcs {
				alone.Arcs[i].Min = 0
			}
			alone.Arcs[beyond.Arc].Min = 1
			if cost, _ := bruteForce(alone); cost != beyond.Needs || cost <= bound {
				t.Fatalf("%v, but it costs %d with bound %d", err, cost, bound)
			}
			bound = beyond.Needs
			tour, err = CoverWithin(context.Background(), n, bound, math.MaxInt)
		}
		if err != nil {
			t.Fatal(err)
		}
		checkTour(t, n, tour, bound)
	})
}

func TestLoopsAreSharedOutEvenly(t *testing.T) {
	n := Network{Nodes: 3, Sink: 1, Arcs: []Arc{{From: 0, To: 2, Cost: 1, Min: 4}, {From: 2, To: 1, Min: 1}}}
	n.Arcs = append(n.Arcs, slices.Repeat([]Arc{{From: 2, To: 2, Cost: 1, Min: 1}}, 20)...)
	tour, err := Cover(t.Context(), n, 100)
	if err != nil || len(tour.Walks) != 4 {
		t.Fatal(tour, err)
	}
	for _, walk := range tour.Walks {
		if len(walk) != 7 {
			t.Errorf("walk %v should have 5 of the 20 loops", walk)
		}
	}
}

func TestRefusals(t *testing.T) {
	n := Network{Nodes: 3, Sink: 1, Arcs: []Arc{{From: 0, To: 1, Cost: 5, Min: 3}}}
	if _, err := Cover(t.Context(), n, 14); !errors.As(err, new(*CostError)) {
		t.Errorf("past the limit: %v", err)
	}
	if _, err := Cover(t.Context(), n, 15); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	n.Arcs = append(n.Arcs, Arc{From: 0, To: 2, Min: 1})
	if _, err := Cover(t.Context(), n, 100); !errors.Is(err, ErrStranded) {
		t.Errorf("dead end: %v", err)
	}
}

func TestCoverAroundRaisesTheBoundToTheLeastThatWorks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, bound := smallNetwork(t), rapid.IntRange(1, 8).Draw(t, "bound")
		tour, err := CoverAround(context.Background(), n, bound, math.MaxInt)
		if err != nil {
			t.Fatal(err)
		}
		checkTour(t, n, tour, tour.Bound)
		_, err = CoverWithin(context.Background(), n, bound, math.MaxInt)
		if beyond, ok := errors.AsType[*BoundError](err); ok {
			bound = beyond.Needs
		}
		if tour.Bound != bound {
			t.Fatalf("the bound is %d, want %d", tour.Bound, bound)
		}
	})
}

func TestCoverAroundGivesUpABoundThatCostsTooMuch(t *testing.T) {
	// Each of the loops lies behind an arc of 29, so under a bound of 30 each needs a walk of its own.
	for _, c := range []struct{ loops, limit, bound, cost int }{{10, 1000, 30, 300}, {10, 299, 60, 39}, {20, 1000, 60, 49}} {
		n := Network{Nodes: 3, Sink: 1, Arcs: []Arc{{From: 0, To: 2, Cost: 29, Min: 1}, {From: 2, To: 1, Min: 1}}}
		n.Arcs = append(n.Arcs, slices.Repeat([]Arc{{From: 2, To: 2, Cost: 1, Min: 1}}, c.loops)...)
		tour, err := CoverAround(t.Context(), n, 30, c.limit)
		if err != nil || tour.Bound != c.bound || tour.Cost != c.cost {
			t.Errorf("%+v: got bound %d, cost %d, %v", c, tour.Bound, tour.Cost, err)
		}
	}
}
