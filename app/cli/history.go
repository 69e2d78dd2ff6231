package cli

import "strings"

type historyCommand struct {
	File  string `arg:"" help:"A project or a suite."`
	Since string `placeholder:"BUILD" help:"Show what newly fails since this build. By default, the one before the latest."`
}

func (historyCommand) Help() string {
	return `Lists the recorded runs and each test's record, with the flaky tests and those that newly fail. A result counts for a test only while its steps are those that were run.

Examples:

  eventour convert example:shop shop.eventour.json
  eventour run shop.eventour.json --record --build 1.4.0 -- eventour simulate example:shop
  eventour history shop.eventour.json`
}

func (h historyCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	a, err := c.readSuite(h.File)
	if err != nil {
		return err
	}
	if a, err = c.withRuns(a, true); err != nil {
		return err
	}
	overview, err := a.History.Overview(a.Suite.Model, a.Records(a.Suite), h.Since)
	if err != nil {
		return err
	}
	return writeResult(c, format, strings.Join(overview.Summary(), "\n"), overview, overview.Tables()...)
}
