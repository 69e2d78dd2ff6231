package drive

import (
	"context"
	"errors"
	"math"
	"slices"

	"eventour/esg/tour"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// Tour returns runs that together fire every transition known to fire and not marked as done, and a number of steps that none can beat.
// Unless bound is 0, no run is longer than the bound or than the deepest transition needs.
//
// It starts from the cheapest walks that cover the diagram, and those are the answer if inputs can drive them, as they
// always can without guards. Otherwise it keeps the shorter of two tours with detours: one follows the order of those
// walks, and one always goes to the nearest transition that has not fired.
func Tour(ctx context.Context, s *search.Space, done []bool, bound, limit int) (runs []*search.Run, least int, err error) {
	if bound <= 0 {
		bound = math.MaxInt32
	}
	walks, least, err := cheapestWalks(ctx, s, done, bound, limit)
	if err != nil {
		return nil, 0, err
	}
	for _, walk := range walks {
		if r := follow(s, walk); r != nil {
			runs = append(runs, r)
			continue
		}
		order := slices.Concat(walks...)
		runs = wander(s, order, done, bound, false)
		if other := wander(s, order, done, bound, true); length(other) < length(runs) {
			runs = other
		}
		break
	}
	return runs, least, ctx.Err()
}

// Remaining returns runs for the transitions that can fire and are not marked as fired, and marks them. The complete
// methods leave out those of a state that behaves like another.
func Remaining(s *search.Space, fired []bool) []*search.Run {
	known := slices.DeleteFunc(slices.Clone(s.Fired), func(r *search.Run) bool { return r == nil || fired[r.Arc.ID] })
	slices.SortStableFunc(known, func(a, b *search.Run) int { return b.Length - a.Length })
	var runs []*search.Run
	for _, r := range known {
		if fired[r.Arc.ID] {
			continue
		}
		for runs = append(runs, r); r.Length > 0; r = r.Before {
			fired[r.Arc.ID] = true
		}
	}
	return runs
}

// cheapestWalks covers the transitions that fire, whatever their guards.
func cheapestWalks(ctx context.Context, s *search.Space, done []bool, bound, limit int) ([][]core.Arc, int, error) {
	m := s.Machine
	states := int32(len(m.Out))
	arcs := slices.DeleteFunc(m.Distinct(), func(arc core.Arc) bool { return s.Fired[arc.ID] == nil })
	n := tour.Network{Nodes: len(m.Out) + 2, Source: states, Sink: states + 1}
	for _, arc := range arcs {
		a := tour.Arc{From: arc.From, To: arc.To, Cost: 1}
		if !done[arc.ID] {
			a.Min = 1
		}
		n.Arcs = append(n.Arcs, a)
	}
	n.Arcs = append(n.Arcs, tour.Arc{From: n.Source, To: m.Start.State})
	for state := range states {
		if len(s.At[state]) > 0 {
			n.Arcs = append(n.Arcs, tour.Arc{From: state, To: n.Sink})
		}
	}
	cover, err := tour.Cover(ctx, n, limit)
	tooLong := func(walk []int32) bool { return len(walk)-2 > bound }
	if err == nil && slices.ContainsFunc(cover.Walks, tooLong) {
		cover, err = tour.CoverWithin(ctx, n, bound, limit)
		if deep, ok := errors.AsType[*tour.BoundError](err); ok {
			cover, err = tour.CoverWithin(ctx, n, deep.Needs, limit)
		}
	}
	walks := make([][]core.Arc, len(cover.Walks))
	for i, walk := range cover.Walks {
		for _, arc := range walk[1 : len(walk)-1] {
			walks[i] = append(walks[i], arcs[arc])
		}
	}
	return walks, cover.Least, err
}

// follow returns a run along a walk, or nil.
func follow(s *search.Space, walk []core.Arc) *search.Run {
	r := search.Start(s.Machine)
	for _, arc := range walk {
		a := s.Revise(r, s.Enabling(arc.Function))
		if a.Verdict != search.Found {
			return nil
		}
		if r = s.Try(a.Run, a.Call); r == nil {
			return nil
		}
	}
	return r
}

// wander fires the transitions in order or, if nearest, whichever is nearest. It starts a new test where that is
// cheaper than going on, or where no way on is found.
func wander(s *search.Space, order []core.Arc, done []bool, bound int, nearest bool) []*search.Run {
	if nearest {
		order = slices.Clone(order)
		slices.SortStableFunc(order, func(a, b core.Arc) int { return s.Fired[a.ID].Length - s.Fired[b.ID].Length })
	}
	var runs []*search.Run
	fired := slices.Clone(done)
	for _, target := range order {
		for !fired[target.ID] && !s.Cancelled() {
			next, known := s.Fired[target.ID], 0
			if last := len(runs) - 1; last >= 0 {
				wanted := func(arc *core.Arc) bool { return arc.ID == target.ID || nearest && !fired[arc.ID] }
				if onward := s.Onward(runs[last], min(next.Length, bound-runs[last].Length), wanted); onward != nil {
					next, known, runs = onward, runs[last].Length, runs[:last]
				}
			}
			for r := next; r.Length > known; r = r.Before {
				fired[r.Arc.ID] = true
			}
			runs = append(runs, next)
		}
	}
	return trim(runs, len(fired))
}

// trim cuts off the ends of runs as far as other steps fire the same transitions.
func trim(runs []*search.Run, transitions int) []*search.Run {
	times := make([]int, transitions)
	for _, r := range runs {
		for ; r.Length > 0; r = r.Before {
			times[r.Arc.ID]++
		}
	}
	for i := range runs {
		for ; runs[i].Length > 0 && times[runs[i].Arc.ID] > 1; runs[i] = runs[i].Before {
			times[runs[i].Arc.ID]--
		}
	}
	return runs
}

func length(runs []*search.Run) int {
	total := 0
	for _, r := range runs {
		total += r.Length
	}
	return total
}
