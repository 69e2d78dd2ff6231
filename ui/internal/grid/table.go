package grid

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// None stands for no row and no column.
const None = -1

// A Table asks only for the cells in view, and for one whole column when it is sorted. Rows are always numbered as the
// caller numbers them, however they are sorted. A place is where a row stands after sorting.
type Table struct {
	widget.BaseWidget
	// OnSelected follows each click on a row and each move by the keyboard. Esc gives None.
	OnSelected func(row int)
	// OnKey sees each key first, and returns true to keep it from the table.
	OnKey func(fyne.KeyName) bool
	// Empty is shown under the header while there are no rows.
	Empty string

	columns []Column
	rows    int
	cell    func(row, column int) Cell
	// natural is the width that each column asks for, and dragged the one that the tester gave it, by title.
	natural []float32
	dragged map[string]float32

	sorted   int
	reversed bool
	// order has the row at each place, and is nil while the table is not sorted.
	order []int

	// selected is a place. top is the first place in view; it has a fraction so that a touch pad's small moves add up.
	selected int
	top      float64
	left     float32
	pointer
	several
	editing
}

// NewTable returns a table without columns.
func NewTable() *Table {
	t := &Table{sorted: None, selected: None, dragged: map[string]float32{}}
	t.hovered = None
	t.ExtendBaseWidget(t)
	return t
}

// Set replaces the contents. The selection and the scrolling stay as far as they can, and so does the sorting if its
// column does. Where the same rows only look different, Refresh is enough.
func (t *Table) Set(columns []Column, rows int, cell func(row, column int) Cell) {
	selected := t.Selected()
	if t.sorted != None {
		title := t.columns[t.sorted].Title
		t.sorted = slices.IndexFunc(columns, func(c Column) bool { return c.Title == title })
	}
	t.columns, t.rows, t.cell, t.grip = columns, rows, cell, nil
	t.measure()
	t.sort()
	t.selected = t.placeOf(selected)
	t.Refresh()
}

// Rows returns the number of rows.
func (t *Table) Rows() int { return t.rows }

// Cell returns a row's cell in the column with that title, or an empty one if there is no such column.
func (t *Table) Cell(row int, title string) Cell {
	if column := slices.IndexFunc(t.columns, func(c Column) bool { return c.Title == title }); column != None {
		return t.cell(row, column)
	}
	return Cell{}
}

// Selected returns the selected row, or None.
func (t *Table) Selected() int { return t.RowAt(t.selected) }

// Select selects a row, or None, and brings it into view. It does not call OnSelected.
func (t *Table) Select(row int) {
	if t.selected = t.placeOf(row); t.selected != None && t.Size().Height > 0 {
		t.top = min(max(t.top, float64(t.selected-t.fitting(t.selected, -1)+1)), float64(t.selected))
	}
	t.also, t.anchor = nil, t.selected
	t.Refresh()
}

// Choose is Select as the tester does it, with OnSelected.
func (t *Table) Choose(row int) {
	t.Select(row)
	t.report()
}

func (t *Table) report() {
	if t.OnSelected != nil {
		t.OnSelected(t.Selected())
	}
}

// ScrollToTop shows the first rows.
func (t *Table) ScrollToTop() {
	t.top = 0
	t.Refresh()
}

// RowAt returns the row that stands at a place, counted from the top, or None.
func (t *Table) RowAt(place int) int {
	switch {
	case place < 0 || place >= t.rows:
		return None
	case t.order != nil:
		return t.order[place]
	}
	return place
}

func (t *Table) placeOf(row int) int {
	switch {
	case row < 0 || row >= t.rows:
		return None
	case t.order != nil:
		return slices.Index(t.order, row)
	}
	return row
}

// SortBy does what a click on a header does: it sorts by the column, then the other way round, then not at all.
// Numbers start with the greatest.
func (t *Table) SortBy(column int) {
	selected := t.Selected()
	switch {
	case t.columns[column].Unsorted:
		return
	case column != t.sorted:
		t.sorted, t.reversed = column, t.columns[column].Number
	case t.reversed == t.columns[column].Number:
		t.reversed = !t.reversed
	default:
		t.sorted = None
	}
	t.sort()
	t.selected = t.placeOf(selected)
	t.ScrollToTop()
}

func (t *Table) sort() {
	if t.order = nil; t.sorted == None {
		return
	}
	type key struct {
		value float64
		text  string
		row   int
	}
	keys := make([]key, t.rows)
	collator, buffer := collate.New(language.Und, collate.Numeric, collate.Loose), &collate.Buffer{}
	for row := range keys {
		if cell := t.cell(row, t.sorted); t.columns[t.sorted].Number {
			keys[row] = key{value: cell.Value, row: row}
		} else {
			keys[row] = key{text: string(collator.KeyFromString(buffer, cell.Text)), row: row}
			buffer.Reset()
		}
	}
	slices.SortFunc(keys, func(a, b key) int {
		order := cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.text, b.text))
		if t.reversed {
			order = -order
		}
		return cmp.Or(order, a.row-b.row)
	})
	t.order = make([]int, t.rows)
	for place, k := range keys {
		t.order[place] = k.row
	}
}
