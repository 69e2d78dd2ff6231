package clusters

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/chart"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
)

const (
	// reach is how far from a dot the pointer may be, and ringRadius the size of the ring round one.
	reach, ringRadius = 12, 8
	longestLabel      = 44
)

// A plane is the map of the events. It names the dot under the pointer and the selected one, and a click selects.
type plane struct {
	widget.BaseWidget
	plot      *grid.Plot
	scattered *chart.Scattered
	name      func(row int) string
	onChosen  func(row int)

	// dots are those at the size dotted.
	dots              []chart.Dot
	dotted            fyne.Size
	selected, hovered int
}

func newPlane(onChosen func(row int)) *plane {
	p := &plane{plot: grid.NewPlot(), onChosen: onChosen, selected: grid.None, hovered: grid.None}
	p.ExtendBaseWidget(p)
	return p
}

// set shows another map. With nil the picture stays until the next, and answers to nothing.
func (p *plane) set(scattered *chart.Scattered, name func(row int) string) {
	if p.scattered, p.name, p.dots, p.hovered = scattered, name, nil, grid.None; scattered != nil {
		p.plot.Set(scattered.Chart())
	}
	p.Refresh()
}

func (p *plane) choose(row int) {
	if row != p.selected {
		p.selected = row
		p.Refresh()
	}
}

func (p *plane) currentDots() []chart.Dot {
	if size := p.Size(); p.scattered != nil && (p.dots == nil || size != p.dotted) {
		p.dots, p.dotted = p.scattered.Dots(int(size.Width), int(size.Height)), size
	}
	return p.dots
}

// nearest returns the row of the dot at a position, or None. Of several in one place it gives the one after the given row, so
// that clicking again goes through them.
func (p *plane) nearest(at fyne.Position, after int) int {
	best, least := grid.None, float64(reach)
	for row, dot := range p.currentDots() {
		apart := math.Hypot(float64(dot.X-at.X), float64(dot.Y-at.Y))
		if dot.Drawn && (apart < least || apart == least && best <= after && row > after) {
			best, least = row, apart
		}
	}
	return best
}

// Tapped implements [fyne.Tappable].
func (p *plane) Tapped(e *fyne.PointEvent) {
	if row := p.nearest(e.Position, p.selected); row != grid.None {
		p.hovered = grid.None
		p.onChosen(row)
	}
}

func (p *plane) hover(row int) {
	if row != p.hovered {
		p.hovered = row
		p.Refresh()
	}
}

// MouseIn implements [desktop.Hoverable].
func (p *plane) MouseIn(e *desktop.MouseEvent) { p.MouseMoved(e) }

// MouseMoved implements [desktop.Hoverable].
func (p *plane) MouseMoved(e *desktop.MouseEvent) { p.hover(p.nearest(e.Position, p.selected-1)) }

// MouseOut implements [desktop.Hoverable].
func (p *plane) MouseOut() { p.hover(grid.None) }

// CreateRenderer implements [fyne.Widget].
func (p *plane) CreateRenderer() fyne.WidgetRenderer {
	r := &planeRenderer{plane: p, objects: []fyne.CanvasObject{p.plot}}
	for i := range r.marks {
		m := mark{&canvas.Circle{StrokeWidth: 2, FillColor: color.Transparent}, &canvas.Rectangle{CornerRadius: 4, StrokeWidth: 1}, &canvas.Text{TextSize: 12}}
		r.marks[i], r.objects = m, append(r.objects, m.ring, m.paper, m.label)
	}
	return r
}

type planeRenderer struct {
	*plane
	// marks are those of the selected dot and of the one under the pointer.
	marks   [2]mark
	objects []fyne.CanvasObject
}

// A mark is a ring round a dot, with its name.
type mark struct {
	ring  *canvas.Circle
	paper *canvas.Rectangle
	label *canvas.Text
}

func (r *planeRenderer) Destroy()                     {}
func (r *planeRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *planeRenderer) MinSize() fyne.Size           { return r.plot.MinSize() }

func (r *planeRenderer) Layout(size fyne.Size) {
	r.plot.Resize(size)
	r.Refresh()
}

func (r *planeRenderer) Refresh() {
	for i, row := range []int{r.selected, r.hovered} {
		m, shown := r.marks[i], row != grid.None && row < len(r.currentDots()) && (i == 0 || row != r.selected)
		if m.ring.Hidden, m.paper.Hidden, m.label.Hidden = !shown, !shown, !shown; shown {
			m.place(r.dots[row], parts.Shorten(r.name(row), longestLabel), r.Size())
		}
	}
	r.plot.Refresh()
	canvas.Refresh(r.plane)
}

// place puts the name above the dot, or below it at the top, and within the room.
func (m mark) place(dot chart.Dot, name string, room fyne.Size) {
	const padding = 4
	ink := theme.Color(theme.ColorNameForeground)
	m.ring.StrokeColor, m.label.Color, m.label.Text = ink, ink, name
	m.paper.FillColor, m.paper.StrokeColor = theme.Color(theme.ColorNameMenuBackground), theme.Color(theme.ColorNameDisabled)
	m.ring.Move(fyne.NewPos(dot.X-ringRadius, dot.Y-ringRadius))
	m.ring.Resize(fyne.NewSquareSize(2 * ringRadius))
	size := m.label.MinSize().AddWidthHeight(2*padding, padding)
	at := fyne.NewPos(max(0, min(dot.X-size.Width/2, room.Width-size.Width)), dot.Y-ringRadius-2-size.Height)
	if at.Y < 0 {
		at.Y = dot.Y + ringRadius + 2
	}
	m.paper.Move(at)
	m.paper.Resize(size)
	m.label.Move(at.AddXY(padding, padding/2))
	m.label.Resize(m.label.MinSize())
	m.ring.Refresh()
	m.paper.Refresh()
	m.label.Refresh()
}
