package diagram

import (
	"math"

	"eventour/app/diagram/internal/geom"
)

// A route is one drawn arrow. It stands for one edge, or for a bundle of labelled edges with the same ends and bend,
// whose labels are then listed one under another.
type route struct {
	from, to int
	edges    []int
	bend     float64
	curve    geom.Curve // from the border of the first node to the base of the arrowhead
	tip      Point
	label    *label
}

const (
	arrowLength = 10.0
	// loopReach is how far from its node a loop without a bend reaches, and leastReach how far any does.
	loopReach  = 28.0
	leastReach = 18.0
	// laneGap is the distance between the middles of edges that would otherwise coincide.
	laneGap = 22.0
	// mostLanes is the number of labelled edges in one direction beyond which they become a bundle.
	mostLanes = 2
)

// A corridor is what edges that would coincide have in common. Its bend is as seen from the lower node.
type corridor struct {
	low, high int32
	bend      float64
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
	for i, e := range edges {
		f.routeOf[i] = -1
		from, to, way := f.Find(e.From), f.Find(e.To), 0
		if from < 0 || to < 0 {
			continue
		}
		if !sane(e.Bend) {
			e.Bend = 0
		}
		if from > to {
			from, to, way, e.Bend = to, from, 1, -e.Bend
		}
		key := corridor{int32(from), int32(to), e.Bend}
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
}

func (f *Figure) addRoutes(from, to int, edges []int) {
	each := 1
	if len(edges) > 1 && f.scene.Edges[edges[0]].Label != "" && (len(edges) > mostLanes || from == to) {
		each = len(edges)
	}
	for ; len(edges) > 0; edges = edges[each:] {
		for _, e := range edges[:each] {
			f.routeOf[e] = len(f.routes)
		}
		f.routes = append(f.routes, route{from: from, to: to, edges: edges[:each], label: labelOf(f.scene.Edges, edges[:each])})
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
		case r.from == r.to:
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

// shape runs the route between the borders of two boxes.
func (r *route) shape(from, to *box) {
	var whole geom.Curve
	turn := 1.0
	if r.from == r.to {
		whole, turn = loop(from.Rect, r.bend), 0.5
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
	r.curve = whole.Part(start, whole.Leaves(head, arrowLength-1, end, start))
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
	along := r.tip.Sub(r.curve[3]).Unit()
	base, side := r.tip.Sub(along.Mul(arrowLength+width/2-0.5)), along.Left().Mul(3.2+0.6*width)
	return [3]Point{r.tip, base.Add(side), base.Sub(side)}
}

// extent holds the curve, its arrowhead and its label.
func (r *route) extent() Rect {
	first, second := r.curve.Part(0, 0.5), r.curve.Part(0.5, 1)
	extent := first.Bounds().Union(second.Bounds()).Union(Rect{Min: r.tip, Max: r.tip})
	if r.label != nil {
		extent = extent.Union(r.label.Rect)
	}
	return extent
}
