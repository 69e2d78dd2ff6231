// Package typeset measures, wraps and shapes the text of diagrams.
//
// Measures come from the built-in font alone, so a diagram has the same geometry on every computer.
// The system's fonts only supply the look of the characters that it lacks.
package typeset

import (
	"bytes"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/text/width"
)

var builtIn = sync.OnceValue(func() *font.Font {
	face, err := font.ParseTTF(bytes.NewReader(goregular.TTF))
	if err != nil {
		panic(err) // the font is compiled in
	}
	return face.Font
})

// advances holds the width in ems of the characters up to the end of Cyrillic, or 0 where the font has none.
var advances = sync.OnceValue(func() *[0x500]float64 {
	var table [0x500]float64
	face := font.NewFace(builtIn())
	for r := range table {
		if glyph, ok := face.NominalGlyph(rune(r)); ok {
			table[r] = float64(face.HorizontalAdvance(glyph)) / float64(face.Upem())
		}
	}
	return &table
})

func advance(table *[0x500]float64, r rune) float64 {
	switch {
	case int(r) < len(table) && table[r] > 0:
		return table[r]
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		return 0
	case wide(r) || r == '…' || r == '—' || unicode.IsSymbol(r):
		return 1
	}
	return 0.62
}

func wide(r rune) bool {
	if r < 0x1100 {
		return false
	}
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

// Width returns the room that a line needs in a font of that size.
func Width(line string, size float64) float64 {
	table, ems := advances(), 0.0
	for _, r := range line {
		ems += advance(table, r)
	}
	return ems * size
}

// Widest returns the width of the widest line.
func Widest(lines []string, size float64) float64 {
	widest := 0.0
	for _, line := range lines {
		widest = max(widest, Width(line, size))
	}
	return widest
}

// longest bounds the bytes looked at, far above what any label shows.
const longest = 4000

// clean leaves only line feeds of the control characters, which neither a font nor XML can hold.
func clean(text string) string {
	text = strings.ReplaceAll(text[:min(len(text), longest)], "\r\n", "\n")
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
			return '\n'
		case unicode.IsControl(r) || r == 0xfffe || r == 0xffff:
			return ' '
		}
		return r
	}, text))
}

// Shorten returns text as one line no wider than room, ending in an ellipsis if some is left out.
func Shorten(text string, size, room float64) string {
	line := strings.ReplaceAll(clean(text), "\n", " ")
	if Width(line, size) <= room {
		return line
	}
	end, _ := fitting(line, room/size-1)
	return strings.TrimSpace(line[:end]) + "…"
}

// Wrap breaks text at its line breaks, and into lines of even length no wider than room. Room grows by up to a
// half to keep a word whole or the lines few. There is at least one line and at most limit, the last then shortened.
func Wrap(text string, size, room float64, limit int) []string {
	text = clean(text)
	whole := Width(text, size)
	if whole <= room && !strings.Contains(text, "\n") {
		return []string{text}
	}
	word := 0.0
	for w := range strings.FieldsSeq(text) {
		if !strings.ContainsFunc(w, wide) {
			word = max(word, Width(w, size)+0.01)
		}
	}
	if room = min(max(room, word, whole/2.6), 1.5*room); word > room {
		word = 0.7 * room
	}
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		lines = append(lines, balance(strings.TrimSpace(paragraph), word/size, room/size)...)
	}
	if len(lines) > limit {
		lines = lines[:limit]
		lines[limit-1] = Shorten(lines[limit-1]+"…", size, room)
	}
	return lines
}

// balance breaks a paragraph at the least width, from narrow to room ems, that takes no more lines than room does.
func balance(paragraph string, narrow, room float64) []string {
	lines := fill(paragraph, room)
	for narrow = max(narrow, room/2); len(lines) > 1 && room-narrow > 0.6; {
		middle := (narrow + room) / 2
		if tried := fill(paragraph, middle); len(tried) <= len(lines) {
			lines, room = tried, middle
		} else {
			narrow = middle
		}
	}
	return lines
}

func fill(paragraph string, ems float64) []string {
	var lines []string
	for {
		end, gap := fitting(paragraph, ems)
		if end == len(paragraph) {
			return append(lines, paragraph)
		}
		if gap > 0 {
			end = gap
		}
		lines = append(lines, strings.TrimRight(paragraph[:end], " "))
		paragraph = strings.TrimLeft(paragraph[end:], " ")
	}
}

// fitting returns how many bytes of line fit in ems, at least a character, and the best place among them to break,
// or 0. That is between words if possible, or else inside one such as add_item or addItem.
func fitting(line string, ems float64) (end, gap int) {
	table, used, previous, joint := advances(), 0.0, ' ', 0
	for i, r := range line {
		w := advance(table, r)
		switch {
		case i == 0 || w == 0:
		case r == ' ' || (wide(r) || wide(previous)) && !unicode.IsPunct(r):
			gap = i
		case strings.ContainsRune("-_/.,+|&", previous) || unicode.IsLower(previous) && unicode.IsUpper(r):
			joint = i
		}
		if used += w; used > ems && i > 0 && w > 0 {
			if gap == 0 {
				gap = joint
			}
			return i, gap
		}
		previous = r
	}
	return len(line), gap
}
