package sample

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"eventour/prioritize/suite"
)

// grouped returns a suite with groups of the given sizes, one after another.
func grouped(sizes ...int) (s *suite.Suite, groups []string) {
	s = &suite.Suite{}
	for g, size := range sizes {
		for range size {
			s.Tests = append(s.Tests, suite.Test{ID: fmt.Sprint("T", len(s.Tests)+1), Steps: []int32{int32(g)}})
			groups = append(groups, fmt.Sprint("g", g))
		}
	}
	return s, groups
}

func drawn(t rapid.TB, o Options, sizes ...int) *Sample {
	t.Helper()
	s, groups := grouped(sizes...)
	sample, err := Draw(s, groups, o)
	if err == nil {
		err = sample.Check()
	}
	if err != nil {
		t.Fatal(err)
	}
	return sample
}

// smallSample has up to four groups of up to six tests.
func smallSample(t *rapid.T) *Sample {
	sizes, total := rapid.SliceOfN(rapid.IntRange(1, 6), 1, 4).Draw(t, "sizes"), 0
	for _, size := range sizes {
		total += size
	}
	return drawn(t, Options{
		Method: Proportional, Size: rapid.IntRange(len(sizes), total).Draw(t, "size"),
		Confidence: rapid.SampledFrom([]float64{0.5123, 0.8123, 0.9512}).Draw(t, "confidence"),
	}, sizes...)
}

// placements calls visit with every number of failing tests for each group.
func placements(groups []Group, visit func(failing []int, total int)) {
	failing := make([]int, len(groups))
	var place func(g, total int)
	place = func(g, total int) {
		if g == len(groups) {
			visit(failing, total)
			return
		}
		for failing[g] = 0; failing[g] <= groups[g].Size; failing[g]++ {
			place(g+1, total+failing[g])
		}
	}
	place(0, 0)
}

// chances returns the chance of each number of failing tests in the sample, worked out draw by draw.
func chances(groups []Group, failing []int) []float64 {
	all := make([]float64, pooled(groups).Drawn+1)
	var next func(g, taken, here, found int, chance float64)
	next = func(g, taken, here, found int, chance float64) {
		switch {
		case chance == 0:
		case g == len(groups):
			all[found] += chance
		case taken == groups[g].Drawn:
			next(g+1, 0, 0, found, chance)
		default:
			p := float64(failing[g]-here) / float64(groups[g].Size-taken)
			next(g, taken+1, here+1, found+1, chance*p)
			next(g, taken+1, here, found, chance*(1-p))
		}
	}
	next(0, 0, 0, 0, 1)
	return all
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestSizesOfThePaper(t *testing.T) {
	for want, c := range map[int][3]float64{23: {0.95, 0.985, 0.05}, 28: {0.87, 0.72, 0.13}, 385: {0.95, 0.5, 0.05}} {
		if got, err := Size(c[0], c[1], c[2]); got != want || err != nil {
			t.Errorf("%v gives %d, %v; want %d", c, got, err, want)
		}
	}
	if s := drawn(t, Options{Margin: 1e-300, Rounds: math.MaxInt}, 45); s.Size != 45 || s.Rounds != 1 {
		t.Errorf("more than the suite: %+v", s.Options)
	}
}

func TestEverySubsetIsAsLikely(t *testing.T) {
	const draws, subsets = 7000, 35 // 3 of 7
	counts := map[[3]int]float64{}
	for seed := range uint64(draws) {
		counts[[3]int(drawn(t, Options{Size: 3, Seed: seed}, 7).Positions())]++
	}
	chi := 0.0
	for _, count := range counts {
		chi += (count - draws/subsets) * (count - draws/subsets) / (draws / subsets)
	}
	if p := (distuv.ChiSquared{K: subsets - 1}).Survival(chi); len(counts) != subsets || p < 0.001 {
		t.Errorf("%d subsets, p = %g", len(counts), p)
	}
}

func TestRoundsAddToEachOtherAndRepeatNoTest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(1, 20), 1, 4).Draw(t, "sizes")
		o := Options{
			Method: rapid.SampledFrom([]Method{Random, Proportional, Refined}).Draw(t, "method"),
			Size:   rapid.IntRange(4, 30).Draw(t, "size"), Seed: rapid.Uint64().Draw(t, "seed"),
		}
		one := drawn(t, o, sizes...)
		o.Rounds = 3
		three := drawn(t, o, sizes...)
		distinct := slices.Compact(slices.Sorted(slices.Values(three.Positions())))
		if len(distinct) != len(three.Tests) || len(distinct) != min(3*o.Size, three.Population()) ||
			!reflect.DeepEqual(one.Tests, three.Tests[:len(one.Tests)]) {
			t.Fatalf("one round %v, three %v", one.Tests, three.Tests)
		}
	})
}

func TestProportionalWheneverPossibleAndThenSafe(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shares := rapid.SliceOfN(rapid.IntRange(1, 3), 1, 3).Draw(t, "shares")
		scale := rapid.IntRange(1, 5).Draw(t, "scale")
		each := rapid.IntRange(1, scale).Draw(t, "each")
		sizes, n := make([]int, len(shares)), 0
		for g, share := range shares {
			sizes[g], n = share*scale, n+share*each
		}
		s := drawn(t, Options{Method: Proportional, Size: n}, sizes...)
		for g, group := range s.Groups {
			if group.Drawn != shares[g]*each || !s.Proportional() || !s.NearlyProportional() {
				t.Fatalf("allocation %v", s.Groups)
			}
		}
		placements(s.Groups, func(failing []int, total int) {
			random := 1 - math.Pow(1-float64(total)/float64(s.Population()), float64(n))
			if p := measure(s.Groups, failing).P; p < random-1e-12 {
				t.Fatalf("with %v failing, P is %g and random's %g", failing, p, random)
			}
		})
	})
}

func TestNoAllocationHasAHigherLowestRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := smallSample(t)
		lowest := slices.MinFunc(s.Groups, byRate)
		placements(s.Groups, func(counts []int, total int) {
			other, higher, nearly := &Sample{Groups: slices.Clone(s.Groups)}, true, true
			for i, a := range s.Groups {
				other.Groups[i].Drawn = counts[i]
				higher = higher && counts[i]*lowest.Size > lowest.Drawn*a.Size
				for j, b := range s.Groups {
					if counts[i]*b.Size > counts[j]*a.Size && (counts[i]-1)*b.Size >= (counts[j]+1)*a.Size {
						nearly = false
					}
				}
			}
			if total == len(s.Tests) && higher || other.NearlyProportional() != nearly {
				t.Fatalf("%v against %v", s.Groups, counts)
			}
		})
	})
}

func TestRefinedTakesOneFromEachRunOfLikeTests(t *testing.T) {
	s := &suite.Suite{}
	for i := range 42 {
		s.Tests = append(s.Tests, suite.Test{ID: fmt.Sprint(i), Steps: []int32{int32(i % 6), int32(i)}})
	}
	sample, _ := Draw(s, nil, Options{Method: Refined, Size: 6})
	for _, test := range sample.Tests {
		if test.Position%6 != test.Group || sample.Groups[test.Group] != (Group{fmt.Sprint("part ", test.Group+1), 7, 1}) {
			t.Errorf("%v of %v", test, sample.Groups)
		}
	}
	if uneven, _ := Draw(s, nil, Options{Method: Refined, Size: 5}); !sample.Proportional() || uneven.Proportional() || !uneven.NearlyProportional() {
		t.Errorf("%v and %v", sample.Groups, uneven.Groups)
	}
}

func TestWorstCasesAndCleanRunEqualBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := smallSample(t)
		m := rapid.IntRange(1, s.Population()).Draw(t, "failing")
		worst, hidden := Measures{2, 100, 2}, 0
		placements(s.Groups, func(failing []int, total int) {
			all, mean := chances(s.Groups, failing), 0.0
			for x, chance := range all {
				mean += float64(x) * chance
			}
			if total == m {
				worst = Measures{min(worst.P, measure(s.Groups, failing).P), min(worst.E, mean), min(worst.Q, 1-all[0])}
			}
			if all[0] > 1-s.Confidence {
				hidden = max(hidden, total)
			}
		})
		c, random := s.Compare(m), 1-chances([]Group{pooled(s.Groups)}, []int{m})[0]
		if !near(c.Worst.P, worst.P) || !near(c.Worst.E, worst.E) || !near(c.Worst.Q, worst.Q) || !near(c.Random.Q, random) || c.Together.Q < worst.Q-1e-9 {
			t.Fatalf("got %+v; want worst %+v, random Q %g", c, worst, random)
		}
		if got := s.Clean().Failing; got != hidden {
			t.Fatalf("a clean run leaves %d; want %d", got, hidden)
		}
	})
}

// results fails the sample's first tests, and passes those that follow.
func results(s *Sample, failed, passed int) (all []suite.Result) {
	for i, test := range s.Tests[:failed+passed] {
		if all = append(all, suite.Result{ID: test.ID, Status: suite.Passed}); i < failed {
			all[i].Status = suite.Failed
		}
	}
	return all
}

func TestIntervalHoldsWhereverTheFailingTestsLie(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := smallSample(t)
		if rapid.Bool().Draw(t, "sparse") {
			s = drawn(t, Options{Method: Proportional, Size: 6, Confidence: s.Confidence}, rapid.IntRange(5, 30).Draw(t, "size"), 2)
		}
		var verdicts []*Verdict
		for x := range len(s.Tests) + 1 {
			v, _ := s.Judge(results(s, x, len(s.Tests)-x))
			verdicts = append(verdicts, v)
		}
		if verdicts[0].High != s.Clean().Rate {
			t.Fatalf("%v: a clean run reports %g, and %g was promised", s.Groups, verdicts[0].High, s.Clean().Rate)
		}
		placements(s.Groups, func(failing []int, total int) {
			rate := float64(total) / float64(s.Population())
			var tooHigh, tooLow, tooLowAfterFailures float64
			for x, chance := range chances(s.Groups, failing) {
				if verdicts[x].Low > rate {
					tooHigh += chance
				}
				if verdicts[x].High < rate {
					tooLow += chance
				}
				if verdicts[x].High < rate && x > 0 {
					tooLowAfterFailures += chance
				}
			}
			if alpha := 1 - s.Confidence + 1e-12; tooLow > alpha || tooHigh+tooLowAfterFailures > alpha {
				t.Fatalf("%v with %v failing: Low errs with chance %g, and High with %g", s.Groups, failing, tooHigh, tooLow)
			}
		})
	})
}

func TestIntervalOfAHugeSuiteIsClopperPearson(t *testing.T) {
	for _, s := range []*Sample{drawn(t, Options{Size: 20}, 20), drawn(t, Options{Size: 20, Method: Refined}, 20)} {
		if v, _ := s.Judge(results(s, 3, 17)); v.Low != 0.15 || v.High != 0.15 {
			t.Errorf("the whole suite was run: %+v", v)
		}
		for g := range s.Groups {
			s.Groups[g].Size *= 100_000
		}
		// The textbook 95% interval for 3 of 20.
		if v, _ := s.Judge(results(s, 3, 17)); math.Abs(v.Low-0.03207) > 2e-5 || math.Abs(v.High-0.37893) > 2e-5 {
			t.Errorf("%s: %g to %g", s.Method, v.Low, v.High)
		}
		if b := s.Clean(); math.Abs(b.Rate-0.13911) > 2e-5 || math.Abs(b.Classic-0.13911) > 2e-5 {
			t.Errorf("%s: %+v", s.Method, b)
		}
	}
}

func TestVerdictAcrossRounds(t *testing.T) {
	s := drawn(t, Options{Size: 20, Rounds: 3}, 500)
	for _, c := range []struct {
		failed, passed int
		want           string
	}{
		{0, 60, "accepted accepted accepted accepted"}, {3, 57, "accepted rejected accepted accepted"},
		{4, 56, "rejected rejected accepted accepted"}, {4, 0, "rejected rejected undecided undecided"},
		{1, 19, "undecided accepted undecided undecided"}, {0, 58, "accepted accepted accepted undecided"},
		{0, 0, "undecided undecided undecided undecided"},
	} {
		v, err := s.Judge(results(s, c.failed, c.passed))
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprintf("%s %s %s %s", v.Outcome, v.Rounds[0].Outcome, v.Rounds[1].Outcome, v.Rounds[2].Outcome)
		if got != c.want || len(v.Failures) != c.failed || c.passed == 0 && v.High != 1 {
			t.Errorf("%d failed, %d passed: %+v", c.failed, c.passed, v)
		}
	}
	one := drawn(t, Options{Size: 20}, 500)
	alone, _ := one.Judge(results(one, 1, 19))
	// The second result of the first test does not undo its failure.
	first, _ := s.Judge(append(results(s, 1, 19), results(s, 0, 1)...))
	if first.Low != alone.Low || first.High != alone.High {
		t.Errorf("rounds not begun changed the interval: %+v, %+v", first, alone)
	}
}

func TestRecordSurvivesJSONAndDamageIsNamed(t *testing.T) {
	s := drawn(t, Options{Method: Proportional, Size: 4, Rounds: 2}, 10, 5)
	data, _ := json.Marshal(s)
	for i, damage := range []func(*Sample){
		func(*Sample) {}, func(s *Sample) { s.Tests[0].Group = 9 }, func(s *Sample) { s.Tests[7].Round = 3 },
		func(s *Sample) { s.Tests = s.Tests[1:] }, func(s *Sample) { s.Groups[0].Size = 1 }, func(s *Sample) { s.Confidence = 95 },
		func(s *Sample) { s.Tests[1].ID = s.Tests[0].ID }, func(s *Sample) { s.Tests, s.Groups = nil, nil },
	} {
		var read Sample
		if err := json.Unmarshal(data, &read); err != nil || !reflect.DeepEqual(&read, s) {
			t.Fatalf("read %+v, %v", read, err)
		}
		damage(&read)
		if _, err := read.Judge(nil); (err != nil) != (i > 0) {
			t.Errorf("damage %d: %v", i, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	sizes := slices.Repeat([]int{2}, 30)
	s, groups := grouped(sizes...)
	for want, o := range map[string]Options{
		"confidence is 95": {Confidence: 95}, "accuracy is 1": {Accuracy: 1}, "margin is NaN": {Margin: math.NaN()},
		"size is -1": {Size: -1}, "rounds is -1": {Rounds: -1}, `"best"`: {Method: "best"}, "at least 30": {Method: Proportional, Size: 29},
	} {
		if _, err := Draw(s, groups, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
	if _, err := Draw(s, nil, Options{Method: Proportional}); err == nil {
		t.Error("no groups")
	}
	if _, err := Draw(&suite.Suite{}, nil, Options{}); err == nil {
		t.Error("no tests")
	}
	if size := drawn(t, Options{Method: Proportional}, sizes...).Size; size != 30 {
		t.Errorf("the formula's size was not raised to the groups: %d", size)
	}
}
