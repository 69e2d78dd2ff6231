package geom

import "math"

// A Path is a chain of one or more curves. Its parameter runs from 0 to 1, shared among them by their lengths.
type Path []Curve

// cornerCut is about how far a rounded corner stays from its point.
const cornerCut = 5.0

// Rounded returns the path along two or more points, with its corners rounded: the slighter the turn, the wider.
func Rounded(points []Point) Path {
	path, at := make(Path, 0, 2*len(points)-3), points[0]
	for i := 1; i < len(points)-1; i++ {
		corner := points[i]
		in, out := corner.Sub(points[i-1]), points[i+1].Sub(corner)
		cut := min(4*cornerCut/max(out.Unit().Sub(in.Unit()).Len(), 0.1), in.Len()/2, out.Len()/2)
		p, q := corner.Sub(in.Unit().Mul(cut)), corner.Add(out.Unit().Mul(cut))
		path, at = append(path, Line(at, p), Curve{p, p.Lerp(corner, 2.0/3), q.Lerp(corner, 2.0/3), q}), q
	}
	return append(path, Line(at, points[len(points)-1]))
}

// Start returns the first point.
func (p Path) Start() Point { return p[0][0] }

// End returns the last point.
func (p Path) End() Point { return p[len(p)-1][3] }

// At returns the point at t.
func (p Path) At(t float64) Point {
	c, t := p.locate(t)
	return c.At(t)
}

// Tangent returns the direction at t, of any length.
func (p Path) Tangent(t float64) Point {
	c, t := p.locate(t)
	return c.Tangent(t)
}

// Corners returns the parameters of the corners of a [Rounded] path.
func (p Path) Corners() (corners []float64) {
	whole, done := p.length(), 0.0
	for i := range p {
		if i%2 == 1 {
			corners = append(corners, (done+p[i].chord()/2)/max(whole, 1))
		}
		done += p[i].chord()
	}
	return corners
}

func (c *Curve) chord() float64 { return c[3].Sub(c[0]).Len() }

func (p Path) length() (length float64) {
	for i := range p {
		length += p[i].chord()
	}
	return length
}

func (p Path) locate(t float64) (*Curve, float64) {
	if len(p) == 1 {
		return &p[0], t
	}
	rest := t * p.length()
	for i := range p {
		if rest < p[i].chord() {
			return &p[i], rest / p[i].chord()
		}
		rest -= p[i].chord()
	}
	return &p[len(p)-1], 1
}

// Bounds returns a rectangle that holds the path closely.
func (p Path) Bounds() Rect {
	bounds := Rect{p.Start(), p.Start()}
	for i := range p {
		first, second := p[i].Part(0, 0.5), p[i].Part(0.5, 1)
		bounds = bounds.Union(first.Bounds()).Union(second.Bounds())
	}
	return bounds
}

// Distance returns how far q is from the path, to within a unit.
func (p Path) Distance(q Point) float64 {
	points, nearest := p.flatten(0.4), math.Inf(1)
	for i := 1; i < len(points); i++ {
		nearest = min(nearest, q.DistanceTo(points[i-1], points[i]))
	}
	return nearest
}

func (p Path) flatten(tolerance float64) []Point {
	points := make([]Point, 1, 8*len(p))
	for i := range p {
		points = p[i].Flatten(points[:len(points)-1], tolerance)
	}
	return points
}

// A Polyline is a chain of segments, with a rectangle that holds it.
type Polyline struct {
	Points []Point
	Bounds Rect
}

// Flat returns a polyline within about two units of the path.
func (p Path) Flat() Polyline { return Through(p.flatten(2)...) }

// Through returns the polyline along those points.
func Through(points ...Point) Polyline {
	bounds := Rect{points[0], points[0]}
	for _, q := range points[1:] {
		bounds = bounds.Union(Rect{q, q})
	}
	return Polyline{points, bounds.Grow(0.01)}
}

// Len returns the length.
func (l *Polyline) Len() (length float64) {
	for i := 1; i < len(l.Points); i++ {
		length += l.Points[i].Sub(l.Points[i-1]).Len()
	}
	return length
}

// Meets reports whether the polyline runs through r.
func (l *Polyline) Meets(r Rect) bool {
	if !l.Bounds.Overlaps(r) {
		return false
	}
	for i := 1; i < len(l.Points); i++ {
		if r.Meets(l.Points[i-1], l.Points[i]) {
			return true
		}
	}
	return false
}

// Crosses reports whether two polylines cross.
func (l *Polyline) Crosses(other *Polyline) bool {
	if !l.Bounds.Overlaps(other.Bounds) {
		return false
	}
	a, b := l.Points, other.Points
	for i := 1; i < len(a); i++ {
		for j := 1; j < len(b); j++ {
			if SegmentsCross(a[i-1], a[i], b[j-1], b[j]) {
				return true
			}
		}
	}
	return false
}
