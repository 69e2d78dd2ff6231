package order

import (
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
		previous := int32(edge)
		for j := range steps {
			steps[j] = (3*previous + 3 + random.Int32N(3)) % int32(events)
			previous = steps[j]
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
	exact, _ := newGreedy(s, sets, steps.size()).run(t.Context(), Options{})
	g := newGreedy(s, sets, steps.size())
	g.budget = 0
	short, _ := g.run(t.Context(), Options{})
	if !isPermutation(short.Positions, 500) || !slices.Equal(short.Positions[:6], exact.Positions[:6]) || slices.Equal(short.Positions, exact.Positions) {
		t.Errorf("got %v", short.Positions)
	}
}
