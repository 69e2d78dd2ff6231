package learn

import (
	"cmp"
	"fmt"
	"slices"

	"eventour/prioritize/suite"
)

// A Redundancy is a test that adds nothing to the others.
type Redundancy struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Steps int    `json:"steps"`
	// CoveredBy lists tests that stay, and together do all that this one does.
	CoveredBy []string `json:"coveredBy"`
}

// Redundant returns pinned tests that can all go together, and leave every pair of steps and every step's values tested.
// Of two that do the same, the shorter or else the earlier stays. Tests with other data or preconditions do not stand in
// for each other. The time is about linear in the steps.
func Redundant(s *suite.Suite) []Redundancy {
	if !slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return t.Pinned }) {
		return []Redundancy{}
	}
	features, count := featuresOf(s)
	uses, order := make([]int, count), []int{}
	for i, t := range s.Tests {
		for _, f := range features[i] {
			uses[f]++
		}
		if t.Pinned && len(t.Steps) > 0 {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(len(features[a])-len(features[b]), len(s.Tests[b].Steps)-len(s.Tests[a].Steps), b-a)
	})
	goes := make([]bool, len(s.Tests))
	for _, i := range order {
		if goes[i] = !slices.ContainsFunc(features[i], func(f int32) bool { return uses[f] == 1 }); goes[i] {
			for _, f := range features[i] {
				uses[f]--
			}
		}
	}
	// Of the tests that stay, the one that does most speaks for a feature.
	owner := slices.Repeat([]int{-1}, count)
	for i := range s.Tests {
		for _, f := range features[i] {
			if !goes[i] && (owner[f] < 0 || len(features[i]) > len(features[owner[f]])) {
				owner[f] = i
			}
		}
	}
	found := []Redundancy{}
	for i, t := range s.Tests {
		if goes[i] {
			found = append(found, Redundancy{t.ID, t.Title, len(t.Steps), coverers(s, features, i, owner)})
		}
	}
	return found
}

// coverers names the owners of a test's features, leaving out one that the others make needless.
func coverers(s *suite.Suite, features [][]int32, test int, owner []int) (ids []string) {
	var owners []int
	for _, f := range features[test] {
		owners = append(owners, owner[f])
	}
	slices.Sort(owners)
	owners = slices.Compact(owners)
	for _, other := range owners {
		lacks := func(f int32) bool {
			_, has := slices.BinarySearch(features[other], f)
			return !has
		}
		if !slices.ContainsFunc(features[test], lacks) {
			return []string{s.Tests[other].ID}
		}
		ids = append(ids, s.Tests[other].ID)
	}
	return ids
}

// featuresOf numbers what each test does: its pairs of events, its steps with their values, and its own data.
func featuresOf(s *suite.Suite) (features [][]int32, count int) {
	texts := map[string]int32{}
	intern := func(text string) int32 {
		if _, known := texts[text]; !known {
			texts[text] = int32(len(texts))
		}
		return texts[text]
	}
	events, values := make([]int32, len(s.Steps)), make([]int32, len(s.Steps))
	for i, step := range s.Steps {
		whole := fmt.Sprintf("%q %q %q %q %t", step.ID, step.Instruction(), step.Expected(), step.Args, step.Refused)
		if events[i], values[i] = intern(whole), intern(whole); step.ID != "" {
			events[i] = intern(fmt.Sprintf("%q %t", step.ID, step.Refused))
		}
	}
	// A feature is a pair of events or, after the mark single, a step or a test's data.
	const single = -2
	numbers := map[pair]int32{}
	features = make([][]int32, len(s.Tests))
	for i, t := range s.Tests {
		add := func(p pair) {
			if _, known := numbers[p]; !known {
				numbers[p] = int32(len(numbers))
			}
			features[i] = append(features[i], numbers[p])
		}
		from := int32(outside)
		for _, step := range t.Steps {
			add(pair{from, events[step]})
			add(pair{single, values[step]})
			from = events[step]
		}
		if add(pair{from, outside}); t.Data != "" || t.Preconditions != "" {
			add(pair{single, intern(t.Data + divider + t.Preconditions)})
		}
		slices.Sort(features[i])
		features[i] = slices.Compact(features[i])
	}
	return features, len(numbers)
}
