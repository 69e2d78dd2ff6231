package order

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/prioritize/suite"
)

// ofEvents makes a test of each line, with its words as the events of a graph.
func ofEvents(lines ...string) *suite.Suite {
	s := ofLines(lines...)
	for i := range s.Steps {
		s.Steps[i].ID = s.Steps[i].Name
	}
	return s
}

func gain(t rapid.TB, s *suite.Suite, in GainInput) Ranking {
	t.Helper()
	r, err := Gain(context.Background(), s, in, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// The features and their worth are worked out again here, from the manual's words.
func TestGainAlwaysTakesTheBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := ofEvents(rapid.SliceOfN(rapid.StringMatching(`([a-d] ){1,5}`), 1, 25).Draw(t, "tests")...)
		importance := rapid.SliceOfN(rapid.Float64Range(1, 2), len(s.Steps), len(s.Steps)).Draw(t, "importance")
		costs := rapid.SampledFrom([]Cost{{}, {Step: 1}, {Start: 1}, {Start: 5, Step: 2}}).Draw(t, "cost").Each(s)
		const single, start, end = -1, -2, -3
		sets, pairs, total := make([]map[[2]int32]float64, len(s.Tests)), map[[2]int32]bool{}, 0.0
		for i, test := range s.Tests {
			first, last := test.Steps[0], test.Steps[len(test.Steps)-1]
			sets[i], total = map[[2]int32]float64{{start, first}: importance[first], {last, end}: importance[last]}, total+costs[i]
			for j, e := range test.Steps[1:] {
				sets[i][[2]int32{test.Steps[j], e}] = (importance[test.Steps[j]] + importance[e]) / 2
			}
			for p := range sets[i] {
				pairs[p] = true
			}
			for _, e := range test.Steps {
				sets[i][[2]int32{single, e}] = importance[e]
			}
		}
		times := map[[2]int32]float64{}
		score := func(test int) (sum float64) {
			for f, weight := range sets[test] {
				if pairs[f] {
					weight *= min(1, float64(len(s.Steps))/float64(len(pairs)))
				}
				if k := times[f]; k > 0 {
					weight /= 5 * (k + 1) * (k + 2)
				}
				sum += weight
			}
			return sum * 2 / (1 + costs[test]*float64(len(costs))/total)
		}
		r := gain(t, s, GainInput{Importance: importance, Costs: costs})
		for place, test := range r.Positions {
			if math.Abs(score(test)-r.Scores[place]) > 1e-9 || slices.ContainsFunc(r.Positions[place:], func(other int) bool { return score(other) > score(test)+1e-9 }) {
				t.Fatalf("place %d scores %g in %v", place, score(test), r)
			}
			for f := range sets[test] {
				times[f]++
			}
		}
	})
}

func TestGainSeesValuesAndWords(t *testing.T) {
	calls := &suite.Suite{Steps: []suite.Step{{Name: "set", Input: "set", Args: values("n", "1")}, {Name: "set", Input: "set", Args: values("n", "2")}}}
	sentences := &suite.Suite{Steps: []suite.Step{{Name: "Pay by card"}, {Name: "Open the help"}, {Name: "Pay by gift card"}}}
	calls.Tests = []suite.Test{{ID: "1", Steps: []int32{0}}, {ID: "2", Steps: []int32{0}}, {ID: "3", Steps: []int32{1}}}
	sentences.Tests = []suite.Test{{ID: "1", Steps: []int32{2}}, {ID: "2", Steps: []int32{0}}, {ID: "3", Steps: []int32{1}}}
	for _, s := range []*suite.Suite{calls, sentences} {
		if r := gain(t, s, GainInput{}); !slices.Equal(r.Positions, []int{0, 2, 1}) {
			t.Errorf("%s: got %v", s.Steps[0].Name, r)
		}
	}
}

func TestMinutesAreTheCostOfAStep(t *testing.T) {
	s := ofEvents("a b", "c d", "e")
	s.Steps[0].Minutes, s.Steps[4].Minutes = new(30.0), new(0.0)
	costs := Cost{Step: 2}.WithMinutes(s).Each(s)
	if !slices.Equal(costs, []float64{32, 4, leastCost}) || gain(t, s, GainInput{Costs: costs}).Positions[2] != 0 {
		t.Errorf("the costs are %v", costs)
	}
}

func TestGainRefusesBadInput(t *testing.T) {
	s := ofEvents("a", "b")
	for want, in := range map[string]GainInput{
		"for 1 steps":    {Importance: []float64{1}},
		"cost of test 2": {Costs: []float64{1, 0}},
		"2 tests":        {Emphasis: &Emphasis{Critical: [][]int32{{1}}}},
		"finite":         {Emphasis: &Emphasis{Boosts: []float64{0, math.NaN()}}},
	} {
		if _, err := Gain(t.Context(), s, in, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkGain(b *testing.B) {
	for _, events := range []int{10, 300, 100_000} {
		for _, n := range []int{10_000, 100_000} {
			s := walks(n, events, 20)
			in := GainInput{Importance: slices.Repeat([]float64{1, 1.25, 1.5, 1.75, 2}, events/5), Costs: Cost{}.Each(s)}
			b.Run(fmt.Sprintf("events=%d/tests=%d", events, n), func(b *testing.B) {
				for b.Loop() {
					gain(b, s, in)
				}
			})
		}
	}
}
