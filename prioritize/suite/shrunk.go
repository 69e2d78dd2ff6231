package suite

import (
	"slices"
	"strings"
)

// A Diagnosis is what became of a failure when it was run again.
type Diagnosis struct {
	// Shrunk is a sequence, no longer than the test, that fails in the same way at its last step. The next three are
	// the result's Expected, Actual and Message there.
	Shrunk         []Step `json:"shrunk,omitempty"`
	ShrunkExpected string `json:"shrunkExpected,omitempty"`
	ShrunkActual   string `json:"shrunkActual,omitempty"`
	ShrunkMessage  string `json:"shrunkMessage,omitempty"`
	// Replay is the command line that runs Shrunk. It has a word in place of the adapter's command.
	Replay string `json:"replay,omitempty"`
	// Flaky marks a failure that did not repeat.
	Flaky bool `json:"flaky,omitempty"`
	// Walk marks the result of a random walk, which is no test of the suite. Its steps are Shrunk, however long.
	Walk bool `json:"walk,omitempty"`
}

// WithWalks returns the suite with a test for each of the results that is of a random walk.
func (s *Suite) WithWalks(results []Result) *Suite {
	for _, r := range results {
		if r.Walk && !slices.ContainsFunc(s.Tests, func(t Test) bool { return t.ID == r.ID }) {
			s = s.With(Test{ID: r.ID, Title: "A random walk"}, r.Shrunk)
		}
	}
	return s
}

// StepsOf returns a test's steps.
func (s *Suite) StepsOf(t Test) []Step {
	steps := make([]Step, len(t.Steps))
	for i, index := range t.Steps {
		steps[i] = s.Steps[index]
	}
	return steps
}

// With returns the suite with one more test, of the given steps. Those that the table has already keep their indexes.
func (s *Suite) With(t Test, steps []Step) *Suite {
	next := *s
	next.Steps, t.Steps = slices.Clip(s.Steps), make([]int32, len(steps))
	for i, step := range steps {
		index := slices.IndexFunc(s.Steps, func(known Step) bool {
			return known.ID == step.ID && known.Name == step.Name && known.From == step.From && known.To == step.To &&
				known.Refused == step.Refused && slices.Equal(known.digest(), step.digest())
		})
		if index < 0 {
			index, next.Steps = len(next.Steps), append(next.Steps, step)
		}
		t.Steps[i] = int32(index)
	}
	next.Tests = append(slices.Clip(s.Tests), t)
	return &next
}

// A Form is a shrunk failure, with all the tests that shrank to it.
type Form struct {
	// Result is the first of them.
	Result
	IDs []string
}

// Forms returns each shrunk form among some results once, in the order of their first results.
func Forms(results []Result) (forms []Form) {
	positions := map[string]int{}
	for _, r := range results {
		if len(r.Shrunk) == 0 {
			continue
		}
		var key strings.Builder
		key.WriteString(string(r.Status))
		for _, step := range r.Shrunk {
			key.Write(step.digest())
		}
		position, known := positions[key.String()]
		if !known {
			position, forms = len(forms), append(forms, Form{Result: r})
			positions[key.String()] = position
		}
		forms[position].IDs = append(forms[position].IDs, r.ID)
	}
	return forms
}
