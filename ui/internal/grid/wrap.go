package grid

import (
	"slices"
	"strings"
)

// lineHeight is what each further line adds to a row.
const lineHeight = 17

func (t *Table) wraps() bool {
	return slices.ContainsFunc(t.columns, func(c Column) bool { return c.Wrap })
}

// lines breaks a cell of a wrapping column into as many lines as the table is high, and reports whether that is all of it.
func (t *Table) lines(cell Cell, width float32) (lines []Cell, whole bool) {
	most := max(3, int((t.Size().Height-t.headerHeight()-rowHeight)/lineHeight))
	for _, part := range append([]Cell{cell}, cell.Below...) {
		for paragraph := range strings.Lines(strings.TrimSpace(part.Text)) {
			for rest := strings.TrimSpace(paragraph); rest != ""; {
				if len(lines) == most {
					lines[most-1].Text += " …"
					return lines, false
				}
				end := lineEnd(rest, width-2*margin, part.Bold)
				lines = append(lines, Cell{Text: rest[:end], Ink: part.Ink, Bold: part.Bold})
				rest = strings.TrimSpace(rest[end:])
			}
		}
	}
	return lines, true
}

// lineEnd returns how many bytes of text fit in a width: whole words if there are any, and at least one letter.
func lineEnd(text string, width float32, bold bool) int {
	// Letters are measured alone, which Fyne remembers, and kerning makes them at most a little wider together.
	const slack = 0.985
	room, space := width*slack, 0
	for at, r := range text {
		if r == ' ' {
			space = at
		}
		if room -= textWidth(string(r), textSize, bold); room < 0 && space > 0 {
			return space
		} else if room < 0 && at > 0 {
			return at
		}
	}
	return len(text)
}

// heightAt returns the height of the row at a place.
func (t *Table) heightAt(place int, edges []float32) float32 {
	most := 1
	for i, c := range t.columns {
		if c.Wrap {
			lines, _ := t.lines(t.cell(t.RowAt(place), i), edges[i+1]-edges[i])
			most = max(most, len(lines))
		}
	}
	return t.lineInset()*2 + rowHeight + lineHeight*float32(most-1)
}

// lineInset parts rows of several lines more than their lines are parted.
func (t *Table) lineInset() float32 {
	if t.wraps() || t.source != nil {
		return 2
	}
	return 0
}

// fitting counts the whole rows that are in view together from a place, downwards for 1 and upwards for -1.
func (t *Table) fitting(place, direction int) int {
	count, edges := 0, t.edges()
	for room := t.Size().Height - t.headerHeight(); place >= 0 && place < t.rows; place += direction {
		if room -= t.heightAt(place, edges); room < 0 {
			break
		}
		count++
	}
	return max(count, 1)
}
