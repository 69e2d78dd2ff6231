package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/format/export"
	"eventour/app/model/catalog"
	"eventour/app/project"
)

type convertCommand struct {
	In   string `arg:"" help:"A model or a suite."`
	Out  string `arg:"" help:"The file to write; its extension chooses the format."`
	Dark bool   `help:"Draw a picture in the dark theme."`
}

func (convertCommand) Help() string {
	return `A model becomes a project (.eventour.json), Graphviz (.dot) or a picture of the graph or machine that --model names (.svg, .png). A suite, or a model's suite, becomes .csv, .xlsx, .md, .feature, .xml or what --format names.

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
	extension := strings.ToLower(filepath.Ext(v.Out))
	if write := v.modelWriter(c, in, extension); write != nil && c.Format == "" {
		if in.project != nil {
			return c.writeWithSummary("", "", write)
		}
		if extension != ".json" || strings.HasSuffix(strings.ToLower(v.Out), project.Extension) {
			return fmt.Errorf("%s is a suite, and only a model can be written as %s", v.In, filepath.Base(v.Out))
		}
	}
	if _, known := export.FormatOf(v.Out); !known && c.Format == "" {
		return fmt.Errorf("the extension of %s names no format that is written; use .eventour.json, .dot, .svg or .png "+
			"for a model, and .json, .csv, .xlsx, .md, .feature or .xml for a suite", v.Out)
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

// modelWriter returns what writes the input's model under an extension, or nil if that is not one for models.
func (v convertCommand) modelWriter(c *call, in input, extension string) func(io.Writer) error {
	switch extension {
	case ".json":
		return func(w io.Writer) (err error) {
			p := *in.project
			if p.Options, err = c.options(in); err != nil {
				return err
			}
			data, err := project.Marshal(&p)
			if err == nil {
				_, err = w.Write(data)
			}
			return err
		}
	case ".dot", ".gv":
		return func(w io.Writer) error { return v.writeDOT(c, in, w) }
	case ".svg":
		return func(w io.Writer) error { return v.draw(c, in, w, diagram.WriteSVG) }
	case ".png":
		return func(w io.Writer) error { return v.draw(c, in, w, diagram.WritePNG) }
	}
	return nil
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

// writeDOT writes the whole project, unless --model names a part of it.
func (convertCommand) writeDOT(c *call, in input, w io.Writer) error {
	if !c.given.has("model") {
		return app.WriteDOT(w, in.project, "")
	}
	p, model, err := c.choose(in)
	if err != nil {
		return err
	}
	return app.WriteDOT(w, p, model)
}
