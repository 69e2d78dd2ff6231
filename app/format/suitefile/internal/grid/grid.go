// Package grid reads CSV files and workbooks as rows of text, and finds the table in them.
package grid

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// A Row is a row that is not blank, with its cells trimmed.
type Row struct {
	// Number counts a file's lines or a sheet's rows from 1.
	Number int
	Cells  []string
	// Banner marks a row that is one cell merged over several columns, such as a section's heading.
	Banner bool
	// merged lists the columns whose cell is merged with the one above.
	merged []int
}

// Repeats reports whether a cell is merged with the one above, whose text it has.
func (r Row) Repeats(column int) bool { return slices.Contains(r.merged, column) }

// Cell returns the text in a column, and "" for a column that is absent or negative.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// A Sheet is one sheet of a workbook, or a CSV file, which has no name.
type Sheet struct {
	Name string
	// Hidden is set for a sheet that a spreadsheet does not show.
	Hidden bool
	// Rows can be walked several times. An error ends the walk.
	Rows iter.Seq2[Row, error]
}

// A Table is the part of a sheet below its header.
type Table struct {
	Sheet
	Header Row
	// Score is what the header was given when it was chosen.
	Score int
}

// A Judge scores a row as a header, given the [Key] of each cell. Zero means that it is none.
type Judge func(keys []string) int

// headerSearch is how many rows may come before the header.
const headerSearch = 50

// Table finds the sheet's header: the first row with the best score. The Score is 0 when there is none.
func (s Sheet) Table(judge Judge) Table {
	var t Table
	seen := 0
	for row, err := range s.Rows {
		if seen++; err != nil || seen > headerSearch {
			break
		}
		if score := judge(Keys(row.Cells)); score > t.Score {
			t.Header, t.Score = row, score
		}
	}
	header := t.Header
	t.Sheet = Sheet{s.Name, s.Hidden, func(yield func(Row, error) bool) {
		for row, err := range s.Rows {
			// Files that were joined or paged repeat their header.
			if err == nil && (row.Number <= header.Number || slices.Equal(row.Cells, header.Cells)) {
				continue
			}
			if !yield(row, err) {
				return
			}
		}
	}}
	return t
}

// Key reduces a heading to its letters and digits in lower case, so that "Test ID" and "test_id" agree.
func Key(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// Keys returns the key of each heading.
func Keys(headings []string) []string {
	keys := make([]string, len(headings))
	for i, heading := range headings {
		keys[i] = Key(heading)
	}
	return keys
}

// tidy trims each cell and drops the empty ones at the end.
func tidy(cells []string) []string {
	used := 0
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); cells[i] != "" {
			used = i + 1
		}
	}
	return cells[:used]
}
