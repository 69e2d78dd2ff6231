package order

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"eventour/prioritize/suite"
)

// markedSuite returns a suite with a mark for each event, and at most the given number of critical ones.
func markedSuite(t *rapid.T, critical int) (*suite.Suite, []Mark) {
	s := ofEvents(rapid.SliceOfN(rapid.StringMatching(`([a-h] ){1,4}`), 1, 20).Draw(t, "tests")...)
	marks := make([]Mark, len(s.Steps))
	for i := range marks {
		marks[i] = Mark{suite.Priority(rapid.IntRange(-1, 1).Draw(t, "priority")), rapid.SampledFrom([]float64{0, 0, 0.3, 5, 1000, -2}).Draw(t, "risk")}
	}
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(marks)-1), 0, critical).Draw(t, "critical") {
		marks[i].Priority = suite.Critical
	}
	return s, marks
}

func rankMarked(t rapid.TB, s *suite.Suite, marks []Mark) Ranking {
	marksOf := make([][]int32, len(s.Steps))
	for i := range marksOf {
		marksOf[i] = []int32{int32(i)}
	}
	return gain(t, s, GainInput{Costs: Cost{}.Each(s), Emphasis: NewEmphasis(s, marks, marksOf)})
}

func countCritical(marks []Mark) (n int) {
	for _, m := range marks {
		if m.Priority == suite.Critical {
			n++
		}
	}
	return n
}

func TestCriticalEventsAreReachedFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, marks := markedSuite(t, 8)
		r := rankMarked(t, s, marks)
		for event, m := range marks {
			place := slices.IndexFunc(r.Positions, func(test int) bool { return slices.Contains(s.Tests[test].Steps, int32(event)) })
			if !isPermutation(r.Positions, len(s.Tests)) || m.Priority == suite.Critical && place >= max(3, countCritical(marks)) {
				t.Fatalf("%s is first reached at %d in %v", s.Steps[event].ID, place, r.Positions)
			}
		}
	})
}

func TestManyCriticalEventsShareTheFirstTests(t *testing.T) {
	s := ofEvents("a b c x", "a b c y", "a b c z", "a b c w", "d")
	for i := range s.Steps {
		if s.Steps[i].ID < "e" {
			s.Steps[i].Priority = "critical"
		}
	}
	if r := gain(t, s, GainInput{}); r.Positions[2] != 4 {
		t.Errorf("got %v", r)
	}
}

func TestRaisingAMarkMovesNoneOfItsTestsLater(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, marks := markedSuite(t, 6)
		before := rankMarked(t, s, marks)
		for event, m := range marks {
			for _, higher := range []Mark{{m.Priority, m.Risk + 0.5}, {m.Priority, m.Risk + 1000}, {min(m.Priority+1, suite.Critical), m.Risk}, {suite.Critical, m.Risk}} {
				raised := slices.Clone(marks)
				raised[event] = higher
				if countCritical(raised) > max(3, countCritical(marks)) {
					continue // reaching them all goes first
				}
				after := rankMarked(t, s, raised)
				for was, test := range before.Positions {
					now := slices.Index(after.Positions, test)
					if slices.Contains(s.Tests[test].Steps, int32(event)) && (now > was || after.Scores[now] < before.Scores[was]) {
						t.Fatalf("raising %s to %v turns %v into %v", s.Steps[event].ID, higher, before, after)
					}
				}
			}
		}
	})
}

func TestPrioritiesAndRisksTakeEffect(t *testing.T) {
	lines := []string{"a b c", "d e", "f g", "h"}
	for name, change := range map[string]func(*suite.Suite) Ranking{
		"step": func(s *suite.Suite) Ranking { s.Steps[7].Priority = "high"; return gain(t, s, GainInput{}) },
		"test": func(s *suite.Suite) Ranking { s.Tests[3].Priority = "P1"; return gain(t, s, GainInput{}) },
		"risk": func(s *suite.Suite) Ranking { return rankMarked(t, s, append(make([]Mark, 7), Mark{Risk: 5})) },
	} {
		if r := change(ofEvents(lines...)); !slices.Equal(r.Positions, []int{3, 0, 1, 2}) {
			t.Errorf("%s: got %v", name, r)
		}
	}
	s := ofEvents(lines...)
	s.Steps[0].Priority = "low"
	if r := gain(t, s, GainInput{}); !slices.Equal(r.Positions, []int{1, 2, 3, 0}) {
		t.Errorf("low: got %v", r)
	}
}
