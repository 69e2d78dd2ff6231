package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Side is where a split puts its pane.
type Side int

// The sides.
const (
	Left Side = iota
	Right
	Top
	Bottom
)

// grip is how thick the part of a divider is that can be dragged.
const grip = 7

// NewSplit puts a pane beside main, behind a hairline that can be dragged. Until then, extent gives the pane's width
// or height from the whole; afterwards the pane keeps its size and main takes the rest. A hidden pane takes no room.
func NewSplit(main, pane fyne.CanvasObject, side Side, extent func(whole float32) float32) *fyne.Container {
	d := &divider{main: main, pane: pane, side: side, extent: extent}
	d.ExtendBaseWidget(d)
	d.split = container.New(splitLayout{d}, main, pane, d)
	if side == Left || side == Top {
		// So that Tab goes as one reads.
		d.split.Objects = []fyne.CanvasObject{pane, main, d}
	}
	return d.split
}

// NewKeptSplit is [NewSplit] for a pane whose dragged size is kept among the preferences, under key.
func NewKeptSplit(key string, main, pane fyne.CanvasObject, side Side, extent func(whole float32) float32) *fyne.Container {
	split := NewSplit(main, pane, side, extent)
	d := split.Layout.(splitLayout).divider
	d.key = "split " + key
	if kept := fyne.CurrentApp().Preferences().Float(d.key); kept > 0 {
		d.extent = func(float32) float32 { return float32(kept) }
	}
	return split
}

type divider struct {
	widget.BaseWidget
	main, pane fyne.CanvasObject
	key        string
	side       Side
	extent     func(whole float32) float32
	split      *fyne.Container
}

// along turns a size so that its width lies across the divider.
func (d *divider) along(s fyne.Size) fyne.Size {
	if d.side >= Top {
		return fyne.NewSize(s.Height, s.Width)
	}
	return s
}

func (d *divider) CreateRenderer() fyne.WidgetRenderer {
	margin := d.along(fyne.NewSize((grip-1)/2, 0))
	line := layout.NewCustomPaddedLayout(margin.Height, margin.Height, margin.Width, margin.Width)
	return widget.NewSimpleRenderer(container.New(line, NewFill(theme.ColorNameInputBorder, 0)))
}

func (d *divider) Cursor() desktop.Cursor {
	if d.side >= Top {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (d *divider) Dragged(e *fyne.DragEvent) {
	pointer := d.Position().Add(e.Position)
	extent := d.along(fyne.NewSize(pointer.X, pointer.Y)).Width
	if d.side == Right || d.side == Bottom {
		extent = d.along(d.split.Size()).Width - extent
	}
	d.extent = func(float32) float32 { return extent }
	d.split.Layout.Layout(d.split.Objects, d.split.Size())
}

func (d *divider) DragEnd() {
	if d.key != "" {
		fyne.CurrentApp().Preferences().SetFloat(d.key, float64(d.along(d.pane.Size()).Width))
	}
}

// MouseDown keeps a press on the divider from what lies under its edges.
func (*divider) MouseDown(*desktop.MouseEvent) {}
func (*divider) MouseUp(*desktop.MouseEvent)   {}

type splitLayout struct{ *divider }

func (l splitLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	if !l.pane.Visible() {
		return l.main.MinSize()
	}
	main, pane := l.along(l.main.MinSize()), l.along(l.pane.MinSize())
	return l.along(fyne.NewSize(main.Width+1+pane.Width, max(main.Height, pane.Height)))
}

func (l splitLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	main, pane, whole := l.main, l.pane, l.along(size)
	put := func(o fyne.CanvasObject, from, extent float32) {
		at := l.along(fyne.NewSize(from, 0))
		o.Move(fyne.NewPos(at.Width, at.Height))
		o.Resize(l.along(fyne.NewSize(extent, whole.Height)))
	}
	if SetVisible(l.divider, pane.Visible()); !pane.Visible() {
		put(main, 0, whole.Width)
		return
	}
	line := float32(int(max(min(l.extent(whole.Width), whole.Width-1-l.along(main.MinSize()).Width), l.along(pane.MinSize()).Width)))
	first, second := pane, main
	if l.side == Right || l.side == Bottom {
		first, second, line = main, pane, whole.Width-1-line
	}
	put(first, 0, line)
	put(second, line+1, whole.Width-line-1)
	put(l.divider, line-(grip-1)/2, grip)
}
