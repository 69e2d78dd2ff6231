package order

import (
	"context"

	"eventour/prioritize/suite"
)

// Gain repeatedly takes the test with the greatest weight of pairs not yet covered per unit of cost, which is its
// score. When the remaining tests can add nothing, the count starts afresh. A pair is two consecutive events, and
// weighs the mean of their importance; a first event with the entry, or a last with the exit, weighs its own.
//
// events[i] lists the events of test i as indexes into importance; nil stands for the tests' own steps.
// It uses the options Cost and Progress.
//
// The order is exact unless the count starts afresh hundreds of times on a suite of many thousand tests. From
// then on each count looks only at the remaining tests that are best on their own.
func Gain(ctx context.Context, s *suite.Suite, events [][]int32, importance []float64, o Options) (Ranking, error) {
	events, err := sequences(s, events, importance)
	if err != nil {
		return Ranking{}, err
	}
	if err := o.Cost.Check(); err != nil {
		return Ranking{}, err
	}
	importance = onGrid(importance)
	var pairs numbering[uint64]
	var weights []float64
	sets, costs := make([][]int32, len(events)), make([]float64, len(events))
	for i, sequence := range events {
		if err := ctx.Err(); err != nil {
			return Ranking{}, err
		}
		for j := 0; j <= len(sequence) && len(sequence) > 0; j++ {
			a, b := at(sequence, j-1), at(sequence, j)
			if int(pairs.note(pair(a, b))) == len(weights) {
				weights = append(weights, (importance[sequence[max(j-1, 0)]]+importance[sequence[min(j, len(sequence)-1)]])/2)
			}
		}
		sets[i], costs[i] = pairs.set(), o.Cost.Of(s.Tests[i])
	}
	return newGreedy(s, sets, weights, costs).run(ctx, o)
}
