package order

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/prioritize/internal/seeded"
	"eventour/prioritize/suite"
)

// ofLines makes a test of each line, with its words as steps.
func ofLines(lines ...string) *suite.Suite {
	s := &suite.Suite{}
	var words numbering[string]
	for i, line := range lines {
		test := suite.Test{ID: fmt.Sprint("T", i+1)}
		for _, word := range strings.Fields(line) {
			if test.Steps = append(test.Steps, words.of(word)); words.size() > len(s.Steps) {
				s.Steps = append(s.Steps, suite.Step{Name: word})
			}
		}
		s.Tests = append(s.Tests, test)
	}
	return s
}

// walks returns n walks of up to length steps through a graph with three arcs from each event.
func walks(n, events, length int) *suite.Suite {
	random := seeded.New(1, "walks")
	s := &suite.Suite{}
	for e := range events {
		s.Steps = append(s.Steps, suite.Step{ID: fmt.Sprintf("g%d/e%d", e%12, e), Name: fmt.Sprint("e", e)})
	}
	for i := range n {
		steps := make([]int32, 1+random.IntN(length))
		for j := range steps {
			steps[j] = (3*at(steps, j-1) + 3 + random.Int32N(3)) % int32(events)
		}
		s.Tests = append(s.Tests, suite.Test{ID: fmt.Sprint("T", i+1), Steps: steps})
	}
	return s
}

func smallSuite(t *rapid.T) *suite.Suite {
	return ofLines(rapid.SliceOfN(rapid.StringMatching(`([a-d] ){0,5}`), 0, 25).Draw(t, "tests")...)
}

func isPermutation(positions []int, n int) bool {
	for i, p := range slices.Sorted(slices.Values(positions)) {
		if p != i {
			return false
		}
	}
	return len(positions) == n
}

func TestPreferenceAndItsTies(t *testing.T) {
	s := ofLines("a b c", "c b a", "d", "a", "d d")
	s.Tests[0].ID = "T10"
	r, err := Preference(s, nil, []float64{0.125, 0.25, 0.375, 0.75})
	if want := []int{4, 2, 1, 0, 3}; err != nil || !slices.Equal(r.Positions, want) {
		t.Errorf("got %v, %v; want %v", r, err, want)
	}
	if first := r.Apply(s, "fcm").Tests[0]; first.ID != "T5" || first.Rank != 1 || first.Score != 1.5 || s.Tests[4].Rank != 0 {
		t.Errorf("first is %v", first)
	}
	if r, _ = Preference(s, nil, []float64{0.1, 0.2, 0.3, 0}); r.Positions[0] != 1 {
		t.Errorf("rounding broke a tie: %v", r)
	}
	if _, err = Preference(s, nil, []float64{1}); err == nil {
		t.Error("an event without a weight was accepted")
	}
}

func TestNaturalOrder(t *testing.T) {
	ids := []string{"", "2", "10", "T", "T2", "T2a", "T2b3", "T2b20", "T010", "T11", "T99999999999999999999999", "U1"}
	for i, a := range ids {
		for _, b := range ids[i+1:] {
			if natural(a, b) >= 0 || natural(b, a) <= 0 {
				t.Errorf("%q is not before %q", a, b)
			}
		}
	}
}

func TestGainEqualsPlainGreedy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := smallSuite(t)
		importance := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 2, 3}), 4, 4).Draw(t, "importance")
		cost := rapid.SampledFrom([]Cost{{}, {0, 1}, {1, 0}, {5, 2}}).Draw(t, "cost")
		pairs := func(test int) map[[2]int32]float64 {
			all, steps := map[[2]int32]float64{}, s.Tests[test].Steps
			for j, e := range steps {
				if j == 0 {
					all[[2]int32{-1, e}] = importance[e]
				} else {
					all[[2]int32{steps[j-1], e}] = (importance[steps[j-1]] + importance[e]) / 2
				}
				if j == len(steps)-1 {
					all[[2]int32{e, -2}] = importance[e]
				}
			}
			return all
		}
		var want Ranking
		covered := map[[2]int32]bool{}
		for left := tieOrder(s); len(left) > 0; {
			best, greatest := 0, 0.0
			for i, test := range left {
				sum := 0.0
				for p, w := range pairs(test) {
					if !covered[p] {
						sum += w
					}
				}
				if rate := sum / cost.Of(s.Tests[test]); rate > greatest {
					best, greatest = i, rate
				}
			}
			if greatest == 0 && len(covered) > 0 {
				clear(covered)
				continue
			}
			for p := range pairs(left[best]) {
				covered[p] = true
			}
			want.add(left[best], greatest)
			left = slices.Delete(left, best, best+1)
		}
		got, err := Gain(context.Background(), s, nil, importance, Options{Cost: cost})
		if err != nil || !slices.Equal(got.Positions, want.Positions) || !slices.Equal(got.Scores, want.Scores) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestShortlistsKeepTheFirstRoundAndEveryTest(t *testing.T) {
	s := walks(500, 30, 6)
	var steps numbering[int32]
	var sets [][]int32
	for _, test := range s.Tests {
		for _, step := range test.Steps {
			steps.note(step)
		}
		sets = append(sets, steps.set())
	}
	ones := slices.Repeat([]float64{1}, 500)
	exact, _ := newGreedy(s, sets, ones, ones).run(t.Context(), Options{})
	g := newGreedy(s, sets, ones, ones)
	g.budget = 0
	short, _ := g.run(t.Context(), Options{})
	if !isPermutation(short.Positions, 500) || !slices.Equal(short.Positions[:6], exact.Positions[:6]) || slices.Equal(short.Positions, exact.Positions) {
		t.Errorf("got %v", short.Positions)
	}
}

func BenchmarkGain(b *testing.B) {
	for _, events := range []int{10, 300, 100_000} {
		for _, n := range []int{10_000, 100_000} {
			s := walks(n, events, 20)
			importance := slices.Repeat([]float64{1, 2, 3, 4, 5}, events/5)
			b.Run(fmt.Sprintf("events=%d/tests=%d", events, n), func(b *testing.B) {
				for b.Loop() {
					if _, err := Gain(b.Context(), s, nil, importance, Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
