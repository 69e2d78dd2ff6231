package order

import (
	"context"
	"slices"

	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/suite"
)

const (
	// diverseWork bounds the work of [Diverse], in features looked at.
	diverseWork = 2_000_000_000
	// minLooks is the fewest tests that it looks at for each place.
	minLooks = 16
)

// Diverse needs nothing but the tests. It supposes that a fault hangs on one feature of a test (a step, a pair of
// steps, a word within a step, or three characters of plain text) and that each test with that feature finds it with
// the same, unknown chance. With all chances equally likely, a test is the first to find such a fault with chance
// 1 ÷ ((k + 1)(k + 2)), where k earlier tests have the feature. Diverse repeatedly takes the test with the greatest
// sum of these, its score. It uses the options Seed, for ties of equal length, and Progress.
//
// Memory is linear. The order is exact up to some thousand tests; in larger suites each place goes to the best of a
// bounded number of tests, those that were best when last looked at.
func Diverse(ctx context.Context, s *suite.Suite, o Options) (Ranking, error) {
	sets, count, err := features(ctx, s)
	if err != nil {
		return Ranking{}, err
	}
	work := 1
	for _, set := range sets {
		work += len(set) + 4*heapWork
	}
	ties := seeded.New(o.Seed, "diverse").Perm(len(sets))
	slices.SortStableFunc(ties, func(a, b int) int { return len(s.Tests[a].Steps) - len(s.Tests[b].Steps) })
	r, err := spread(ctx, sets, count, ties, max(minLooks, diverseWork/work), o)
	return r.because(scoreReason("Of the tests left it has the most that earlier ones tried little or not at all, for a score of %s.")), err
}

// firstToFind is the integral of q (1 − q)^k over q from 0 to 1.
func firstToFind(k int32) float64 { return 1 / (float64(k+1) * float64(k+2)) }

// spread looks at a bounded number of tests for each place.
func spread(ctx context.Context, sets [][]int32, count int, ties []int, looks int, o Options) (Ranking, error) {
	p := picker{sets: sets, weights: slices.Repeat([]float64{1}, count), share: firstToFind, looks: func(int) int { return looks }}
	return p.rank(ctx, ties, o)
}
