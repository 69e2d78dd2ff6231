package drawio

import (
	"math"

	"eventour/esg"
)

type box struct{ x, y, width, height float64 }

func (b box) area() float64     { return b.width * b.height }
func (b box) centre() esg.Point { return esg.Point{X: b.x + b.width/2, Y: b.y + b.height/2} }

func (b box) holds(other box) bool {
	return other.x >= b.x && other.y >= b.y && other.x+other.width <= b.x+b.width && other.y+other.height <= b.y+b.height
}

// gap is 0 for boxes that overlap.
func (b box) gap(other box) float64 {
	return max(0, b.x-other.x-other.width, other.x-b.x-b.width, b.y-other.y-other.height, other.y-b.y-b.height)
}

// toBorder is how far a point lies from the outline, inside or out.
func (b box) toBorder(p esg.Point) float64 {
	return math.Abs(max(b.x-p.X, p.X-b.x-b.width, b.y-p.Y, p.Y-b.y-b.height))
}

func boxAt(p esg.Point) box { return box{x: p.X, y: p.Y} }

// toLine is how far a point lies from a line through some others.
func toLine(p esg.Point, line []esg.Point) (distance float64, nearest esg.Point) {
	distance = math.Inf(1)
	for i := 1; i < len(line); i++ {
		a, dx, dy := line[i-1], line[i].X-line[i-1].X, line[i].Y-line[i-1].Y
		along := min(1, max(0, ((p.X-a.X)*dx+(p.Y-a.Y)*dy)/max(dx*dx+dy*dy, 1e-9)))
		q := esg.Point{X: a.X + along*dx, Y: a.Y + along*dy}
		if d := (p.X-q.X)*(p.X-q.X) + (p.Y-q.Y)*(p.Y-q.Y); d < distance {
			distance, nearest = d, q
		}
	}
	return math.Sqrt(distance), nearest
}

// An axis is the way in which an arrow leaves or meets a shape.
type axis int

const (
	unknown axis = iota
	across
	down
)

// axisAt reads the side that the style pins an end to. end is "exit" or "entry".
func axisAt(s style, end string) axis {
	if x, ok := s.number(end + "X"); ok && (x == 0 || x == 1) {
		return across
	} else if y, ok := s.number(end + "Y"); ok && (y == 0 || y == 1) {
		return down
	}
	return unknown
}

// axisTo returns the way in which a point can be reached from a box without a corner.
func (b box) axisTo(p esg.Point) axis {
	if p.Y >= b.y && p.Y <= b.y+b.height {
		return across
	} else if p.X >= b.x && p.X <= b.x+b.width {
		return down
	}
	return unknown
}

// corners returns those of an arrow between two boxes. The file has only the points that were dragged, and draw.io
// works out the right angles anew.
func corners(s style, from box, points []esg.Point, to box) []esg.Point {
	if s["edgeStyle"] == "" || s["edgeStyle"] == "none" {
		return points
	}
	a, z := from.centre(), to.centre()
	leaves, meets := axisAt(s, "exit"), axisAt(s, "entry")
	if s["edgeStyle"] == "elbowEdgeStyle" {
		if leaves = across; s["elbow"] == "vertical" {
			leaves = down
		}
		if meets = leaves; len(points) > 0 && (from.axisTo(points[0]) != unknown || to.axisTo(points[0]) != unknown) {
			leaves, meets = unknown, unknown
		} else if len(points) > 0 {
			return elbow(a, points[0], z, leaves)
		}
	}
	if len(points) == 0 {
		switch {
		case from.axisTo(z) != unknown || to.axisTo(a) != unknown:
			return nil
		case leaves != unknown && leaves == meets:
			return elbow(a, esg.Point{X: (a.X + z.X) / 2, Y: (a.Y + z.Y) / 2}, z, leaves)
		case leaves == down || leaves == unknown && meets == across:
			return []esg.Point{{X: a.X, Y: z.Y}}
		}
		return []esg.Point{{X: z.X, Y: a.Y}}
	}
	if reach := from.axisTo(points[0]); reach != unknown {
		leaves = reach
	}
	if reach := to.axisTo(points[len(points)-1]); reach != unknown {
		meets = reach
	}
	var line []esg.Point
	last := a
	turn := func(p esg.Point, first axis) {
		corner := esg.Point{X: p.X, Y: last.Y}
		if first == down {
			corner = esg.Point{X: last.X, Y: p.Y}
		}
		if corner != last && corner != p {
			line = append(line, corner)
		}
		last = p
	}
	for _, p := range points {
		turn(p, leaves)
		line = append(line, p)
	}
	if meets == across {
		turn(z, down)
	} else {
		turn(z, across)
	}
	return line
}

// elbow leaves a and meets z along one axis, with its middle part through a point.
func elbow(a, through, z esg.Point, along axis) []esg.Point {
	if along == down {
		return []esg.Point{{X: a.X, Y: through.Y}, {X: z.X, Y: through.Y}}
	}
	return []esg.Point{{X: through.X, Y: a.Y}, {X: through.X, Y: z.Y}}
}
