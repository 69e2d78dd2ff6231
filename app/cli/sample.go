package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/option"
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
	drawn, err := c.draw(a)
	if err != nil {
		return err
	}
	summary := strings.Join(drawn.Summary(), "\n")
	if format != export.Aligned {
		extras := drawn.Extras()
		extras.Results = in.extras().Results
		return c.writeTests(format, a, drawn.Suite, summary, extras)
	}
	err = c.write(format, func(w io.Writer) error { return sampling.Write(w, a, format, drawn) })
	if err == nil && !c.toStdout() {
		c.say("Wrote %s. %s", c.Output, summary)
	}
	return err
}

// draw samples the analysis's suite under the flags.
func (c *call) draw(a *app.Analysis) (*sampling.Sample, error) {
	o := a.Options.Sample
	if c.given.has("groups") && o.By == string(sample.Random) {
		return nil, errors.New("a random sample has no groups; use --by proportional or orps")
	}
	if c.given.has("seed") && !c.given.has("sample-seed") {
		// The flag replaces a saved seed of the draw too.
		o.Seed = nil
	}
	drawn, err := sampling.Draw(c.ctx, a, o, c.bar.progress)
	if err == nil && c.given.has("size") && o.Size > len(a.Suite.Tests) {
		c.warn(fmt.Sprintf("the suite has only %d tests, so the sample is all of them", len(a.Suite.Tests)))
	}
	return drawn, err
}

// sample reports whether a flag that sizes a sample was given.
func (s settings) sample() bool {
	return slices.ContainsFunc(s, func(given option.Setting) bool { return slices.Contains(given.Groups, option.SampleSize) })
}
