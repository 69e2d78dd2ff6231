package cli

import (
	"errors"
	"fmt"
	"strings"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/keep"
	"eventour/app/model/catalog"
	"eventour/app/store"
)

type updateCommand struct {
	File    string `arg:"" help:"A project, or a model from another tool."`
	Check   bool   `xor:"fresh,tighten" help:"Write nothing, and exit with 1 if the kept suite would change."`
	Tighten bool   `xor:"tighten,remake" help:"Replace the tests that are not pinned by the shortest suite. Those that stay keep their ids."`
	Fresh   bool   `xor:"fresh,remake" help:"Start over, with new ids for all but the pinned tests."`
	From    string `placeholder:"DIAGRAM" help:"First take the changes of a newer version of the draw.io, Mermaid or BPMN file that the project was made from."`

	Edits testEdits `embed:"" group:"Tests"`
}

func (updateCommand) Help() string {
	return `The kept suite is written to a folder beside FILE, which belongs in version control. From then on every command uses it, carried over to the model as it is: a valid test keeps its id and its steps, an id is never used again, and new tests cover what is missing.

Every model of the project is updated, unless --model chooses one. Flags such as --length are remembered with the suite.

Examples:

  eventour convert example:shop shop.eventour.json
  eventour update shop.eventour.json
  eventour update shop.eventour.json --pin T1 --title T1=Browsing
  eventour update shop.eventour.json --check`
}

// An update is what became of one model's kept suite.
type update struct {
	Model string `json:"model"`
	// Changed says whether the file is, or would be, other than it was.
	Changed   bool          `json:"changed"`
	Tests     int           `json:"tests"`
	Steps     int           `json:"steps"`
	Changes   []keep.Change `json:"changes"`
	Summary   string        `json:"summary"`
	Guarantee string        `json:"guarantee"`
	Drift     string        `json:"drift,omitempty"`
}

func (u updateCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	in, err := c.readModel(u.File)
	if err != nil {
		return err
	}
	past, err := c.pastToWrite(in)
	if err != nil {
		return err
	}
	redrawn := false
	if u.From != "" {
		if in, past, redrawn, err = u.fromDrawing(c, in, past); err != nil {
			return err
		}
	}
	names := catalog.Names(in.project)
	if c.given.has("model") || u.Edits.any() || len(names) < 2 {
		_, name, err := c.choose(in)
		if names = []string{name}; err != nil {
			return err
		}
	}
	var updates []update
	for _, name := range names {
		var done update
		if past, done, err = u.update(c, in, past, name); err != nil {
			return err
		}
		done.Changed = done.Changed || redrawn
		updates = append(updates, done)
	}
	return u.report(c, format, past, updates)
}

func (u updateCommand) update(c *call, in input, past app.Past, name string) (app.Past, update, error) {
	p := *in.project
	p.Options.Model = name
	base, err := past.Suites.Of(&p, name)
	if err != nil {
		return past, update{}, err
	}
	r := keep.Request{Project: &p, Base: base, Options: keep.Options(&p, base), Progress: c.bar.progress}
	if err := c.given.fitting(catalog.KindOf(&p, name)).apply(&r.Options); err != nil {
		return past, update{}, err
	}
	if r.Model, err = catalog.Compile(c.ctx, &p, name); err != nil {
		return past, update{}, err
	}
	s, err := u.Edits.carry(c, r)
	if err != nil {
		return past, update{}, err
	}
	done := update{Model: name}
	switch {
	case u.Fresh && base != nil:
		s, err = s.Fresh(c.ctx, c.bar.progress)
	case u.Tighten && base != nil:
		s, err = s.Tighten(c.ctx, c.bar.progress)
	case base != nil && !u.Check:
		done.Drift, err = drift(c, s)
	}
	if err != nil {
		return past, done, err
	}
	c.warnOfGaps(s.Tests.Gaps)
	record := s.Record(true)
	same, err := past.Suites.Holds(base, record)
	done.Changed, done.Tests, done.Steps, done.Changes = !same, len(s.Tests.Tests), s.Tests.Length(), append([]keep.Change{}, s.Changes...)
	if done.Summary, done.Guarantee = s.Summary(), s.Tests.Guarantee; err == nil && !u.Check {
		past, err = past.Keep(base, record)
	}
	return past, done, err
}

func drift(c *call, s *keep.Suite) (string, error) {
	tight, err := s.Tighten(c.ctx, c.bar.progress)
	if err != nil {
		return "", err
	}
	if text, shorter := s.Drift(tight); shorter {
		return text + " Add --tighten to do so.", nil
	}
	return "", nil
}

func (u updateCommand) report(c *call, format export.Format, past app.Past, updates []update) error {
	table := export.Table{Name: "Changes", Header: []string{"model", "test", "status", "title", "reason"}}
	var summary []string
	changed := false
	for _, done := range updates {
		for _, change := range done.Changes {
			table.Rows = append(table.Rows, export.Texts(done.Model, change.ID, change.Status, change.Title, change.Reason))
		}
		summary = append(summary, strings.TrimSpace(fmt.Sprintf("%s: %s %s %s", done.Model, done.Summary, done.Guarantee, done.Drift)))
		changed = changed || done.Changed
	}
	switch {
	case !changed:
		summary = append(summary, fmt.Sprintf("%s is up to date.", past.Folder))
	case u.Check:
		summary = append(summary, fmt.Sprintf("%s is not up to date; run: eventour update %s", past.Folder, u.File))
	default:
		summary = append(summary, fmt.Sprintf("Kept in %s.", past.Folder))
	}
	result := struct {
		Folder  store.Folder `json:"folder"`
		Changed bool         `json:"changed"`
		Suites  []update     `json:"suites"`
	}{past.Folder, changed, updates}
	var tables []export.Table
	if len(table.Rows) > 0 || format != export.Aligned {
		tables = append(tables, table)
	}
	err := writeResult(c, format, strings.Join(summary, "\n"), result, tables...)
	if err == nil && u.Check && changed {
		return exitStatus(statusFailed)
	}
	return err
}

var errNoFolder = errors.New("an example has no folder to keep anything in; make it a project first, as in: eventour convert example:shop shop.eventour.json")
