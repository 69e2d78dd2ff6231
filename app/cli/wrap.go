package cli

import (
	"bytes"
	"io"
	"strings"

	"github.com/mattn/go-runewidth"
)

// A wrapper breaks the long lines of a table between words, and keeps their ends under the last column.
// It holds a line back until it ends.
type wrapper struct {
	w     io.Writer
	width int
	line  []byte
}

func (r *wrapper) Write(text []byte) (int, error) {
	for part := range bytes.Lines(text) {
		r.line = append(r.line, part...)
		if line, ended := bytes.CutSuffix(r.line, []byte("\n")); ended {
			if _, err := io.WriteString(r.w, wrap(string(line), r.width)+"\n"); err != nil {
				return 0, err
			}
			r.line = r.line[:0]
		}
	}
	return len(text), nil
}

func wrap(line string, width int) string {
	start := 0
	if gap := strings.LastIndex(line, "  "); gap >= 0 {
		start = gap + 2
	}
	indent := runewidth.StringWidth(line[:start])
	// A table that is too wide before its last column gains nothing.
	if len(line) <= width || indent > width*2/3 {
		return line
	}
	var out strings.Builder
	out.WriteString(line[:start])
	used := indent
	for i, word := range strings.Split(line[start:], " ") {
		size := runewidth.StringWidth(word)
		switch {
		case i == 0:
		case used+1+size > width:
			out.WriteString("\n" + strings.Repeat(" ", indent))
			used = indent
		default:
			out.WriteByte(' ')
			used++
		}
		out.WriteString(word)
		used += size
	}
	return out.String()
}
