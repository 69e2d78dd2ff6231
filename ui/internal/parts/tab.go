package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"eventour/ui/internal/look"
)

// A Tab is a title that leads to a view, with a count. Tab passes over it, since shortcuts lead to the views.
type Tab struct {
	widget.BaseWidget
	Title string
	// Icon makes it one of the window's places, which is filled when chosen. Any other is underlined.
	Icon     fyne.Resource
	OnTapped func()
	// Alarm shows the count in red.
	Alarm bool

	count           int
	chosen, hovered bool
}

// NewTab returns a tab that is not chosen.
func NewTab(title string, icon fyne.Resource, tapped func()) *Tab {
	t := &Tab{Title: title, Icon: icon, OnTapped: tapped}
	t.ExtendBaseWidget(t)
	return t
}

// SetChosen marks the tab as the one in view, or not.
func (t *Tab) SetChosen(chosen bool) {
	if chosen != t.chosen {
		t.chosen = chosen
		t.Refresh()
	}
}

// SetCount shows a number after the title, unless it is 0.
func (t *Tab) SetCount(n int) {
	if n != t.count {
		t.count = n
		t.Refresh()
	}
}

// Tapped implements [fyne.Tappable].
func (t *Tab) Tapped(*fyne.PointEvent) { t.OnTapped() }

// MouseIn and the next two make a tab [desktop.Hoverable].
func (t *Tab) MouseIn(*desktop.MouseEvent)  { t.hover(true) }
func (t *Tab) MouseOut()                    { t.hover(false) }
func (*Tab) MouseMoved(*desktop.MouseEvent) {}

func (t *Tab) hover(over bool) {
	t.hovered = over
	t.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (t *Tab) CreateRenderer() fyne.WidgetRenderer {
	r := &tabRenderer{tab: t}
	r.fill.CornerRadius, r.pill.CornerRadius = 6, 8
	r.title.TextStyle.Bold, r.number.Alignment = true, fyne.TextAlignCenter
	r.Refresh()
	return r
}

const tabMargin, tabGap, tabHeight, pillHeight = 11, 6, 31, 17

type tabRenderer struct {
	tab              *Tab
	fill, line, pill canvas.Rectangle
	icon             canvas.Image
	title, number    canvas.Text
}

func (*tabRenderer) Destroy() {}

func (r *tabRenderer) Objects() []fyne.CanvasObject {
	return []fyne.CanvasObject{&r.fill, &r.line, &r.icon, &r.title, &r.pill, &r.number}
}

func (r *tabRenderer) Refresh() {
	t, ink := r.tab, look.Muted
	if t.chosen {
		ink = theme.ColorNamePrimary
	} else if t.Icon != nil || t.hovered {
		ink = theme.ColorNameForeground
	}
	r.fill.FillColor, r.fill.Hidden = theme.Color(theme.ColorNameHover), !t.hovered
	if t.chosen && t.Icon != nil {
		r.fill.FillColor, r.fill.Hidden = theme.Color(theme.ColorNameSelection), false
	}
	r.line.FillColor, r.line.Hidden = theme.Color(theme.ColorNamePrimary), !t.chosen || t.Icon != nil
	if r.icon.Hidden = t.Icon == nil; t.Icon != nil {
		r.icon.Resource = theme.NewColoredResource(t.Icon, ink)
	}
	r.title.Text, r.title.Color, r.title.TextSize = t.Title, theme.Color(ink), theme.TextSize()
	r.number.Text, r.number.Color, r.number.TextSize = message.NewPrinter(language.English).Sprint(t.count), theme.Color(ink), theme.CaptionTextSize()
	r.pill.FillColor, r.pill.Hidden, r.number.Hidden = theme.Color(theme.ColorNameHover), t.count == 0, t.count == 0
	if t.Alarm {
		r.pill.FillColor, r.number.Color = theme.Color(theme.ColorNameError), theme.Color(theme.ColorNameForegroundOnPrimary)
	}
	r.Layout(t.Size())
	for _, o := range r.Objects() {
		o.Refresh()
	}
}

// widths returns those of the icon, the title and the count, each with its gap.
func (r *tabRenderer) widths() (icon, title, pill float32) {
	if r.tab.Icon != nil {
		icon = theme.IconInlineSize() + tabGap
	}
	if r.tab.count != 0 {
		pill = tabGap + max(r.number.MinSize().Width+10, 22)
	}
	return icon, r.title.MinSize().Width, pill
}

func (r *tabRenderer) MinSize() fyne.Size {
	icon, title, pill := r.widths()
	return fyne.NewSize(2*tabMargin+icon+title+pill, tabHeight)
}

func (r *tabRenderer) Layout(size fyne.Size) {
	put := func(o fyne.CanvasObject, x, width, height float32) {
		o.Move(fyne.NewPos(x, (size.Height-height)/2))
		o.Resize(fyne.NewSize(width, height))
	}
	icon, title, pill := r.widths()
	x := float32(int((size.Width - icon - title - pill) / 2))
	put(&r.fill, 0, size.Width, size.Height)
	put(&r.icon, x, theme.IconInlineSize(), theme.IconInlineSize())
	put(&r.title, x+icon, title, size.Height)
	put(&r.pill, x+icon+title+tabGap, max(pill-tabGap, 0), pillHeight)
	put(&r.number, x+icon+title+tabGap, max(pill-tabGap, 0), pillHeight)
	r.line.Move(fyne.NewPos(tabMargin/2, size.Height-2))
	r.line.Resize(fyne.NewSize(size.Width-tabMargin, 2))
}
