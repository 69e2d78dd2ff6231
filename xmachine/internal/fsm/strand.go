package fsm

import "slices"

// strand follows one possible starting state through an experiment.
type strand struct{ origin, state int32 }

func strandsOf(states []int32) []strand {
	strands := make([]strand, len(states))
	for i, s := range states {
		strands[i] = strand{s, s}
	}
	return strands
}

// stuck reports whether all strands are in one state, so that going on can teach nothing.
func stuck(block []strand) bool {
	return !slices.ContainsFunc(block, func(s strand) bool { return s.state != block[0].state })
}

// advance moves a block along one input, in place, and divides it by the output.
func (t *table) advance(block []strand, x int32) [][]strand {
	parts := groups(block, func(a, b strand) int {
		_, p := t.step(a.state, x)
		_, q := t.step(b.state, x)
		return int(p) - int(q)
	})
	for i := range block {
		block[i].state, _ = t.step(block[i].state, x)
	}
	return parts
}
