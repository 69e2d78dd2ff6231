// Package effect measures how soon an order finds faults, and compares orders over seeded runs.
package effect

import (
	"errors"
	"fmt"
	"slices"

	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

// Measures say how soon one order finds the faults. Faults that no test finds are left out.
type Measures struct {
	// APFD is the average percentage of faults detected, as a share: the area under the curve of faults found
	// against tests run. APFDc is the same against cost.
	APFD  float64 `json:"apfd"`
	APFDc float64 `json:"apfdc"`
	// FirstFailure is the number of tests up to and including the first that fails.
	FirstFailure int `json:"firstFailure"`
	// Found is the number of faults found by the first [Options.After] tests.
	Found int `json:"found"`
	// TestsToAll and CostToAll are what it takes to find every fault.
	TestsToAll int     `json:"testsToAll"`
	CostToAll  float64 `json:"costToAll"`
	// These are the criteria TCP9, TCP10 and TCP11 of Gökçe and others. Each gives a test a value: the different events
	// in it that catch faults, all their occurrences, and the faults that it finds alone. The measure is the area under
	// the running total, as a share of that of the ideal order, which sorts the tests by their value.
	UniqueCatchers   float64 `json:"uniqueCatchers"`
	RepeatedCatchers float64 `json:"repeatedCatchers"`
	FaultsAlone      float64 `json:"faultsAlone"`
}

// Options steer [Measure], which uses the first three, and [Compare].
type Options struct {
	Cost order.Cost
	// After is the number of tests after which faults are counted, or 0 for a tenth of them.
	After int
	// AllStepsCatch says that faults lie on every step, as a model's mutants do. Otherwise each fault is taken to be
	// caught by the step that goes best with the tests that find it.
	AllStepsCatch bool
	// Runs is the number of shuffled runs, or 0 for 30.
	Runs     int
	Seed     uint64
	Progress func(done, total int)
}

// A judge knows which faults each test finds.
type judge struct {
	// faults has dense numbers below count.
	faults [][]int32
	count  int
	costs  []float64
	total  float64
	after  int

	unique, repeated, alone criterion
}

func newJudge(s *suite.Suite, faults [][]int32, o Options) (*judge, error) {
	if len(faults) != len(s.Tests) {
		return nil, fmt.Errorf("there are faults for %d tests, and the suite has %d", len(faults), len(s.Tests))
	}
	if o.After < 0 {
		return nil, fmt.Errorf("faults cannot be counted after %d tests; give 1 or more", o.After)
	}
	if err := o.Cost.Check(); err != nil {
		return nil, err
	}
	j := &judge{faults: make([][]int32, len(faults)), after: min(o.After, len(faults))}
	if o.After == 0 {
		j.after = (len(faults) + 9) / 10
	}
	numbers := map[int32]int32{}
	for i, t := range s.Tests {
		j.faults[i] = slices.Clone(faults[i])
		for k, fault := range faults[i] {
			number, ok := numbers[fault]
			if !ok {
				number = int32(len(numbers))
				numbers[fault] = number
			}
			j.faults[i][k] = number
		}
		slices.Sort(j.faults[i])
		j.faults[i] = slices.Compact(j.faults[i])
		j.costs = append(j.costs, o.Cost.Of(t))
		j.total += j.costs[i]
	}
	if j.count = len(numbers); j.count == 0 {
		return nil, errors.New("no test finds a fault, so there is nothing to judge an order by")
	}
	j.unique, j.repeated, j.alone = criteria(s, j.faults, j.count, o.AllStepsCatch)
	return j, nil
}

// run returns the measures of a running order, and how many new faults each of its tests finds.
func (j *judge) run(positions []int) (m Measures, news []int) {
	found, news := make([]bool, j.count), make([]int, len(positions))
	spent, left, testsBefore, costBefore := 0.0, j.count, 0.0, 0.0
	for i := 0; left > 0; i++ {
		cost := j.costs[positions[i]]
		for _, fault := range j.faults[positions[i]] {
			if !found[fault] {
				found[fault] = true
				news[i]++
			}
		}
		// A fault counts as found halfway through its test.
		testsBefore += float64(news[i]) * (float64(i) + 0.5)
		costBefore += float64(news[i]) * (spent + cost/2)
		if left == j.count {
			m.FirstFailure = i + 1
		}
		if i < j.after {
			m.Found += news[i]
		}
		spent, left = spent+cost, left-news[i]
		m.TestsToAll, m.CostToAll = i+1, spent
	}
	m.APFD, m.APFDc = 1-testsBefore/float64(j.count*len(positions)), 1-costBefore/(float64(j.count)*j.total)
	m.UniqueCatchers, m.RepeatedCatchers, m.FaultsAlone = j.unique.share(positions), j.repeated.share(positions), j.alone.share(positions)
	return m, news
}

// Measure judges the order in which s has its tests. faults[i] lists the faults that test i finds, by any numbers.
func Measure(s *suite.Suite, faults [][]int32, o Options) (Measures, error) {
	j, err := newJudge(s, faults, o)
	if err != nil {
		return Measures{}, err
	}
	positions := make([]int, len(s.Tests))
	for i := range positions {
		positions[i] = i
	}
	m, _ := j.run(positions)
	return m, nil
}
