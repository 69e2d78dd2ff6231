package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Caption returns the small grey line that stands close above a field.
func Caption(text string) fyne.CanvasObject {
	label := Line(text)
	label.Importance, label.SizeName = widget.LowImportance, theme.SizeNameCaptionText
	return container.New(layout.NewCustomPaddedLayout(-2, -6, -3, 0), label)
}

// A Button scrolls into view when Tab reaches it.
type Button struct {
	widget.Button
	scroll *container.Scroll
}

// NewButton returns a button for a form that is in a scroll.
func NewButton(scroll *container.Scroll, text string, tapped func()) *Button {
	b := &Button{scroll: scroll}
	b.ExtendBaseWidget(b)
	b.Text, b.OnTapped = text, tapped
	return b
}

// FocusGained implements [fyne.Focusable].
func (b *Button) FocusGained() {
	b.Button.FocusGained()
	Reveal(b.scroll, b)
}

// Reveal scrolls the least that brings a control and its caption into view.
func Reveal(scroll *container.Scroll, o fyne.CanvasObject) {
	const caption, margin = 24, 4
	driver := fyne.CurrentApp().Driver()
	top := driver.AbsolutePositionForObject(o).Y - driver.AbsolutePositionForObject(scroll).Y
	if by := min(top-caption, max(0, top+o.Size().Height+margin-scroll.Size().Height)); by != 0 {
		scroll.ScrollToOffset(fyne.NewPos(0, max(0, scroll.Offset.Y+by)))
	}
}

// A Chip is a button that Tab passes over.
type Chip struct {
	widget.BaseWidget
	first  bool
	text   string
	tapped func()
}

// NewChip returns a chip. The first of a row is tinted.
func NewChip(text string, first bool, tapped func()) *Chip {
	c := &Chip{text: text, first: first, tapped: tapped}
	c.ExtendBaseWidget(c)
	return c
}

// CreateRenderer implements [fyne.Widget].
func (c *Chip) CreateRenderer() fyne.WidgetRenderer {
	fill := theme.ColorNameButton
	if c.first {
		fill = theme.ColorNameSelection
	}
	return widget.NewSimpleRenderer(container.NewStack(NewFill(fill, 5), container.New(layout.NewCustomPaddedLayout(-3, -3, 0, 0), widget.NewLabel(c.text))))
}

// Tapped implements [fyne.Tappable].
func (c *Chip) Tapped(*fyne.PointEvent) { c.tapped() }
