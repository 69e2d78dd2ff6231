package sample

import (
	"cmp"
	"math"
)

// Measures say how well a way to sample finds failures.
type Measures struct {
	// P is the chance of drawing a failing test if tests were put back after each draw, as the theory assumes.
	P float64 `json:"p"`
	// E is the expected number of failing tests drawn.
	E float64 `json:"e"`
	// Q is the chance of drawing a failing test when none is drawn twice, as here.
	Q float64 `json:"q"`
}

// measure returns the measures when failing[i] tests of group i fail.
func measure(groups []Group, failing []int) Measures {
	missP, missQ, expected := 1.0, 1.0, 0.0
	for i, g := range groups {
		rate := float64(failing[i]) / float64(g.Size)
		missP *= math.Pow(1-rate, float64(g.Drawn))
		missQ *= hypergeometric(g, failing[i], 0)
		expected += float64(g.Drawn) * rate
	}
	return Measures{P: 1 - missP, E: expected, Q: 1 - missQ}
}

// A Comparison sets a sample beside a plain random one of the same size, supposing that Failing tests of the suite fail.
type Comparison struct {
	Failing int      `json:"failing"`
	Random  Measures `json:"random"`
	// Worst has the least value of each measure over all the ways in which the failing tests can lie.
	Worst Measures `json:"worst"`
	// Together supposes that the failing tests are alike, and fill one group after another from the largest down.
	Together Measures `json:"together"`
}

// Compare returns the measures for a number of failing tests; 0 stands for the fewest that exceed the margin.
func (s *Sample) Compare(failing int) Comparison {
	all := pooled(s.Groups)
	if failing <= 0 {
		failing = tolerated(all.Size, s.Margin) + 1
	}
	failing = min(failing, all.Size)
	// spread places the failing tests one by one. The logarithm of the chance to miss them all is concave in each
	// group's number, so that always taking the best hiding place is exact.
	spread := func(compare func(a Group, hasA int, b Group, hasB int) int) Measures {
		counts, left := make([]int, len(s.Groups)), failing
		for g := range deal(s.Groups, compare) {
			counts[g]++
			if left--; left == 0 {
				break
			}
		}
		return measure(s.Groups, counts)
	}
	return Comparison{
		Failing: failing,
		Random:  measure([]Group{all}, []int{failing}),
		Worst: Measures{
			P: spread(safest(missedWithReplacement)).P,
			E: spread(func(a Group, _ int, b Group, _ int) int { return byRate(a, b) }).E,
			Q: spread(safest(missed)).Q,
		},
		Together: spread(func(a Group, _ int, b Group, _ int) int { return b.Size - a.Size }),
	}
}

// missed is the factor by which one more failing test in a group changes the chance that none is drawn.
func missed(g Group, has int) float64 { return max(0, 1-float64(g.Drawn)/float64(g.Size-has)) }

func missedWithReplacement(g Group, has int) float64 {
	return math.Pow(1-1/float64(g.Size-has), float64(g.Drawn))
}

func safest(factor func(Group, int) float64) func(Group, int, Group, int) int {
	return func(a Group, hasA int, b Group, hasB int) int { return cmp.Compare(factor(b, hasB), factor(a, hasA)) }
}

// tolerated returns how many of n tests may fail within the margin. The slack lets 29 of 100 be within 0.29.
func tolerated(n int, margin float64) int { return int(margin*float64(n) + 1e-9) }

// A Bound is what a run without a failure shows, at the sample's confidence.
type Bound struct {
	// Failing is the most tests of the suite that may still fail, and Rate is their share. The bound is exact: it
	// allows for the size of the suite, and for the failing tests lying where the sample is thinnest.
	Failing int     `json:"failing"`
	Rate    float64 `json:"rate"`
	// Classic is the textbook bound on the rate, 1 − α^(1/n), which holds for random and exactly proportional
	// samples of a suite of any size.
	Classic float64 `json:"classic"`
}

// Clean returns what it would show if every test of the sample passed.
func (s *Sample) Clean() Bound {
	alpha, chance := 1-s.Confidence, 1.0
	b := Bound{Classic: 1 - math.Pow(alpha, 1/float64(len(s.Tests)))}
	for g, had := range deal(s.Groups, safest(missed)) {
		if chance *= missed(s.Groups[g], had); chance <= alpha {
			break
		}
		b.Failing++
	}
	b.Rate = float64(b.Failing) / float64(s.Population())
	return b
}
