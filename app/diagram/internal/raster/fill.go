package raster

import (
	"image/color"
	"math"

	"eventour/app/diagram/internal/geom"
)

// Box fills r with its corners rounded by radius, and draws its border on the inside.
// Sides are moved to whole pixels, which keeps them sharp.
func (s *Surface) Box(r geom.Rect, radius float64, fill color.RGBA, border Pen) {
	size := r.Size().Mul(s.scale).Round()
	size = geom.Pt(max(size.X, 1), max(size.Y, 1))
	r.Min = r.Centre().Mul(s.scale).Sub(size.Mul(0.5)).Round().Add(s.offset)
	r.Max = r.Min.Add(size)
	radius = min(radius*s.scale, size.X/2, size.Y/2)
	width, line := max(1, math.Round(border.Width*s.scale)), inkOf(border.Color)
	if thin := border.Width * s.scale; thin < 1 {
		line.strength *= max(0.55, thin)
	}
	dashed := border.Dash*s.scale >= 3
	if dashed || line.strength == 0 {
		s.rounded(r, radius, inkOf(fill), ink{}, 0)
	} else {
		s.rounded(r, radius, inkOf(fill), line, width)
	}
	if dashed && r.Grow(1).Overlaps(s.window()) {
		s.dashes(r.Grow(-width/2), max(0, radius-width/2), border)
	}
}

func (s *Surface) rounded(r geom.Rect, radius float64, fill, line ink, width float64) {
	area := s.touched(r)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		cy := float64(y) + 0.5
		// Between from and to, a row is all border or all fill.
		depth, margin := min(cy-r.Min.Y, r.Max.Y-cy), width
		if depth < radius {
			margin = max(width, math.Ceil(radius))
		}
		from := int(min(max(r.Min.X+margin, float64(area.Min.X)), float64(area.Max.X)))
		to := int(min(max(r.Max.X-margin, float64(from)), float64(area.Max.X)))
		s.span(y, from, to, fill)
		if depth < width {
			s.span(y, from, to, line)
		}
		for _, side := range [2][2]int{{area.Min.X, from}, {to, area.Max.X}} {
			for x := side[0]; x < side[1]; x++ {
				inside, index := 0.5-r.Distance(geom.Pt(float64(x)+0.5, cy), radius), y*s.img.Stride+4*x
				s.plot(index, fill, inside)
				if inside < width+1 {
					s.plot(index, line, min(inside, width+1-inside))
				}
			}
		}
	}
}

// dashes strokes the outline of r, given in pixels, with a whole number of dashes.
func (s *Surface) dashes(r geom.Rect, radius float64, pen Pen) {
	const steps = 6
	inner := r.Grow(-radius)
	s.points = s.points[:0]
	for corner, centre := range [4]geom.Point{inner.Max, {X: inner.Min.X, Y: inner.Max.Y}, inner.Min, {X: inner.Max.X, Y: inner.Min.Y}} {
		for i := range steps + 1 {
			sin, cos := math.Sincos((float64(corner) + float64(i)/steps) * math.Pi / 2)
			s.points = append(s.points, centre.Add(geom.Pt(cos, sin).Mul(radius)))
		}
	}
	s.points = append(s.points, s.points[0])
	around := (2*(inner.Size().X+inner.Size().Y) + 2*math.Pi*radius) / s.scale
	pen.Dash = around / max(1, math.Round(around/pen.Dash))
	s.stroke(s.points, pen)
}

// Triangle fills the triangle with those corners, unless it is too small to make out.
func (s *Surface) Triangle(corners [3]geom.Point, c color.RGBA) {
	for i := range corners {
		corners[i] = s.pixel(corners[i])
	}
	bounds := geom.Between(corners[0], corners[1]).Union(geom.Between(corners[1], corners[2]))
	if size := bounds.Size(); size.X+size.Y < 3 {
		return
	}
	var inward [3]geom.Point
	for i, p := range corners {
		if inward[i] = corners[(i+1)%3].Sub(p).Unit().Left(); inward[i].Dot(corners[(i+2)%3].Sub(p)) < 0 {
			inward[i] = inward[i].Mul(-1)
		}
	}
	area, k := s.touched(bounds.Grow(0.5)), inkOf(c)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p := geom.Pt(float64(x)+0.5, float64(y)+0.5)
			inside := min(inward[0].Dot(p.Sub(corners[0])), inward[1].Dot(p.Sub(corners[1])), inward[2].Dot(p.Sub(corners[2])))
			s.plot(y*s.img.Stride+4*x, k, inside+0.5)
		}
	}
}
