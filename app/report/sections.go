package report

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"eventour/app/chart"
	"eventour/app/format/export"
	"eventour/app/internal/words"
	"eventour/app/sampling"
	"eventour/app/trace"
	"eventour/prioritize/sample"
	"eventour/prioritize/suite"
)

type resultsSection struct {
	Tally    string
	Verdict  *sampling.Verdict
	Suspects []trace.Suspect
	Stories  []export.Story
	// Failures are those without a story.
	Failures, Attachments []string
}

func newResults(tested sampling.Tested, suspects []trace.Suspect) (section *resultsSection, err error) {
	if tested.Results == nil {
		return nil, nil
	}
	section = &resultsSection{Tally: export.Count(tested.Results).String(), Suspects: suspects[:min(3, len(suspects))]}
	for _, r := range tested.Results {
		if (r.Status == suite.Failed || r.Status == suite.Error) && len(r.Shrunk) == 0 {
			section.Failures = append(section.Failures, strings.TrimSuffix(fmt.Sprintf("%s, %s. %s", r.ID, export.StatusText(r), export.Explain(r)), " "))
		}
		for _, a := range r.Attachments {
			section.Attachments = append(section.Attachments, r.ID+": "+filepath.Base(a.Path))
		}
	}
	for _, form := range suite.Forms(tested.Results) {
		section.Stories = append(section.Stories, export.StoryOf(form))
	}
	section.Attachments = firstOf(section.Attachments, 200)
	section.Failures = firstOf(section.Failures, 200)
	if tested.Sample != nil {
		section.Verdict, err = tested.Sample.Verdict(tested.Results)
	}
	return section, err
}

type sampleSection struct {
	Summary []string
	Tables  []table
	Chart   *figure
}

func newSample(s *sampling.Sample) (*sampleSection, error) {
	if s == nil {
		return nil, nil
	}
	section := &sampleSection{Summary: append(s.Summary(), s.Repeats())}
	for _, t := range s.Tables() {
		section.Tables = append(section.Tables, newTable(t))
	}
	if s.Method != sample.Proportional {
		return section, nil
	}
	allocation, err := chartFigure("Tests drawn from each group", chart.Allocation(&s.Sample))
	section.Chart = &allocation
	return section, err
}

type requirementsSection struct {
	Summary string
	Trace   trace.Trace
}

type table struct {
	Name, Note string
	Header     []cell
	Rows       [][]cell
}

type cell struct {
	Text   string
	Number bool
}

const mostRows = 1000

// rowsNote says where a table of so many rows is cut short.
func rowsNote(rows int) string {
	if rows <= mostRows {
		return ""
	}
	return fmt.Sprintf("The first %s of %s; the workbook holds them all.", words.Number(mostRows), words.Count(rows, "row"))
}

// newTable rounds each column that has fractions to two decimals.
func newTable(from export.Table) table {
	t := table{Name: from.Name, Note: rowsNote(len(from.Rows))}
	from.Rows = from.Rows[:min(len(from.Rows), mostRows)]
	t.Rows = make([][]cell, len(from.Rows))
	for column, name := range from.Header {
		numbers, decimals := false, 0
		for _, row := range from.Rows {
			if x, ok := row[column].Number(); ok {
				if numbers = true; x != float64(int64(x)) {
					decimals = 2
				}
			}
		}
		t.Header = append(t.Header, cell{Text: name, Number: numbers})
		for i, row := range from.Rows {
			text := row[column].String()
			if x, ok := row[column].Number(); ok {
				text = strconv.FormatFloat(x, 'f', decimals, 64)
			}
			t.Rows[i] = append(t.Rows[i], cell{Text: text, Number: numbers})
		}
	}
	return t
}
