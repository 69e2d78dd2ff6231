package diagram

import (
	"context"
	"math"
	"slices"

	"eventour/app/diagram/internal/geom"
)

// settled returns the scene with its unplaced nodes in free places.
func (d draft) settled() *Scene {
	if slices.Contains(d.placed, false) {
		_ = d.fillIn(context.Background()) // never cancelled
	}
	return d.Scene
}

// place lays out a draft without positions, keeping the bends it has, and fills in one that has some.
func place(ctx context.Context, d draft) (changed bool, err error) {
	switch {
	case !slices.Contains(d.placed, false):
		return false, ctx.Err()
	case slices.Contains(d.placed, true):
		return true, d.fillIn(ctx)
	}
	before := slices.Clone(d.Edges)
	_, err = arrange(ctx, d)
	for i, e := range before {
		if e.Bend != 0 {
			d.Edges[i].Bend, d.Edges[i].Via = e.Bend, nil
		}
	}
	return true, err
}

// A site hands out free places for nodes.
type site struct {
	taken  geom.Index
	bounds Rect
	used   bool
	// shelf is where the next node goes that has no room near its wish: in rows under all the rest.
	shelf *Rect
	// effort bounds the rings searched, in all, so that a heap of nodes on one spot takes linear time.
	effort int
}

func (s *site) take(r Rect) {
	if !s.used {
		s.bounds, s.used = r, true
	}
	s.taken.Add(r)
	s.bounds = s.bounds.Union(r)
}

// put moves b to the nearest place with a gap around it. The count of nodes sets the width of the shelf.
func (s *site) put(b *box, gap float64, count int) {
	rings := 12
	if s.effort > 3000 {
		rings = 1
	}
	step := geom.Pt(3*gap, 1.5*gap)
	shift, ok := s.taken.FreeNear(b.Grow(gap), step, rings)
	if !ok {
		s.effort += rings
	}
	for s.effort += int(shift.Len() / step.X); !ok; ok = s.taken.Free(b.Add(shift).Grow(gap)) {
		if s.shelf == nil || s.shelf.Size().X > 230*math.Sqrt(float64(count)/2) {
			corner := geom.Pt(s.bounds.Min.X, s.bounds.Max.Y+2*gap)
			s.shelf = &Rect{Min: corner, Max: corner}
		}
		shift = s.shelf.Max.Sub(b.Min)
		s.shelf.Max.X += b.Size().X + 2*gap
	}
	b.moveTo(b.Centre().Add(shift).Round())
	s.take(b.Rect)
}

// fillIn puts each unplaced node after a node that leads to it or before one that it leads to, working outwards from
// those that are placed. One with no such neighbour goes where there is room.
func (d draft) fillIn(ctx context.Context) error {
	f, placed := outline(d.Scene), slices.Clone(d.placed)
	type link struct {
		node int
		side float64
	}
	links := make([][]link, len(d.Nodes))
	for _, e := range d.Edges {
		if from, to := f.Find(e.From), f.Find(e.To); from >= 0 && to >= 0 {
			links[from], links[to] = append(links[from], link{to, 1}), append(links[to], link{from, -1})
		}
	}
	var s site
	var queue []int
	for i := range placed {
		if placed[i] {
			s.take(f.boxes[i].Rect)
			queue = append(queue, i)
		}
	}
	put := func(i int, wish Point) {
		f.boxes[i].moveTo(wish)
		s.put(&f.boxes[i], 24, len(placed))
		d.Nodes[i].At, placed[i], queue = f.boxes[i].Centre(), true, append(queue, i)
	}
	for next := range placed {
		for ; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
			b := &f.boxes[queue[0]]
			for _, l := range links[queue[0]] {
				if !placed[l.node] {
					put(l.node, b.Centre().Add(geom.Pt(l.side*((b.Size().X+f.boxes[l.node].Size().X)/2+60), 0)))
				}
			}
		}
		switch {
		case ctx.Err() != nil || placed[next]:
		case d.Nodes[next].Shape == Entry:
			put(next, geom.Pt(s.bounds.Min.X-90, s.bounds.Centre().Y))
		case d.Nodes[next].Shape == Exit:
			put(next, geom.Pt(max(s.bounds.Max.X+90, s.bounds.Min.X+640), s.bounds.Centre().Y))
		default:
			put(next, s.bounds.Centre())
		}
	}
	return ctx.Err()
}
