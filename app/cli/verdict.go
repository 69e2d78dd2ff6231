package cli

import (
	"eventour/app/format/suitefile"
	"eventour/app/internal/words"
	"eventour/app/run"
	"eventour/prioritize/suite"
)

type verdictCommand struct {
	File    string   `arg:"" help:"The sample, suite or model whose tests were run."`
	Results []string `arg:"" help:"Results as JSON, JUnit XML, CSV or a filled-in workbook."`
}

func (verdictCommand) Help() string {
	return `Joins the results of shards, of another runner or of testing by hand, and judges a sample by them. The output is that of run. The exit status is 1 if a test failed, ended in an error or has no result in any file.

Examples:

  eventour sample example:bank -o sample.json
  eventour run sample.json --shard 1/2 -o shard-1.xml -- eventour simulate example:bank
  eventour run sample.json --shard 2/2 -o shard-2.xml -- eventour simulate example:bank
  eventour verdict sample.json shard-1.xml shard-2.xml

With files of your own:

  eventour verdict sample.json filled-in.xlsx -o results.json`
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
	a, err := c.suiteOf(in)
	if err != nil {
		return err
	}
	ran, err := c.readResults(a.ForResults(a.Suite), v.Results)
	if err != nil {
		return err
	}
	err = c.writeResults(format, a, a.Suite, &run.Outcome{Results: ran.Results}, in.sample, nil)
	if ran.Missing > 0 && wasWritten(err) {
		c.say("eventour: there is no result for %s of %s; is a file missing?", words.Number(ran.Missing), words.Count(len(a.Suite.Tests), "test"))
		return exitStatus(statusFailed)
	}
	return err
}

// readResults gives no results without files.
func (c *call) readResults(s *suite.Suite, paths []string) (suitefile.Run, error) {
	if len(paths) == 0 {
		return suitefile.Run{}, nil
	}
	ran, err := load(c, func() (suitefile.Run, error) { return suitefile.ReadRun(s, paths...) }, paths...)
	c.warn(ran.Warnings...)
	return ran, err
}
