package grid

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// maxColumns is a spreadsheet's limit, which also keeps a line of separators from filling the memory.
const maxColumns = 16384

// CSV returns the table in a text whose separator is a comma, semicolon, tab or bar: whichever gives the best header.
func CSV(text []byte, judge Judge) (Table, error) {
	var best Table
	var tooWide error
	for _, separator := range ",;\t|" {
		if err := checkWidth(text, byte(separator)); err != nil {
			tooWide = err
			continue
		}
		if t := (Sheet{Rows: csvRows(text, separator)}).Table(judge); t.Score > best.Score {
			best = t
		}
	}
	if best.Score == 0 {
		return best, tooWide
	}
	return best, nil
}

func checkWidth(text []byte, separator byte) error {
	quoted, columns, line := false, 1, 1
	for _, c := range text {
		switch {
		case c == '"':
			quoted = !quoted
		case c == '\n':
			if line++; !quoted {
				columns = 1
			}
		case c == separator && !quoted:
			if columns++; columns > maxColumns {
				return fmt.Errorf("line %d has more than the limit of %d columns; give each step a row of its own", line, maxColumns)
			}
		}
	}
	return nil
}

func csvRows(text []byte, separator rune) iter.Seq2[Row, error] {
	open := func(text []byte) *csv.Reader {
		r := csv.NewReader(bytes.NewReader(text))
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
		return r
	}
	return func(yield func(Row, error) bool) {
		r := open(text)
		for {
			start := r.InputOffset()
			cells, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			var line int
			if bad, ok := errors.AsType[*csv.ParseError](err); ok {
				line = bad.StartLine
				// People type quotes inside a field. But a quote left open must not swallow the following rows.
				record := bytes.TrimSpace(text[start:r.InputOffset()])
				if errors.Is(err, csv.ErrBareQuote) || bad.Line == line && bytes.Count(record, []byte(`"`))%2 == 0 {
					cells, err = splitLoosely(string(record), separator), nil
				}
			} else if err == nil {
				line, _ = r.FieldPos(0)
			}
			if err != nil {
				yield(Row{}, fmt.Errorf(`line %d: a quoted field does not end properly; close it, and double each " inside it`, line))
				return
			}
			for i, cell := range cells {
				cells[i] = unguard(strings.TrimSpace(cell))
			}
			if cells = tidy(cells); len(cells) > 0 && !yield(Row{Number: line, Cells: cells}, nil) {
				return
			}
		}
	}
}

// splitLoosely splits a record that encoding/csv refuses. Only a field that starts with a quote can hold a
// separator, and only one that also ends with a quote loses them.
func splitLoosely(record string, separator rune) []string {
	var cells []string
	start, quoted := 0, false
	for i, c := range record + string(separator) {
		switch {
		case c == '"' && strings.HasPrefix(strings.TrimLeft(record[start:], " "), `"`):
			quoted = !quoted
		case c == separator && (!quoted || i == len(record)):
			cell := strings.TrimSpace(record[start:i])
			if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
				cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
			}
			cells, start = append(cells, cell), i+1
		}
	}
	return cells
}

// unguard removes the apostrophe that keeps a spreadsheet from running a cell as a formula.
func unguard(cell string) string {
	if rest, ok := strings.CutPrefix(cell, "'"); ok {
		if bare := strings.TrimLeft(rest, "' \t\r\n"); bare != "" && strings.IndexByte("=+-@", bare[0]) >= 0 {
			return rest
		}
	}
	return cell
}
