package export

import (
	"bufio"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
)

// A Table is a named grid. A row may be shorter than the header.
type Table struct {
	Name   string
	Header []string
	// Keys, if set, take the place of Header in CSV, which programs read.
	Keys []string
	Rows [][]Cell
}

// A Cell is text or a number. The zero Cell is empty.
type Cell struct {
	text    string
	number  float64
	numeric bool
}

// Text returns a cell that stays text in every format.
func Text(s string) Cell { return Cell{text: s} }

// Int returns a cell with a whole number.
func Int(n int) Cell { return Number(float64(n)) }

// Number returns a cell that is rounded for people and exact for programs. NaN gives an empty cell.
func Number(x float64) Cell {
	switch {
	case math.IsNaN(x):
		return Cell{}
	case math.IsInf(x, 0):
		return Text(strconv.FormatFloat(x, 'g', -1, 64))
	}
	return Cell{number: x, numeric: true}
}

// Number returns the cell's number, if it has one.
func (c Cell) Number() (float64, bool) { return c.number, c.numeric }

// String returns the cell's text, or its number in full.
func (c Cell) String() string {
	if !c.numeric {
		return c.text
	}
	if c.number == math.Trunc(c.number) && math.Abs(c.number) < 1e15 {
		return strconv.FormatInt(int64(c.number), 10)
	}
	if size := math.Abs(c.number); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(c.number, 'g', -1, 64)
	}
	return strconv.FormatFloat(c.number, 'f', -1, 64)
}

// rounded returns the cell for reading. A number too small for the decimals is not shown as zero.
func (c Cell) rounded(decimals int) string {
	if !c.numeric {
		return c.text
	}
	if size := math.Abs(c.number); size != 0 && size < 0.5*math.Pow10(-decimals) || size >= 1e15 {
		return strconv.FormatFloat(c.number, 'e', 0, 64)
	}
	return strconv.FormatFloat(c.number, 'f', decimals, 64)
}

// WriteTables writes tables as [Aligned], [Markdown], [XLSX] with a sheet for each, or [CSV], which holds only the
// first. See [Format.FilePrefix] for CSV in a file.
func WriteTables(w io.Writer, format Format, tables ...Table) error {
	sheets := sheetsOf(tables)
	if format == CSV && len(tables) > 0 {
		copy(sheets[0].header, tables[0].Keys)
	}
	return writeSheets(w, format, sheets)
}

// A sheet is a table whose rows are made on demand. They can be walked several times, and a row is valid only until
// the next one.
type sheet struct {
	name   string
	header []string
	rows   iter.Seq[[]Cell]
	// In a workbook, fillIn names the columns that a tester fills in, the status first, and hidden those not to show.
	fillIn, hidden []string
}

func sheetsOf(tables []Table) []sheet {
	sheets := make([]sheet, len(tables))
	for i, t := range tables {
		header := slices.Clone(t.Header)
		for _, row := range t.Rows {
			for len(header) < len(row) {
				header = append(header, "")
			}
		}
		sheets[i] = sheet{name: t.Name, header: header, rows: slices.Values(t.Rows)}
	}
	return sheets
}

func writeSheets(w io.Writer, format Format, sheets []sheet) error {
	out := buffered(w)
	switch format {
	case XLSX:
		return writeWorkbook(w, sheets, sheetRows)
	case CSV:
		if len(sheets) > 0 {
			writeCSV(out, sheets[0])
		}
	case Aligned, Markdown:
		for i, s := range sheets {
			if i > 0 {
				out.WriteByte('\n')
			}
			if format == Markdown {
				writeMarkdownTable(out, s)
				continue
			}
			if len(sheets) > 1 && s.name != "" {
				out.WriteString(harmless(s.name) + "\n")
			}
			writeAligned(out, s)
		}
	default:
		return unsupported("a table", format)
	}
	return out.Flush()
}

func buffered(w io.Writer) *bufio.Writer { return bufio.NewWriterSize(w, 64<<10) }

// failed reports whether an earlier write went wrong. Flush returns the cause.
func failed(out *bufio.Writer) bool {
	_, err := out.Write(nil)
	return err != nil
}

// A style says how people read a column.
type style struct {
	numeric  bool
	decimals int
}

func (s sheet) styles() []style {
	styler := newStyler(len(s.header))
	for row := range s.rows {
		styler.see(row)
	}
	styles := make([]style, len(s.header))
	for i := range styles {
		styles[i] = styler.of(i)
	}
	return styles
}

// A styler gives each column the fewest decimals that show its numbers exactly, up to four, or two for large numbers.
type styler struct {
	exact   []style
	largest []float64
}

func newStyler(columns int) styler { return styler{make([]style, columns), make([]float64, columns)} }

func (s styler) see(row []Cell) {
	for i, c := range row {
		if !c.numeric {
			continue
		}
		s.exact[i].numeric = true
		s.largest[i] = max(s.largest[i], math.Abs(c.number))
		for d := &s.exact[i].decimals; *d < 4; *d++ {
			if scale := math.Pow10(*d); math.Round(c.number*scale)/scale == c.number {
				break
			}
		}
	}
}

func (s styler) of(column int) style {
	style := s.exact[column]
	if s.largest[column] >= 100 {
		style.decimals = min(style.decimals, 2)
	}
	return style
}

func texts(values []string) []Cell {
	cells := make([]Cell, len(values))
	for i, v := range values {
		cells[i] = Text(v)
	}
	return cells
}

// Numbers returns a cell for each value.
func Numbers(values ...float64) []Cell {
	cells := make([]Cell, len(values))
	for i, x := range values {
		cells[i] = Number(x)
	}
	return cells
}

// Texts returns a cell for each text.
func Texts(texts ...string) []Cell {
	cells := make([]Cell, len(texts))
	for i, text := range texts {
		cells[i] = Text(text)
	}
	return cells
}
