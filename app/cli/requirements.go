package cli

import "eventour/app/trace"

type requirementsCommand struct {
	File   string      `arg:"" help:"A model or a suite."`
	Tested testedFlags `embed:""`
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
	a, err := c.suiteOf(in)
	if err != nil {
		return err
	}
	tested, err := c.readTested(in, a, r.Tested)
	if err != nil {
		return err
	}
	traced := tested.Trace(a)
	result := struct {
		Requirements trace.Trace `json:"requirements"`
		Uncovered    []string    `json:"uncovered"`
	}{traced, traced.Uncovered()}
	return writeResult(c, format, traced.Summary(), result, traced.TableFor(format))
}
