package fsm

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// proofOrder lists the transitions outside the cover. Those that identifiers pass through come first, since a test
// can be continued only once all its transitions are proved. Variant 0 takes the rest nearest first, variant 1
// farthest first, and the others shuffle them.
func (p *product) proofOrder(ids family, variant int) []hop {
	uses := make([]int, len(p.next))
	arrivals := make([]int, p.states)
	var order []hop
	for s := range int32(p.states) {
		for x := range int32(p.inputs) {
			if next, out := p.step(s, x); !p.cover.has(s, x, next) && (!p.DefinedOnly || out != refused) {
				if order = append(order, hop{s, x}); next != none {
					arrivals[next]++
				}
			}
		}
	}
	index := func(h hop) int { return int(h.state)*p.inputs + int(h.input) }
	for s, id := range ids {
		for _, seq := range id {
			at := int32(s)
			for _, x := range seq {
				i := index(hop{at, x})
				if at = p.next[i]; at != none {
					uses[i] += arrivals[s]
				}
			}
		}
	}
	if variant == 1 {
		slices.Reverse(order)
	} else if variant > 1 {
		rand.New(rand.NewPCG(1, uint64(variant))).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	// A refusal that ends the test goes last, where it can finish a test that has done its other work.
	for i, next := range p.next {
		if next == none {
			uses[i] = -1
		}
	}
	slices.SortStableFunc(order, func(a, b hop) int { return uses[index(b)] - uses[index(a)] })
	return order
}

// chain is the SPY method. It proves one transition after another: if both the transition and the cover's way to its
// target are followed by every sequence of up to k inputs and an identifier, they reach the same state in any
// implementation of at most n + k states that passes.
func (p *product) chain(ctx context.Context, ids family, order []hop, progress func(done, total int)) ([][]int32, error) {
	c := newConvergence(p.table, p.cover, cmp.Or(p.MaxLength, math.MaxInt))
	for _, seq := range p.Given {
		c.record(p.cover.order[0], seq)
	}
	// explore requires, from the state from, the prefix that leads to at, then up to depth inputs, then an identifier.
	var explore func(from int32, prefix []int32, at int32, depth int)
	explore = func(from int32, prefix []int32, at int32, depth int) {
		if at != none {
			for x := int32(0); depth > 0 && int(x) < p.inputs && ctx.Err() == nil; x++ {
				if next, out := p.step(at, x); !p.DefinedOnly || out != refused {
					explore(from, append(prefix, x), next, depth-1)
				}
			}
			for _, seq := range ids[at] {
				c.require(from, append(prefix, seq...))
			}
		}
		c.require(from, prefix)
	}
	buffer := make([]int32, 0, 256)
	for s := range int32(p.states) {
		explore(s, buffer, s, 0)
	}
	explored := make([]bool, p.states)
	for i, h := range order {
		next, _ := p.step(h.state, h.input)
		explore(h.state, append(buffer, h.input), next, p.ExtraStates)
		if next != none {
			if !explored[next] {
				explored[next] = true
				explore(next, buffer, next, p.ExtraStates)
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			c.prove(h.state, h.input, next)
		}
		if i%256 == 0 || i == len(order)-1 {
			progress(i+1, len(order))
		}
	}
	return c.tests, ctx.Err()
}
