package suite

import (
	"slices"
	"strings"
)

// Search returns, in order, the positions of the tests that have every word of a query, in any letter case. A word may
// be in the test's id or title, or in any text or requirement of one of its steps.
func (s *Suite) Search(query string) []int {
	found := make([]int, len(s.Tests))
	for i := range found {
		found[i] = i
	}
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		has := func(texts ...string) bool {
			return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(strings.ToLower(text), word) })
		}
		inStep := make([]bool, len(s.Steps))
		for i, step := range s.Steps {
			inStep[i] = has(step.Name, step.Call(), step.Instruction(), step.Expected()) || has(step.Requirements...)
		}
		found = slices.DeleteFunc(found, func(i int) bool {
			t := &s.Tests[i]
			return !has(t.ID, t.Title) && !slices.ContainsFunc(t.Steps, func(step int32) bool { return inStep[step] })
		})
	}
	return found
}
