package effect

import (
	"testing"

	"eventour/prioritize/suite"
)

func TestThePapersCriteria(t *testing.T) {
	const open, today, todayAgain, save = 0, 1, 2, 3
	s := &suite.Suite{
		Steps: []suite.Step{{ID: "open"}, {ID: "from/today", Name: "Today"}, {ID: "to/today", Name: "Today"}, {ID: "save"}},
		Tests: []suite.Test{
			{Steps: []int32{open}},
			{Steps: []int32{open, today, todayAgain, today}},
			{Steps: []int32{open, todayAgain, save}},
		},
	}
	// Today catches faults 1 and 2, and save catches 3.
	faults := [][]int32{nil, {1, 2, 2}, {1, 2, 3}}
	for _, c := range []struct {
		all                     bool
		unique, repeated, alone float64
	}{
		// The running totals are 0 1 3 against 2 3 3, 0 3 5 against 3 5 5, and 0 2 5 against 3 5 5.
		{false, 4.0 / 8, 8.0 / 13, 7.0 / 13},
		// 1 3 6 against 3 5 6, and 1 5 8 against 4 7 8.
		{true, 10.0 / 14, 14.0 / 19, 7.0 / 13},
	} {
		m, err := Measure(s, faults, Options{AllStepsCatch: c.all})
		if err != nil || m.UniqueCatchers != c.unique || m.RepeatedCatchers != c.repeated || m.FaultsAlone != c.alone {
			t.Errorf("got %+v, %v; want %+v", m, err, c)
		}
	}
	m, err := Measure(s.Pick([]int{2, 1, 0}), [][]int32{faults[2], faults[1], faults[0]}, Options{})
	if err != nil || m.UniqueCatchers != 1 || m.FaultsAlone != 1 {
		t.Errorf("the ideal order scores %+v, %v", m, err)
	}
}
