package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/prioritize/suite"
)

const arrow = " → "

func isRanked(s *suite.Suite) bool {
	return slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return t.Rank > 0 })
}

func isAugmented(s *suite.Suite) bool {
	return slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return t.Status != "" })
}

// identity returns a test's rank, id and score.
func identity(t suite.Test) []Cell {
	if t.Rank == 0 {
		return []Cell{{}, Text(t.ID), {}}
	}
	return []Cell{Int(t.Rank), Text(t.ID), Number(t.Score)}
}

// A testColumn holds something that a team or an order says about a test as a whole.
type testColumn struct {
	name  string
	value func(suite.Test) string
}

type testColumns []testColumn

// testColumnsOf returns the columns for which some test has a value.
func testColumnsOf(s *suite.Suite, priority func(suite.Test) string) testColumns {
	return testColumns{
		{"Cluster", func(t suite.Test) string { return strings.TrimPrefix(strconv.Itoa(t.Cluster), "0") }},
		{"Medoid", func(t suite.Test) string { return t.Medoid }},
		{"Title", func(t suite.Test) string { return t.Title }},
		{"Priority", priority},
		{"Preconditions", func(t suite.Test) string { return t.Preconditions }},
		{"Test data", func(t suite.Test) string { return t.Data }},
		{"Why", func(t suite.Test) string { return t.Why }},
	}.usedIn(s)
}

// linkColumnsOf returns a column for each tool in which some test has an id.
func linkColumnsOf(s *suite.Suite) testColumns {
	return testColumns{{"TestRail id", linkTo(TestRail)}, {"Xray id", linkTo(Xray)}, {"Azure id", linkTo(Azure)}}.usedIn(s)
}

func linkTo(tool Format) func(suite.Test) string {
	return func(t suite.Test) string { return t.External[string(tool)] }
}

func (columns testColumns) usedIn(s *suite.Suite) testColumns {
	return slices.DeleteFunc(columns, func(c testColumn) bool {
		return !slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return c.value(t) != "" })
	})
}

func (columns testColumns) names() []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return names
}

func (columns testColumns) appendCells(row []Cell, t suite.Test) []Cell {
	for _, c := range columns {
		row = append(row, Text(c.value(t)))
	}
	return row
}

// overviewSheet has a row for each test, to be read in a terminal.
func overviewSheet(s *suite.Suite) sheet {
	ranked, augmented := isRanked(s), isAugmented(s)
	header := []string{"Test"}
	if ranked {
		header = []string{"Rank", "Test", "Score"}
	}
	if augmented {
		header = append(header, "Change")
	}
	labels, about := eachStep(s, suite.Step.Label), testColumnsOf(s, s.Priority)
	header = append(header, about.names()...)
	return sheet{header: append(header, "Steps", "Path"), rows: func(yield func([]Cell) bool) {
		var steps []byte
		for _, t := range s.Tests {
			row := identity(t)
			if !ranked {
				row = row[1:2]
			}
			if augmented {
				row = append(row, Text(t.Status))
			}
			row, steps = about.appendCells(row, t), steps[:0]
			for _, i := range t.Steps {
				steps = append(append(steps, labels[i]...), arrow...)
			}
			if !yield(append(row, Int(len(t.Steps)), Text(strings.TrimSuffix(string(steps), arrow)))) {
				return
			}
		}
	}}
}

// testsSheet has a row for each test, with the columns in which a tester records its result.
func testsSheet(s *suite.Suite, results []suite.Result) sheet {
	labels := eachStep(s, suite.Step.Label)
	outcomes := outcomesOf(s, results)
	about := append(testColumnsOf(s, s.Priority), linkColumnsOf(s)...)
	header := slices.Concat([]string{"Rank", "ID", "Score"}, about.names(), []string{"Length", "Steps", "Requirements",
		"Status", "Failed step", "Expected", "Actual", "Message", "Seconds", "System", "Fingerprint"})
	return sheet{name: "Tests", header: header, fillIn: header[slices.Index(header, "Status"):], rows: func(yield func([]Cell) bool) {
		for position, t := range s.Tests {
			row := append(about.appendCells(identity(t), t), Int(len(t.Steps)), Text(outline(t, labels)), Text(list(s.Requirements(t))))
			if !yield(append(row, outcomeCells(outcomes[position])...)) {
				return
			}
		}
	}}
}

// outline lists as many steps as are pleasant to read in one cell.
func outline(t suite.Test, labels []string) string {
	const room = 400
	var b strings.Builder
	for n, i := range t.Steps {
		if n > 0 {
			b.WriteString(arrow)
		}
		if b.Len()+len(labels[i]) > room {
			fmt.Fprintf(&b, "… (%d more on the Steps sheet)", len(t.Steps)-n)
			break
		}
		b.WriteString(harmless(labels[i]))
	}
	return b.String()
}

func aboutSheet(s *suite.Suite) sheet {
	rows := [][]Cell{
		texts([]string{"Model", s.Model}),
		texts([]string{"Seed", strconv.FormatUint(s.Seed, 10)}),
		texts([]string{"Order", s.Order}),
		texts([]string{"Guarantee", s.Guarantee}),
	}
	if s.Options != nil {
		rows = append(rows, texts([]string{"Options", jsonText(s.Options)}))
	}
	if s.NextID > 0 {
		rows = append(rows, texts([]string{"Next id", strconv.Itoa(s.NextID)}))
	}
	if warning := Warning(XLSX, s); warning != "" {
		rows = append(rows, texts([]string{"Note", warning}))
	}
	for _, gap := range s.Gaps {
		rows = append(rows, texts([]string{"Not tested", gap}))
	}
	return sheet{name: "About", header: []string{"Property", "Value"}, rows: slices.Values(rows)}
}

func arguments(s suite.Step) string {
	if len(s.Args) == 0 {
		return ""
	}
	return jsonText(s.Args)
}

// list joins names with commas, or as a JSON array where they could not be split again.
func list(names []string) string {
	for _, name := range names {
		if name == "" || strings.ContainsAny(name, ",;[\r\n") || strings.TrimSpace(name) != name {
			return jsonText(names)
		}
	}
	return strings.Join(names, ", ")
}

// jsonText is for values that always have a JSON form: strings, and what was itself read or made as JSON.
func jsonText[T any](v T) string {
	text, _ := jsonfile.Compact(v)
	return string(text)
}
