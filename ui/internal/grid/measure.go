package grid

import (
	"slices"
	"sort"
	"strings"

	"fyne.io/fyne/v2"

	"eventour/ui/internal/parts"
)

const (
	rowHeight  = 22
	noteHeight = 13
	textSize   = 12.5
	noteSize   = 10.5
	// margin lies on each side of a cell's text.
	margin = 7
	// A column is fitted to sampled rows from the top and as many from the rest, up to widest.
	sampled = 24
	widest  = 260
	// narrowest is what a column of text shrinks to before the table scrolls sideways; twice that for Stretch.
	narrowest = 90
	// longest is more characters than a cell can show.
	longest = 600
)

func textWidth(text string, size float32, bold bool) float32 {
	return fyne.MeasureText(text, size, fyne.TextStyle{Bold: bold}).Width
}

// line returns the start of text, on one line.
func line(text string) string {
	count := 0
	for at := range text {
		if count++; count > longest {
			return parts.OneLine(text[:at]) + "…"
		}
	}
	return parts.OneLine(text)
}

// cut shortens a cell's text to a width, with an ellipsis.
func cut(cell Cell, width, size float32) string {
	text := line(cell.Text)
	if textWidth(text, size, cell.Bold) <= width {
		return text
	}
	// Each letter is measured alone, which Fyne remembers; shaping the whole text for each guess is far slower.
	runes, gap := []rune(text), "…"
	if cell.KeepEnd {
		gap = " … "
	}
	room := width - textWidth(gap, size, cell.Bold)
	takes := func(r rune, leaving float32) bool {
		letter := textWidth(string(r), size, cell.Bold)
		if room-letter < leaving {
			return false
		}
		room -= letter
		return true
	}
	head, tail := 0, len(runes)
	for cell.KeepEnd && tail > 1 && takes(runes[tail-1], 0.4*width) {
		tail--
	}
	// The end starts at a whole step, and the start ends with a whole word, where they have one.
	if skipped := slices.Index(runes[tail:], '›'); skipped > 0 {
		for range skipped {
			room += textWidth(string(runes[tail]), size, cell.Bold)
			tail++
		}
	}
	for head < tail-1 && takes(runes[head], 0) {
		head++
	}
	if start := string(runes[:head+1]); cell.KeepEnd && strings.LastIndexByte(start, ' ') > len(start)/2 {
		return start[:strings.LastIndexByte(start, ' ')] + gap + string(runes[tail:])
	}
	return string(runes[:head]) + gap + string(runes[tail:])
}

func (t *Table) headerHeight() float32 {
	if slices.ContainsFunc(t.columns, func(c Column) bool { return c.Note != "" }) {
		return rowHeight + noteHeight + 1
	}
	return rowHeight + 1
}

// FullHeight is the height at which every row is in view, in a table that does not wrap.
func (t *Table) FullHeight() float32 { return t.headerHeight() + rowHeight*float32(t.rows) + 1 }

// stretched lists the columns that share the spare room.
func (t *Table) stretched() (columns []int) {
	for i, c := range t.columns {
		if c.Stretch || columns == nil && i == len(t.columns)-1 && !c.Number {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *Table) measure() {
	t.natural = make([]float32, len(t.columns))
	for i, c := range t.columns {
		width := max(textWidth(line(c.Title), textSize, true), textWidth(line(c.Note), noteSize, false))
		fit := func(row int) {
			cell := t.cell(row, i)
			width = max(width, textWidth(line(cell.Text), textSize, cell.Bold))
		}
		for k := 0; k < min(t.rows, sampled) && c.Width == 0; k++ {
			fit(k)
			fit(t.rows - 1 - k*t.rows/sampled)
		}
		if t.natural[i] = c.Width; c.Width == 0 {
			t.natural[i] = max(float32(int(min(width, widest)))+2*margin+2, c.Least)
		}
	}
}

// edges returns where each column starts, and where the last one ends, before scrolling sideways.
func (t *Table) edges() []float32 {
	widths, give := slices.Clone(t.natural), make([]float32, len(t.columns))
	spare, giveAll := t.Size().Width-thumbRoom, float32(0)
	for i, c := range t.columns {
		if width, ok := t.dragged[c.Title]; ok {
			widths[i] = width
		} else if c.Stretch {
			give[i] = max(widths[i]-2*narrowest, 0)
		} else if !c.Number {
			give[i] = max(widths[i]-narrowest, 0)
		}
		spare, giveAll = spare-widths[i], giveAll+give[i]
	}
	stretched := t.stretched()
	for _, i := range stretched {
		widths[i] += max(spare, 0) / float32(len(stretched))
	}
	edges := make([]float32, len(widths)+1)
	for i, width := range widths {
		if spare < 0 && giveAll > 0 {
			width -= give[i] * min(-spare/giveAll, 1)
		}
		edges[i+1] = edges[i] + float32(int(width))
	}
	return edges
}

// columnAt returns the column under x, or None.
func (t *Table) columnAt(x float32) int {
	edges := t.edges()
	if i := sort.Search(len(edges), func(i int) bool { return edges[i] > x+t.left }); i < len(edges) {
		return i - 1
	}
	return None
}

// placeAt returns the place under y, or None.
func (t *Table) placeAt(y float32) int {
	edges, bottom := t.edges(), t.headerHeight()
	for place := int(t.top); y >= t.headerHeight() && place < t.rows; place++ {
		if bottom += t.heightAt(place, edges); y < bottom {
			return place
		}
	}
	return None
}

// thumbRoom is the strip at the right and at the bottom that belongs to a scroll bar.
const thumbRoom = 10

// A track is the geometry of a scroll bar: a thumb of some length that travels from start, while the view moves by span.
type track struct{ start, travel, length, span float32 }

func newTrack(start, end, shown, all float32) track {
	if all <= shown {
		return track{}
	}
	length := max((end-start)*shown/all, 20)
	return track{start, max(end-start-length, 1), length, all - shown}
}

// thumb returns where the thumb starts for an offset of the view.
func (k track) thumb(offset float32) float32 { return k.start + k.travel*offset/k.span }

// offset is the reverse of thumb, for the thumb's middle.
func (k track) offset(at float32) float32 { return (at - k.length/2 - k.start) / k.travel * k.span }

// tracks returns the upright bar, counted in rows, and the level one. A bar that is not needed has no span.
func (t *Table) tracks() (upright, level track) {
	size, edges := t.Size(), t.edges()
	return newTrack(t.headerHeight()+2, size.Height-2, float32(t.fitting(t.rows-1, -1)), float32(t.rows)),
		newTrack(2, size.Width-thumbRoom, size.Width-thumbRoom, edges[len(edges)-1])
}
