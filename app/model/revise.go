package model

import (
	"context"
	"fmt"

	"eventour/app/compare"
	"eventour/app/internal/words"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// A Revisable model can take over the suite of an earlier version of itself.
type Revisable interface {
	// Revise keeps what it can of the old suite, and adds what the model needs under the options.
	Revise(ctx context.Context, old Baseline, o project.Options, progress task.Progress) (*Revised, error)
}

// A Baseline is an earlier version of a model, and what is known of its tests.
type Baseline struct {
	// Model is of the same kind as the new version, and Diff leads from it to that.
	Model Model
	Diff  *compare.Diff
	Suite *suite.Suite
	// Results holds the latest outcome of each test that has been run, by id.
	Results map[string]suite.Result
	// Complete says that Suite is known to have all that the model needs. Revise then only replays it: it searches for
	// nothing, and may leave out the guarantee and the gaps.
	Complete bool
	// Unscored lets Revise leave out the mutation score.
	Unscored bool
}

// Revised is an old suite brought up to date with a changed model.
type Revised struct {
	// Suite has the steps, the guarantee and the gaps. Its tests are still in Tests, since the new ones have no id yet.
	Suite      *suite.Suite
	Conditions []Condition
	Tests      []RevisedTest
	Obsolete   []Obsolete
	// Targets are what the search worked on, in its order. Only a machine has any.
	Targets  []xmachine.Target
	Mutation MutationScore
}

// A RevisedTest is one that is kept, updated or new.
type RevisedTest struct {
	suite.Test
	// Touches is true if it passes through something that is new or has changed.
	Touches bool
}

// The statuses of the tests of an augmented suite.
const (
	StatusKept    = "kept"
	StatusUpdated = "updated"
	StatusNew     = "new"
)

// An Obsolete test cannot be run on the new model.
type Obsolete struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// A MutationScore counts faulty versions of the new model, and how many of them fail a test: Before a kept or updated
// one, and After any.
type MutationScore struct {
	xmachine.Score
	// OfTargets counts only the mutants of a machine's targets, and Survivors describes those of them that pass every
	// test. Some may be equivalent to the machine.
	OfTargets xmachine.Score `json:"ofTargets,omitzero"`
	Survivors []string       `json:"survivors,omitempty"`
}

// String gives the score in a sentence, or "" where there are no mutants. It rounds down, so that 100% means all.
func (m MutationScore) String() string {
	if m.Mutants == 0 {
		return ""
	}
	both := func(s xmachine.Score) string {
		percent := func(killed int) float64 { return float64(1000*killed/s.Mutants) / 10 }
		return fmt.Sprintf("%g%% before and %g%% after, of %s", percent(s.Before), percent(s.After), words.Count(s.Mutants, "mutant"))
	}
	text := "Mutation score " + both(m.Score)
	if m.OfTargets.Mutants > 0 && m.OfTargets != m.Score {
		text += "; for the targets " + both(m.OfTargets)
	}
	return text + "."
}

// CheckBelongs refuses a suite of which the models know no step.
func CheckBelongs(s *suite.Suite, known int, name string) error {
	if known == 0 && len(s.Steps) > 0 && len(s.Tests) > 0 {
		return fmt.Errorf("the suite is not one of %q: neither version knows any of its steps, such as %.60q; give the suite that was made from the old version",
			name, s.Steps[0].Call())
	}
	return nil
}
