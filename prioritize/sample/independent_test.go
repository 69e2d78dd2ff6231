package sample

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"eventour/prioritize/suite"
)

func numbered(tests int) *suite.Suite {
	s := &suite.Suite{}
	for i := range tests {
		s.Tests = append(s.Tests, suite.Test{ID: strconv.Itoa(i)})
	}
	return s
}

// The oven paper's setting: 28 of 45 tests, of which two independent rounds share 28 · 28 ÷ 45 on average.
func TestIndependentRoundsEachDrawFromTheWholeSuite(t *testing.T) {
	const seeds = 400
	shared := 0
	for seed := range uint64(seeds) {
		s, err := Draw(numbered(45), nil, Options{Size: 28, Rounds: 3, Independent: true, Seed: seed})
		if err == nil {
			err = s.Check()
		}
		if err != nil {
			t.Fatal(err)
		}
		var sizes [3]int
		for _, test := range s.Tests {
			for _, round := range test.Rounds() {
				sizes[round-1]++
			}
			if slices.Contains(test.Rounds(), 2) && slices.Contains(test.Rounds(), 3) {
				shared++
			}
		}
		if sizes != [3]int{28, 28, 28} {
			t.Fatalf("the rounds have %v tests", sizes)
		}
	}
	if mean := float64(shared) / seeds; math.Abs(mean-28*28/45.0) > 0.3 {
		t.Errorf("two rounds share %g tests", mean)
	}
}

func TestMostIndependentRoundsDecide(t *testing.T) {
	s := Sample{Options: Options{Rounds: 3, Size: 2, Independent: true}.WithDefaults(), Groups: []Group{{Size: 10, Drawn: 4}},
		Tests: []Test{{ID: "a", Round: 1, Again: []int{2}}, {ID: "b", Round: 1}, {ID: "c", Round: 2, Again: []int{3}}, {ID: "d", Round: 3}}}
	for statuses, want := range map[string]Outcome{"pppp": Accepted, "pfpp": Accepted, "fppp": Rejected, "pfpf": Rejected, "pfps": Undecided, "ppps": Accepted} {
		var results []suite.Result
		for i, letter := range statuses {
			results = append(results, suite.Result{ID: s.Tests[i].ID, Status: map[rune]suite.Status{'p': suite.Passed, 'f': suite.Failed, 's': suite.Skipped}[letter]})
		}
		if v, err := s.Judge(results); err != nil || v.Outcome != want {
			t.Errorf("%s gives %+v, %v", statuses, v, err)
		}
	}
	s.Tests[0].Again = []int{4}
	if s.Check() == nil {
		t.Error("a fourth round of three was accepted")
	}
}
