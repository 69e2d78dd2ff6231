package cli

import (
	"fmt"
	"time"

	"eventour/app"
	"eventour/app/history"
	"eventour/app/internal/words"
	"eventour/prioritize/suite"
)

// historyFlags choose tests by their records.
type historyFlags struct {
	Failed   bool     `group:"History" help:"Take only the tests whose latest recorded result is a failure or an error."`
	NeverRun bool     `group:"History" help:"Take only the tests without a recorded result for their present steps. With --failed, take both."`
	Fit      duration `group:"History" placeholder:"TIME" help:"Take what fits in this time, such as 30m, by recorded durations or else minutes. Critical steps are covered first."`
}

func (f historyFlags) any() bool { return f != historyFlags{} }

// pick returns those of the analysis's tests that the flags choose.
func (f historyFlags) pick(c *call, a *app.Analysis, tests *suite.Suite) (*suite.Suite, error) {
	if !f.any() {
		return tests, nil
	}
	a, err := c.withRuns(a, true)
	if err != nil {
		return nil, err
	}
	all := len(tests.Tests)
	if f.Failed && !f.NeverRun && len(a.History.Runs()) == 0 {
		return nil, fmt.Errorf("no run of %s has been recorded, so no failure is known; run it with --record first", tests.Model)
	}
	if f.Failed || f.NeverRun {
		tests = tests.Pick(a.Records(tests).Where(func(r *history.Record) bool { return f.Failed && r.Failing() || f.NeverRun && r.NeverRun() }))
	}
	if f.Fit > 0 {
		choice := history.Fit(tests, a.Records(tests).Durations(tests), time.Duration(f.Fit))
		if len(choice.Positions) == 0 && len(tests.Tests) > 0 {
			return nil, fmt.Errorf("no test fits in %v", time.Duration(f.Fit))
		}
		if tests = tests.Pick(choice.Positions); len(choice.Missed) > 0 {
			c.warn("no test that fits reaches these critical steps: " + words.List(choice.Missed, 10))
		}
		c.say("These take about %v.", choice.Takes.Round(time.Second))
	}
	if len(tests.Tests) < all {
		tests.Guarantee = fmt.Sprintf("%s of %s were chosen, so the suite's guarantee does not hold for them.", words.Number(len(tests.Tests)), words.Count(all, "test"))
	}
	return tests, nil
}
