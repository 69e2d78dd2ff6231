package cli

import (
	"eventour/app"
	"eventour/prioritize/suite"
)

type verdictCommand struct {
	File     string        `arg:"" help:"The sample, suite or model whose tests were run."`
	Results  []string      `arg:"" help:"Results as JSON, JUnit XML, CSV or a filled-in workbook."`
	Generate generateFlags `embed:""`
}

func (verdictCommand) Help() string {
	return `Joins the results of shards, of another runner or of testing by hand, and judges a sample by them. The output and the exit status are those of run.

Examples:

  eventour verdict sample.json filled-in.xlsx
  eventour verdict sample.json shard-1.xml shard-2.xml -o results.json`
}

func (v verdictCommand) Run(c *call) error {
	format, err := c.format(resultFormats())
	if err != nil {
		return err
	}
	in, err := c.read(v.File)
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in, v.Generate)
	if err != nil {
		return err
	}
	results, err := c.readResults(a.Suite, v.Results)
	if err != nil {
		return err
	}
	return c.writeResults(format, a, a.Suite, results, in.sample)
}

// readResults gives nil without files.
func (c *call) readResults(s *suite.Suite, paths []string) ([]suite.Result, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	if err := c.reads(paths...); err != nil {
		return nil, err
	}
	results, warnings, err := app.ReadResults(s, paths...)
	c.warn(warnings...)
	return results, err
}
