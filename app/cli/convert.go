package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"eventour/app/diagram"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/mend"
	"eventour/app/model/catalog"
	"eventour/app/project"
)

type convertCommand struct {
	In   string `arg:"" help:"A model or a suite."`
	Out  string `arg:"" help:"The file to write; its extension chooses the format."`
	Mend bool   `help:"Apply the usual mend to each problem that has one, and say what was done."`
	Dark bool   `help:"Draw a picture in the dark theme."`
}

func (convertCommand) Help() string {
	return `A model becomes a project, another tool's model, or a picture of the graph or machine that --model names: ` +
		strings.Join(modelFormats().Extensions(), ", ") + `. A suite, or a model's suite, becomes ` +
		strings.Join(suiteFormats().Extensions(), ", ") + ` or what --format names.

Examples:

  eventour convert example:shop shop.eventour.json
  eventour convert example:hotel hotel.svg
  eventour convert shop.eventour.json import.csv --format xray`
}

func (v convertCommand) Run(c *call) error {
	if c.Output != "" {
		return errors.New("convert writes to its second file, so leave out -o")
	}
	c.Output = v.Out
	in, err := c.read(v.In)
	if err != nil {
		return err
	}
	if v.Mend && in.project != nil {
		var done []string
		if in.project, done, err = mend.All(c.ctx, in.project); err != nil {
			return err
		}
		for _, sentence := range done {
			c.say("mended: %s", sentence)
		}
	}
	f := modelFormats().Named(export.Format(c.Format))
	if c.Format == "" {
		f = modelFormats().ForPath(v.Out)
	}
	asSuite := c.Format == "" && suiteFormats().ForPath(v.Out) != nil && !strings.HasSuffix(strings.ToLower(v.Out), project.Extension)
	if in.imported && len(in.project.Sources) > 0 && !c.Force && format.WorkIn(v.Out) == format.AProject {
		return fmt.Errorf("%s holds a project already; take the diagram's changes and keep your work with: eventour update %[1]s --from %s, "+
			"or add --force to replace it", v.Out, v.In)
	}
	switch {
	// Of the extensions that serve both, only .json means the model.
	case f != nil && in.project != nil && (!asSuite || f.Name == format.Project):
		return c.writeWithSummary("", "", func(w io.Writer) error { return v.writeModel(c, in, f, w) })
	case f != nil && !asSuite:
		return fmt.Errorf("%s is a suite, and only a model can be written as %s", v.In, filepath.Base(v.Out))
	case c.Format == "" && !asSuite:
		return fmt.Errorf("the extension of %s names no format that is written; use one of %s for a model, or of %s for a suite",
			v.Out, strings.Join(modelFormats().Extensions(), ", "), strings.Join(suiteFormats().Extensions(), ", "))
	}
	format, err := c.format(suiteFormats())
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in)
	if err != nil {
		return err
	}
	return c.writeSuite(format, a, a.Suite.Guarantee, in.extras())
}

func modelFormats() format.List { return format.That(format.WritesModels | format.Draws) }

// writeModel writes the whole project where the format can hold it, unless --model names a part.
func (v convertCommand) writeModel(c *call, in input, f *format.Format, w io.Writer) (err error) {
	if f.Draw != nil {
		return v.draw(c, in, w, f.Draw)
	}
	p, model := new(*in.project), ""
	if c.given.has("model") || f.OneModel {
		p, model, err = c.choose(in)
	} else {
		p.Options, err = c.options(in)
	}
	if err != nil {
		return err
	}
	return f.WriteModel(w, p, model)
}

func (v convertCommand) draw(c *call, in input, w io.Writer, write func(io.Writer, *diagram.Scene, diagram.Theme) error) error {
	in, err := c.spread(in)
	if err != nil {
		return err
	}
	p, model, err := c.choose(in)
	if err != nil {
		return err
	}
	if p, err = diagram.Place(c.ctx, catalog.Only(p, model)); err != nil {
		return err
	}
	theme := diagram.Light
	if v.Dark {
		theme = diagram.Dark
	}
	return write(w, diagram.Of(p, model), theme)
}
