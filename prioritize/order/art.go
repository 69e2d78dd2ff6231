package order

import (
	"context"
	"slices"

	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/suite"
)

const (
	artCandidates = 10
	// A candidate is compared with the latest artWork ÷ n of n tests, and at least minMemory. That keeps the time linear.
	artWork, minMemory = 4_000_000, 100
)

// ART is the adaptive random order: of 10 random candidates it takes the one farthest from the nearest test taken.
// That distance, its score, is the Jaccard distance of the features that [Diverse] sees. In a suite of over 2,000
// tests a candidate is compared only with the latest, down to 100. It uses the options Seed and Progress.
func ART(ctx context.Context, s *suite.Suite, o Options) (Ranking, error) {
	sets, count, err := features(ctx, s)
	if err != nil {
		return Ranking{}, err
	}
	random, has := seeded.New(o.Seed, "art"), make([]uint8, count)
	r := Ranking{Positions: upTo(len(sets))}
	// Each test remembers how near it is to the tests before some place, so that no two are compared twice.
	nearest, compared := slices.Repeat([]float64{1}, len(sets)), make([]int, len(sets))
	for place := range sets {
		oldest, left := place-max(minMemory, artWork/len(sets)), r.Positions[place:]
		best, greatest := 0, -1.0
		for i := 0; i < min(artCandidates, len(left)) && ctx.Err() == nil; i++ {
			other := i + random.IntN(len(left)-i)
			left[i], left[other] = left[other], left[i]
			test, set := left[i], sets[left[i]]
			mark(has, set, 1)
			// A candidate is out as soon as one test is as near to it as the best one's nearest.
			for compared[test] = max(compared[test], oldest); compared[test] < place && nearest[test] > greatest; compared[test]++ {
				taken := sets[r.Positions[compared[test]]]
				nearest[test] = min(nearest[test], jaccard(marked(has, taken), len(set), len(taken)))
			}
			mark(has, set, 0)
			if nearest[test] > greatest {
				best, greatest = i, nearest[test]
			}
		}
		left[0], left[best] = left[best], left[0]
		r.Scores = append(r.Scores, greatest)
		if err := o.report(ctx, place+1, len(sets)); err != nil {
			return Ranking{}, err
		}
	}
	return r.because(scoreReason("Of up to 10 tests drawn by lot it is the least like any earlier one, at a distance of %s out of 1.")), ctx.Err()
}
