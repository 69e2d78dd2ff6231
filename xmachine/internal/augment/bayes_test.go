package augment

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The tests ran the functions 0 1 2, 0 1 2, 0 1 3 and 0 1 4. So the edges start→0 and 0→1 weigh 1, 1→2 weighs 1/2, and
// 1→3 and 1→4 weigh 1/4. Of the weight of 3 in all, the priors of 0 to 4 are 1/3, 1/3, 1/6, 1/12 and 1/12.
// With the second test failed:
//
//	function  passed  failed  likelihood  × prior  share
//	1         3       1       1/4         1/12     1/2
//	2         1       1       1/2         1/12     1/2
//	3         1       0       0           0        0
//	5         new, and never run          0        0
func TestBayesianOrderOfAWorkedCase(t *testing.T) {
	calls := callGraph{{start, 0}: 4, {0, 1}: 4, {1, 2}: 2, {1, 3}: 1, {1, 4}: 1}
	targets := []*Target{{Function: 1, Passed: 3, Failed: 1}, {Function: 2, Passed: 1, Failed: 1}, {Function: 3, Passed: 1}, {Function: 5, Why: New}}
	orderTargets(targets, calls.Priors(6))
	for i, want := range []Target{{Function: 5}, {Function: 1, Probability: 0.5}, {Function: 2, Probability: 0.5}, {Function: 3}} {
		if got := targets[i]; got.Function != want.Function || math.Abs(got.Probability-want.Probability) > 1e-12 {
			t.Errorf("place %d has function %d at %v, want %d at %v", i+1, got.Function, got.Probability, want.Function, want.Probability)
		}
	}
}

func TestMoreFailuresNeverMoveAFunctionLater(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const functions = 5
		priors := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.1, 0.3, 1}), functions, functions).Draw(t, "priors")
		counts := rapid.SliceOfN(rapid.IntRange(0, 3), 2*functions, 2*functions).Draw(t, "results")
		place := func() int {
			var targets []*Target
			for f := range functions {
				targets = append(targets, &Target{Function: int32(f), Passed: counts[2*f], Failed: counts[2*f+1]})
			}
			orderTargets(targets, priors)
			return slices.IndexFunc(targets, func(t *Target) bool { return t.Function == 2 })
		}
		before := place()
		counts[4], counts[5] = counts[4]-rapid.IntRange(0, min(1, counts[4])).Draw(t, "fewer passes"), counts[5]+1
		if after := place(); after > before {
			t.Fatalf("a failure moved the function from place %d to %d", before, after)
		}
	})
}
