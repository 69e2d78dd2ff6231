package order

import (
	"context"
	"fmt"

	"eventour/prioritize/suite"
)

// Total orders tests by the number of items they cover, their score. coverage[i] lists the items of test i, by any
// numbers; nil stands for the tests' own steps, where those that differ only in their values are one item.
func Total(ctx context.Context, s *suite.Suite, coverage [][]int32) (Ranking, error) {
	sets, _, err := covered(ctx, s, coverage)
	if err != nil {
		return Ranking{}, err
	}
	scores := make([]float64, len(sets))
	for i, set := range sets {
		scores[i] = float64(len(set))
	}
	return falling(s, scores).because(scoreReason("Tests that cover more items come first, and it covers %s.")), nil
}

// Additional repeatedly takes the test that covers the most items not yet covered, their number being its score.
// When the remaining tests can add nothing, the count starts afresh. coverage is as for [Total]. It uses the option Progress.
//
// The order is exact unless the count starts afresh hundreds of times on a suite of many thousand tests. From
// then on each count looks only at the remaining tests that are best on their own.
func Additional(ctx context.Context, s *suite.Suite, coverage [][]int32, o Options) (Ranking, error) {
	sets, count, err := covered(ctx, s, coverage)
	if err != nil {
		return Ranking{}, err
	}
	r, err := newGreedy(s, sets, count).run(ctx, o)
	return r.because(scoreReason("Of the tests left it adds the most items, %s, to those covered since the count last began.")), err
}

// covered returns the tests' items as sets of dense numbers, and how many items there are.
func covered(ctx context.Context, s *suite.Suite, coverage [][]int32) (sets [][]int32, count int, err error) {
	if coverage != nil && len(coverage) != len(s.Tests) {
		return nil, 0, fmt.Errorf("there is coverage for %d tests, and the suite has %d", len(coverage), len(s.Tests))
	}
	kindOf, _ := s.Kinds()
	var items numbering[int32]
	sets = make([][]int32, len(s.Tests))
	for i, t := range s.Tests {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		if coverage != nil {
			for _, number := range coverage[i] {
				items.note(number)
			}
		} else {
			for _, step := range t.Steps {
				items.note(kindOf[step])
			}
		}
		sets[i] = items.set()
	}
	return sets, items.size(), nil
}
