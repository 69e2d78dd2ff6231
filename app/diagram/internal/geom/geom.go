// Package geom is the plane geometry of diagrams. Y grows downwards.
package geom

import "math"

// A Point is a position or a displacement.
type Point struct{ X, Y float64 }

// Pt returns the point (x, y).
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the scalar product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Len returns the distance from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.Dot(p)) }

// Round returns the nearest point with whole coordinates.
func (p Point) Round() Point { return Point{math.Floor(p.X + 0.5), math.Floor(p.Y + 0.5)} }

// Unit returns p's direction, which is rightwards for the origin.
func (p Point) Unit() Point {
	if l := p.Len(); l > 1e-9 {
		return p.Mul(1 / l)
	}
	return Point{1, 0}
}

// Left returns p turned a quarter to the left as seen on screen: rightwards becomes upwards.
func (p Point) Left() Point { return Point{p.Y, -p.X} }

// Lerp returns the point that is t of the way from p to q.
func (p Point) Lerp(q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// A Rect is a rectangle with upright sides.
type Rect struct{ Min, Max Point }

// Around returns the rectangle of that centre and size.
func Around(centre, size Point) Rect {
	return Rect{centre.Sub(size.Mul(0.5)), centre.Add(size.Mul(0.5))}
}

// Between returns the rectangle with opposite corners p and q.
func Between(p, q Point) Rect { return Rect{p, p}.Union(Rect{q, q}) }

// Size returns the width and height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Centre returns the middle.
func (r Rect) Centre() Point { return r.Min.Lerp(r.Max, 0.5) }

// Add returns r moved by d.
func (r Rect) Add(d Point) Rect { return Rect{r.Min.Add(d), r.Max.Add(d)} }

// Grow returns r with each side moved outwards by d.
func (r Rect) Grow(d float64) Rect { return Rect{r.Min.Sub(Point{d, d}), r.Max.Add(Point{d, d})} }

// Union returns the smallest rectangle that holds r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{Point{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)}, Point{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)}}
}

// Contains reports whether p is inside r or on its border.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}

// Overlaps reports whether r and s share more than a border.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Shared returns the area that r and s have in common.
func (r Rect) Shared(s Rect) float64 {
	return max(0, min(r.Max.X, s.Max.X)-max(r.Min.X, s.Min.X)) * max(0, min(r.Max.Y, s.Max.Y)-max(r.Min.Y, s.Min.Y))
}

// Distance returns how far p is outside r with its corners rounded by radius; it is negative inside.
func (r Rect) Distance(p Point, radius float64) float64 {
	x := max(r.Min.X-p.X, p.X-r.Max.X) + radius
	y := max(r.Min.Y-p.Y, p.Y-r.Max.Y) + radius
	if x > 0 && y > 0 {
		return math.Sqrt(x*x+y*y) - radius
	}
	return max(x, y) - radius
}

// Clip returns the part of the segment from p to q that is inside r, if any (Liang and Barsky).
func (r Rect) Clip(p, q Point) (from, to Point, ok bool) {
	d := q.Sub(p)
	t0, t1 := 0.0, 1.0
	for _, side := range [4][2]float64{{-d.X, p.X - r.Min.X}, {d.X, r.Max.X - p.X}, {-d.Y, p.Y - r.Min.Y}, {d.Y, r.Max.Y - p.Y}} {
		switch {
		case side[0] < 0:
			t0 = max(t0, side[1]/side[0])
		case side[0] > 0:
			t1 = min(t1, side[1]/side[0])
		case side[1] < 0:
			return p, q, false
		}
	}
	return p.Lerp(q, t0), p.Lerp(q, t1), t0 <= t1
}

// Meets reports whether the segment from p to q runs through r.
func (r Rect) Meets(p, q Point) bool {
	if p.X < r.Min.X && q.X < r.Min.X || p.X > r.Max.X && q.X > r.Max.X || p.Y < r.Min.Y && q.Y < r.Min.Y || p.Y > r.Max.Y && q.Y > r.Max.Y {
		return false
	}
	_, _, ok := r.Clip(p, q)
	return ok
}

// SegmentsCross reports whether the segment from p to q crosses that from r to s; touching is no crossing.
func SegmentsCross(p, q, r, s Point) bool {
	first, second := q.Sub(p).Left(), s.Sub(r).Left()
	return first.Dot(r.Sub(p))*first.Dot(s.Sub(p)) < 0 && second.Dot(p.Sub(r))*second.Dot(q.Sub(r)) < 0
}

// DistanceTo returns how far p is from the segment from a to b.
func (p Point) DistanceTo(a, b Point) float64 {
	d := b.Sub(a)
	t := min(1, max(0, p.Sub(a).Dot(d)/max(d.Dot(d), 1e-12)))
	return p.Sub(a.Lerp(b, t)).Len()
}
