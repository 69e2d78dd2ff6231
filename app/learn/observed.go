// Package learn starts from the tests and event logs that a team has. [Draw] makes a graph of them, and [Compare] holds
// them against a model.
package learn

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"eventour/app/format"
	"eventour/app/format/suitefile"
	"eventour/app/internal/await"
	"eventour/app/internal/names"
	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// Observed is tests and logs together. The zero value is empty, and none is changed in place.
type Observed struct {
	// paths has the tests, which are pinned, and the distinct paths of the logs, which are not.
	paths suite.Suite
	// cases says how many cases of a log took each path.
	cases []int
	// values has those that are known to have been filled into a step.
	values map[int32][]string
}

// Read reads tests or a log in any format that gives a suite.
func Read(ctx context.Context, path string) (*suitefile.File, error) {
	opened, err := await.Result(ctx, func() (*format.Opened, error) { return format.OpenSuite("", path) })
	if err != nil {
		return nil, err
	}
	return opened.Suite, nil
}

// With returns o and a file's tests or log, and a warning if ids had to change.
func (o Observed) With(file *suitefile.File) (_ Observed, warnings []string) {
	next := Observed{values: map[int32][]string{}, cases: slices.Clip(o.cases)}
	next.paths = suite.Suite{Model: cmp.Or(o.paths.Model, file.Suite.Model), Steps: slices.Clip(o.paths.Steps), Tests: slices.Clip(o.paths.Tests)}
	positions := next.addSteps(o, file)
	taken := names.Set{}
	for _, t := range o.tests().Tests {
		taken.Unique(strings.ToUpper(t.ID), "-")
	}
	var renamed []string
	next.paths.Tests = slices.Grow(next.paths.Tests, len(file.Suite.Tests))
	for i, t := range file.Suite.Tests {
		steps, cases := make([]int32, len(t.Steps)), 0
		for k, step := range t.Steps {
			steps[k] = positions[step]
		}
		if t.Steps, t.Pinned = steps, file.Cases == nil; !t.Pinned {
			cases = file.Cases[i]
		} else if id := strings.ToUpper(t.ID); taken[id] > 0 {
			suffix := strings.TrimPrefix(taken.Unique(id, "-"), id)
			t.ID, renamed = t.ID+suffix, append(renamed, t.ID+suffix)
		} else {
			taken[id] = 1
		}
		next.paths.Tests, next.cases = append(next.paths.Tests, t), append(next.cases, cases)
	}
	if renamed != nil {
		warnings = []string{"other tests have their ids, so these got a number: " + names.Few(renamed)}
	}
	return next, warnings
}

// addSteps returns the position of each of a file's steps, adding those that are new.
func (o *Observed) addSteps(before Observed, file *suitefile.File) []int32 {
	type stepKey struct {
		text
		requirements string
		refused      bool
	}
	key := func(s suite.Step) stepKey { return stepKey{textOf(s), strings.Join(s.Requirements, "\n"), s.Refused} }
	known := make(map[stepKey]int32, len(o.paths.Steps)+len(file.Suite.Steps))
	o.paths.Steps = slices.Grow(o.paths.Steps, len(file.Suite.Steps))
	for i, s := range o.paths.Steps {
		if known[key(s)] = int32(i); before.values[int32(i)] != nil {
			o.values[int32(i)] = before.values[int32(i)]
		}
	}
	positions := make([]int32, len(file.Suite.Steps))
	for i, s := range file.Suite.Steps {
		at, ok := known[key(s)]
		if !ok {
			at, o.paths.Steps = int32(len(o.paths.Steps)), append(o.paths.Steps, s)
			known[key(s)] = at
		}
		if positions[i] = at; file.Values[int32(i)] != nil {
			o.values[at] = file.Values[int32(i)]
		}
	}
	return positions
}

// Empty reports whether o has neither tests nor a log.
func (o Observed) Empty() bool { return len(o.cases) == 0 }

func (o Observed) tests() *suite.Suite {
	var positions []int
	for i, cases := range o.cases {
		if cases == 0 {
			positions = append(positions, i)
		}
	}
	return o.paths.Pick(positions)
}

// weight is how often a path was seen.
func (o Observed) weight(path int) int { return max(o.cases[path], 1) }

// Counts says how much was read.
type Counts struct {
	Tests int `json:"tests"`
	Steps int `json:"steps"`
	// Cases and Events are those of the logs.
	Cases  int `json:"cases"`
	Events int `json:"events"`
}

// Counts returns how much o holds.
func (o Observed) Counts() (c Counts) {
	for i, t := range o.paths.Tests {
		if o.cases[i] == 0 {
			c.Tests, c.Steps = c.Tests+1, c.Steps+len(t.Steps)
		}
		c.Cases, c.Events = c.Cases+o.cases[i], c.Events+o.cases[i]*len(t.Steps)
	}
	return c
}

// String is as in "3 tests of 16 steps and 100 cases of 390 events".
func (c Counts) String() string {
	var parts []string
	if c.Tests > 0 {
		parts = append(parts, words.Count(c.Tests, "test")+" of "+words.Count(c.Steps, "step"))
	}
	if c.Cases > 0 {
		parts = append(parts, words.Count(c.Cases, "case")+" of "+words.Count(c.Events, "event"))
	}
	return words.And(parts)
}

// A text is what a step tells the tester. Steps with the same text are one event.
type text struct{ id, name, action, expect string }

// textOf takes a refused step for the same step when it is accepted.
func textOf(s suite.Step) text {
	s.Refused = false
	t := text{s.ID, s.Call(), s.Instruction(), s.Expected()}
	if s.Input == "" {
		t.name = cmp.Or(s.Name, s.Action, s.ID)
	}
	return t
}
