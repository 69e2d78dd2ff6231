// Package detour finds short ways between rectangles, by A* search on the visibility graph of their corners.
// A segment is looked at only when the search is about to take it.
package detour

import (
	"container/heap"
	"slices"

	"eventour/app/diagram/internal/geom"
)

const (
	// margin is the least distance of a way from an obstacle, and clearance that of a waypoint.
	margin    = 6.0
	clearance = 13.0
	// laneGap is how much farther out each further way passes a corner.
	laneGap = 8.0
	// A turn and a crossing each cost as much as this much length.
	turnCost     = 35.0
	crossingCost = 45.0
)

// A Field holds obstacles, which are numbered from 0 as they are added.
type Field struct {
	// Effort is how many more segments may be looked at. Without any, no way is found.
	Effort    int
	obstacles geom.Index
	passed    [][4]float64 // by obstacle and corner, the ways that turn there
}

// Add adds an obstacle.
func (f *Field) Add(r geom.Rect) {
	f.obstacles.Add(r)
	f.passed = append(f.passed, [4]float64{})
}

// Blocks reports whether line runs through an obstacle other than two.
func (f *Field) Blocks(line *geom.Polyline, from, to int) bool {
	for i := range f.obstacles.Within(line.Bounds.Grow(2)) {
		if i != from && i != to && line.Meets(f.obstacles.Rect(i).Grow(2)) {
			return true
		}
	}
	return false
}

// An End is where a way starts or stops: a point, and the obstacle that it lies in, or -1.
type End struct {
	At     geom.Point
	Inside int
}

// A Way is a list of waypoints.
type Way []stop

type stop struct {
	End
	obstacle, corner int
}

// Points returns where the waypoints are.
func (w Way) Points() (points []geom.Point) {
	for _, s := range w {
		points = append(points, s.At)
	}
	return points
}

// Take makes later ways pass outside w.
func (f *Field) Take(w Way) {
	for _, s := range w {
		f.passed[s.obstacle][s.corner]++
	}
}

// Find returns the cheapest way between two ends, given the lines that it would rather not cross.
func (f *Field) Find(from, to End, lines []geom.Polyline) (Way, bool) {
	stops := f.stops(from, to)
	before := slices.Repeat([]int{-1}, len(stops))
	queue := &steps{}
	expand := func(u int, cost float64) {
		for v := 1; v < len(stops); v++ {
			if before[v] < 0 && stops[u].skirts(stops[v].At) && stops[v].skirts(stops[u].At) {
				cost := cost + turnCost + stops[v].At.Sub(stops[u].At).Len()
				heap.Push(queue, step{from: u, to: v, cost: cost, left: to.At.Sub(stops[v].At).Len()})
			}
		}
	}
	for expand(0, 0); queue.Len() > 0 && f.Effort > 0 && before[1] < 0; {
		s := heap.Pop(queue).(step)
		switch {
		case before[s.to] >= 0:
		case s.checked:
			before[s.to] = s.from
			expand(s.to, s.cost)
		case f.open(stops[s.from].End, stops[s.to].End):
			s.checked, s.cost = true, s.cost+crossingCost*crossings(stops[s.from].At, stops[s.to].At, lines)
			heap.Push(queue, s)
		}
	}
	var way Way
	for v := before[1]; v > 0; v = before[v] {
		way = append(way, stops[v])
	}
	slices.Reverse(way)
	return way, before[1] >= 0
}

// stops returns the two ends, and the free corners that a way of tolerable length could pass.
func (f *Field) stops(from, to End) []stop {
	stops := []stop{{End: from, obstacle: -1}, {End: to, obstacle: -1}}
	direct := to.At.Sub(from.At).Len()
	longest := 1.4*direct + 500
	for i := range f.obstacles.Within(geom.Around(from.At.Lerp(to.At, 0.5), geom.Pt(longest, longest))) {
		for corner, passed := range f.passed[i] {
			r := f.obstacles.Rect(i).Grow(clearance + laneGap*passed)
			p := [4]geom.Point{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}[corner].Round()
			if p.Sub(from.At).Len()+p.Sub(to.At).Len() < longest && f.obstacles.Free(geom.Rect{Min: p, Max: p}.Grow(margin)) {
				stops = append(stops, stop{End{p, -1}, i, corner})
			}
		}
	}
	return stops
}

// skirts reports whether the line to p is a tangent at the corner; a shortest way has no others.
func (s stop) skirts(p geom.Point) bool {
	d := p.Sub(s.At).Unit()
	slope := d.X * d.Y
	if s.corner%2 == 1 {
		slope = -slope
	}
	return s.obstacle < 0 || slope < 0.15
}

func (f *Field) open(a, b End) bool {
	f.Effort--
	for i := range f.obstacles.Within(geom.Between(a.At, b.At).Grow(margin)) {
		if i != a.Inside && i != b.Inside && f.obstacles.Rect(i).Grow(margin).Meets(a.At, b.At) {
			return false
		}
	}
	return true
}

func crossings(p, q geom.Point, lines []geom.Polyline) (count float64) {
	segment := geom.Through(p, q)
	for i := range lines {
		if segment.Crosses(&lines[i]) {
			count++
		}
	}
	return count
}

// A step is a segment that the search may take. Once checked, it is open and its cost includes its crossings.
type step struct {
	from, to   int
	cost, left float64
	checked    bool
}

type steps []step

func (s *steps) Len() int           { return len(*s) }
func (s *steps) Less(i, j int) bool { return (*s)[i].cost+(*s)[i].left < (*s)[j].cost+(*s)[j].left }
func (s *steps) Swap(i, j int)      { (*s)[i], (*s)[j] = (*s)[j], (*s)[i] }
func (s *steps) Push(x any)         { *s = append(*s, x.(step)) }

func (s *steps) Pop() any {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}
