package raster

import (
	"image/color"
	"math"

	"eventour/app/diagram/internal/geom"
)

// A Pen says how a line is drawn. Dash is the length from one dash to the next, or 0 for a solid line.
type Pen struct {
	Color       color.RGBA
	Width, Dash float64
}

// DashShare is how much of Pen.Dash is inked.
const DashShare = 0.58

// Path strokes path.
func (s *Surface) Path(path geom.Path, pen Pen) {
	s.points = s.points[:0]
	for _, c := range path {
		for i := range c {
			c[i] = s.pixel(c[i])
		}
		s.points = c.Flatten(s.points, min(0.5, max(0.12, 0.06/s.scale)))
	}
	s.stroke(s.points, pen)
}

// stroke draws a chain of segments given in pixels.
func (s *Surface) stroke(points []geom.Point, pen Pen) {
	width, period, k := pen.Width*s.scale, pen.Dash*s.scale, inkOf(pen.Color)
	if width < 1 { // a hairline fades, but more slowly than it thins
		k.strength *= max(0.3, math.Sqrt(width))
		width = 1
	}
	window, travelled := s.window().Grow(width+2), 0.0
	for i := 1; i < len(points); i++ {
		p, q := points[i-1], points[i]
		if period < 3 {
			s.segment(p, q, width, k)
			continue
		}
		length, along := q.Sub(p).Len(), q.Sub(p).Unit()
		if from, to, ok := window.Clip(p, q); ok {
			first, last := from.Sub(p).Len(), to.Sub(p).Len()
			for start := first - math.Mod(travelled+first, period); start < last; start += period {
				if a, b := max(start, 0), min(start+period*DashShare, length); a < b {
					s.segment(p.Add(along.Mul(a)), p.Add(along.Mul(b)), width, k)
				}
			}
		}
		travelled += length
	}
}

// segment walks along the longer axis of a segment given in pixels, and inks the few pixels across it at each step.
// A thin one inks the steps whose middle it passes, so that a chain inks none twice; a thick one has round ends.
func (s *Surface) segment(p, q geom.Point, width float64, k ink) {
	left, right, top, bottom := s.clip.Min.X, s.clip.Max.X, s.clip.Min.Y, s.clip.Max.Y
	step, across := 4, s.img.Stride
	if math.Abs(q.Y-p.Y) > math.Abs(q.X-p.X) {
		p, q = geom.Pt(p.Y, p.X), geom.Pt(q.Y, q.X)
		left, right, top, bottom, step, across = top, bottom, left, right, across, step
	}
	if p.X > q.X {
		p, q = q, p
	}
	if q.X-p.X < 1e-6 || p.Y < float64(top)-width-1 && q.Y < float64(top)-width-1 || p.Y > float64(bottom)+width+1 && q.Y > float64(bottom)+width+1 {
		return
	}
	slope := (q.Y - p.Y) / (q.X - p.X)
	edge, cosine, beyond := width/2+0.5, 1/math.Sqrt(1+slope*slope), 0.0
	if width > 1.6 {
		beyond = edge
	}
	first := int(math.Ceil(min(max(p.X-beyond-0.5, float64(left)), float64(right))))
	last := int(math.Ceil(min(max(q.X+beyond-0.5, float64(left)), float64(right))))
	if width == 1 {
		s.hairline(p.Y+(float64(first)+0.5-p.X)*slope-0.5, slope, first, last, top, bottom, step, across, k)
		return
	}
	reach := edge / cosine
	for x := first; x < last; x++ {
		cx := float64(x) + 0.5
		middle := p.Y + (cx-p.X)*slope - 0.5
		end := beyond > 0 && (cx < p.X+beyond || cx > q.X-beyond)
		for y, stop := max(int(middle-reach+2)-1, top), min(int(middle+reach+1), bottom); y < stop; y++ {
			distance := math.Abs(float64(y)-middle) * cosine
			if end {
				distance = geom.Pt(cx, float64(y)+0.5).DistanceTo(p, q)
			}
			s.plot(x*step+y*across, k, edge-distance)
		}
	}
}

// hairline shares each step's ink between two pixels (Wu's method), in fixed point: far out, every edge is one.
func (s *Surface) hairline(middle, slope float64, first, last, top, bottom, step, across int, k ink) {
	at, by := int64(middle*(1<<32)), int64(slope*(1<<32))
	pix, strength := s.img.Pix, uint64(k.strength)
	for x := first; x < last; x, at = x+1, at+by {
		y, lower := int(at>>32), uint64(uint32(at))*strength>>32
		if y >= top && y < bottom {
			blend(pix[x*step+y*across:], k.channels, strength-lower)
		}
		if y++; y >= top && y < bottom {
			blend(pix[x*step+y*across:], k.channels, lower)
		}
	}
}
