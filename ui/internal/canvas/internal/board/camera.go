package board

import (
	"math"

	"eventour/app/diagram"
)

type camera struct {
	view  diagram.View
	key   string
	keyed bool
	past  map[string]diagram.View
	// fitted says that nothing was done since the view was fitted; a resize then fits it again.
	fitted bool
	// mapChosen says that the user has overruled whether the map shows, by mapWanted.
	mapChosen, mapWanted bool
}

const (
	leastZoom = 0.05
	mostZoom  = 4.0
	// ZoomStep is the factor of one step of zooming.
	ZoomStep = 1.25
	margin   = 36.0
	// Below tinyZoom names cannot be made out; at readingZoom they are read with ease.
	tinyZoom    = 0.35
	readingZoom = 0.8
)

// View returns what part of the diagram shows.
func (b *Board) View() diagram.View { return b.view }

func (b *Board) setView(v diagram.View) {
	zoomed := v.Zoom != b.view.Zoom
	b.view, b.fitted = v, false
	if zoomed && b.on.Zoomed != nil {
		b.on.Zoomed(v.Zoom)
	}
}

func (b *Board) recall(key string) {
	if b.past == nil {
		b.past = map[string]diagram.View{}
	}
	if b.keyed && !b.fitted {
		b.past[b.key] = b.view
	}
	v, known := b.past[key]
	delete(b.past, key)
	if b.key, b.keyed = key, true; !known {
		b.Fit()
		return
	}
	v.Size = b.view.Size
	b.setView(v)
}

// Forget drops the remembered views.
func (b *Board) Forget() { b.past, b.keyed = nil, false }

// Resize sets the size of the screen.
func (b *Board) Resize(size point) {
	if b.view.Size = size; b.fitted {
		b.Fit()
	}
}

// Fit shows the whole diagram.
func (b *Board) Fit() {
	if b.sized() {
		b.setView(b.view.Fitted(b.figure.Bounds(), b.fitMargin()))
	}
	b.fitted = true
}

// fitMargin is less in a low view, where each unit counts.
func (b *Board) fitMargin() float64 { return min(margin, b.view.Size.Y/24) }

func (b *Board) sized() bool { return min(b.view.Size.X, b.view.Size.Y) > 2*margin }

// SetZoom zooms about the middle of the view.
func (b *Board) SetZoom(zoom float64) { b.zoomAt(b.view.Size.Mul(0.5), zoom) }

// ZoomBy zooms about the middle by a factor, stopping at natural size on the way past it.
func (b *Board) ZoomBy(factor float64) {
	zoom := b.view.Zoom * factor
	if (zoom-1)*(b.view.Zoom-1) < 0 || math.Abs(zoom-1) < 0.02 {
		zoom = 1
	}
	b.SetZoom(zoom)
}

// zoomAt keeps what shows at a point of the screen in its place.
func (b *Board) zoomAt(screen point, zoom float64) {
	if !(zoom > 0) {
		return
	}
	v, fixed := b.view, b.view.ToDiagram(screen)
	v.Zoom = min(max(zoom, min(leastZoom, v.Fitted(b.figure.Bounds(), margin).Zoom)), mostZoom)
	v.Offset = screen.Sub(fixed.Mul(v.Zoom))
	b.setView(v)
}

func (b *Board) pan(by point) {
	v := b.view
	v.Offset = v.Offset.Add(by)
	b.setView(v)
}

// ScrollTo brings s into view: it zooms out if s does not fit, and in if s could not be read.
func (b *Board) ScrollTo(s diagram.Selection) {
	extent, ok := b.figure.Extent(s)
	if !ok || !b.sized() {
		return
	}
	fitted, v := b.view.Fitted(extent, margin), b.view
	switch visible := v.Visible(); {
	case v.Zoom < tinyZoom && fitted.Zoom > v.Zoom:
		fitted.Zoom = min(fitted.Zoom, readingZoom)
		b.setView(fitted.Centred(extent.Centre()))
	case visible.Contains(extent.Min) && visible.Contains(extent.Max):
	case extent.Size().X > visible.Size().X || extent.Size().Y > visible.Size().Y:
		b.setView(fitted)
	case !visible.Grow(visible.Size().Y / 4).Overlaps(extent):
		b.setView(v.Centred(extent.Centre()))
	default:
		b.keepInView(extent)
	}
}

// keepInView pans as little as will show r with a margin, or its middle if it is too large.
func (b *Board) keepInView(r diagram.Rect) {
	low, high := b.view.ToScreen(r.Min), b.view.ToScreen(r.Max)
	needed := func(low, high, size float64) float64 {
		if high-low > size-2*margin {
			low, high = (low+high)/2, (low+high)/2
		}
		return max(0, margin-low) + min(0, size-margin-high)
	}
	if by := (point{X: needed(low.X, high.X, b.view.Size.X), Y: needed(low.Y, high.Y, b.view.Size.Y)}); by != (point{}) {
		b.pan(by)
	}
}

// ToggleOverview shows or hides the overview map.
func (b *Board) ToggleOverview() { b.mapChosen, b.mapWanted = true, b.mapFrame() == diagram.Rect{} }

// mapFrame returns where on the screen the overview map is, or nothing.
func (b *Board) mapFrame() diagram.Rect {
	bounds, visible := b.figure.Bounds(), b.view.Visible()
	wanted := bounds.Size().X > visible.Size().X || bounds.Size().Y > visible.Size().Y || !bounds.Overlaps(visible)
	if b.mapChosen {
		wanted = b.mapWanted
	}
	width := math.Round(min(200, b.view.Size.X/4))
	if !wanted || len(b.scene().Nodes) == 0 || width < 60 || b.view.Size.Y < 160 {
		return diagram.Rect{}
	}
	height := math.Round(min(max(width*bounds.Size().Y/bounds.Size().X, 56), 140, b.view.Size.Y/3))
	corner := b.view.Size.Sub(point{X: 12, Y: 12}).Round()
	return diagram.Rect{Min: corner.Sub(point{X: width, Y: height}), Max: corner}
}

// A panning drags the diagram along with the pointer.
type panning struct {
	*Board
	at point
}

func (p *panning) move(to point, _ Modifiers) {
	p.pan(to.Sub(p.at))
	p.at = to
}

func (*panning) finish()            {}
func (*panning) show(*diagram.Aids) {}

// A steering centres the view on the place pointed at in the overview map.
type steering struct {
	*Board
	frame diagram.Rect
}

func (s *steering) move(to point, _ Modifiers) {
	to = point{X: min(max(to.X, s.frame.Min.X), s.frame.Max.X), Y: min(max(to.Y, s.frame.Min.Y), s.frame.Max.Y)}
	s.setView(s.view.Centred(s.figure.MapView(s.frame).ToDiagram(to.Sub(s.frame.Min))))
}

func (*steering) finish()                {}
func (s *steering) show(a *diagram.Aids) { a.Map = s.frame }
