package diagram

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"eventour/app/diagram/internal/geom"
)

// A route is one drawn arrow. It stands for one edge, or for a bundle of labelled edges with the same ends and course,
// whose labels are then listed one under another.
type route struct {
	from, to int
	edges    []int
	// bend is how far the route is from the straight line or, if it has waypoints, from them.
	bend float64
	via  []Point
	// weight is the route's usage as a share of the greatest.
	weight float64
	path   geom.Path // from the border of the first node to the base of the arrowhead
	tip    Point
	label  *label
}

const (
	arrowLength = 10.0
	// loopReach is how far from its node a loop without a bend reaches, and leastReach how far any does.
	loopReach  = 28.0
	leastReach = 18.0
	// laneGap is the distance between the middles of edges that would otherwise coincide.
	laneGap = 22.0
	// mostLanes is the number of edges in one direction, with labels too long for a row, beyond which they become a bundle.
	mostLanes = 2
)

// A corridor is what edges that would coincide have in common. Its course is as seen from the lower node.
type corridor struct {
	low, high int32
	bend      float64
	// via numbers its waypoints from 1, or is 0 without any.
	via int
}

func waypointKey(via []Point, reversed bool) string {
	key := make([]byte, 0, 16*len(via))
	for i, p := range via {
		if reversed {
			p = via[len(via)-1-i]
		}
		key = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(key, math.Float64bits(p.X)), math.Float64bits(p.Y))
	}
	return string(key)
}

// gatherRoutes decides which edges share an arrow, and how far each arrow bends.
func (f *Figure) gatherRoutes() {
	edges := f.scene.Edges
	f.routes, f.routeOf = make([]route, 0, len(edges)), make([]int, len(edges))
	type group struct {
		corridor
		ways [2][]int // the edges from the lower node, and those to it
	}
	groups, numbers := make([]group, 0, len(edges)), make(map[corridor]int, len(edges))
	courses := map[string]int{}
	for i, e := range edges {
		f.routeOf[i] = -1
		from, to, way := f.Find(e.From), f.Find(e.To), 0
		if from < 0 || to < 0 {
			continue
		}
		if !sane(e.Bend) || len(e.Via) > 0 {
			e.Bend = 0
		}
		if from > to {
			from, to, way, e.Bend = to, from, 1, -e.Bend
		}
		key := corridor{low: int32(from), high: int32(to), bend: e.Bend}
		if len(e.Via) > 0 {
			course := waypointKey(e.Via, way == 1)
			key.via = cmp.Or(courses[course], len(courses)+1)
			courses[course] = key.via
		}
		n, ok := numbers[key]
		if !ok {
			n, numbers[key] = len(groups), len(groups)
			groups = append(groups, group{corridor: key})
		}
		groups[n].ways[way] = append(groups[n].ways[way], i)
	}
	for _, g := range groups {
		first := len(f.routes)
		f.addRoutes(int(g.low), int(g.high), g.ways[0])
		f.addRoutes(int(g.high), int(g.low), g.ways[1])
		separate(f.routes[first:], g.bend)
	}
	f.weighRoutes()
}

func (f *Figure) weighRoutes() {
	most := 0.0
	for i := range f.routes {
		r := &f.routes[i]
		for _, e := range r.edges {
			if usage := f.scene.Edges[e].Usage; usage > 0 && !math.IsInf(usage, 1) {
				r.weight += usage
			}
		}
		most = max(most, r.weight)
	}
	for i := 0; i < len(f.routes) && most > 0; i++ {
		f.routes[i].weight /= most
	}
}

// width grows with the root of the weight, so that a rare edge still differs from one that is never taken.
func (r *route) width() float64 { return edgeWidth + (widestEdge-edgeWidth)*math.Sqrt(r.weight) }

func (f *Figure) addRoutes(from, to int, edges []int) {
	unfit := func(e int) bool { return !fitsARow(f.scene.Edges[e].Label) }
	each := 1
	if len(edges) > 1 && f.scene.Edges[edges[0]].Label != "" && (len(edges) > mostLanes || from == to || !slices.ContainsFunc(edges, unfit)) {
		each = len(edges)
	}
	for ; len(edges) > 0; edges = edges[each:] {
		for _, e := range edges[:each] {
			f.routeOf[e] = len(f.routes)
		}
		f.routes = append(f.routes, route{
			from: from, to: to, edges: edges[:each], via: f.scene.Edges[edges[0]].Via, label: labelOf(f.scene.Edges, edges[:each]),
		})
	}
}

// separate gives each route of a corridor a lane of its own.
func separate(lanes []route, bend float64) {
	gap := laneGap
	if lanes[0].label != nil {
		gap = 1.6 * laneGap
	}
	gap = min(gap, 8*laneGap/float64(len(lanes)))
	for i := range lanes {
		r := &lanes[i]
		switch aside := bend + gap*(float64(len(lanes)-1)/2-float64(i)); {
		case r.isLoop():
			r.bend = reach(bend) + math.Copysign(float64(i)*gap/2, reach(bend))
		case r.from < r.to:
			r.bend = aside
		default:
			r.bend = -aside
		}
	}
}

// reach returns how far above its node a loop with that bend reaches.
func reach(bend float64) float64 {
	if bend == 0 {
		return loopReach
	}
	return math.Copysign(max(math.Abs(bend), leastReach), bend)
}

// shape runs the route between the borders of two boxes. A single curve goes into room, if that is given.
func (r *route) shape(from, to *box, room ...geom.Curve) {
	if len(r.via) > 0 && r.shapeThrough(from, to) {
		return
	}
	var whole geom.Curve
	turn := 1.0
	if r.from == r.to {
		whole, turn = loop(from.Rect, reach(r.bend)), 0.5
	} else {
		whole = geom.Bow(from.Centre(), to.Centre(), r.bend)
	}
	start := whole.Leaves(from.Rect, from.radius, 0, turn)
	end := whole.Leaves(to.Grow(1), to.radius+1, 1, 1-turn)
	if start >= end { // the nodes overlap
		start, end = 0, 1
	}
	r.tip = whole.At(end)
	head := geom.Around(r.tip, geom.Pt(2*arrowLength-2, 2*arrowLength-2))
	r.path = append(room[:0:len(room)], whole.Part(start, whole.Leaves(head, arrowLength-1, end, start)))
}

// isLoop reports whether the route is drawn as a loop above or below its node.
func (r *route) isLoop() bool { return r.from == r.to && len(r.via) == 0 }

// shapeThrough runs the route through its waypoints, but for those that its own nodes hide. It fails if that is all.
func (r *route) shapeThrough(from, to *box) bool {
	points, aside := make([]Point, 1, len(r.via)+2), to.Centre().Sub(from.Centre()).Unit().Left().Mul(r.bend/2)
	for _, p := range r.via {
		p = p.Add(aside)
		if !from.Grow(2).Contains(p) && !to.Grow(4).Contains(p) && (len(points) == 1 || p != points[len(points)-1]) {
			points = append(points, p)
		}
	}
	if len(points) == 1 {
		return false
	}
	last := points[len(points)-1]
	points[0], r.tip = from.port(points[1], 0), to.port(last, 1)
	back := last.Sub(r.tip)
	r.path = geom.Rounded(append(points, r.tip.Add(back.Unit().Mul(min(arrowLength-1, back.Len()-1)))))
	return true
}

// port returns where a line to p leaves the box, gap outside its border: squarely if p faces a side, so that a drawing
// with right angles keeps them, and otherwise on the way from the centre.
func (b *box) port(p Point, gap float64) Point {
	inside, flat := b.Centre(), b.Grow(-min(b.radius, 8))
	if p.X > flat.Min.X && p.X < flat.Max.X {
		inside.X = p.X
	} else if p.Y > flat.Min.Y && p.Y < flat.Max.Y {
		inside.Y = p.Y
	}
	line := geom.Line(inside, p)
	return line.At(line.Leaves(b.Grow(gap), b.radius+gap, 0, 1))
}

// loop returns a curve that leaves and enters the top of a box, or the bottom when reach is negative.
// It starts just inside, so that it meets a rounded border too.
func loop(b Rect, reach float64) geom.Curve {
	const inset = 4
	x, y, height := b.Centre().X, b.Min.Y+inset, (reach+inset)*4/3
	if reach < 0 {
		y, height = b.Max.Y-inset, (reach-inset)*4/3
	}
	flare := 14 + math.Abs(reach)*0.7
	return geom.Curve{{X: x - 8, Y: y}, {X: x - flare, Y: y - height}, {X: x + flare, Y: y - height}, {X: x + 8, Y: y}}
}

// arrowhead returns the corners of the head, which widens with the line.
func (r *route) arrowhead(width float64) [3]Point {
	along := r.tip.Sub(r.path.End()).Unit()
	base, side := r.tip.Sub(along.Mul(arrowLength+width/2-0.5)), along.Left().Mul(3.2+0.6*width)
	return [3]Point{r.tip, base.Add(side), base.Sub(side)}
}

// extent holds the curve, its arrowhead and its label.
func (r *route) extent() Rect {
	extent := r.path.Bounds().Union(Rect{Min: r.tip, Max: r.tip})
	if r.label != nil {
		extent = extent.Union(r.label.Rect)
	}
	return extent
}
