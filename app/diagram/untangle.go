package diagram

import (
	"cmp"
	"context"
	"math"
	"slices"

	"eventour/app/diagram/internal/detour"
	"eventour/app/diagram/internal/geom"
)

const (
	// detourEffort bounds the segments that one round of untangling looks at.
	detourEffort   = 150_000
	untangleRounds = 4
	// untangleWork is about how many routes one layout may lay, over all its rounds.
	untangleWork = 700
	// mostRooms is how many free places for a label are compared.
	mostRooms = 16
)

// untangle gives waypoints to the edges of a traced figure that still run through a node. With forLabels, it also takes
// them round labels, and through a free place where their own has none. It reports whether it changed any.
func (f *Figure) untangle(ctx context.Context, forLabels bool) (changed bool, err error) {
	harm := func() int {
		c := f.collisions()
		if forLabels {
			return c.weight()
		}
		return c.nodes
	}
	best, least := slices.Clone(f.scene.Edges), harm()
	for round, now := 0, least; round < min(untangleRounds, 1+untangleWork/(len(f.routes)+1)/2) && now > 0; round++ {
		if err := newRouter(f, forLabels).routeAll(ctx); err != nil {
			return false, err
		}
		f.trace()
		if now = harm(); now < least {
			best, least, changed = slices.Clone(f.scene.Edges), now, true
		}
	}
	if !slices.EqualFunc(best, f.scene.Edges, Edge.Equal) {
		copy(f.scene.Edges, best)
		f.trace()
	}
	return changed, nil
}

// A router lays routes in the order in which labels are placed. Each keeps clear of the labels before it, and its
// label of the routes before it, so that [Measure] finds the same spots free.
type router struct {
	labeller
	field     detour.Field // the nodes, by index, then loops and labels
	forLabels bool
}

func newRouter(f *Figure, forLabels bool) *router {
	t := &router{labeller{Figure: f, lines: f.flatRoutes(), loose: make([]bool, len(f.routes))}, detour.Field{Effort: detourEffort}, forLabels}
	for i := range f.boxes {
		t.field.Add(f.boxes[i].extent())
	}
	for i := range f.routes {
		if t.loose[i] = !f.routes[i].isLoop(); !t.loose[i] && forLabels {
			t.field.Add(t.lines[i].Bounds.Grow(-3))
		}
	}
	return t
}

func (t *router) routeAll(ctx context.Context) error {
	order := make([]int, len(t.routes))
	for i := range order {
		order[i] = i
	}
	for _, i := range t.shortestFirst(order) {
		if err := ctx.Err(); err != nil {
			return err
		}
		r := &t.routes[i]
		if r.from != r.to && t.field.Blocks(&t.lines[i], r.from, r.to) {
			if way, ok := t.field.Find(t.end(r.from), t.end(r.to), t.lines); ok {
				t.field.Take(way)
				t.setWaypoints(i, way.Points())
			}
		}
		if t.loose[i] = false; r.label == nil || !t.forLabels {
			continue
		}
		if t.choose(i); r.from != r.to && (r.label.crowded || t.coversLaidRoute(i, r.label.Rect)) {
			t.seekRoom(i)
		}
		if t.reserve(r); !r.label.crowded {
			t.field.Add(r.label.Grow(-2))
		}
	}
	return nil
}

func (t *router) end(node int) detour.End {
	return detour.End{At: t.boxes[node].Centre(), Inside: node}
}

func (t *router) coversLaidRoute(route int, at Rect) bool {
	for i := range t.lines {
		if i != route && !t.loose[i] && t.lines[i].Meets(at) {
			return true
		}
	}
	return false
}

// seekRoom takes a route through the nearest place where its label covers nothing.
func (t *router) seekRoom(route int) {
	r := &t.routes[route]
	from, to := t.end(r.from), t.end(r.to)
	rooms := t.freeRooms(route)
	for _, at := range rooms[:min(len(rooms), 3)] {
		room := detour.End{At: at, Inside: -1}
		there, ok := t.field.Find(from, room, t.lines)
		if !ok {
			continue
		}
		if back, ok := t.field.Find(room, to, t.lines); ok {
			t.field.Take(slices.Concat(there, back))
			t.setWaypoints(route, slices.Concat(there.Points(), []Point{at}, back.Points()))
			t.choose(route)
			return
		}
	}
}

// freeRooms returns places for the centre of a route's label, those that lengthen it least first.
func (t *router) freeRooms(route int) []Point {
	r := &t.routes[route]
	p, q := t.boxes[r.from].Centre(), t.boxes[r.to].Centre()
	type room struct {
		at   Point
		cost float64
	}
	var rooms []room
	for along := 0.1; along < 0.95; along += 0.1 {
		for aside := -300.0; aside <= 300; aside += 20 {
			at := p.Lerp(q, along).Add(q.Sub(p).Unit().Left().Mul(aside)).Round()
			rooms = append(rooms, room{at, at.Sub(p).Len() + at.Sub(q).Len() + math.Abs(aside)/4})
		}
	}
	byCost := func(a, b room) int { return cmp.Compare(a.cost, b.cost) }
	slices.SortStableFunc(rooms, byCost)
	free := rooms[:0]
	for _, room := range rooms {
		space := geom.Around(room.at, r.label.Size()).Grow(8)
		if len(free) < mostRooms && t.taken.Free(space) && t.boxIndex.Free(space.Grow(8)) && !t.coversLaidRoute(route, space) {
			room.cost += 12 * t.harm(route, space, math.Inf(1))
			free = append(free, room)
		}
	}
	rooms = free
	slices.SortStableFunc(rooms, byCost)
	places := make([]Point, len(rooms))
	for i, room := range rooms {
		places[i] = room.at
	}
	return places
}

// setWaypoints changes a route and its edges. Those that ran beside it keep their lanes, as bends of their own.
func (t *router) setWaypoints(route int, via []Point) {
	r := &t.routes[route]
	for _, other := range t.routes {
		if min(other.from, other.to) == min(r.from, r.to) && max(other.from, other.to) == max(r.from, r.to) && len(other.via) == 0 {
			for _, e := range other.edges {
				t.scene.Edges[e].Bend = math.Round(other.bend)
			}
		}
	}
	for _, e := range r.edges {
		t.scene.Edges[e].Bend, t.scene.Edges[e].Via = 0, via
	}
	r.bend, r.via = 0, via
	r.shape(&t.boxes[r.from], &t.boxes[r.to])
	t.lines[route] = r.path.Flat()
}
