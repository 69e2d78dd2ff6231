package export

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// Column widths, in characters.
const (
	minWidth    = 8
	fillInWidth = 18
	maxWidth    = 50
	margin      = 3
)

// A column of a workbook shows one column of a sheet, or a further part of it where a cell cannot hold its text.
type column struct {
	style
	title          string
	source, part   int
	width          int
	fillIn, hidden bool
	// letter and styleID are set once the column is in the workbook.
	letter  string
	styleID int
}

// layOut chooses the columns, and counts the rows. It probes out, to notice cancellation before anything is written.
func layOut(s sheet, out io.Writer) (columns []column, rows int, err error) {
	styles := newStyler(len(s.header))
	widths, parts := make([]int, len(s.header)), make([]int, len(s.header))
	for row := range s.rows {
		styles.see(row)
		for i, c := range row {
			if widths[i] < maxWidth && len(c.text) > widths[i] {
				widths[i] = max(widths[i], displayWidth(c.text))
			}
			if !surelyFits(c.text) {
				parts[i] = max(parts[i], len(cellParts(c.text)))
			}
		}
		if rows++; rows%1024 == 0 {
			if _, err := out.Write(nil); err != nil {
				return nil, 0, err
			}
		}
	}
	for i, title := range s.header {
		style := styles.of(i)
		widest := max(widths[i], len(Number(-styles.largest[i]).rounded(style.decimals)))
		width := min(max(widest+margin, displayWidth(title)+margin, minWidth), maxWidth)
		fillIn, hidden := slices.Contains(s.fillIn, title), slices.Contains(s.hidden, title)
		if fillIn && title != "Failed step" {
			width = max(width, fillInWidth)
		}
		for part := range max(1, parts[i]) {
			columns = append(columns, column{style: style, title: title, source: i, part: part, width: width, fillIn: fillIn, hidden: hidden})
			title = s.header[i] + " (continued)"
		}
	}
	return columns, rows, nil
}

// surelyFits allows for every byte being spelled out.
func surelyFits(text string) bool { return len(text) <= excelize.TotalCellChars/4 }

// share returns the column's part of a row.
func (c *column) share(row []Cell) Cell {
	if c.source >= len(row) {
		return Cell{}
	}
	cell := row[c.source]
	if c.part == 0 && surelyFits(cell.text) {
		return cell
	}
	if parts := cellParts(cell.text); c.part < len(parts) {
		return Text(parts[c.part])
	}
	return Cell{}
}

func (c column) cellStyle() *excelize.Style {
	style := &excelize.Style{Alignment: &excelize.Alignment{Vertical: "top"}}
	switch {
	case !c.numeric:
		// The text format keeps a cell such as =SUM(A1) text after it is edited, too.
		const textFormat = 49
		style.NumFmt = textFormat
		style.Alignment.WrapText, style.Alignment.Horizontal, style.Alignment.Indent = true, "left", 1
	case c.decimals > 0:
		style.CustomNumFmt = new("0." + strings.Repeat("0", c.decimals))
	}
	return style
}

func (c column) headerStyle() *excelize.Style {
	alignment := &excelize.Alignment{Horizontal: "left", Indent: 1}
	if c.numeric {
		alignment = &excelize.Alignment{Horizontal: "right"}
	}
	return &excelize.Style{Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11}, Fill: fill("E4E8EE"), Alignment: alignment}
}

func fill(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

// xlsxText spells out the characters that XML cannot hold, as in \x1b.
func xlsxText(s string) string {
	unfit := func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }
	if !strings.ContainsFunc(s, unfit) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if unfit(r) {
			fmt.Fprintf(&b, `\x%02x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// cellParts cuts text into pieces that each fit a cell.
func cellParts(text string) []string {
	var parts []string
	for text = xlsxText(text); text != ""; {
		var part string
		part, text = cutUTF16(text, excelize.TotalCellChars)
		parts = append(parts, part)
	}
	return parts
}

// cutUTF16 cuts text after at most limit UTF-16 units, which is how spreadsheets and test tools count characters.
func cutUTF16(text string, limit int) (head, rest string) {
	if len(text) > limit {
		for i, r := range text {
			if limit -= utf16.RuneLen(r); limit < 0 {
				return text[:i], text[i:]
			}
		}
	}
	return text, ""
}
