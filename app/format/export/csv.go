package export

import (
	"bufio"
	"strings"
)

func writeCSV(out *bufio.Writer, s sheet) {
	write := func(row []Cell) {
		for i := range s.header {
			if i > 0 {
				out.WriteByte(',')
			}
			if i < len(row) {
				out.WriteString(row[i].csv())
			}
		}
		out.WriteByte('\n')
	}
	write(texts(s.header))
	for row := range s.rows {
		if write(row); failed(out) {
			return
		}
	}
}

// csv returns the cell as a field. Unlike encoding/csv it quotes semicolons and tabs too, at which spreadsheets also
// split. Text that would be a formula gets an apostrophe in front, and so does text that looks guarded already, so
// that a reader can always take one off.
func (c Cell) csv() string {
	if c.numeric {
		return c.String()
	}
	text := c.text
	if bare := strings.TrimLeft(text, "' \t\r\n"); bare != "" && strings.IndexByte("=+-@", bare[0]) >= 0 {
		text = "'" + text
	}
	if strings.ContainsAny(text, ",;\t\"\r\n") || strings.TrimSpace(text) != text {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
