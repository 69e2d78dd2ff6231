package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"eventour/app"
	"eventour/app/edit"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/keep"
	"eventour/app/learn"
	"eventour/app/model/catalog"
	"eventour/app/output"
	"eventour/app/project"
)

func (l learnCommand) compare(c *call, observed learn.Observed, in input) error {
	copied := isProjectName(c.Output)
	if l.Update && copied {
		return errors.New("--update changes the project itself, and -o writes a changed copy; choose one")
	} else if l.Update && (in.imported || strings.HasPrefix(in.path, examplePrefix)) {
		return fmt.Errorf("%s is no project file to update; write one with -o NAME%s", in.path, project.Extension)
	}
	report, err := c.reportFormat(copied)
	if err != nil {
		return err
	}
	gap := *c
	var gapFormat export.Format
	if gap.Output, gap.Format = l.Gap, ""; l.Gap != "" {
		gapFormat, err = gap.format(suiteFormats())
		if err = cmp.Or(gap.reads(l.Files...), err); err != nil {
			return err
		}
	}
	p, _, err := c.choose(in)
	if err != nil {
		return err
	}
	found, err := learn.Compare(c.ctx, observed, p, c.bar.progress)
	if err == nil && l.Gap != "" {
		err = gap.writeWithSummary(gapFormat, "", func(w io.Writer) error { return format.WriteSuite(w, gapFormat, found.Gap, export.Extras{}) })
	}
	if err == nil && (copied || l.Update) {
		err = c.adopt(in, found, copied)
	}
	if err != nil {
		return err
	}
	result := struct {
		*learn.Comparison
		Gap []learn.GapTest `json:"gap"`
	}{found, found.GapTests()}
	if err = writeFindings(c, report, found.Summary(), result, found.Tables()); err == nil && l.Check && len(found.Forbidden) > 0 {
		return exitStatus(statusFailed)
	}
	return err
}

// adopt gives the project, or a copy in -o, the usage and the tests that fit.
func (c *call) adopt(in input, found *learn.Comparison, copied bool) error {
	in, err := c.spread(in)
	if err != nil {
		return err
	}
	change, err := edit.Apply(in.project, edit.SetUsage(found.Usage))
	if err != nil {
		return err
	}
	past, err := c.past(in)
	if err != nil {
		return err
	}
	write := func(w io.Writer) error { return modelFormats().Named(format.Project).WriteModel(w, change.Project, "") }
	switch {
	case copied:
		if err = c.writeWithSummary("", "", write); err == nil {
			past, err = c.copyPast(past)
		}
		c.Output = ""
	case found.HasUsage(in.project):
		if err = output.WriteFile(c.ctx, in.path, "", write); err == nil {
			c.say("Saved the usage of the arcs in %s.", in.path)
		}
	case found.FittingTests == 0:
		c.say("There is nothing to update: no test fits, and no case takes an arc of a graph.")
	}
	if err != nil || found.FittingTests == 0 {
		return err
	}
	return c.pinFitting(change.Project, past, found)
}

// copyPast gives the new project in -o the tests and runs of the one that it was made from.
func (c *call) copyPast(past app.Past) (app.Past, error) {
	folder, err := c.emptyFolder()
	if err == nil && past.Folder != "" {
		err = past.Folder.CopyTo(folder)
	}
	if err != nil {
		return past, err
	}
	return c.past(input{path: c.Output})
}

func (c *call) pinFitting(p *project.Project, past app.Past, found *learn.Comparison) error {
	old, err := past.Suites.Of(p, found.Model)
	if err != nil {
		return err
	}
	r := keep.Request{Project: p, Options: keep.Options(p, old), Base: old, Progress: c.bar.progress}
	if r.Model, err = catalog.Compile(c.ctx, p, found.Model); err != nil {
		return err
	}
	base := keep.Empty(p, found.Model)
	if old != nil {
		carried, err := keep.Carry(c.ctx, r)
		if err != nil {
			return err
		}
		base = carried.Record(true)
	}
	var added int
	r.Base, added = found.Pin(base)
	kept, err := keep.Carry(c.ctx, r)
	if err == nil {
		_, err = past.Keep(old, kept.Record(true))
	}
	if err == nil {
		c.say("Pinned %s in %s, which now has %s.", words.Count(added, "more test"), past.Folder, words.Count(len(kept.Tests.Tests), "test"))
	}
	return err
}
