package parts

import (
	"sort"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// RowContent is what a [Row] shows. Aside stands at the right, in grey.
type RowContent struct {
	Indent      int
	Icon, Badge fyne.Resource
	Text, Aside string
	// KeepEnd shortens the text in its middle, for names that may start alike.
	KeepEnd bool
}

// A Row is an item of a widget.List that reports every click, even on the item that is selected already.
type Row struct {
	widget.BaseWidget
	tapped      func(id int)
	menu        func(id int, at fyne.Position)
	id          int
	content     RowContent
	icon, badge *widget.Icon
	text, aside *widget.Label
	box         *fyne.Container
}

// newRow returns an empty row. Menu follows a right-click, and may be nil.
func newRow(tapped func(id int), menu func(id int, at fyne.Position)) *Row {
	r := &Row{tapped: tapped, menu: menu, icon: widget.NewIcon(nil), badge: widget.NewIcon(nil), text: Line("")}
	r.aside = &widget.Label{Importance: widget.LowImportance}
	r.box = container.NewStack(container.NewBorder(nil, nil, r.icon, container.NewHBox(r.aside, r.badge), r.text))
	r.ExtendBaseWidget(r)
	return r
}

// Set makes the row show item id.
func (r *Row) Set(id int, c RowContent) {
	r.id, r.content, r.text.Text, r.aside.Text = id, c, OneLine(c.Text), OneLine(c.Aside)
	r.icon.Resource, r.badge.Resource = c.Icon, c.Badge
	r.aside.Hidden, r.badge.Hidden = c.Aside == "", c.Badge == nil
	r.box.Layout = layout.NewCustomPaddedLayout(0, 0, 6+14*float32(c.Indent), 6)
	r.Refresh()
	r.fit()
}

// Resize implements [fyne.CanvasObject].
func (r *Row) Resize(size fyne.Size) {
	r.BaseWidget.Resize(size)
	r.fit()
}

func (r *Row) fit() {
	if !r.content.KeepEnd {
		return
	}
	room, whole := r.text.Size().Width-2*theme.InnerPadding(), []rune(OneLine(r.content.Text))
	without := func(n int) string {
		if n == 0 {
			return string(whole)
		}
		head := (len(whole) - n) / 2
		return string(whole[:head]) + "…" + string(whole[head+n:])
	}
	r.text.SetText(without(sort.Search(len(whole), func(n int) bool {
		return fyne.MeasureText(without(n), theme.TextSize(), fyne.TextStyle{}).Width <= room
	})))
}

// CreateRenderer implements [fyne.Widget].
func (r *Row) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.box) }

// Tapped implements [fyne.Tappable].
func (r *Row) Tapped(*fyne.PointEvent) { r.tapped(r.id) }

// TappedSecondary implements [fyne.SecondaryTappable].
func (r *Row) TappedSecondary(e *fyne.PointEvent) {
	if r.menu != nil {
		r.menu(r.id, e.AbsolutePosition)
	}
}
