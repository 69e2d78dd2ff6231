package cli

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/keep"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/prioritize/suite"
)

// past reads the kept suites beside an input.
func (c *call) past(in input) (app.Past, error) {
	if strings.HasPrefix(in.path, examplePrefix) {
		return app.Past{}, nil
	}
	path, err := filepath.Abs(in.path)
	if err != nil {
		return app.Past{}, err
	}
	return app.ReadPast(store.Beside(in.path), store.SettingsOf(store.SettingsRoot(), path))
}

// pastToWrite is past for a command that is about to keep something.
func (c *call) pastToWrite(in input) (app.Past, error) {
	past, err := c.past(in)
	if err == nil && past.Folder == "" {
		err = errNoFolder
	}
	return past, err
}

// carry returns the kept suite of a project's model, carried over to the model as it is, or else a new one. Flagged is
// the project under the flags.
func (c *call) carry(in input, flagged *project.Project, name string) (*app.Analysis, error) {
	past, err := c.past(in)
	if err != nil {
		return nil, err
	}
	base, err := past.Suites.Of(in.project, name)
	if err != nil {
		return nil, err
	}
	if base == nil {
		return app.Carry(c.ctx, flagged, past, c.bar.progress)
	}
	saved := *in.project
	saved.Options.Model, saved.Options.Generate.Limit = name, flagged.Options.Generate.Limit
	a, err := app.Carry(c.ctx, &saved, past, c.bar.progress)
	if err != nil {
		return nil, err
	}
	o := a.Options
	if err := c.given.apply(&o); err != nil {
		return nil, err
	}
	if bytes.Equal(o.Generate.Record(), a.Options.Generate.Record()) {
		if len(a.Kept.Changes) > 0 {
			c.say("The kept suite is behind its model: %s Run eventour update %s to keep that.", a.Kept.Summary(), in.path)
		}
		return a.With(o), nil
	}
	c.say("These flags ask for another suite than the kept one, so its further tests have ids that are not kept.")
	other, err := a.Kept.Other(c.ctx, keep.Request{Options: o, Progress: c.bar.progress})
	if err != nil {
		return nil, err
	}
	return a.With(o).WithKept(other), nil
}

// withRuns reads the history. A run that cannot be read is an error where a verdict rests on it, and else a warning.
func (c *call) withRuns(a *app.Analysis, forVerdict bool) (*app.Analysis, error) {
	if a.History == nil {
		c.bar.progress("Reading the runs", 0, 0)
		past, err := a.Past.ReadHistory(c.ctx)
		if err != nil || past.History == nil {
			return a, err
		}
		if a = a.WithRuns(past.History); !forVerdict && a.History.Damage != nil {
			c.warn(a.History.Damage.Error())
		}
	}
	if forVerdict {
		return a, a.History.Damage
	}
	return a, nil
}

// keepSuite keeps the analysis's suite after a change, so that the ids that have been handed out last.
func (c *call) keepSuite(a *app.Analysis, change func(*store.Suite) *store.Suite) error {
	if a.Kept == nil || !a.Kept.Keepable() {
		return nil
	}
	_, err := a.Past.Keep(a.Kept.Base, change(a.Kept.Record(true)))
	return err
}

// changedSinceExport returns those of the tests that a tool has not been given as they are now.
func (c *call) changedSinceExport(a *app.Analysis, tool export.Format, tests *suite.Suite) (*suite.Suite, error) {
	if !slices.Contains(keep.Tools, tool) {
		return nil, errors.New("--changed is for --format testrail, xray or azure")
	} else if a.Kept == nil || a.Kept.Base == nil {
		return nil, errors.New("--changed needs a kept suite, which remembers what was exported; run eventour update first")
	}
	c.warn(a.Kept.Retired(tool)...)
	changed := keep.ChangedSinceExport(a.Kept.Base, tool, tests)
	changed.Guarantee = fmt.Sprintf("%s of %s are new or have changed.", words.Number(len(changed.Tests)), words.Count(len(tests.Tests), "test"))
	return changed, nil
}

// keepExported notes in a kept suite that a file for another tool has been written with these tests.
func (c *call) keepExported(a *app.Analysis, format export.Format, tests *suite.Suite) error {
	if a.Kept == nil || a.Kept.Base == nil || c.toStdout() || !slices.Contains(keep.Tools, format) {
		return nil
	}
	return c.keepSuite(a, func(s *store.Suite) *store.Suite { return keep.Exported(s, format, tests) })
}
