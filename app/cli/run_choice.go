package cli

import (
	"errors"
	"fmt"
	"strings"

	"eventour/app"
	"eventour/app/model"
	"eventour/app/run"
	"eventour/app/walk"
	"eventour/prioritize/suite"
)

// choiceFlags name what to run in place of the whole suite.
type choiceFlags struct {
	Only  *string `xor:"choice" placeholder:"LIST" help:"Run only these tests, as in T1,T4,T10-T20."`
	Steps *string `xor:"choice" placeholder:"STEPS" help:"Run only these steps, as in 'open(pin=1000); close', and expect what the model says."`
}

func (f choiceFlags) any() bool { return f != choiceFlags{} }

// pick returns the tests that the flags name. An empty list is an error, since it would otherwise run all or none unnoticed.
func (f choiceFlags) pick(a *app.Analysis) (*suite.Suite, error) {
	switch {
	case f.Only != nil:
		tests, err := run.Only(a.Best(), *f.Only)
		if err != nil {
			return nil, fmt.Errorf("--only: %w", err)
		}
		return tests, nil
	case f.Steps != nil:
		steps, err := parseSteps(a.Model, *f.Steps)
		if err != nil {
			return nil, fmt.Errorf("--steps: %w", err)
		}
		none := a.Suite.Pick(nil)
		none.Guarantee, none.Gaps = "", nil
		return none.With(suite.Test{ID: "Replay"}, steps), nil
	}
	return a.Best(), nil
}

func parseSteps(m model.Model, text string) ([]suite.Step, error) {
	walkable, err := walk.Of(m)
	if err != nil {
		return nil, err
	}
	return walk.Parse(walkable, text)
}

// check refuses what makes no sense for steps that are no test of the suite.
func (f choiceFlags) check(r runCommand) error {
	if f.Steps != nil && (r.Record || r.Choice.any() || strings.TrimSpace(r.Shard) != "") {
		return errors.New("--steps runs no test of the suite, so it cannot be recorded, sharded or chosen by the history; " +
			"make it one with: eventour update FILE --add-steps STEPS")
	}
	return nil
}

// replayStart returns the words that run the model of an analysis again.
func (c *call) replayStart(file string, a *app.Analysis) []string {
	start := run.ReplayStart(file, a.Project, a.Model.Name())
	if c.As != "" {
		start = append(start, "--as", c.As)
	}
	return start
}
