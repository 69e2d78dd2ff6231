package augment

import (
	"math"
	"testing"
)

// The tests ran the functions 0 1 2, 0 1 2, 0 1 3 and 0 1 4. So the edges start→0 and 0→1 weigh 1, 1→2 weighs 1/2, and
// 1→3 and 1→4 weigh 1/4. Of the weight of 3 in all, the priors of 0 to 4 are 1/3, 1/3, 1/6, 1/12 and 1/12.
// With the second test failed:
//
//	function  passed  failed  h    likelihood       × prior       share
//	1         3       1       3/4  27/64 × 1/4      9/256 = 27/768  27/123
//	2         1       1       1/2  1/2 × 1/2        1/24  = 32/768  32/123
//	3         1       0       1    1                1/12  = 64/768  64/123
//	5         new, and never run                    0               0
func TestBayesianOrderOfAWorkedCase(t *testing.T) {
	calls := callGraph{{start, 0}: 4, {0, 1}: 4, {1, 2}: 2, {1, 3}: 1, {1, 4}: 1}
	targets := []*Target{{Function: 1, Passed: 3, Failed: 1}, {Function: 2, Passed: 1, Failed: 1}, {Function: 3, Passed: 1}, {Function: 5, Why: New}}
	orderTargets(targets, calls.priors(6))
	for i, want := range []Target{{Function: 5}, {Function: 3, Probability: 64.0 / 123}, {Function: 2, Probability: 32.0 / 123}, {Function: 1, Probability: 27.0 / 123}} {
		if got := targets[i]; got.Function != want.Function || math.Abs(got.Probability-want.Probability) > 1e-12 {
			t.Errorf("place %d has function %d at %v, want %d at %v", i+1, got.Function, got.Probability, want.Function, want.Probability)
		}
	}
}

func TestManyResultsDoNotRoundTheOrderAway(t *testing.T) {
	targets := []*Target{{Function: 0, Passed: 5000, Failed: 5000}, {Function: 1, Passed: 9000, Failed: 1000}}
	if orderTargets(targets, []float64{0.5, 0.5}); targets[0].Function != 1 || targets[0].Probability != 1 {
		t.Errorf("the first is %+v", targets[0])
	}
}
