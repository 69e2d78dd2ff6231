package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// A List is a list of [Row] in which the arrow keys choose as a click does.
type List struct {
	widget.List
	// OnChosen follows each click and each move by a key, but not Mark. OnClicked follows a click, after it.
	OnChosen, OnClicked func(id int)
	// OnMenu follows a right-click, and OnKey the keys that the list has no use for. Either may be nil.
	OnMenu func(id int, at fyne.Position)
	OnKey  func(fyne.KeyName)
	// Keeper, if set, takes the focus after a click, in place of the list.
	Keeper fyne.Focusable

	at int
}

// NewList returns a list with nothing marked.
func NewList(length func() int, content func(id int) RowContent) *List {
	l := &List{at: -1}
	l.ExtendBaseWidget(l)
	l.Length, l.HideSeparators = length, true
	l.CreateItem = func() fyne.CanvasObject { return newRow(l.click, l.menu) }
	l.UpdateItem = func(id int, o fyne.CanvasObject) { o.(*Row).Set(id, content(id)) }
	return l
}

// At returns the marked item, or -1.
func (l *List) At() int { return l.at }

// Mark highlights an item, or none if there is no such one.
func (l *List) Mark(id int) {
	if id < 0 || id >= l.Length() {
		l.at = -1
		l.UnselectAll()
	} else if id != l.at {
		l.at = id
		l.Select(id)
	}
}

var rowsMoved = map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -8, fyne.KeyPageDown: 8}

// Step chooses the item that an arrow or page key leads to, and reports whether it was such a key.
func (l *List) Step(key fyne.KeyName) bool {
	by := rowsMoved[key]
	if by != 0 && l.Length() > 0 {
		l.choose(min(max(l.at+by, 0), l.Length()-1))
	}
	return by != 0
}

func (l *List) choose(id int) {
	if l.Mark(id); l.OnChosen != nil {
		l.OnChosen(id)
	}
}

func (l *List) click(id int) {
	l.Mark(id)
	if c := fyne.CurrentApp().Driver().CanvasForObject(l); c != nil && l.Keeper != nil {
		c.Focus(l.Keeper)
	} else if c != nil {
		c.Focus(l)
	}
	if l.choose(id); l.OnClicked != nil {
		l.OnClicked(id)
	}
}

func (l *List) menu(id int, at fyne.Position) {
	if l.OnMenu != nil {
		l.click(id)
		l.OnMenu(id, at)
	}
}

// FocusGained shows the focus by the mark, in place of Fyne's second highlight.
func (l *List) FocusGained() { l.Mark(max(l.at, 0)) }

// FocusLost implements [fyne.Focusable].
func (l *List) FocusLost() {}

// TypedKey implements [fyne.Focusable].
func (l *List) TypedKey(e *fyne.KeyEvent) {
	switch {
	case l.Step(e.Name):
	case l.OnKey != nil:
		l.OnKey(e.Name)
	case l.at >= 0 && (e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter || e.Name == fyne.KeySpace):
		l.choose(l.at)
	}
}
