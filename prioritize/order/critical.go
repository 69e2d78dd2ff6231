package order

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// criticalPlaces is the number of first places in which every critical event is reached.
const criticalPlaces = 3

// advanceCritical moves tests forward, no further than needed, so that the first three reach all the critical events.
// Where more than three events need more tests than that, those tests come first.
// plain is the order before any emphasis, and critical lists each test's events.
func advanceCritical(ctx context.Context, positions, plain []int, critical [][]int32) ([]int, error) {
	var events numbering[int32]
	sets := make([][]int32, len(critical))
	for test, list := range critical {
		for _, event := range list {
			events.note(event)
		}
		sets[test] = events.set()
	}
	var chosen []int
	var err error
	switch {
	case events.size() == 0:
		return positions, nil
	case events.size() <= criticalPlaces:
		chosen = matchEvents(positions, sets)
	default:
		chosen, err = coverEvents(ctx, plain, sets, events.size())
	}
	isChosen := make([]bool, len(positions))
	for _, test := range chosen {
		isChosen[test] = true
	}
	var first, rest []int
	spare := criticalPlaces - len(chosen)
	for _, test := range positions {
		switch {
		case isChosen[test]:
			first = append(first, test)
		case spare > 0:
			first, spare = append(first, test), spare-1
		default:
			rest = append(rest, test)
		}
	}
	return append(first, rest...), err
}

// matchEvents returns the earliest tests that can each be given a different one of up to three events.
//
// Such sets of tests form a matroid, so the number of tests moved past a test grows by at most one when one fewer is
// ahead of it. Taking just the first test of each event lacks that property, and a raised priority could then delay a test.
func matchEvents(positions []int, sets [][]int32) (chosen []int) {
	// A group of chosen tests reaches the events in a mask. By Hall's theorem each group needs as many events as tests.
	type group struct{ tests, events uint }
	groups := []group{{}}
	for _, test := range positions {
		var mask uint
		for _, event := range sets[test] {
			mask |= 1 << event
		}
		if slices.ContainsFunc(groups, func(g group) bool { return uint(bits.OnesCount(g.events|mask)) <= g.tests }) {
			continue
		}
		chosen = append(chosen, test)
		for _, g := range groups {
			groups = append(groups, group{g.tests + 1, g.events | mask})
		}
	}
	return chosen
}

// coverEvents returns a greedy choice of few tests that reach all the events. It rests on the plain order alone, so that
// no other priority or risk can change it.
func coverEvents(ctx context.Context, plain []int, sets [][]int32, events int) ([]int, error) {
	p := picker{sets: sets, weights: slices.Repeat([]float64{1}, events),
		share: func(k int32) float64 { return float64(1 - min(k, 1)) }, looks: func(int) int { return math.MaxInt }}
	r, err := p.rank(ctx, plain, Options{})
	if useless := slices.Index(r.Scores, 0); useless >= 0 {
		return r.Positions[:useless], err
	}
	return r.Positions, err
}
