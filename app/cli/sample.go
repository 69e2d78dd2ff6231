package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"eventour/app/format/export"
	"eventour/app/sampling"
	"eventour/prioritize/sample"
)

type sampleCommand struct {
	File string `arg:"" help:"A model or a suite."`
}

func (sampleCommand) Help() string {
	return `Save the sample as JSON, and run gives a verdict on it. A share may be written as 0.95 or as 95%.

Examples:

  eventour sample example:bank -o sample.json
  eventour sample example:bank --extra-states 2 --confidence 99% --margin 0.04 --rounds 3
  eventour sample example:hotel --length 3 --by proportional --groups requirement --size 30`
}

func (s sampleCommand) Run(c *call) error {
	format, err := c.format(suiteFormats())
	if err != nil {
		return err
	}
	in, err := c.read(s.File)
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in)
	if err != nil {
		return err
	}
	o := a.Options.Sample
	if c.given.has("groups") && o.By == string(sample.Random) {
		return errors.New("a random sample has no groups; use --by proportional or orps")
	}
	if c.given.has("seed") && !c.given.has("sample-seed") {
		// The flag replaces a saved seed of the draw too.
		o.Seed = nil
	}
	drawn, err := sampling.Draw(c.ctx, a, o, c.bar.progress)
	if err != nil {
		return err
	}
	if c.given.has("size") && o.Size > len(a.Suite.Tests) {
		c.warn(fmt.Sprintf("the suite has only %d tests, so the sample is all of them", len(a.Suite.Tests)))
	}
	summary := strings.Join(drawn.Summary(), "\n")
	if format != export.Aligned {
		extras := drawn.Extras()
		extras.Results = in.extras().Results
		return c.writeTests(format, a, drawn.Suite, summary, extras)
	}
	return c.writeWithSummary(format, summary, func(w io.Writer) error {
		if err := export.WriteSuite(w, format, drawn.Suite, export.Extras{}); err != nil {
			return err
		}
		fmt.Fprintln(w)
		return export.WriteTables(w, format, drawn.Tables()...)
	})
}
