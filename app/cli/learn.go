package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/learn"
	"eventour/app/project"
	"eventour/app/store"
)

type learnCommand struct {
	Files []string `arg:"" help:"Suites, Gherkin features and event logs, and perhaps one model to hold them against."`

	MinCount int  `placeholder:"N" group:"Drawing" help:"Hide the pairs of steps that were seen fewer than N times."`
	Merge    bool `group:"Drawing" help:"Make every merge that is proposed: of steps that differ only in spelling or in a value."`

	Gap    string `placeholder:"FILE" group:"With a model" help:"Write the tests that fill the gap to this file, as a suite."`
	Update bool   `group:"With a model" help:"Save the log's usage in the project, and pin the tests that fit in its kept suite."`
	Check  bool   `group:"With a model" help:"Exit with 1 if something happened that the model forbids."`
}

func (learnCommand) Help() string {
	return `Without a model, it draws a graph with an event for each distinct step and an arc for each pair that was seen, and -o writes that as a project or a picture. Tests become the project's pinned tests under their own ids, and a log gives each arc its usage.

With a model among the files, it lists what the tests or the log never cover, the tests that fill that gap, and what happened that the model forbids.

Examples:

  eventour convert example:shop shop.feature
  eventour learn shop.feature -o learnt.eventour.json
  eventour learn shop.feature example:shop`
}

func (l learnCommand) Run(c *call) error {
	observed, given, err := l.read(c)
	switch {
	case err != nil:
		return err
	case observed.Empty():
		return fmt.Errorf("%s is a model; also name the tests or the log to hold against it", given.path)
	case given.project != nil && (l.MinCount != 0 || l.Merge):
		return fmt.Errorf("--min-count and --merge are for drawing, and %s is a model already; leave out one or the other", given.path)
	case given.project != nil:
		return l.compare(c, observed, given)
	case l.Gap != "" || l.Update || l.Check || c.given.has("model"):
		return errors.New("--gap, --update, --check and --model need a model among the files")
	case l.MinCount < 0:
		return errors.New("--min-count cannot be negative")
	}
	return l.draw(c, observed)
}

// read returns the tests and logs among the files, and the model if there is one.
func (l learnCommand) read(c *call) (observed learn.Observed, given input, err error) {
	for _, path := range l.Files {
		in, err := c.read(path)
		switch {
		case err != nil:
			return observed, given, err
		case in.suite != nil:
			var warnings []string
			observed, warnings = observed.With(in.suite)
			c.warn(warnings...)
		case given.project != nil:
			return observed, given, fmt.Errorf("%s and %s are both models; name one", given.path, path)
		default:
			given = in
		}
	}
	return observed, given, nil
}

func (l learnCommand) draw(c *call, observed learn.Observed) error {
	// Of the extensions that serve both, .json is the project unless --format asks for the report.
	target := modelFormats().ForPath(c.Output)
	if !isProjectName(c.Output) && (c.Format != "" || target != nil && target.Name != format.Project && target.Does(format.WritesData)) {
		target = nil
	}
	report, err := c.reportFormat(target != nil)
	if err != nil {
		return err
	}
	// They are not looked for in a graph that is then refused.
	proposed := sync.OnceValue(observed.Merges)
	options := learn.Options{MinCount: l.MinCount}
	if l.Merge {
		c.bar.progress("Comparing the steps", 0, 0)
		options.Merges = proposed()
	}
	d, err := learn.Draw(c.ctx, observed, options, c.bar.progress)
	if _, large := errors.AsType[*learn.TooLargeError](err); large {
		return fmt.Errorf("%w, with --merge or --min-count", err)
	} else if err != nil {
		return err
	}
	c.warn(d.Warnings...)
	summary, merges := d.Summary(), append([]learn.Merge{}, proposed()...)
	if len(merges) > 0 && !l.Merge {
		summary = append(summary, fmt.Sprintf("%s proposed; --merge makes them all, and the window lets you choose.", words.Count(len(merges), "merge")))
	}
	if target == nil {
		summary = append(summary, "To keep the graph, add -o NAME"+project.Extension+".")
	} else if err := c.writeDrawing(target, d); err != nil {
		return err
	}
	result := struct {
		*learn.Drawing
		Merges []learn.Merge `json:"merges"`
		Merged bool          `json:"merged"`
	}{d, merges, l.Merge}
	return writeFindings(c, report, summary, result, slices.Concat(d.Tables(), learn.MergeTables(merges)))
}

func isProjectName(path string) bool {
	return strings.HasSuffix(strings.ToLower(path), project.Extension)
}

// reportFormat returns the format of a report, which goes to standard output where -o is for a model.
func (c *call) reportFormat(outputIsModel bool) (export.Format, error) {
	if !outputIsModel {
		return c.format(tableFormats)
	}
	aside := *c
	aside.Output = ""
	name, err := aside.format(tableFormats)
	return name, cmp.Or(err, c.protectWork())
}

// writeDrawing writes to -o, which then no longer applies.
func (c *call) writeDrawing(target *format.Format, d *learn.Drawing) error {
	defer func() { c.Output = "" }()
	err := c.writeWithSummary("", "", func(w io.Writer) error {
		if target.Draw != nil {
			return target.Draw(w, diagram.Of(d.Project, d.Model), diagram.Light)
		}
		return target.WriteModel(w, d.Project, "")
	})
	if err != nil || target.Name != format.Project {
		return err
	}
	folder, err := c.emptyFolder()
	if err != nil || d.Kept == nil {
		return err
	}
	if _, err = (app.Past{Folder: folder}).Keep(nil, d.Kept.Record(true)); err == nil {
		c.say("Pinned %s in %s.", words.Count(d.Pinned, "test"), folder)
	}
	return err
}

// emptyFolder returns the folder of the new project in -o, having set aside what an earlier one left there.
func (c *call) emptyFolder() (store.Folder, error) {
	folder := store.Beside(c.Output)
	aside, err := folder.SetAside()
	if aside != "" && err == nil {
		c.say("Moved the tests and runs of the earlier project to %s.", aside)
	}
	return folder, err
}

// writeFindings writes a report. Where it has no lists, a format without room for the summary gets that as its table.
func writeFindings[T any](c *call, name export.Format, summary []string, asJSON T, tables []export.Table) error {
	if len(tables) == 0 && name != export.Aligned {
		tables = []export.Table{{Name: "Summary", Header: []string{"summary"}}}
		for _, line := range summary {
			tables[0].Rows = append(tables[0].Rows, export.Texts(line))
		}
	}
	return writeResult(c, name, strings.Join(summary, "\n"), asJSON, tables...)
}
