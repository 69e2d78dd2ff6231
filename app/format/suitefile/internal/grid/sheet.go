package grid

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"eventour/app/internal/textfile"
)

// A cellError is a refusal with its place in a sheet.
type cellError struct{ error }

func errorInRow(number int, message string) error {
	return cellError{fmt.Errorf("row %d: %s", number, message)}
}

const tooFarApart = "the values lie too far apart to read; delete the stray cells beside and below the table"

// A sheetReader reads the sheets of one workbook.
type sheetReader struct {
	book    *workbook
	shared  []string
	formats *formatter
	// data is the whole file, which calculator opens at the first formula that has no stored value.
	data       []byte
	calculator *excelize.File
	// cellsLeft bounds the memory, since the empty cells left of a value take no room in the file.
	cellsLeft int
	// texts keeps one copy of each short text, which a suite repeats on many rows.
	texts map[string]string
}

func newSheetReader(book *workbook, data []byte) (*sheetReader, error) {
	formats, err := newFormatter(book)
	if err != nil {
		return nil, err
	}
	r := &sheetReader{book: book, formats: formats, data: data, cellsLeft: 4<<20 + book.size/8, texts: map[string]string{}}
	if info, _ := fs.Stat(book.archive, book.stringsPart); info == nil {
		return r, nil
	}
	return r, book.stream(book.stringsPart, func(part io.Reader) error {
		return eachElement(xml.NewDecoder(part), func(d *xml.Decoder, start xml.StartElement) error {
			if start.Name.Local != "si" {
				return nil
			}
			text, _, err := r.content(d)
			r.shared = append(r.shared, unescape(text))
			return err
		})
	})
}

func eachElement(d *xml.Decoder, visit func(*xml.Decoder, xml.StartElement) error) error {
	for {
		token, err := d.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			err = visit(d, start)
		}
		if err != nil {
			return err
		}
	}
}

func attribute(start xml.StartElement, name string) string {
	for _, a := range start.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// content reads to the end of a cell or shared string, and returns its value without any phonetic guide.
func (r *sheetReader) content(d *xml.Decoder) (value string, formula bool, err error) {
	var text []byte
	inValue, inGuide := false, false
	for depth := 1; depth > 0; {
		token, err := d.RawToken()
		if err != nil {
			return "", false, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			depth++
			inValue, inGuide = t.Name.Local == "v" || t.Name.Local == "t", inGuide || t.Name.Local == "rPh"
			formula = formula || t.Name.Local == "f"
		case xml.EndElement:
			depth--
			inValue, inGuide = false, inGuide && t.Name.Local != "rPh"
		case xml.CharData:
			if inValue && !inGuide {
				text = append(text, t...)
			}
		}
	}
	value, known := r.texts[string(text)]
	if !known {
		if value = string(text); len(r.texts) < 1<<18 {
			r.texts[value] = value
		}
	}
	return value, formula, nil
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescape turns _x000D_ into the character of that number, and a cell's line breaks into plain ones.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(strings.ReplaceAll(text, "_x000D_\n", "\n"), func(code string) string {
		number, _ := strconv.ParseUint(code[2:6], 16, 16)
		return string(rune(number))
	})
}

func (r *sheetReader) read(sheet sheetEntry) ([]Row, error) {
	var rows []Row
	var merged []string
	number, column := 0, 0
	own := r.book.isOwn()
	visit := func(d *xml.Decoder, start xml.StartElement) error {
		switch start.Name.Local {
		case "mergeCell":
			merged = append(merged, attribute(start, "ref"))
		case "row":
			given, _ := strconv.Atoi(attribute(start, "r"))
			number, column = max(given, number+1), 0
		case "c":
			column = cmp.Or(columnOf(attribute(start, "r")), column+1)
			exact := own && len(rows) > 0 && isRounded(rows[0].Cell(column-1))
			text, err := r.cell(d, start, place{sheet.Name, column, number}, exact)
			if err != nil || text == "" {
				return err
			}
			if len(rows) == 0 || rows[len(rows)-1].Number != number {
				rows = append(rows, newRow(number, rows))
			}
			return r.put(&rows[len(rows)-1], column-1, text)
		}
		return nil
	}
	err := r.book.stream(sheet.part, func(part io.Reader) error { return eachElement(xml.NewDecoder(part), visit) })
	for i := 0; err == nil && i < len(merged); i++ {
		err = r.merge(rows, merged[i])
	}
	return rows, err
}

// isRounded tells the columns that Eventour's own workbook shows rounded, and that must read back exactly.
func isRounded(heading string) bool {
	return strings.EqualFold(heading, "score") || strings.EqualFold(heading, "seconds")
}

// newRow has room for as many cells as the row before.
func newRow(number int, before []Row) Row {
	if len(before) == 0 {
		return Row{Number: number}
	}
	return Row{Number: number, Cells: make([]string, 0, min(len(before[len(before)-1].Cells), 32))}
}

// columnOf returns the column of a cell such as AB12, from 1, or 0.
func columnOf(reference string) int {
	column := 0
	for i := 0; i < min(len(reference), 4) && reference[i] >= 'A' && reference[i] <= 'Z'; i++ {
		column = column*26 + int(reference[i]-'A') + 1
	}
	return column
}

func (r *sheetReader) put(row *Row, column int, text string) error {
	missing := max(0, column+1-len(row.Cells))
	if r.cellsLeft -= max(1, missing); r.cellsLeft < 0 || column >= maxColumns || row.Number > excelize.TotalRows {
		return errorInRow(row.Number, tooFarApart)
	}
	row.Cells = append(row.Cells, make([]string, missing)...)
	row.Cells[column] = text
	return nil
}

type place struct {
	sheet       string
	column, row int
}

// cell returns what a cell shows, or a number in full if exact.
func (r *sheetReader) cell(d *xml.Decoder, start xml.StartElement, at place, exact bool) (string, error) {
	kind := attribute(start, "t")
	style, _ := strconv.Atoi(attribute(start, "s"))
	value, formula, err := r.content(d)
	switch {
	case err != nil:
		return "", err
	case value == "" && formula && kind != "str":
		return r.calculate(at)
	case value == "" || exact && (kind == "" || kind == "n"):
		return value, nil
	}
	switch kind {
	case "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || index < 0 || index >= len(r.shared) {
			return "", errNotXLSX
		}
		return r.formats.text(r.shared[index], style), nil
	case "str", "inlineStr":
		return r.formats.text(unescape(value), style), nil
	case "b":
		return strings.ToUpper(strconv.FormatBool(value == "1" || value == "true")), nil
	case "d":
		return r.formats.date(value, style), nil
	case "e":
		return value, nil
	}
	return r.formats.number(value, style), nil
}

// calculate works out a formula whose value was not stored, as in a workbook that a script wrote.
func (r *sheetReader) calculate(at place) (string, error) {
	name, err := excelize.CoordinatesToCellName(at.column, at.row)
	if err == nil && r.calculator == nil {
		r.calculator, err = excelize.OpenReader(bytes.NewReader(r.data),
			excelize.Options{UnzipSizeLimit: textfile.MaxSize, UnzipXMLSizeLimit: textfile.MaxSize})
	}
	var value string
	if err == nil {
		value, err = r.calculator.CalcCellValue(at.sheet, name)
	}
	switch {
	case err == nil:
		return value, nil
	case strings.HasPrefix(err.Error(), "#"):
		return err.Error(), nil
	}
	return "", errorInRow(at.row, "the formula in "+name+" has no stored value; open the workbook in a spreadsheet and save it again")
}

// merge gives a merged area's value to each of its rows that has anything else, in the area's first column, and
// empties the cells that the area hides.
func (r *sheetReader) merge(rows []Row, area string) error {
	from, to, _ := strings.Cut(area, ":")
	// A name that is no cell's gives coordinates below 1, and an area with one merges nothing.
	left, top, _ := excelize.CellNameToCoordinates(from)
	right, bottom, _ := excelize.CellNameToCoordinates(to)
	if min(left, top, right, bottom) < 1 {
		return nil
	}
	first, found := slices.BinarySearchFunc(rows, top, func(row Row, number int) int { return cmp.Compare(row.Number, number) })
	value := ""
	if found {
		value = rows[first].Cell(left - 1)
	}
	for i := first; i < len(rows) && rows[i].Number <= bottom; i++ {
		row := &rows[i]
		for column := left - 1; column < min(right, len(row.Cells)); column++ {
			row.Cells[column] = ""
		}
		if err := r.put(row, left-1, value); err != nil {
			return err
		}
		if row.Number > top {
			row.merged = append(row.merged, left-1)
		}
		if right > left && value != "" {
			row.Banner = !slices.ContainsFunc(row.Cells, func(cell string) bool { return cell != "" && cell != value })
		}
	}
	return nil
}
