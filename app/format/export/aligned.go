package export

import (
	"bufio"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// maxPadding keeps one very long cell from pushing a whole column off the screen.
const maxPadding = 60

// displayWidth ignores the locale, so that the same table has the same bytes everywhere.
func displayWidth(s string) int {
	return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(s)
}

func writeAligned(out *bufio.Writer, s sheet) {
	styles := s.styles()
	header := texts(s.header)
	widths := make([]int, len(header))
	// Text in the last column is never padded, which saves measuring a suite's steps.
	padded := func(i int) bool { return i < len(header)-1 || styles[i].numeric }
	measure := func(row []Cell) {
		for i, c := range row {
			if padded(i) {
				widths[i] = max(widths[i], min(maxPadding, displayWidth(harmless(c.rounded(styles[i].decimals)))))
			}
		}
	}
	write := func(row []Cell) {
		owed := 0
		for i, c := range row {
			text := harmless(c.rounded(styles[i].decimals))
			padding := 0
			if padded(i) {
				padding = max(0, widths[i]-displayWidth(text))
			}
			if styles[i].numeric {
				owed, padding = owed+padding, 0
			}
			if text != "" {
				out.WriteString(strings.Repeat(" ", owed))
				out.WriteString(text)
				owed = 0
			}
			owed += padding + 2
		}
		out.WriteByte('\n')
	}
	measure(header)
	for row := range s.rows {
		measure(row)
	}
	write(header)
	for row := range s.rows {
		if write(row); failed(out) {
			return
		}
	}
}

// harmless puts text on one line, and spells out the characters that would command a terminal or reorder the line.
func harmless(s string) string {
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	var b strings.Builder
	for _, r := range strings.ReplaceAll(s, "\r\n", "\n") {
		switch {
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case isControl(r):
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isControl(r rune) bool {
	return unicode.IsControl(r) ||
		r >= utf8.RuneSelf && (r == utf8.RuneError || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
}
