package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Fill is a rectangle in one of the theme's colours, which follows the theme.
type Fill struct {
	widget.BaseWidget
	color fyne.ThemeColorName
	rect  canvas.Rectangle
}

// NewFill returns a fill. One with round corners also has an outline.
func NewFill(color fyne.ThemeColorName, radius float32) *Fill {
	f := &Fill{color: color}
	f.rect.CornerRadius, f.rect.StrokeWidth = radius, min(radius, 1)
	f.ExtendBaseWidget(f)
	return f
}

// CreateRenderer implements [fyne.Widget].
func (f *Fill) CreateRenderer() fyne.WidgetRenderer {
	r := fillRenderer{widget.NewSimpleRenderer(&f.rect), f}
	r.Refresh()
	return r
}

type fillRenderer struct {
	fyne.WidgetRenderer
	fill *Fill
}

func (r fillRenderer) Refresh() {
	r.fill.rect.FillColor, r.fill.rect.StrokeColor = theme.Color(r.fill.color), theme.Color(theme.ColorNameInputBorder)
	r.WidgetRenderer.Refresh()
}

// Width is a layout that gives what it holds a least width.
type Width float32

// MinSize implements [fyne.Layout].
func (w Width) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return objects[0].MinSize().Max(fyne.NewSize(float32(w), 0))
}

// Layout implements [fyne.Layout].
func (Width) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

// An Anchor is an unseen place in the order of the focus. It leads into content whose widgets are unknown.
type Anchor struct {
	widget.BaseWidget
	armed bool
}

// NewAnchor returns an anchor, which Tab passes over.
func NewAnchor() *Anchor {
	a := &Anchor{}
	a.ExtendBaseWidget(a)
	return a
}

// FocusNext gives the focus to the first widget after the anchor.
func (a *Anchor) FocusNext(c fyne.Canvas) {
	a.armed = true
	c.Focus(a)
	c.FocusNext()
	a.armed = false
}

// CreateRenderer implements [fyne.Widget].
func (a *Anchor) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&canvas.Rectangle{})
}

// These make an anchor [fyne.Focusable] and [fyne.Disableable].

func (a *Anchor) Disabled() bool        { return !a.armed }
func (*Anchor) Disable()                {}
func (*Anchor) Enable()                 {}
func (*Anchor) FocusGained()            {}
func (*Anchor) FocusLost()              {}
func (*Anchor) TypedRune(rune)          {}
func (*Anchor) TypedKey(*fyne.KeyEvent) {}

// Wheel returns an unseen cover that gives the mouse wheel to scroll. Text fields would keep it for themselves.
func Wheel(scroll fyne.Scrollable) fyne.CanvasObject {
	w := &wheel{Scrollable: scroll}
	w.ExtendBaseWidget(w)
	return w
}

type wheel struct {
	widget.BaseWidget
	fyne.Scrollable
}

func (*wheel) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(&canvas.Rectangle{})
}

// Relayout lays out a container and those in it again. Unlike Refresh, it leaves alone the widgets that keep their size.
func Relayout(o fyne.CanvasObject) {
	if c, ok := o.(*fyne.Container); ok && c.Visible() {
		if c.Layout != nil {
			c.Layout.Layout(c.Objects, c.Size())
		}
		for _, child := range c.Objects {
			Relayout(child)
		}
	}
}
