package geom

import "math"

// A Curve is a cubic Bézier curve: its start, two control points and its end.
type Curve [4]Point

// Line returns the straight curve from p to q.
func Line(p, q Point) Curve { return Curve{p, p.Lerp(q, 1.0/3), p.Lerp(q, 2.0/3), q} }

// Bow returns the curve from p to q whose middle lies bend to the left of the straight line.
// A long one rises early and then runs flat, so that a small bend clears a whole row of nodes.
func Bow(p, q Point, bend float64) Curve {
	along := q.Sub(p).Unit()
	out, up := along.Mul(shoulder(q.Sub(p).Len())), along.Left().Mul(bend*4/3)
	return Curve{p, p.Add(out).Add(up), q.Sub(out).Add(up), q}
}

func shoulder(length float64) float64 { return min(length/4, 70) }

// Rise returns the share of its bend that a [Bow] between points length apart has reached, x along the way.
func Rise(x, length float64) float64 {
	x = min(x, length-x)
	if x <= 0 {
		return 0
	}
	// Newton's method on x(t) = at + bt² + ct³, which is convex up to the middle.
	s := shoulder(length)
	a, b, c := 3*s, 3*length-9*s, 6*s-2*length
	t := min(0.5, x/a)
	for range 4 {
		t -= (((c*t+b)*t+a)*t - x) / ((3*c*t+2*b)*t + a)
	}
	return 4 * t * (1 - t)
}

// At returns the point at t, from 0 to 1.
func (c *Curve) At(t float64) Point {
	u := 1 - t
	k0, k1, k2, k3 := u*u*u, 3*u*u*t, 3*u*t*t, t*t*t
	return Point{k0*c[0].X + k1*c[1].X + k2*c[2].X + k3*c[3].X, k0*c[0].Y + k1*c[1].Y + k2*c[2].Y + k3*c[3].Y}
}

// Tangent returns a third of the derivative at t.
func (c *Curve) Tangent(t float64) Point {
	a, b, d := c[1].Sub(c[0]), c[2].Sub(c[1]), c[3].Sub(c[2])
	return a.Lerp(b, t).Lerp(b.Lerp(d, t), t)
}

// Part returns the piece between t0 and t1.
func (c *Curve) Part(t0, t1 float64) Curve {
	p, q := c.At(t0), c.At(t1)
	return Curve{p, p.Add(c.Tangent(t0).Mul(t1 - t0)), q.Sub(c.Tangent(t1).Mul(t1 - t0)), q}
}

// Bounds returns a rectangle that holds the curve.
func (c *Curve) Bounds() Rect { return Between(c[0], c[1]).Union(Between(c[2], c[3])) }

// Leaves returns where, going from the parameter in towards out, the curve crosses the border of r with its
// corners rounded by radius.
func (c *Curve) Leaves(r Rect, radius, in, out float64) float64 {
	size := c.Bounds().Size()
	for fine := 0.1 / (size.X + size.Y + 1); math.Abs(out-in) > fine; {
		if t := (in + out) / 2; r.Distance(c.At(t), radius) < 0 {
			in = t
		} else {
			out = t
		}
	}
	return out
}

// Flatten appends points along the curve, whose segments stray from it by about tolerance at most.
func (c *Curve) Flatten(points []Point, tolerance float64) []Point {
	bulge := max(c[1].DistanceTo(c[0], c[3]), c[2].DistanceTo(c[0], c[3]))
	n := min(1+int(1.6*math.Sqrt(bulge/tolerance)), 400)
	for i := range n {
		u := float64(i) / float64(n)
		points = append(points, c.At(u*u*(3-2*u))) // closer near the ends, where a long bow turns
	}
	return append(points, c[3])
}
