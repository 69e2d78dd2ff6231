package fsm

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// W returns a small characterisation set: any two inequivalent reachable states differ on one of its sequences. It is
// empty for a machine of one state. Every sequence of W costs a test for each transition, so it has few sequences
// rather than short ones, and none can be shortened or left out.
func (a *Analysis) W(ctx context.Context) ([][]int32, error) {
	sp := newSplitter(a.minimal, slices.Repeat([]float64{1}, a.States()), a.meanDepth()+1)
	var best [][]int32
	least := math.Inf(1)
	for trial := 0; trial == 0 || trial < 4*a.States() && sp.work < tuningWork; trial++ {
		w := sp.trim(ctx, sp.characterise(ctx))
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var cost float64
		for _, seq := range w {
			cost += sp.restart + float64(len(seq))
		}
		if cost < least {
			best, least = w, cost
		}
		sp.noise = 2
	}
	slices.SortFunc(best, slices.Compare)
	return best, nil
}

func (a *Analysis) meanDepth() float64 {
	var sum float64
	for _, d := range a.cover.depth {
		sum += float64(d)
	}
	return sum / float64(a.States())
}

// characterise grows one sequence for as long as it can separate more states, then begins the next.
func (sp *splitter) characterise(ctx context.Context) (w [][]int32) {
	for confused := sp.confused(nil); len(confused) > 0 && ctx.Err() == nil; {
		var blocks [][]strand
		for _, states := range confused {
			blocks = append(blocks, strandsOf(states))
		}
		var seq []int32
		for len(blocks) > 0 && ctx.Err() == nil {
			more := sp.best(blocks)
			var parts [][]strand
			for _, block := range blocks {
				parts = append(parts, sp.apply(block, more)...)
			}
			seq, blocks = append(seq, more...), slices.DeleteFunc(parts, stuck)
		}
		w, confused = append(w, seq), sp.split(confused, seq)
	}
	return w
}

// trim cuts each sequence of w to the part that the others cannot stand in for.
func (t *table) trim(ctx context.Context, w [][]int32) (kept [][]int32) {
	without := make([][][]int32, len(w)+1) // without[i] is what w[i:] leaves confused
	without[len(w)] = t.confused(nil)
	for i := len(w) - 1; i > 0 && ctx.Err() == nil; i-- {
		without[i] = t.split(without[i+1], w[i])
	}
	for i, seq := range w {
		if ctx.Err() != nil {
			break
		}
		blocks := without[i+1]
		for _, other := range kept {
			blocks = t.split(blocks, other)
		}
		need := 0
		for _, block := range blocks {
			for _, n := range t.needs(block, seq) {
				need = max(need, n)
			}
		}
		if need > 0 {
			kept = append(kept, seq[:need:need])
		}
	}
	return kept
}

// Unseparated returns the groups of inequivalent states that w fails to tell apart: every pair within a group, and no
// other. A class is represented by its first state. It is empty if w is a characterisation set.
func (a *Analysis) Unseparated(w [][]int32) [][]int32 {
	blocks := a.minimal.confused(w)
	slices.SortFunc(blocks, func(a, b []int32) int { return cmp.Compare(a[0], b[0]) })
	for _, block := range blocks {
		for i, s := range block {
			block[i] = a.classes[s][0]
		}
	}
	return blocks
}

// confused returns the blocks of two or more states that respond alike to all of w.
func (t *table) confused(w [][]int32) [][]int32 {
	blocks := t.split([][]int32{upTo(t.states)}, nil)
	for _, seq := range w {
		blocks = t.split(blocks, seq)
	}
	return blocks
}

// split divides blocks by their response to seq, and drops the states that are left alone.
func (t *table) split(blocks [][]int32, seq []int32) [][]int32 {
	var parts [][]int32
	for _, block := range blocks {
		for _, part := range groups(slices.Clone(block), t.byResponse(seq)) {
			if len(part) > 1 {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

// needs sorts the block by its response to seq and returns, for each state, how much of seq it takes to separate it
// from all of the block that seq can. In that order, the states that agree with it longest are its neighbours.
func (t *table) needs(block, seq []int32) []int {
	needs := make([]int, len(block))
	parts, at, before := groups(block, t.byResponse(seq)), 0, 0
	for i, part := range parts {
		after := 0
		if i+1 < len(parts) {
			after, _ = t.firstDifference(part[0], parts[i+1][0], seq)
		}
		for range part {
			needs[at] = max(before, after)
			at++
		}
		before = after
	}
	return needs
}

func (t *table) byResponse(seq []int32) func(p, q int32) int {
	return func(p, q int32) int {
		_, order := t.firstDifference(p, q, seq)
		return order
	}
}
