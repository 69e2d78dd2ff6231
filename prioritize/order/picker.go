package order

import (
	"container/heap"
	"context"
)

// A picker repeatedly takes the test whose features are worth the most for its cost.
type picker struct {
	// sets has each test's features, as indexes into weights. costs is nil where all are 1.
	sets           [][]int32
	weights, costs []float64
	// own is nil, or has what each test is worth whatever came before it.
	own []float64
	// share returns how much of its weight a feature is worth once k tests have had it. It never rises with k.
	share func(k int32) float64
	// looks returns the most tests to score again for a place, counted from 0.
	looks func(place int) int
}

// rank orders the tests in ties, of which the earlier wins a tie. It is lazy greedy: a score can only fall, so an old one
// bounds the new.
func (p picker) rank(ctx context.Context, ties []int, o Options) (r Ranking, err error) {
	times, worth := make([]int32, len(p.weights)), make([]float64, len(p.weights))
	for feature, weight := range p.weights {
		worth[feature] = weight * p.share(0)
	}
	rescored := func(c candidate) candidate {
		if c.rate = 0; p.own != nil {
			c.rate = p.own[c.test]
		}
		for _, feature := range p.sets[c.test] {
			c.rate += worth[feature]
		}
		if p.costs != nil {
			c.rate /= p.costs[c.test]
		}
		return c
	}
	waiting := make(candidates, len(ties))
	for tie, test := range ties {
		waiting[tie] = rescored(candidate{tie: int32(tie), test: int32(test)})
	}
	heap.Init(&waiting)
	for len(waiting) > 0 {
		best := rescored(waiting.pop())
		for looks := p.looks(len(r.Positions)); looks > 1 && len(waiting) > 0 && waiting[0].compare(best) < 0; looks-- {
			if waiting[0] = rescored(waiting[0]); waiting[0].compare(best) < 0 {
				waiting[0], best = best, waiting[0]
			}
			heap.Fix(&waiting, 0)
		}
		r.add(int(best.test), best.rate)
		for _, feature := range p.sets[best.test] {
			times[feature]++
			worth[feature] = p.weights[feature] * p.share(times[feature])
		}
		if err := o.report(ctx, len(r.Positions), len(ties)); err != nil {
			return Ranking{}, err
		}
	}
	return r, ctx.Err()
}
