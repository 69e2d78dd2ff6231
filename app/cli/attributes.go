package cli

import (
	"fmt"
	"strings"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/output"
	"eventour/esg"
)

type attributesCommand struct {
	File string `arg:"" help:"A model or a suite."`
}

func (attributesCommand) Help() string {
	var help strings.Builder
	help.WriteString("The values are unscaled. Some depend on the suite, so the flags of generate apply. Your own attributes follow.\n\n")
	for _, attribute := range app.StandardAttributes() {
		fmt.Fprintf(&help, "  %-4s %-11s %s\n", attribute.Key, attribute.Name, attribute.Meaning)
	}
	return help.String() + `
Examples:

  eventour attributes example:shop
  eventour attributes example:hotel -o attributes.csv`
}

type attributesResult struct {
	Model  string            `json:"model"`
	Events []eventAttributes `json:"events"`
}

type eventName struct {
	Graph string `json:"graph"`
	ID    string `json:"id"`
	Name  string `json:"name"`
}

type eventAttributes struct {
	eventName
	X   []float64          `json:"x"`
	Own map[string]float64 `json:"attributes,omitempty"`
}

func (t attributesCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	a, err := c.readSuite(t.File)
	if err != nil {
		return err
	}
	if a, err = a.Measure(c.ctx, c.bar.progress); err != nil {
		return err
	}
	result := attributesResult{Model: a.Model.Name(), Events: make([]eventAttributes, len(a.Events))}
	for i, e := range a.Events {
		values := a.Attributes.Values[i]
		own := map[string]float64{}
		for column := esg.StandardAttributes; column < len(values); column++ {
			own[a.Attributes.Names[column]] = values[column]
		}
		result.Events[i] = eventAttributes{eventName{e.Graph, e.ID, e.Name}, values[:esg.StandardAttributes], own}
	}
	meanings := export.Table{Name: "Meanings", Header: []string{"attribute", "in files", "is"}}
	for _, attribute := range a.Columns() {
		meanings.Rows = append(meanings.Rows, export.Texts(attribute.Name, attribute.Key, attribute.Meaning))
	}
	return writeResult(c, format, "", result, output.AttributeTable(a), meanings)
}
