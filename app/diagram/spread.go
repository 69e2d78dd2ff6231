package diagram

import (
	"context"
	"math"
	"slices"

	"eventour/app/diagram/internal/geom"
)

// elbowRoom is the least gap between the nodes of a drawing that has been spread: enough for an arrowhead and a stem.
const elbowRoom = 24.0

// spread stretches a drawing until few nodes are too close, and moves those few to the nearest free place.
func spread(ctx context.Context, d draft) (bool, error) {
	if heaped(d) {
		clear(d.placed)
	}
	if !slices.Contains(d.placed, true) {
		return place(ctx, d)
	}
	before := slices.Clone(d.Nodes)
	if _, err := place(ctx, d); err != nil {
		return false, err
	}
	f := outline(d.Scene)
	f.gatherRoutes()
	stretch, err := f.bestStretch(ctx)
	if err != nil {
		return false, err
	}
	for i := range d.Edges {
		for j, p := range d.Edges[i].Via {
			d.Edges[i].Via[j] = stretched(p, stretch).Round()
		}
	}
	var s site
	for i := range f.boxes {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		b := &f.boxes[i]
		if stretch != geom.Pt(1, 1) {
			b.moveTo(stretched(b.Centre(), stretch).Round())
		}
		if s.taken.Free(b.Grow(elbowRoom / 2)) {
			s.take(b.Rect)
		} else {
			s.put(b, elbowRoom*0.7, len(f.boxes))
		}
		if b.Centre().Sub(d.Nodes[i].At).Len() > 0.01 {
			d.Nodes[i].At = b.Centre()
		}
	}
	bent, err := f.bendRound(ctx)
	if err == nil && len(f.routes) <= mostLines {
		f.trace()
		var routed bool
		routed, err = f.untangle(ctx, false)
		bent = bent || routed
	}
	return bent || slices.Contains(d.placed, false) || !slices.Equal(before, d.Nodes), err
}

// heaped reports whether several nodes are placed and all on one spot, as tools write a model that was never drawn.
func heaped(d draft) bool {
	var spots []Point
	for i, n := range d.Nodes {
		if d.placed[i] {
			spots = append(spots, n.At)
		}
	}
	return len(spots) > 1 && len(slices.Compact(spots)) == 1
}

func stretched(p, by Point) Point { return geom.Pt(p.X*by.X, p.Y*by.Y) }

// bestStretch weighs the area of the drawing against the share of its nodes and labels that lack room.
func (f *Figure) bestStretch(ctx context.Context) (Point, error) {
	// A need is met by stretching that much along either axis.
	var needs []Point
	need := func(a, b *box, gap Point) {
		apart, room := a.Centre().Sub(b.Centre()), a.Size().Add(b.Size()).Mul(0.5).Add(gap)
		if n := geom.Pt(room.X/math.Abs(apart.X), room.Y/math.Abs(apart.Y)); min(n.X, n.Y) > 1 {
			needs = append(needs, n)
		}
	}
	loops := make([]float64, len(f.boxes))
	for _, r := range f.routes {
		switch {
		case r.from == r.to:
			loops[r.from] = loopReach
		case r.label != nil:
			need(&f.boxes[r.from], &f.boxes[r.to], r.label.Size().Add(geom.Pt(elbowRoom, 2*elbowRoom)))
		}
	}
	var earlier geom.Index
	for i := range f.boxes {
		found := 0
		for j := range earlier.Within(f.boxes[i].Grow(elbowRoom + loopReach)) {
			need(&f.boxes[i], &f.boxes[j], geom.Pt(elbowRoom, elbowRoom+min(loops[i], loops[j])))
			if found++; found == 8 {
				break
			}
		}
		earlier.Add(f.boxes[i].Rect)
	}
	best, least := geom.Pt(1, 1), math.Inf(1)
	for x := 1.0; x < 6; x *= 1.08 {
		for y := 1.0; y < 6 && ctx.Err() == nil; y *= 1.08 {
			unmet := 0
			for _, n := range needs {
				if n.X > x && n.Y > y {
					unmet++
				}
			}
			distortion := math.Sqrt(max(x/y, y/x))
			if cost := math.Sqrt(x*y*distortion) * (1 + 8*float64(unmet)/float64(len(f.boxes))); cost < least {
				best, least = geom.Pt(x, y), cost
			}
		}
	}
	return best, ctx.Err()
}
