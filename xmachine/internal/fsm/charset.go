package fsm

import (
	"cmp"
	"context"
	"slices"
)

// W returns a small characterisation set: any two inequivalent reachable states differ on one of its sequences. It is
// empty for a machine of one state.
func (a *Analysis) W(ctx context.Context) ([][]int32, error) {
	var w [][]int32
	for blocks := a.minimal.confused(nil); len(blocks) > 0; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		seq := a.minimal.separate(blocks[0][0], blocks[0][1], 0)
		w, blocks = append(w, seq), a.minimal.split(blocks, seq)
	}
	return w, nil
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
	compare := func(p, q int32) int {
		for _, x := range seq {
			if p == q {
				break
			}
			var a, b int32
			p, a = t.step(p, x)
			q, b = t.step(q, x)
			if a != b {
				return cmp.Compare(a, b)
			}
		}
		return 0
	}
	var parts [][]int32
	for _, block := range blocks {
		for _, part := range groups(slices.Clone(block), compare) {
			if len(part) > 1 {
				parts = append(parts, part)
			}
		}
	}
	return parts
}
