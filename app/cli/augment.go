package cli

import (
	"errors"
	"io"
	"strings"

	"eventour/app/augment"
	"eventour/app/model/gocode"
	"eventour/app/output"
	"eventour/app/project"
)

type augmentCommand struct {
	Old     string `arg:"" optional:"" help:"The model, or the folder of a Go package, as it was."`
	New     string `arg:"" optional:"" help:"The same as it is now."`
	Suite   string `placeholder:"FILE" help:"The suite of the old model. By default, the one that it generates."`
	Results string `placeholder:"FILE" help:"How that suite's tests ended, so that what failed gets attention first."`

	Code augmentCodeFlags `embed:"" group:"For Go packages"`
}

func (augmentCommand) Help() string {
	return `Each test is kept, updated or new, and those that touch the change come first. Tests that can no longer run are listed apart, and their ids are never used again.

A graph gets as few added steps as can be found that restore the coverage its suite was made for. A machine gets tests for each condition and boundary value of the functions that changed or failed.

A Go package gets a table test for each new or changed function, which records what it does now. Inputs on which the versions differ, and those that panic or hang, are reported first. This runs the package's tests.

Examples:

  eventour generate example:shop -o tests.json
  eventour augment example:shop example:shop --suite tests.json --length 3

With files of your own:

  eventour augment old.eventour.json new.eventour.json --suite tests.json -o tests-2.json
  eventour augment old.dot new.dot --suite tests.xlsx --results results.xml -o tests-2.xlsx
  eventour augment old/parser parser -o parser/recorded_test.go
  eventour augment --since main parser -o parser/recorded_test.go`
}

func (u augmentCommand) Run(c *call) error {
	if u.Code.Since != "" || gocode.Holds(u.Old) || gocode.Holds(u.New) {
		return u.augmentCode(c)
	}
	if u.New == "" {
		return errors.New("name the old version and the new one, as in: eventour augment OLD NEW")
	}
	if len(u.Code.Allow) > 0 || u.Code.Budget > 0 {
		return errors.New("--allow and --budget are for Go packages, and these are models")
	}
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
