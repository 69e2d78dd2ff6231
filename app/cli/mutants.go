package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"eventour/app/evaluate"
)

type mutantsCommand struct {
	File     string `arg:"" help:"A model."`
	Mutants  count  `placeholder:"N" help:"Use at most N mutants, drawn by the seed. By default 10000."`
	MinScore share  `placeholder:"PERCENT" help:"Exit with 1 if the score is below this, as in 95% or 0.95."`
}

func (mutantsCommand) Help() string {
	return `A mutant is the model with one fault, and a test kills it by failing on it. The score is the share killed, not counting those proved to behave as the model does. CSV holds the survivors alone.

Examples:

  eventour mutants example:bank
  eventour mutants example:microwave --method tour
  eventour mutants example:microwave --min-score 90%
  eventour mutants shop.mxe --faulty -o mutants.xlsx`
}

type mutantsResult struct {
	Model string `json:"model"`
	Seed  uint64 `json:"seed"`
	Tests int    `json:"tests"`
	*evaluate.Mutation
}

func (m mutantsCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	a, err := c.readSuite(m.File)
	if err != nil {
		return err
	}
	mutation, err := evaluate.Mutants(c.ctx, a, int(m.Mutants), c.bar.progress)
	if errors.Is(err, evaluate.ErrNoModel) {
		return fmt.Errorf("%s is a suite, and mutants are made of a model; give the model, with the flags that the suite was made with", m.File)
	} else if err != nil {
		return err
	}
	c.sayBesideCSV(format, mutation.Summary())
	result := mutantsResult{a.Model.Name(), a.Options.SeedOrDefault(), len(a.Suite.Tests), mutation}
	if err := writeResult(c, format, mutation.Summary(), result, mutation.Tables(format)...); err != nil {
		return err
	}
	// The margin is for a score such as 57%, whose two ways of being computed round differently.
	if mutation.Score < float64(m.MinScore)-1e-12 {
		c.say("eventour: %d of %d mutants were killed, which is below the least score of %.6g%%", mutation.Killed, mutation.Killed+mutation.Survived, 100*m.MinScore)
		return exitStatus(statusFailed)
	}
	return nil
}

// A share is from 0 to 1. It is typed as a percentage if it is above 1 or ends in %.
type share float64

func (s *share) UnmarshalText(text []byte) error {
	number, percent := strings.CutSuffix(strings.TrimSpace(string(text)), "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent || x > 1 {
		x /= 100
	}
	if *s = share(x); err != nil || !(x >= 0 && x <= 1) {
		return fmt.Errorf("%.40q is not a score; write it like 95%% or 0.95", text)
	}
	return nil
}
