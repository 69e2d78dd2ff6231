package export

import (
	"cmp"
	"slices"
	"strings"

	"eventour/prioritize/suite"
)

// stepColumns follow a step's name and expected result, each only if some step has a value for it.
var stepColumns = []struct {
	name  string
	value func(suite.Step) string
}{
	{"action", func(s suite.Step) string { return s.Action }},
	{"data", func(s suite.Step) string { return s.Data }},
	{"event", func(s suite.Step) string { return s.ID }},
	{"way", func(s suite.Step) string { return s.Way }},
	{"input", func(s suite.Step) string { return s.Input }},
	{"args", arguments},
	{"output", func(s suite.Step) string { return s.Output }},
	{"returns", func(s suite.Step) string { return string(s.Returns) }},
	{"also allowed", func(s suite.Step) string { return jsonList(s.Also) }},
	{"partial match", func(s suite.Step) string { return yesIf(s.Partial) }},
	{"system ids", func(s suite.Step) string { return jsonList(s.IDs) }},
	{"from", func(s suite.Step) string { return s.From }},
	{"to", func(s suite.Step) string { return s.To }},
	{"refused", func(s suite.Step) string { return yesIf(s.Refused) }},
	{"requirements", func(s suite.Step) string { return list(s.Requirements) }},
	{"step priority", func(s suite.Step) string { return s.Priority }},
	{"minutes", func(s suite.Step) string {
		if s.Minutes == nil {
			return ""
		}
		return jsonText(*s.Minutes)
	}},
}

func yesIf(set bool) string {
	if set {
		return "yes"
	}
	return ""
}

func jsonList(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return jsonText(texts)
}

// A stepColumn is a column of a table with a row for each step. Its cell comes from a test's position in the suite and
// the step's in the test, which is -1 in the one row of a test without steps.
type stepColumn struct {
	name string
	cell func(position, n int) Cell
}

// ofStep renders each distinct step once.
func ofStep(s *suite.Suite, name string, value func(suite.Step) string) stepColumn {
	values := eachStep(s, value)
	return stepColumn{name, func(position, n int) Cell {
		if n < 0 {
			return Cell{}
		}
		return Text(values[s.Tests[position].Steps[n]])
	}}
}

// onFirstRow is a column that says something of a test as a whole.
func onFirstRow(name string, cell func(position int) Cell) stepColumn {
	return stepColumn{name, func(position, n int) Cell {
		if n > 0 {
			return Cell{}
		}
		return cell(position)
	}}
}

// columnsOfSteps returns all that is needed to read the tests back.
func columnsOfSteps(s *suite.Suite) []stepColumn {
	whenRanked := func(name string, value func(suite.Test) float64) stepColumn {
		return stepColumn{name, func(position, _ int) Cell {
			if s.Tests[position].Rank == 0 {
				return Cell{}
			}
			return Number(value(s.Tests[position]))
		}}
	}
	columns := []stepColumn{
		whenRanked("rank", func(t suite.Test) float64 { return float64(t.Rank) }),
		{"id", func(position, _ int) Cell { return Text(s.Tests[position].ID) }},
		whenRanked("score", func(t suite.Test) float64 { return t.Score }),
		{"step", func(_, n int) Cell {
			if n < 0 {
				return Cell{}
			}
			return Int(n + 1)
		}},
		ofStep(s, "name", func(step suite.Step) string { return step.Name }),
		ofStep(s, "expected", suite.Step.Expected),
	}
	// A lone "test data" column is read as the steps' data, so the tests' data needs the other column beside it.
	hasData := slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return t.Data != "" })
	for _, c := range stepColumns {
		if hasData && c.name == "data" || slices.ContainsFunc(s.Steps, func(step suite.Step) bool { return c.value(step) != "" }) {
			columns = append(columns, ofStep(s, c.name, c.value))
		}
	}
	if isAugmented(s) {
		columns = append(columns, stepColumn{"change", func(position, _ int) Cell { return Text(s.Tests[position].Status) }})
	}
	// What a test has from its steps is not written as its own, since the steps are read back too.
	for _, c := range append(testColumnsOf(s, func(t suite.Test) string { return t.Priority }), linkColumnsOf(s)...) {
		columns = append(columns, onFirstRow(strings.ToLower(c.name), func(position int) Cell { return Text(c.value(s.Tests[position])) }))
	}
	fingerprints := s.Fingerprints()
	columns = append(columns, onFirstRow("fingerprint", func(position int) Cell { return Text(fingerprints[position]) }),
		onFirstRow("model", func(int) Cell { return Text(s.Model) }))
	if slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return len(t.Objects) > 0 }) {
		columns = append(columns, onFirstRow("objects", func(position int) Cell {
			if len(s.Tests[position].Objects) == 0 {
				return Cell{}
			}
			return Text(jsonText(s.Tests[position].Objects))
		}))
	}
	return columns
}

func sheetOfSteps(s *suite.Suite, columns []stepColumn) sheet {
	header := make([]string, len(columns))
	for i, c := range columns {
		header[i] = c.name
	}
	return sheet{name: "Steps", header: header, rows: func(yield func([]Cell) bool) {
		row := make([]Cell, len(columns))
		for position, t := range s.Tests {
			for n := min(0, len(t.Steps)-1); n < len(t.Steps); n++ {
				for i, c := range columns {
					row[i] = c.cell(position, n)
				}
				if !yield(row) {
					return
				}
			}
		}
	}}
}

// stepsTable has a row for each step, and any result on its test's first row.
func stepsTable(s *suite.Suite, results []suite.Result) sheet {
	columns := columnsOfSteps(s)
	if len(results) > 0 {
		outcomes := outcomesOf(s, results)
		// The names follow outcomeCells. What was expected is in the step's own row.
		for i, name := range []string{"status", "failed step", "", "actual", "message", "seconds", "system"} {
			if name != "" {
				columns = append(columns, onFirstRow(name, func(position int) Cell { return outcomeCells(outcomes[position])[i] }))
			}
		}
	}
	return sheetOfSteps(s, columns)
}

// stepsSheet is the sheet to test from: what to do, what to expect and a status to fill in. The columns that only
// serve to read the tests back come last, and are hidden.
func stepsSheet(s *suite.Suite, results []suite.Result) sheet {
	outcomes, blank := outcomesOf(s, results), func(int, int) Cell { return Cell{} }
	// A result is on the Tests sheet. Only a test that a person has begun shows here how far it got.
	status := func(position, n int) Cell {
		if r := outcomes[position]; r.Status == suite.Skipped && r.System == suite.Manual && n >= 0 && n+1 < r.Step {
			return Text(string(suite.Passed))
		}
		return Cell{}
	}
	columns := slices.DeleteFunc(columnsOfSteps(s), func(c stepColumn) bool { return c.name == "action" })
	columns = append(columns, ofStep(s, "action", func(step suite.Step) string { return cmp.Or(step.Action, step.Call()) }),
		stepColumn{"status", status}, stepColumn{"actual", blank}, stepColumn{"notes", blank})
	shown := []string{"id", "title", "preconditions", "test data", "step", "action", "data", "expected", "status", "actual", "notes", "requirements"}
	place := func(c stepColumn) int { return slices.Index(append(shown, c.name), c.name) }
	slices.SortStableFunc(columns, func(a, b stepColumn) int { return place(a) - place(b) })
	steps := sheetOfSteps(s, columns)
	steps.fillIn = []string{"status", "actual", "notes"}
	steps.hidden = steps.header[slices.IndexFunc(columns, func(c stepColumn) bool { return place(c) == len(shown) }):]
	return steps
}
