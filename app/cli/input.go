package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/internal/await"
	"eventour/app/model/catalog"
	"eventour/app/model/gocode"
	"eventour/app/project"
	"eventour/app/sampling"
	"eventour/app/store"
)

// examplePrefix makes a FILE name a bundled example.
const examplePrefix = "example:"

// An input is a FILE as it was read: a project or else a suite.
type input struct {
	path    string
	project *project.Project
	// imported is true for another tool's model.
	imported bool
	suite    *suitefile.File
	// sample is set for a suite that is one.
	sample *sampling.Sample
	// code is set for a folder of Go code, whose tests are the suite.
	code *gocode.Model
}

// load runs what reads some files. Readers take no context, and a pipe may never end, so an interruption leaves the
// reader behind.
func load[T any](c *call, read func() (T, error), paths ...string) (none T, err error) {
	if err := c.reads(paths...); err != nil {
		return none, err
	}
	c.bar.progress("Reading", 0, 0)
	return await.Result(c.ctx, read)
}

// read opens a model, a suite or Go code, and prints what the reader had to say.
func (c *call) read(path string) (input, error) {
	if c.As == "" && gocode.Holds(path) {
		return c.readCode(path)
	}
	return c.open(path, format.Open)
}

// readModel is read for a FILE that must be a model.
func (c *call) readModel(path string) (input, error) { return c.open(path, format.OpenModel) }

// readSuiteFile is read for a further file that must be a suite, and to which --as does not apply.
func (c *call) readSuiteFile(path string) (*suitefile.File, error) {
	opened, err := load(c, func() (*format.Opened, error) { return format.OpenSuite("", path) }, path)
	if err != nil {
		return nil, err
	}
	c.warn(opened.Warnings...)
	return opened.Suite, nil
}

func (c *call) open(path string, open func(as string, paths ...string) (*format.Opened, error)) (in input, err error) {
	in.path = path
	if name, ok := strings.CutPrefix(path, examplePrefix); ok {
		in.project, err = app.OpenExample(name)
		return in, err
	}
	paths := c.together.paths(path)
	opened, err := load(c, func() (*format.Opened, error) { return open(c.As, paths...) }, paths...)
	if errors.Is(err, fs.ErrNotExist) {
		if _, none := app.OpenExample(path); none == nil {
			return in, fmt.Errorf("%w; for the bundled example, write %s%s", err, examplePrefix, path)
		}
	}
	if err != nil {
		return in, err
	}
	c.warn(opened.Warnings...)
	in.project, in.imported, in.suite = opened.Project, opened.Imported && opened.Project != nil, opened.Suite
	if in.suite != nil {
		if in.sample, err = sampling.In(in.suite); err != nil {
			return in, fmt.Errorf("%s: %w", path, err)
		}
	}
	return in, c.reads(opened.Paths...)
}

// spread makes room for our larger nodes in a model that was drawn in another tool.
func (c *call) spread(in input) (_ input, err error) {
	if c.bar.progress("Laying out", 0, 0); in.imported {
		in.project, err = diagram.Spread(c.ctx, in.project)
	}
	return in, err
}

// options returns the input's saved options with the flags laid over them.
func (c *call) options(in input) (project.Options, error) {
	var o project.Options
	if in.project != nil {
		o = in.project.Options
	}
	err := c.given.apply(&o)
	return o, err
}

// choose returns the input's project under the flags, and the name of the model that they choose.
func (c *call) choose(in input) (p *project.Project, name string, err error) {
	chosen := *in.project
	if chosen.Options, err = c.options(in); err != nil {
		return nil, "", err
	}
	if name, err = catalog.Chosen(&chosen); err != nil {
		return nil, "", fmt.Errorf("%s: %w", in.path, err)
	}
	if names := catalog.Names(&chosen); chosen.Options.Model == "" && len(names) > 1 {
		c.say("Using %q, the first of %d models; --model chooses another.", name, len(names))
	}
	return &chosen, name, c.given.fit(name, catalog.KindOf(&chosen, name))
}

// suiteOf returns the input's suite: the one it holds, or the one that its model gives under the flags.
func (c *call) suiteOf(in input) (*app.Analysis, error) {
	if in.suite != nil {
		o, err := c.options(in)
		a := app.FromSuite(in.suite.Suite, o)
		a.Past.Folder = store.Beside(in.path)
		if in.code != nil {
			a.Model, a.Past.Folder = in.code, store.Beside(in.code.Dir)
		}
		return a, cmp.Or(err, c.given.fit(in.path, a.Model.Kind()))
	}
	p, name, err := c.choose(in)
	if err != nil {
		return nil, err
	}
	a, err := c.carry(in, p, name)
	if err != nil {
		return nil, err
	}
	c.warnOfGaps(a.Suite.Gaps)
	return a, nil
}

// readSuite is read and then suiteOf.
func (c *call) readSuite(path string) (*app.Analysis, error) {
	in, err := c.read(path)
	if err != nil {
		return nil, err
	}
	return c.suiteOf(in)
}

func (c *call) warnOfGaps(gaps []string) {
	const most = 10
	c.warn(gaps[:min(len(gaps), most)]...)
	if len(gaps) > most {
		c.say("warning: and %d more; --format json lists them all", len(gaps)-most)
	}
}

// extras returns what a suite's file holds beside its tests, such as results or a sample's record, to be written again.
func (in input) extras() (extras export.Extras) {
	if in.suite == nil {
		return extras
	}
	extras.Results = in.suite.Results
	for _, name := range slices.Sorted(maps.Keys(in.suite.Fields)) {
		if name != "results" || len(extras.Results) == 0 {
			extras.Fields = append(extras.Fields, export.Field{Name: name, Value: in.suite.Fields[name]})
		}
	}
	if in.sample != nil {
		extras.Tables = in.sample.Tables()
	}
	return extras
}
