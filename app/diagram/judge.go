package diagram

import (
	"context"
	"math"

	"eventour/app/diagram/internal/layered"
)

// mostJudged is the number of routes up to which layouts are compared as they would be drawn, crossings and all.
const mostJudged = 700

// judge gives the figure a layout and returns its cost.
func (f *Figure) judge(ctx context.Context, centres []Point) (float64, error) {
	f.moveNodes(centres)
	if len(f.routes) <= mostJudged {
		if err := f.reroute(ctx); err != nil {
			return 0, err
		}
	}
	return f.cost(), ctx.Err()
}

// cost returns how badly the figure reads: by its faults, by its edges' length and direction, and by how far one must
// zoom out to see it.
func (f *Figure) cost() float64 {
	cost, bounds := float64(len(f.boxes)), f.boxes[0].Rect
	if len(f.routes) <= mostJudged {
		cost += f.faults()
	}
	for i := range f.boxes {
		bounds = bounds.Union(f.boxes[i].Rect)
	}
	for _, r := range f.routes {
		way := f.boxes[r.to].Centre().Sub(f.boxes[r.from].Centre())
		cost += (way.Len()+2*math.Abs(r.bend))/250 + 0.4*float64(len(r.via))
		if r.from != r.to && way.X <= 0 {
			cost += 1.1
		}
		if slope := math.Abs(way.Y / way.X); slope > 0 && slope < 0.15 {
			cost += 0.45 // nearly level looks like a slip
		} else if slope > 0 {
			cost += 0.2
		}
	}
	return cost * math.Sqrt(max(1, bounds.Size().X/1200, bounds.Size().Y*layered.Aspect/1200))
}

// faults weighs what hinders reading in a traced figure: routes that cross, meet at their tips or run through a node
// or another's label, and labels without room.
func (f *Figure) faults() float64 {
	faults := 3 * float64(f.crowded())
	lines := f.flatRoutes()
	for i := range f.routes {
		r := &f.routes[i]
		for j := range f.routeIndex.Within(f.routeIndex.Rect(i).Grow(4)) {
			other := &f.routes[j]
			if j < i && lines[i].Crosses(&lines[j]) {
				faults++
				if r.from == r.to || other.from == other.to { // a loop is small, and lost under a line
					faults++
				}
			}
			if j < i && other.tip.Sub(r.tip).Len() < 7 {
				faults += 0.5
			}
			if j != i && other.label != nil && lines[i].Meets(other.label.Rect) {
				faults += 0.7
			}
		}
		for n := range f.boxIndex.Within(f.routeIndex.Rect(i)) {
			if n != r.from && n != r.to && lines[i].Meets(f.boxes[n].Grow(2)) {
				faults += 4
			}
		}
	}
	return faults
}

// collisions counts what a drawing should have none of.
type collisions struct {
	nodes, labels int // the times that a route runs through a node, or through another's label
	crowded       int // labels without room
}

func (c collisions) weight() int { return 5*c.nodes + c.labels + 4*c.crowded }

func (f *Figure) collisions() collisions {
	c := collisions{crowded: f.crowded()}
	for i, line := range f.flatRoutes() {
		for n := range f.boxIndex.Within(line.Bounds) {
			if r := &f.routes[i]; n != r.from && n != r.to && line.Meets(f.boxes[n].Rect) {
				c.nodes++
			}
		}
		for j := range f.routeIndex.Within(line.Bounds) {
			if l := f.routes[j].label; j != i && l != nil && !l.crowded && line.Meets(l.Rect) {
				c.labels++
			}
		}
	}
	return c
}

func (f *Figure) crowded() (labels int) {
	for i := range f.routes {
		if l := f.routes[i].label; l != nil && l.crowded {
			labels++
		}
	}
	return labels
}
