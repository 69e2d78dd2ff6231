package suitefile

import (
	"errors"

	"eventour/app/format/suitefile/internal/grid"
)

// A Case is a test case as a test management tool lists it.
type Case struct{ ID, Title string }

func caseColumns(keys []string) (h *header, id, title int) {
	h = newHeader(keys)
	return h, h.take("issuekey key testkey caseid id workitemid"), h.take(titleHeadings + " name")
}

// ReadCases reads the ids and titles from a tool's own export, as CSV or a workbook.
func ReadCases(path string) ([]Case, error) {
	cases, _, err := read(path, func(data []byte, _ *warnings) (cases []Case, err error) {
		tables, err := findTables(data, func(keys []string) int {
			h, id, title := caseColumns(keys)
			return h.score(id, title)
		})
		if err == nil && len(tables) == 0 {
			err = errors.New(`there is no header with the columns "ID" or "Issue key", and "Title" or "Summary"; export the cases from the tool with those`)
		}
		for _, t := range tables {
			_, id, title := caseColumns(grid.Keys(t.Header.Cells))
			for row, err := range t.Rows {
				if err != nil {
					return nil, err
				} else if row.Cell(id) != "" && row.Cell(title) != "" {
					cases = append(cases, Case{row.Cell(id), row.Cell(title)})
				}
			}
		}
		return cases, err
	})
	return cases, err
}
