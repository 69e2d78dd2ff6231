package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/esg"
)

type checkCommand struct {
	File string `arg:"" help:"A project or a model from another tool."`
}

func (checkCommand) Help() string {
	return `An error keeps a suite from being made, and gives exit status 1. A warning does not, and a note needs no change.

Examples:

  eventour check example:shop
  eventour check example:microwave --format json`
}

type checkResult struct {
	Errors   int             `json:"errors"`
	Warnings int             `json:"warnings"`
	Problems []model.Problem `json:"problems"`
}

func (k checkCommand) Run(c *call) error {
	format, err := c.format(tableFormats)
	if err != nil {
		return err
	}
	in, err := c.readModel(k.File)
	if err != nil {
		return err
	}
	p := in.project
	if c.given.has("model") || len(p.Graphs)+len(p.Machines) == 0 {
		chosen, model, err := c.choose(in)
		if err != nil {
			return err
		}
		p = catalog.Only(chosen, model)
	}
	problems, err := catalog.Verify(c.ctx, p, c.bar.progress)
	if err != nil {
		return err
	}
	result := checkResult{Problems: append([]model.Problem{}, problems...)}
	for _, problem := range problems {
		switch problem.Severity {
		case esg.Error:
			result.Errors++
		case esg.Warning:
			result.Warnings++
		}
	}
	if format == export.Aligned {
		err = c.write(format, result.writeText)
	} else {
		err = writeResult(c, format, "", result, problemTable(problems))
	}
	if err == nil && result.Errors > 0 {
		return exitStatus(statusFailed)
	}
	return err
}

func (r checkResult) writeText(w io.Writer) error {
	summary := "No problems."
	if len(r.Problems) > 0 {
		writeProblems(w, r.Problems)
		fmt.Fprintln(w)
	}
	if r.Errors+r.Warnings > 0 {
		summary = fmt.Sprintf("%s, %s.", words.Count(r.Errors, "error"), words.Count(r.Warnings, "warning"))
	}
	_, err := fmt.Fprintln(w, summary)
	return err
}

func writeProblems(w io.Writer, problems []model.Problem) {
	for _, p := range problems {
		lines := []string{fmt.Sprintf("%s: %s: %s", p.Severity, p.Model, p.Message), p.Remedy}
		if len(p.Witness) > 0 {
			lines = append(lines, "To see it: "+witness(p))
		}
		lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
		fmt.Fprintln(w, printable(strings.Join(lines, "\n    ")))
	}
}

func witness(p model.Problem) string {
	calls := make([]string, len(p.Witness))
	for i, step := range p.Witness {
		calls[i] = step.Call()
	}
	return strings.Join(calls, ", ")
}

func problemTable(problems []model.Problem) export.Table {
	t := export.Table{Name: "Problems", Header: []string{"severity", "code", "model", "node", "message", "remedy", "witness"}}
	for _, p := range problems {
		var row []export.Cell
		for _, text := range []string{string(p.Severity), p.Code, p.Model, p.Node, p.Message, p.Remedy, witness(p)} {
			row = append(row, export.Text(text))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
