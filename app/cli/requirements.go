package cli

import (
	"math"

	"eventour/app"
	"eventour/app/export"
)

type requirementsCommand struct {
	File     string        `arg:"" help:"A model or a suite."`
	Tested   testedFlags   `embed:""`
	Generate generateFlags `embed:""`
}

func (requirementsCommand) Help() string {
	return `A test covers the requirements of the events, states and functions that it passes through.

Examples:

  eventour requirements example:hotel
  eventour requirements shop.eventour.json --sample sample.json --results results.xml -o trace.xlsx`
}

func (r requirementsCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	in, err := c.read(r.File)
	if err != nil {
		return err
	}
	a, err := c.suiteOf(in, r.Generate)
	if err != nil {
		return err
	}
	tested, err := c.readTested(in, a, r.Tested)
	if err != nil {
		return err
	}
	trace := tested.Trace(a)
	result := struct {
		Requirements app.Trace `json:"requirements"`
		Uncovered    []string  `json:"uncovered"`
	}{trace, trace.Uncovered()}
	most := map[export.Format]int{export.Aligned: 10, export.Markdown: 10, export.XLSX: 2000, export.CSV: math.MaxInt}[format]
	return writeResult(c, format, trace.Summary(), result, trace.Table(most))
}
