package diagram

import (
	"cmp"
	"context"
	"math"
	"slices"

	"eventour/app/diagram/internal/geom"
)

const (
	// clearance is how far a bent edge stays from the nodes that it passes.
	clearance = 11.0
	// mostObstacles is the number of nodes near an edge beyond which no bend is likely to help.
	mostObstacles = 250
	// thicket is the number of routes for each node beyond which no bend makes a large figure readable.
	thicket = 12
)

// bendRound bends the straight edges that run through other nodes, and turns loops to the quieter side of theirs.
// The figure's routes must be gathered; it changes the scene's edges, and reports whether it did.
func (f *Figure) bendRound(ctx context.Context) (changed bool, err error) {
	if len(f.routes) > max(mostJudged, thicket*len(f.boxes)) {
		return false, ctx.Err()
	}
	f.indexBoxes()
	b := bender{Figure: f}
	set := func(routes []route, bend float64) {
		for _, r := range routes {
			for _, e := range r.edges {
				if f.scene.Edges[e].Bend = bend; r.from != routes[0].from {
					f.scene.Edges[e].Bend = -bend
				}
			}
		}
		changed = true
	}
	// Short edges choose first, so that long ones pass outside them.
	corridors := f.straightCorridors()
	slices.SortStableFunc(corridors, func(a, b []route) int { return cmp.Compare(f.span(&a[0]), f.span(&b[0])) })
	busy := make([]float64, len(f.boxes)) // by node, how much more goes on above it than below
	for _, lanes := range corridors {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		if r := &lanes[0]; r.from != r.to {
			bend := b.choose(r.from, r.to, math.Abs(r.bend))
			if bend != 0 {
				set(lanes, bend)
			}
			c := geom.Bow(f.boxes[r.from].Centre(), f.boxes[r.to].Centre(), bend)
			busy[r.from] -= math.Pow(c.Tangent(0).Unit().Y, 3)
			busy[r.to] += math.Pow(c.Tangent(1).Unit().Y, 3)
		}
	}
	var loops geom.Index
	free := func(r Rect) bool { return f.boxIndex.Free(r) && loops.Free(r) }
	for _, lanes := range corridors {
		if r := &lanes[0]; r.from == r.to {
			above, below := f.loopRoom(r)
			if free(below) && (!free(above) || busy[r.from] > 0.3) {
				set(lanes, -loopReach)
				above = below
			}
			loops.Add(above)
		}
	}
	return changed, nil
}

// straightCorridors returns the routes without a bend of their own, those between the same two nodes together.
func (f *Figure) straightCorridors() (corridors [][]route) {
	bent := func(r *route) bool { return !f.scene.Edges[r.edges[0]].straight() }
	for first, end := 0, 1; first < len(f.routes); first, end = end, end+1 {
		r := &f.routes[first]
		if bent(r) {
			continue
		}
		for ; end < len(f.routes); end++ {
			next := &f.routes[end]
			if bent(next) || min(next.from, next.to) != min(r.from, r.to) || max(next.from, next.to) != max(r.from, r.to) {
				break
			}
		}
		corridors = append(corridors, f.routes[first:end])
	}
	return corridors
}

func (f *Figure) span(r *route) float64 {
	return f.boxes[r.to].Centre().Sub(f.boxes[r.from].Centre()).Len()
}

// loopRoom returns the room that a loop and its label would take on either side of its node.
func (f *Figure) loopRoom(r *route) (above, below Rect) {
	size, b := geom.Pt(36, loopReach), &f.boxes[r.from]
	if r.label != nil {
		size = geom.Pt(max(size.X, r.label.Size().X), size.Y+r.label.Size().Y)
	}
	away := geom.Pt(0, (b.Size().Y+size.Y)/2+1)
	return geom.Around(b.Centre().Sub(away), size), geom.Around(b.Centre().Add(away), size)
}

// A bender chooses bends. The curves between two points never cross one another, so each node in the way rules out
// one interval of bends, and the best bend is 0 or the end of such an interval.
type bender struct {
	*Figure
	limits []limit
	// middles holds the middles of the edges bent so far, which later ones avoid so as not to run on top of them.
	middles geom.Index
}

// A limit is the end of an interval: past it, the cost of a bend changes by that much.
type limit struct{ bend, change float64 }

// choose returns the bend for a band of edges, of that half width, between two nodes.
func (b *bender) choose(from, to int, halfWidth float64) float64 {
	p, q := b.boxes[from].Centre(), b.boxes[to].Centre()
	length, along := q.Sub(p).Len(), q.Sub(p).Unit()
	most := min(70+0.3*length, 520)
	b.limits = b.limits[:0]
	forbid := func(r Rect, margin, cost float64) {
		low, high, before, after := math.Inf(1), math.Inf(-1), true, true
		for _, corner := range [...]Point{r.Min, r.Max, {X: r.Min.X, Y: r.Max.Y}, {X: r.Max.X, Y: r.Min.Y}} {
			x := corner.Sub(p).Dot(along)
			bend := corner.Sub(p).Dot(along.Left()) / max(geom.Rise(x, length), 0.02)
			low, high, before, after = min(low, bend-margin), max(high, bend+margin), before && x < 0, after && x > length
		}
		if !before && !after && low < most && high > -most {
			b.limits = append(b.limits, limit{math.Floor(low), cost}, limit{math.Ceil(high), -cost})
		}
	}
	aside := along.Left().Mul(most)
	area := geom.Between(p.Add(aside), q.Sub(aside)).Union(geom.Between(p.Sub(aside), q.Add(aside)))
	var near []int
	for n := range b.boxIndex.Within(area.Grow(clearance)) {
		if n != from && n != to {
			if near = append(near, n); len(near) > mostObstacles {
				return 0
			}
		}
	}
	inTheWay := func(n int) bool {
		_, _, hit := b.boxes[n].Grow(3+halfWidth).Clip(p, q)
		return hit
	}
	if !slices.ContainsFunc(near, inTheWay) {
		return 0
	}
	for _, n := range near {
		forbid(b.boxes[n].Grow(2), halfWidth, 400)
		forbid(b.boxes[n].Grow(clearance), halfWidth, 70)
	}
	middle := p.Lerp(q, 0.5)
	for i := range b.middles.Within(geom.Between(middle.Add(aside), middle.Sub(aside)).Grow(length / 4)) {
		if len(b.limits) < 6*mostObstacles {
			forbid(b.middles.Rect(i), halfWidth, 45)
		}
	}
	bend := b.cheapest(most)
	if bend != 0 {
		b.middles.Add(geom.Around(middle.Add(along.Left().Mul(bend)), geom.Pt(24, 24)).Grow(halfWidth))
	}
	return bend
}

// cheapest returns the bend, within most of 0, whose size and intervals cost least.
func (b *bender) cheapest(most float64) float64 {
	b.limits = append(b.limits, limit{})
	slices.SortFunc(b.limits, func(x, y limit) int { return cmp.Or(cmp.Compare(x.bend, y.bend), cmp.Compare(x.change, y.change)) })
	best, least, depth := 0.0, math.Inf(1), 0.0
	for _, l := range b.limits {
		cost := min(depth, depth+l.change) + math.Abs(l.bend)
		if depth += l.change; cost < least && math.Abs(l.bend) <= most {
			best, least = l.bend, cost
		}
	}
	return best
}
