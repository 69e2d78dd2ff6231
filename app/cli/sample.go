package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/project"
)

type sampleCommand struct {
	File       string  `arg:"" help:"A model or a suite."`
	By         *string `placeholder:"METHOD" values:"random,proportional,orps" help:"random (the default); proportional, shared among groups by their sizes; or orps, one test from each of as many equal groups."`
	Groups     *string `placeholder:"GROUPS" values:"cluster,test-cluster,first-step,requirement" help:"What groups the tests: cluster (the default), test-cluster, first-step or requirement."`
	Size       *int    `placeholder:"N" help:"The tests in a round. By default it follows from the confidence, accuracy and margin."`
	Confidence *share  `placeholder:"SHARE" help:"How sure the size, the bounds and the verdict's interval are. By default 0.95."`
	Accuracy   *share  `placeholder:"SHARE" help:"The share of tests expected to pass. By default 0.985."`
	Margin     *share  `placeholder:"SHARE" help:"The margin of error, and the greatest fault rate that is accepted. By default 0.05."`
	Rounds     *int    `placeholder:"N" help:"How many rounds to draw; no test is drawn twice. By default 1."`
	SampleSeed *uint64 `placeholder:"N" help:"The seed of the draw alone, as the window shows it. By default that of --seed."`

	TestClusters *int          `group:"Clustering" placeholder:"K" help:"The number of groups for --groups test-cluster. By default at most 8."`
	Cluster      clusterFlags  `embed:""`
	Generate     generateFlags `embed:""`
}

func (sampleCommand) Help() string {
	return `Save the sample as JSON, and run gives a verdict on it. A share may be written as 0.95 or as 95%.

Examples:

  eventour sample example:bank -o sample.json
  eventour sample example:bank --extra-states 2 --confidence 99% --margin 0.04 --rounds 3
  eventour sample example:hotel --length 3 --by proportional --groups requirement --size 30`
}

// A share lies between 0 and 1, and may be typed as a percentage or with a decimal comma.
type share float64

func (s *share) UnmarshalText(text []byte) error {
	value, err := app.ParseShare(string(text))
	*s = share(value)
	return err
}

func (s sampleCommand) apply(options *project.Options) error {
	o := &options.Sample
	setWord(&o.By, s.By)
	if setWord(&o.Groups, s.Groups); s.Groups != nil && cmp.Or(o.By, "random") == "random" {
		if s.By != nil {
			return errors.New("a random sample has no groups; use --by proportional or orps")
		}
		o.By = "proportional"
	}
	if s.Confidence != nil || s.Accuracy != nil || s.Margin != nil {
		// A saved size gives way to the formula.
		o.Size = 0
	}
	set(&o.Confidence, (*float64)(s.Confidence))
	set(&o.Accuracy, (*float64)(s.Accuracy))
	set(&o.Margin, (*float64)(s.Margin))
	return cmp.Or(setAtLeast(&o.Size, s.Size, 1, "--size"), setAtLeast(&o.Rounds, s.Rounds, 1, "--rounds"),
		setAtLeast(&options.Rank.TestClusters, s.TestClusters, 1, "--test-clusters"), s.Cluster.apply(options))
}

func (s sampleCommand) Run(c *call) error {
	format, err := c.format(suiteFormats())
	if err != nil {
		return err
	}
	a, err := c.readSuite(s.File, s.Generate, s)
	if err != nil {
		return err
	}
	o := a.Options.Sample
	if s.SampleSeed != nil || c.Seed != nil {
		// Either flag replaces a saved seed of the draw.
		o.Seed = s.SampleSeed
	}
	drawn, err := a.SampleWith(c.ctx, o, c.bar.progress)
	if err != nil {
		return err
	}
	if s.Size != nil && *s.Size > len(a.Suite.Tests) {
		c.warn(fmt.Sprintf("the suite has only %d tests, so the sample is all of them", len(a.Suite.Tests)))
	}
	summary := strings.Join(drawn.Summary(), "\n")
	if format != export.Aligned {
		return c.writeTests(format, a, drawn.Suite, summary, drawn.Extras())
	}
	return c.writeWithSummary(format, summary, func(w io.Writer) error {
		if err := export.WriteSuite(w, format, drawn.Suite, export.Extras{}); err != nil {
			return err
		}
		fmt.Fprintln(w)
		return export.WriteTables(w, format, drawn.Tables()...)
	})
}
