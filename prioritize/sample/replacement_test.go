package sample

import (
	"math"
	"math/bits"
	"testing"
)

func TestDistinctAgreesWithAllPossibleDraws(t *testing.T) {
	for tests := 1; tests <= 5; tests++ {
		for draws := range 6 {
			ways, distinct := int(math.Pow(float64(tests), float64(draws))), 0
			for way := range ways {
				var seen uint
				for range draws {
					seen, way = seen|1<<(way%tests), way/tests
				}
				distinct += bits.OnesCount(seen)
			}
			if got, want := Distinct(tests, float64(draws)), float64(distinct)/float64(ways); math.Abs(got-want) > 1e-9 {
				t.Errorf("%d draws from %d give %g, want %g", draws, tests, got, want)
			}
		}
	}
}

// The paper's theorem 10, and its figure that the two measures are within 0.999 of each other from 153 tests on.
func TestConvertedDrawsFindAlmostAsMuch(t *testing.T) {
	closeness := func(size int) float64 {
		least := 1.0
		for drawn := 1; drawn < size; drawn++ {
			s := Sample{Groups: []Group{{Size: size, Drawn: drawn}}}
			if back := Distinct(size, Draws(size, drawn)); math.Abs(back-float64(drawn)) > 1e-9 {
				t.Fatalf("%d of %d converts back to %g", drawn, size, back)
			}
			for failing := 1; failing <= size; failing++ {
				ratio := s.Replacement(failing).P / measure(s.Groups, []int{failing}).Q
				if least = min(least, ratio); ratio > 1+1e-9 {
					t.Fatalf("with %d of %d drawn and %d failing, P is %g times Q", drawn, size, failing, ratio)
				}
			}
		}
		return least
	}
	if below, from := closeness(152), closeness(153); below >= 0.999 || from < 0.999 {
		t.Errorf("152 tests give %g, and 153 give %g", below, from)
	}
}

// The paper's theorem 8.
func TestProportionalDrawsRepeatLess(t *testing.T) {
	s := Sample{Groups: []Group{{Size: 30, Drawn: 3}, {Size: 70, Drawn: 7}}}
	if r := s.Replacement(1); r.Sample.Distinct <= r.Random.Distinct || r.Sample.Draws >= r.Random.Draws || r.Sample.Draws <= 10 {
		t.Errorf("got %+v", r)
	}
	s.Groups[0].Drawn = 30
	if r := s.Replacement(1); r.Sample.Draws != 0 || r.Random.Draws < 37 {
		t.Errorf("with a whole group, got %+v", r)
	}
}
