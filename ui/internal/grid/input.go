package grid

import (
	"strings"
	"time"

	"eventour/ui/internal/parts"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// tipDelay is how long the pointer rests before a hint, or a cut text in full, appears.
const tipDelay = 600 * time.Millisecond

type pointer struct {
	focused bool
	at      fyne.Position
	// hovered is a place.
	hovered int
	// grip follows the pointer while a scroll bar or a column's edge is dragged.
	grip    func(fyne.Position)
	tip     string
	resting *time.Timer
}

// edgeAt returns the column whose right edge, in the header, is under the pointer.
func (t *Table) edgeAt(at fyne.Position) int {
	const reach = 4
	if column := t.columnAt(at.X - reach); at.Y < t.headerHeight() && column != t.columnAt(at.X+reach) {
		return column
	}
	return None
}

// gripAt returns what dragging from a point does, or nil.
func (t *Table) gripAt(from fyne.Position) func(fyne.Position) {
	upright, level := t.tracks()
	// A thumb that is taken hold of must not jump; beside it, it comes to the pointer.
	slip := func(k track, offset, at float32) float32 {
		if along := at - k.thumb(offset); along >= 0 && along <= k.length {
			return along - k.length/2
		}
		return 0
	}
	switch column := t.edgeAt(from); {
	case column != None:
		start := t.edges()[column] - t.left
		return func(at fyne.Position) { t.dragged[t.columns[column].Title] = max(at.X-start, 4*margin) }
	case upright.span > 0 && from.X >= t.Size().Width-thumbRoom && from.Y >= t.headerHeight():
		by := slip(upright, float32(t.top), from.Y)
		return func(at fyne.Position) { t.top = float64(upright.offset(at.Y - by)) }
	case level.span > 0 && from.Y >= t.Size().Height-thumbRoom:
		by := slip(level, t.left, from.X)
		return func(at fyne.Position) { t.left = level.offset(at.X - by) }
	}
	return nil
}

// Tapped implements [fyne.Tappable].
func (t *Table) Tapped(e *fyne.PointEvent) {
	t.focus()
	t.dropTip()
	column, place := t.columnAt(e.Position.X), t.placeAt(e.Position.Y)
	switch grip := t.gripAt(e.Position); {
	case grip != nil && t.edgeAt(e.Position) == None:
		grip(e.Position)
		t.Refresh()
	case t.source != nil:
		if place != None && column != None {
			t.tapCell(place, column)
		}
	case place != None:
		t.chooseWith(place, parts.Held())
	case e.Position.Y >= t.headerHeight():
		t.Choose(None)
	case column != None:
		t.SortBy(column)
	}
}

// Dragged implements [fyne.Draggable].
func (t *Table) Dragged(e *fyne.DragEvent) {
	if t.grip == nil {
		from := e.Position.Subtract(e.Dragged)
		if t.grip = t.gripAt(from); t.grip == nil {
			// A click with an unsteady hand is still a click.
			t.Tapped(&fyne.PointEvent{Position: from})
			t.grip = func(fyne.Position) {}
		}
	}
	t.dropTip()
	t.grip(e.Position)
	t.Refresh()
}

// DragEnd implements [fyne.Draggable].
func (t *Table) DragEnd() { t.grip = nil }

// Scrolled implements [fyne.Scrollable], which also makes Fyne clip the table.
func (t *Table) Scrolled(e *fyne.ScrollEvent) {
	const unitsPerRow = 10
	t.top, t.left = t.top-float64(e.Scrolled.DY)/unitsPerRow, t.left-2*e.Scrolled.DX
	t.hovered = None
	t.dropTip()
	t.Refresh()
}

// MouseIn implements [desktop.Hoverable].
func (t *Table) MouseIn(e *desktop.MouseEvent) { t.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable].
func (t *Table) MouseMoved(e *desktop.MouseEvent) {
	place := t.placeAt(e.Position.Y)
	changed := place != t.hovered || t.tip != ""
	t.dropTip()
	if t.at, t.hovered = e.Position, place; changed {
		t.Refresh()
	}
	var timer *time.Timer
	timer = time.AfterFunc(tipDelay, func() {
		fyne.Do(func() {
			if t.resting == timer {
				t.tip = t.tipAt(t.at)
				t.Refresh()
			}
		})
	})
	t.resting = timer
}

// MouseOut implements [desktop.Hoverable].
func (t *Table) MouseOut() {
	t.hovered = None
	t.dropTip()
	t.Refresh()
}

func (t *Table) dropTip() {
	if t.resting != nil {
		t.resting.Stop()
	}
	t.tip, t.resting = "", nil
}

func (t *Table) tipAt(at fyne.Position) string {
	column, row := t.columnAt(at.X), t.RowAt(t.placeAt(at.Y))
	switch {
	case column != None && at.Y < t.headerHeight():
		return t.columns[column].Hint
	case column != None && row != None:
		return t.whole(row, column)
	}
	return ""
}

// whole returns a cell's text if that is cut short, and otherwise "".
func (t *Table) whole(row, column int) string {
	cell, edges := t.cell(row, column), t.edges()
	text, width := line(cell.Text), edges[column+1]-edges[column]
	fits := textWidth(text, textSize, cell.Bold) <= width-2*margin
	if t.columns[column].Wrap {
		_, fits = t.lines(cell, width)
	}
	if fits {
		return ""
	}
	return text
}

// spellOut shows in a tip whatever is cut short in the selected row, for those without a mouse.
func (t *Table) spellOut() {
	var lines []string
	for i, c := range t.columns {
		if text := t.whole(t.Selected(), i); text != "" {
			lines = append(lines, c.Title+": "+text)
		}
	}
	t.tip, t.at = strings.Join(lines, "\n"), fyne.NewPos(rowHeight, t.headerHeight()+rowHeight*(float32(t.selected-int(t.top))+0.3))
}

// Cursor implements [desktop.Cursorable].
func (t *Table) Cursor() desktop.Cursor {
	if t.edgeAt(t.at) != None {
		return desktop.HResizeCursor
	}
	return desktop.DefaultCursor
}

// FocusGained implements [fyne.Focusable].
func (t *Table) FocusGained() {
	t.focused = true
	t.Refresh()
}

// FocusLost implements [fyne.Focusable].
func (t *Table) FocusLost() {
	t.focused = false
	t.Refresh()
}

// TypedRune starts typing in a cell, or else sorts by the first nine columns with the digits.
func (t *Table) TypedRune(r rune) {
	if t.source != nil {
		t.cellRune(r)
	} else if column := int(r - '1'); column >= 0 && column < min(len(t.columns), 9) {
		t.SortBy(column)
	}
}

// TypedKey implements [fyne.Focusable].
func (t *Table) TypedKey(e *fyne.KeyEvent) {
	spelled := t.tip != ""
	if t.dropTip(); t.OnKey != nil && t.OnKey(e.Name) {
		t.Refresh()
		return
	} else if t.source != nil {
		t.cellKey(e.Name)
		return
	}
	const sideways = 60
	page := t.fitting(int(t.top), 1)
	moves := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -page, fyne.KeyPageDown: page,
		fyne.KeyHome: -t.rows, fyne.KeyEnd: t.rows, fyne.KeyReturn: 0, fyne.KeyEnter: 0,
	}
	switch by, ok := moves[e.Name]; {
	case ok:
		t.chooseWith(min(max(t.selected+by, 0), t.rows-1), parts.Held()&fyne.KeyModifierShift)
	case e.Name == fyne.KeyM && t.OnMenu != nil && t.selected != None:
		t.OnMenu(fyne.CurrentApp().Driver().AbsolutePositionForObject(t).AddXY(t.Size().Width/2, t.headerHeight()))
	case e.Name == fyne.KeySpace && t.selected != None && !spelled:
		t.spellOut()
	case e.Name == fyne.KeyEscape && !spelled:
		t.Choose(None)
	case e.Name == fyne.KeyLeft:
		t.left -= sideways
	case e.Name == fyne.KeyRight:
		t.left += sideways
	}
	t.Refresh()
}
