package effect

import (
	"cmp"
	"slices"

	"eventour/prioritize/suite"
)

// A criterion is a value for each test, and the area under their running total when the greatest come first.
type criterion struct {
	values []int
	ideal  int
}

func newCriterion(values []int) criterion {
	c := criterion{values: values}
	for i, v := range slices.Sorted(slices.Values(values)) {
		c.ideal += v * (i + 1)
	}
	return c
}

// share returns an order's area over the ideal's. Where no test has a value, every order is ideal.
func (c criterion) share(positions []int) float64 {
	if c.ideal == 0 {
		return 1
	}
	area := 0
	for i, test := range positions {
		area += c.values[test] * (len(positions) - i)
	}
	return float64(area) / float64(c.ideal)
}

// criteria returns the three that [Measures] describes. Steps of one name are one event, as the paper's events "with
// the same functionality" are.
func criteria(s *suite.Suite, faults [][]int32, count int, allStepsCatch bool) (unique, repeated, alone criterion) {
	eventOf, numbers := make([]int32, len(s.Steps)), map[string]int32{}
	for i, step := range s.Steps {
		name := cmp.Or(step.Name, step.ID)
		if _, ok := numbers[name]; !ok {
			numbers[name] = int32(len(numbers))
		}
		eventOf[i] = numbers[name]
	}
	events := make([][]int32, len(s.Tests))
	for i, t := range s.Tests {
		for _, step := range t.Steps {
			events[i] = append(events[i], eventOf[step])
		}
		slices.Sort(events[i])
		events[i] = slices.Compact(events[i])
	}
	catches := slices.Repeat([]bool{true}, len(numbers))
	if !allStepsCatch {
		catches = catchers(events, len(numbers), faults, count)
	}
	different, occurrences, found := make([]int, len(s.Tests)), make([]int, len(s.Tests)), make([]int, len(s.Tests))
	for i, t := range s.Tests {
		for _, event := range events[i] {
			if catches[event] {
				different[i]++
			}
		}
		for _, step := range t.Steps {
			if catches[eventOf[step]] {
				occurrences[i]++
			}
		}
		found[i] = len(faults[i])
	}
	return newCriterion(different), newCriterion(occurrences), newCriterion(found)
}

// catchers marks for each fault the event with the greatest Ochiai coefficient, the first in the table among equals.
// Both lists are by test, without duplicates.
func catchers(events [][]int32, eventCount int, faults [][]int32, faultCount int) []bool {
	finders, tests := make([][]int32, faultCount), make([]int, eventCount)
	for i := range events {
		for _, fault := range faults[i] {
			finders[fault] = append(finders[fault], int32(i))
		}
		for _, event := range events[i] {
			tests[event]++
		}
	}
	catches, failing := make([]bool, eventCount), make([]int, eventCount)
	var suspects []int32
	for _, found := range finders {
		suspects = suspects[:0]
		for _, test := range found {
			for _, event := range events[test] {
				if failing[event]++; failing[event] == 1 {
					suspects = append(suspects, event)
				}
			}
		}
		if len(suspects) == 0 {
			continue
		}
		// For one fault the coefficient rises with failing² ÷ tests.
		best := slices.MaxFunc(suspects, func(a, b int32) int {
			return cmp.Or(cmp.Compare(failing[a]*failing[a]*tests[b], failing[b]*failing[b]*tests[a]), cmp.Compare(b, a))
		})
		catches[best] = true
		for _, event := range suspects {
			failing[event] = 0
		}
	}
	return catches
}
