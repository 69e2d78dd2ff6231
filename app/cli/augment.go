package cli

import (
	"errors"
	"io"
	"strings"

	"eventour/app/augment"
	"eventour/app/output"
	"eventour/app/project"
)

type augmentCommand struct {
	Old     string `arg:"" help:"The model as it was."`
	New     string `arg:"" help:"The model as it is now."`
	Suite   string `placeholder:"FILE" help:"The suite of the old model. By default, the one that it generates."`
	Results string `placeholder:"FILE" help:"How that suite's tests ended, so that what failed gets attention first."`
}

func (augmentCommand) Help() string {
	return `Each test is kept, updated or new, and those that touch the change come first. Tests that can no longer run are listed apart, and their ids are never used again.

A graph gets as few added steps as can be found that restore the coverage its suite was made for. A machine gets tests for each condition and boundary value of the functions that changed or failed.

Examples:

  eventour generate example:shop -o tests.json
  eventour augment example:shop example:shop --suite tests.json --length 3

With files of your own:

  eventour augment old.eventour.json new.eventour.json --suite tests.json -o tests-2.json
  eventour augment old.dot new.dot --suite tests.xlsx --results results.xml -o tests-2.xlsx`
}

func (u augmentCommand) Run(c *call) error {
	format, err := c.format(suiteFormats())
	if err != nil {
		return err
	}
	old, p, err := u.read(c)
	if err != nil {
		return err
	}
	g, err := augment.Suite(c.ctx, old, p, c.bar.progress)
	if err != nil {
		return err
	}
	c.warnOfGaps(g.Suite.Gaps)
	c.warn(g.Omitted(format)...)
	var warnings []string
	if g.Analysis, warnings, err = output.Prepare(c.ctx, g.Analysis, format, g.Suite, c.bar.progress); err != nil {
		return err
	}
	c.warn(warnings...)
	summary := strings.TrimSpace(strings.Join([]string{g.Diff.Summary() + " " + g.Summary(), g.Suite.Guarantee, g.Mutation.String()}, "\n"))
	return c.writeWithSummary(format, summary, func(w io.Writer) error { return g.Write(w, format) })
}

// read returns the old version with its tests, and the new one under the options to use.
func (u augmentCommand) read(c *call) (old augment.Baseline, p *project.Project, err error) {
	before, errOld := c.readModel(u.Old)
	after, errNew := c.readModel(u.New)
	if err := errors.Join(errOld, errNew); err != nil {
		return old, nil, err
	}
	if old.Project = before.project; u.Suite != "" {
		file, err := c.readSuiteFile(u.Suite)
		if err != nil {
			return old, nil, err
		}
		old.Suite = file.Suite
		if name := old.Suite.Model; after.project.Has(name) {
			after.project.Options.Model = name
		}
		// The options that the suite was made with come between the project's and the flags.
		after.project.Options.Generate = augment.SuiteOptions(old.Suite, after.project.Options.Generate)
	}
	p, _, err = c.choose(after)
	if err != nil {
		return old, nil, err
	}
	if u.Results == "" {
		return old, p, nil
	}
	if err := c.reads(u.Results); err != nil {
		return old, nil, err
	}
	warnings, err := old.ReadResults(c.ctx, u.Results, p, c.bar.progress)
	c.warn(warnings...)
	return old, p, err
}
