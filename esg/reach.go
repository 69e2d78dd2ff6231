package esg

import (
	"context"
	"math/bits"
)

// reachCounts returns how many events each event of a graph reaches over one or more arcs. It carries sets of 512
// events at a time through the strongly connected components, so it costs O(n·m/512) time and O(n) memory.
func reachCounts(ctx context.Context, l local) ([]int, error) {
	component, count := components(l.next)
	// Events are numbered by component, so that a component reaches none numbered after its own.
	start := make([]int, count+1)
	loops := make([]bool, count)
	heads := make([][]int32, count)
	for v, c := range component[:l.entry()] {
		start[c+1]++
		for _, w := range l.next[v] {
			if component[w] == c {
				loops[c] = true
			} else if w != l.exit() {
				heads[c] = append(heads[c], component[w])
			}
		}
	}
	for c := range count {
		start[c+1] += start[c]
	}
	const words, width = 8, 8 * 64
	sets := make([][words]uint64, count)
	totals := make([]int, count)
	first := int32(0)
	for low := 0; low < int(l.entry()); low += width {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for start[first+1] <= low {
			first++
		}
		for c := first; c < count; c++ {
			var set [words]uint64
			for i := max(start[c], low) - low; i < min(start[c+1]-low, width); i++ {
				set[i/64] |= 1 << (i % 64)
			}
			for _, d := range heads[c] {
				if d >= first {
					for k, word := range &sets[d] {
						set[k] |= word
					}
				}
			}
			sets[c] = set
			for _, word := range &set {
				totals[c] += bits.OnesCount64(word)
			}
		}
	}
	reach := make([]int, l.entry())
	for v, c := range component[:l.entry()] {
		if reach[v] = totals[c]; !loops[c] {
			reach[v]--
		}
	}
	return reach, nil
}
