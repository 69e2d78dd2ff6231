package grid

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app/typed"
	"eventour/ui/internal/parts"
)

// A Source is the cells of a table that is edited in place, as a spreadsheet is.
type Source struct {
	// Text returns a cell as it is typed and copied.
	Text func(row, column int) string
	// Fill writes a block of cells from a row and a column on, or says why it cannot.
	Fill func(row, column int, block [][]string) error
	// Toggled, if set, gives what a click or Space makes of a cell, and whether it is such a cell.
	Toggled func(row, column int) (string, bool)
	// Refused shows an error of Fill.
	Refused func(error)
}

// editing is the state of a table that has a [Source].
type editing struct {
	source *Source
	// column is that of the current cell. The selected cells reach from there to the anchor and its column.
	column, anchorColumn int
	entry                *parts.Entry
	// accept writes what has been typed, and is nil while no cell is open.
	accept func() error
}

// Edit lets the tester edit the cells. Its columns should be Unsorted. A cell that is open stays with the source that
// it was opened in.
func (t *Table) Edit(s Source) {
	if t.source = &s; t.entry != nil {
		return
	}
	t.entry = parts.NewEntry("", 1)
	t.entry.TakesTab = func() bool { return true }
	t.entry.OnKey, t.entry.Finish = t.entryKey, t.focus
	t.entry.OnLeft = func() {
		t.close()
		t.accept = nil
		t.Refresh()
	}
	t.entry.OnPaste = func(text string) bool {
		block, err := typed.Block(text)
		if err == nil && len(block) == 1 && len(block[0]) == 1 {
			return false
		}
		t.cancel()
		t.paste(text)
		return true
	}
}

// Current returns the current cell, whose row may be None.
func (t *Table) Current() (row, column int) { return t.selected, min(t.column, len(t.columns)-1) }

// MoveTo makes the cell nearest to a row and a column the current one, and calls OnSelected.
func (t *Table) MoveTo(row, column int) { t.moveTo(row, column, false) }

func (t *Table) moveTo(row, column int, extend bool) {
	if t.rows == 0 {
		return
	}
	anchor := t.anchor
	extend = extend && t.selected != None
	t.column = min(max(column, 0), len(t.columns)-1)
	edges := t.edges()
	t.left = min(max(t.left, edges[t.column+1]-t.Size().Width+thumbRoom), edges[t.column])
	if t.Select(min(max(row, 0), t.rows-1)); extend {
		t.anchor = anchor
	} else {
		t.anchorColumn = t.column
	}
	t.Refresh()
	t.report()
}

// span returns the selected cells, from the first row and column up to and including the last.
func (t *Table) span() (top, left, bottom, right int) {
	row, column := t.Current()
	anchor, anchorColumn := min(t.anchor, t.rows-1), min(t.anchorColumn, len(t.columns)-1)
	return min(row, anchor), min(column, anchorColumn), max(row, anchor), max(column, anchorColumn)
}

// selectedBlock returns what change makes of each selected cell.
func (t *Table) selectedBlock(change func(row int, text string) string) (block [][]string) {
	top, left, bottom, right := t.span()
	for row := top; row <= bottom && top != None; row++ {
		var line []string
		for column := left; column <= right; column++ {
			line = append(line, change(row, t.source.Text(row, column)))
		}
		block = append(block, line)
	}
	return block
}

// ChangeSelected replaces the text of each selected cell, as one edit.
func (t *Table) ChangeSelected(change func(row int, text string) string) {
	t.fill(t.selectedBlock(change))
}

func (t *Table) fill(block [][]string) {
	if top, left, _, _ := t.span(); top != None && len(block) > 0 {
		if err := t.source.Fill(top, left, block); err != nil {
			t.source.Refused(err)
		}
	}
}

func (t *Table) clear() { t.ChangeSelected(func(int, string) string { return "" }) }

// Paste writes the clipboard's cells from the current one on.
func (t *Table) Paste() { t.paste(fyne.CurrentApp().Clipboard().Content()) }

func (t *Table) paste(text string) {
	if t.selected == None {
		t.MoveTo(0, 0)
	}
	if block, err := typed.Block(text); err != nil {
		t.source.Refused(err)
	} else if text != "" {
		t.fill(block)
	}
}

func (t *Table) copy() {
	fyne.CurrentApp().Clipboard().SetContent(typed.BlockText(t.selectedBlock(func(_ int, text string) string { return text })))
}

// open starts typing in the current cell, over its text or after it.
func (t *Table) open(keep bool) {
	row, column := t.Current()
	source, c := t.source, fyne.CurrentApp().Driver().CanvasForObject(t)
	if row == None || c == nil {
		return
	}
	t.MoveTo(row, column)
	before := source.Text(row, column)
	t.accept = func() error {
		if t.entry.Text == before {
			return nil
		}
		return source.Fill(row, column, [][]string{{t.entry.Text}})
	}
	if t.entry.SetText(""); keep {
		t.entry.SetText(before)
		t.entry.CursorColumn = len([]rune(before))
	}
	t.Refresh()
	c.Focus(t.entry)
}

// close accepts what has been typed, and reports whether that was not refused. Else the cell stays open.
func (t *Table) close() bool {
	accept := t.accept
	if t.accept = nil; accept == nil {
		return true
	}
	err := accept()
	if err != nil {
		t.accept = accept
		t.source.Refused(err)
	}
	return err == nil
}

func (t *Table) cancel() {
	t.accept = nil
	t.focus()
}

func (t *Table) focus() {
	if c := fyne.CurrentApp().Driver().CanvasForObject(t); c != nil {
		c.Focus(t)
	}
}

func (t *Table) entryKey(key fyne.KeyName) bool {
	sideways := 1
	if parts.Held()&fyne.KeyModifierShift != 0 {
		sideways = -1
	}
	by, moves := map[fyne.KeyName][2]int{
		fyne.KeyReturn: {1, 0}, fyne.KeyEnter: {1, 0}, fyne.KeyDown: {1, 0}, fyne.KeyUp: {-1, 0}, fyne.KeyTab: {0, sideways},
	}[key]
	if row, column := t.Current(); moves && t.close() {
		t.focus()
		t.MoveTo(row+by[0], column+by[1])
	} else if key == fyne.KeyEscape {
		t.cancel()
	}
	return moves || key == fyne.KeyEscape
}

// toggle reports whether the current cell is one that toggles.
func (t *Table) toggle() bool {
	if t.source.Toggled == nil || t.selected == None {
		return false
	}
	text, toggles := t.source.Toggled(t.Current())
	if toggles {
		t.MoveTo(t.Current())
		t.fill([][]string{{text}})
	}
	return toggles
}

// tapCell toggles a cell at once, and opens any other that is current or blank.
func (t *Table) tapCell(row, column int) {
	wasRow, wasColumn := t.Current()
	extend := parts.Held()&fyne.KeyModifierShift != 0
	if t.moveTo(row, column, extend); !extend && !t.toggle() && (row == wasRow && column == wasColumn || t.source.Text(row, column) == "") {
		t.open(true)
	}
}

func (t *Table) cellRune(r rune) {
	if r == ' ' && t.toggle() {
		return
	}
	if t.open(false); t.accept != nil {
		t.entry.TypedRune(r)
	}
}

func (t *Table) cellKey(key fyne.KeyName) {
	page := t.fitting(int(t.top), 1)
	by, moves := map[fyne.KeyName][2]int{
		fyne.KeyUp: {-1, 0}, fyne.KeyDown: {1, 0}, fyne.KeyLeft: {0, -1}, fyne.KeyRight: {0, 1},
		fyne.KeyPageUp: {-page, 0}, fyne.KeyPageDown: {page, 0}, fyne.KeyHome: {0, -len(t.columns)}, fyne.KeyEnd: {0, len(t.columns)},
	}[key]
	switch row, column := t.Current(); {
	case moves:
		t.moveTo(row+by[0], column+by[1], parts.Held()&fyne.KeyModifierShift != 0)
	case slices.Contains([]fyne.KeyName{fyne.KeyReturn, fyne.KeyEnter, fyne.KeyF2}, key):
		t.open(true)
	case key == fyne.KeyDelete || key == fyne.KeyBackspace:
		t.clear()
	}
}

func (t *Table) cellShortcut(s fyne.Shortcut) {
	switch s.(type) {
	case *fyne.ShortcutCopy:
		t.copy()
	case *fyne.ShortcutCut:
		t.copy()
		t.clear()
	case *fyne.ShortcutPaste:
		t.Paste()
	case *fyne.ShortcutSelectAll:
		t.moveTo(t.rows-1, len(t.columns)-1, false)
		t.moveTo(0, 0, true)
	default:
		parts.PassOn(t, s)
	}
}

// drawCells rules a row into cells, marks those that are selected, and puts the open one's field over it.
func (r *renderer) drawCells(place int, y, height float32, edges []float32) {
	top, left, bottom, right := r.span()
	rule := theme.Color(theme.ColorNameSeparator)
	r.inView(edges, func(column int, _ fyne.TextAlign, x, width float32) {
		r.box(rule, 0, x+width-1, y, 1, height)
		r.box(rule, 0, x, y+height-1, width, 1)
		if top == None || place < top || place > bottom || column < left || column > right {
			return
		}
		box := r.box(Fade(theme.Color(theme.ColorNameSelection), 0.6), 0, x, y, width, height)
		if row, current := r.Current(); place == row && column == current {
			box.StrokeColor, box.StrokeWidth = theme.Color(theme.ColorNameDisabled), 1
			if r.focused {
				box.StrokeColor, box.StrokeWidth = theme.Color(theme.ColorNamePrimary), 2
			}
			size := fyne.NewSize(max(width, 140), r.entry.MinSize().Height)
			r.entry.Move(fyne.NewPos(max(min(x, r.Size().Width-size.Width), 0), y+(height-size.Height)/2))
			r.entry.Resize(size)
		}
	})
}
