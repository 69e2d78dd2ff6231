package esg

import (
	"context"
	"fmt"
	"slices"
)

// faulty makes one test for each pair with no arc: the shortest walk to the first, then the second.
// The entry counts as a first, so an event that cannot start a sequence gives a test of one step.
func (m *Model) faulty(ctx context.Context, o Options) (*Suite, error) {
	dist := distances(m.next, m.entry())
	had := map[[2]int32]bool{}
	for _, t := range o.Have {
		if t.Faulty {
			pair := append([]int32{m.entry()}, t.Events...)[len(t.Events)-1:]
			had[[2]int32(pair)] = true
		}
	}
	pairs, steps, deepest := 0, 0, m.entry()
	before := make([]int32, len(m.next))
	for v, heads := range slices.Backward(m.next[:m.exit()]) {
		missing := m.Events() - len(heads)
		for _, w := range heads {
			if w == m.exit() {
				missing++
			} else if dist[w] == dist[v]+1 {
				before[w] = int32(v)
			}
		}
		pairs, steps = pairs+missing, steps+missing*int(dist[v]+1)
		if missing > 0 && dist[v] > dist[deepest] {
			deepest = int32(v)
		}
	}
	switch needs := int(dist[deepest]) + 1; {
	case pairs > MaxTuples:
		return nil, &LimitError{"the graph has %s faulty pairs", float64(pairs), MaxTuples, "test a part on its own"}
	case steps > o.Limit:
		return nil, tooManySteps(steps, o.Limit)
	case !o.allow(needs):
		return nil, fmt.Errorf("no test of at most %d steps can try a wrong event after %s; the least Options.MaxLength that covers everything is %d",
			o.MaxLength, m.describe(deepest), needs)
	}
	s := &Suite{Covers: pairs, MaxLength: o.MaxLength}
	for i := range m.exit() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// The entry, which is numbered after the events, comes first.
		v := (i + m.entry()) % m.exit()
		walk := make([]int32, dist[v])
		for at := v; at != m.entry(); at = before[at] {
			walk[dist[at]-1] = at
		}
		for w := range m.entry() {
			if _, arc := slices.BinarySearch(m.next[v], w); !arc && !had[[2]int32{v, w}] {
				s.add(Test{Events: slices.Concat(walk, []int32{w}), Faulty: true})
			}
		}
	}
	s.Least = s.Steps
	return s, nil
}
