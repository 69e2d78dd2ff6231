package sample

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/combin"
)

// hypergeometric returns the chance that exactly x of a group's failing tests are drawn.
func hypergeometric(g Group, failing, x int) float64 {
	if x > failing || g.Drawn-x > g.Size-failing {
		return 0
	}
	ways := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	return math.Exp(ways(failing, x) + ways(g.Size-failing, g.Drawn-x) - ways(g.Size, g.Drawn))
}

// mostFailing returns the greatest number of failing tests in the suite at which drawing x or fewer of them has a
// chance above tail.
//
// For one group that is exact. For several, the number drawn is a sum of independent trials, whose tails lie within
// those of the binomial distribution with the same mean (Hoeffding). So Clopper and Pearson's limit bounds that mean,
// and the failing tests are supposed to lie where the sample is thinnest.
func mostFailing(groups []Group, x int, tail float64) int {
	all := pooled(groups)
	possible := all.Size - (all.Drawn - x)
	if x == all.Drawn {
		return possible
	}
	if len(groups) > 1 {
		mean := float64(all.Drawn) * mathext.InvRegIncBeta(float64(x+1), float64(all.Drawn-x), 1-tail)
		return min(possible, int(reach(groups, mean)))
	}
	return x + sort.Search(possible-x, func(more int) bool {
		chance := 0.0
		for drawn := x; drawn >= 0 && chance <= tail; drawn-- {
			chance += hypergeometric(all, x+more+1, drawn)
		}
		return chance <= tail
	})
}

// reach returns the most tests that can fail while the sample is expected to draw only the given number of them.
func reach(groups []Group, expected float64) (failing float64) {
	for _, g := range slices.SortedStableFunc(slices.Values(groups), byRate) {
		if expected < float64(g.Drawn) {
			return failing + expected*float64(g.Size)/float64(g.Drawn)
		}
		failing, expected = failing+float64(g.Size), expected-float64(g.Drawn)
	}
	return failing
}
