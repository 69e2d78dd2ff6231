package suitefile

import (
	"fmt"
	"slices"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
)

// The headings under which people and tools put a test's id or title, as grid keys, the likeliest first.
const (
	idHeadings    = "id testid testcaseid caseid tcid issueid test testcase case tc key testno testnumber issuekey testkey"
	titleHeadings = "title testname testcasename testtitle testsummary summary scenario"
)

// A header hands out its columns, each once.
type header struct {
	keys  []string
	taken []bool
}

func newHeader(keys []string) *header { return &header{keys, make([]bool, len(keys))} }

// take returns the free column under the earliest of the space-separated headings, or -1.
func (h *header) take(headings string) int {
	for heading := range strings.FieldsSeq(headings) {
		for column, key := range h.keys {
			if key == heading && !h.taken[column] {
				h.taken[column] = true
				return column
			}
		}
	}
	return -1
}

// score counts the columns taken, provided that the required ones were found.
func (h *header) score(required ...int) int {
	if slices.Contains(required, -1) {
		return 0
	}
	count := 0
	for _, taken := range h.taken {
		if taken {
			count++
		}
	}
	return count
}

// noteUnused adds the headings of the columns that were not taken.
func (h *header) noteUnused(t grid.Table, unused *names) {
	for column, heading := range t.Header.Cells {
		if !h.taken[column] && heading != "" {
			unused.add(heading)
		}
	}
}

// rowError places an error in a table.
func rowError(t grid.Table, row grid.Row, err error) error {
	return fmt.Errorf("%s: %w", placeOf(t, row), err)
}

func placeOf(t grid.Table, row grid.Row) string {
	if t.Name == "" {
		return fmt.Sprintf("line %d", row.Number)
	}
	return fmt.Sprintf("sheet %q, row %d", t.Name, row.Number)
}

// findTables returns the table in a CSV file, or one for each sheet of a workbook that has a header.
func findTables(data []byte, judge grid.Judge) ([]grid.Table, error) {
	if !grid.IsWorkbook(data) {
		text, err := decode(data)
		if err != nil {
			return nil, err
		}
		table, err := grid.CSV(text, judge)
		if table.Score == 0 {
			return nil, err
		}
		return []grid.Table{table}, nil
	}
	sheets, err := grid.Workbook(data)
	var tables []grid.Table
	for _, sheet := range sheets {
		if table := sheet.Table(judge); table.Score > 0 {
			tables = append(tables, table)
		}
	}
	return tables, err
}
