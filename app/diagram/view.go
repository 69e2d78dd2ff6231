package diagram

import "eventour/app/diagram/internal/geom"

// A View says which part of a diagram shows on a screen of a given Size: the point p is at p*Zoom + Offset.
// Screen lengths are logical pixels.
type View struct {
	Size, Offset Point
	Zoom         float64
}

// ToScreen returns where a point of the diagram shows.
func (v View) ToScreen(p Point) Point { return p.Mul(v.Zoom).Add(v.Offset) }

// ToDiagram returns the point of the diagram that shows at p.
func (v View) ToDiagram(p Point) Point { return p.Sub(v.Offset).Mul(1 / v.Zoom) }

// Visible returns the part of the diagram that shows.
func (v View) Visible() Rect { return Rect{Min: v.ToDiagram(Point{}), Max: v.ToDiagram(v.Size)} }

// Centred returns v moved so that p is in its middle.
func (v View) Centred(p Point) View {
	v.Offset = v.Size.Mul(0.5).Sub(p.Mul(v.Zoom))
	return v
}

// Fitted returns v showing all of r with a margin on the screen, at a zoom no greater than 1.
func (v View) Fitted(r Rect, margin float64) View {
	room, size := v.Size.Sub(geom.Pt(2*margin, 2*margin)), r.Size()
	v.Zoom = min(1, max(room.X, 1)/max(size.X, 1), max(room.Y, 1)/max(size.Y, 1))
	return v.Centred(r.Centre())
}

// MapView returns the view of the overview map that fills frame on the screen.
func (f *Figure) MapView(frame Rect) View { return View{Size: frame.Size()}.Fitted(f.bounds, 8) }
