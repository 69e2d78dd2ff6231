package cli

import (
	"errors"
	"fmt"

	"eventour/app/evaluate"
)

type mutantsCommand struct {
	File    string `arg:"" help:"A model."`
	Mutants count  `placeholder:"N" help:"Use at most N mutants, drawn by the seed. By default 10000."`
}

func (mutantsCommand) Help() string {
	return `A mutant is the model with one fault, and a test kills it by failing on it. The score is the share killed, not counting those proved to behave as the model does. CSV holds the survivors alone.

Examples:

  eventour mutants example:bank
  eventour mutants example:microwave --method tour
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
	return writeResult(c, format, mutation.Summary(), result, mutation.Tables(format)...)
}
