package tour

import (
	"context"
	"errors"
	"slices"
)

// searchWork bounds the search for a connected flow, in arcs times circulations solved.
const searchWork = 4_000_000

// connectedFlow returns the cheapest flow it finds that walks can follow, and a cost that none can beat.
// A circulation may leave islands, cycles that no walk from the source touches, only where arcs are optional.
func (g *graph) connectedFlow(ctx context.Context, limit int) (best flow, least int, err error) {
	floor := make([]int32, len(g.Arcs))
	for i, a := range g.Arcs {
		if floor[i] = a.Min; g.through(a) >= far {
			floor[i] = banned
		}
	}
	relaxed, err := g.circulate(ctx, floor, limit)
	if err != nil {
		return flow{}, 0, err
	}
	s := search{graph: g, best: relaxed, limit: limit, solves: searchWork / (len(g.Arcs) + 100)}
	bridged := slices.Clone(floor)
	for g.bridge(s.best, bridged) {
		if s.best, err = g.circulate(ctx, bridged, limit); err != nil {
			return flow{}, 0, err
		}
	}
	if err := s.branch(ctx, floor, relaxed); err != nil {
		return flow{}, 0, err
	}
	if s.cutShort {
		return s.best, relaxed.cost, nil
	}
	return s.best, s.best.cost, nil
}

// parts returns the nodes that the flow joins to the source, and those of each island.
func (g *graph) parts(f flow) (mainland []int32, islands [][]int32) {
	seen := make([]bool, g.Nodes)
	// A flow is balanced, so following its arcs forwards finds a whole part.
	collect := func(v int32) []int32 {
		part := []int32{v}
		seen[v] = true
		for head := 0; head < len(part); head++ {
			for _, i := range g.out.at(part[head]) {
				if w := g.Arcs[i].To; f.times[i] > 0 && !seen[w] {
					seen[w] = true
					part = append(part, w)
				}
			}
		}
		return part
	}
	mainland = collect(g.Source)
	for i, a := range g.Arcs {
		if a.Min > 0 && f.times[i] > 0 && !seen[a.From] {
			islands = append(islands, collect(a.From))
		}
	}
	return mainland, islands
}

// bridge raises floor along the shortest way to each island, and reports whether there was one.
func (g *graph) bridge(f flow, floor []int32) bool {
	mainland, islands := g.parts(f)
	if len(islands) == 0 {
		return false
	}
	ways := g.shortest(mainland, false)
	for _, island := range islands {
		shore := slices.MinFunc(island, func(v, w int32) int { return ways.dist[v] - ways.dist[w] })
		for _, i := range g.appendPath(nil, ways, shore) {
			floor[i] = max(floor[i], 1)
		}
	}
	return true
}

// A search is a branch and bound over the arcs by which walks enter the islands.
type search struct {
	*graph
	best          flow
	limit, solves int
	cutShort      bool
}

// branch improves on s.best, given the cheapest circulation f above floor.
func (s *search) branch(ctx context.Context, floor []int32, f flow) error {
	if !f.better(s.best) {
		return nil
	}
	_, islands := s.parts(f)
	if len(islands) == 0 {
		s.best = f
		return nil
	}
	entries := s.fewestEntries(islands, floor)
	floor = slices.Clone(floor)
	for _, i := range entries {
		if s.solves--; s.solves < 0 {
			s.cutShort = true
			return nil
		}
		floor[i] = 1
		next, err := s.circulate(ctx, floor, min(s.limit, s.best.cost))
		if err == nil {
			err = s.branch(ctx, floor, next)
		}
		if _, costly := errors.AsType[*CostError](err); err != nil && !costly && !errors.Is(err, ErrStranded) {
			return err
		}
		floor[i] = banned
	}
	return nil
}

// fewestEntries returns the open arcs into the island that has the fewest. Every tour uses one of them.
func (s *search) fewestEntries(islands [][]int32, floor []int32) []int32 {
	home := make([]int, s.Nodes)
	var fewest []int32
	for k, island := range islands {
		for _, v := range island {
			home[v] = k + 1
		}
		var entries []int32
		for _, v := range island {
			for _, i := range s.in.at(v) {
				if home[s.Arcs[i].From] != k+1 && floor[i] != banned {
					entries = append(entries, i)
				}
			}
		}
		if k == 0 || len(entries) < len(fewest) {
			fewest = entries
		}
	}
	return fewest
}
