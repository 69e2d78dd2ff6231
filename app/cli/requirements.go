package cli

import (
	"eventour/app"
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

With files of your own:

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
	return writeResult(c, format, trace.Summary(), result, trace.TableFor(format))
}
