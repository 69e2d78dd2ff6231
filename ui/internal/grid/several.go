package grid

import (
	"fyne.io/fyne/v2"

	"eventour/ui/internal/parts"
)

// several is the selection of a table that allows more than one row.
type several struct {
	// Several lets Shift, Ctrl and Ctrl+A select further rows.
	Several bool
	// OnMenu follows a right-click on a row and the M key, with a position in the window. It may be nil.
	OnMenu func(at fyne.Position)

	// also has the rows that are selected besides the current one, and anchor is the place that Shift extends from.
	also   map[int]bool
	anchor int
}

// AllSelected returns the selected rows: the current one, and then the others from the top.
func (t *Table) AllSelected() []int {
	if t.selected == None {
		return nil
	}
	rows := []int{t.Selected()}
	for place := 0; place < t.rows && len(t.also) > 0; place++ {
		if row := t.RowAt(place); t.also[row] && place != t.selected {
			rows = append(rows, row)
		}
	}
	return rows
}

// SelectSeveral is [Table.Select] for rows, of which the first becomes the current one.
func (t *Table) SelectSeveral(rows []int) {
	if len(rows) == 0 {
		t.Select(None)
		return
	}
	t.Select(rows[0])
	t.also = make(map[int]bool, len(rows))
	for _, row := range rows {
		t.also[row] = true
	}
	t.Refresh()
}

// chooseWith is [Table.Choose] for a place, with the modifier keys that are held.
func (t *Table) chooseWith(place int, held fyne.KeyModifier) {
	row, anchor := t.RowAt(place), t.anchor
	rows := []int{row}
	switch {
	case !t.Several || t.selected == None || row == None:
		t.Choose(row)
		return
	case held&fyne.KeyModifierShift != 0:
		for p := min(anchor, place); p <= min(max(anchor, place), t.rows-1); p++ {
			rows = append(rows, t.RowAt(p))
		}
	case held&fyne.KeyModifierShortcutDefault != 0:
		anchor = place
		if t.also[row] || place == t.selected {
			rows = nil
		}
		for _, other := range t.AllSelected() {
			if other != row {
				rows = append(rows, other)
			}
		}
	default:
		anchor = place
	}
	t.SelectSeveral(rows)
	t.anchor = anchor
	t.report()
}

// TypedShortcut implements [fyne.Shortcutable].
func (t *Table) TypedShortcut(s fyne.Shortcut) {
	if _, all := s.(*fyne.ShortcutSelectAll); t.source != nil {
		t.cellShortcut(s)
	} else if all && t.Several && t.rows > 0 {
		rows := []int{t.RowAt(max(t.selected, 0))}
		for row := range t.rows {
			rows = append(rows, row)
		}
		t.SelectSeveral(rows)
		t.report()
	} else {
		parts.PassOn(t, s)
	}
}

// TappedSecondary implements [fyne.SecondaryTappable].
func (t *Table) TappedSecondary(e *fyne.PointEvent) {
	if place := t.placeAt(e.Position.Y); t.OnMenu != nil && place != None {
		if place != t.selected && !t.also[t.RowAt(place)] {
			t.Choose(t.RowAt(place))
		}
		t.OnMenu(e.AbsolutePosition)
	}
}
