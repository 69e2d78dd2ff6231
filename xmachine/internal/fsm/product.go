package fsm

import (
	"context"
	"slices"
)

// product is the suite cover · inputs^(0…k+1) · identifier, the shape that W, Wp and HSI share. It is never stored.
// Walking its prefix tree depth first drops duplicates and prefixes in memory proportional to one test.
type product struct {
	*table
	Options
	cover *spanningTree
	// What follows a sequence, by the state it reaches: outer k+1 inputs beyond the cover, inner nearer to it.
	inner, outer []*trie
	frontier     frontier
}

// suite counts the tests, and gives up as soon as they are known to exceed the limit.
func (p *product) suite(ctx context.Context) (*Suite, error) {
	if err := tooLarge(p.leastSteps(ctx), p.Limit); err != nil {
		return nil, err
	}
	s := &Suite{each: p.each}
	err := p.each(ctx, func(test []int32) bool {
		s.Tests++
		s.Steps += int64(len(test))
		return s.Steps <= p.Limit
	})
	if err != nil {
		return nil, err
	}
	if s.Steps > p.Limit {
		return nil, &TooLargeError{Steps: s.Steps, Limit: p.Limit}
	}
	return s, nil
}

func (p *product) each(ctx context.Context, yield func([]int32) bool) error {
	w := walker{product: p, ctx: ctx, yield: yield}
	w.visit(0, 0, nil)
	return ctx.Err()
}

type walker struct {
	*product
	ctx   context.Context
	yield func([]int32) bool
	test  []int32
	stack []*trie // each level's continuations, to spare an allocation for each node
	tests int
}

// visit emits the tests that start with w.test, which reaches the state, lies beyond inputs past the cover, and is
// partway through the identifiers in active. It reports whether to go on.
func (w *walker) visit(state int32, beyond int, active []*trie) bool {
	if state == none {
		return w.emit()
	}
	base, member := len(w.stack), false
	for _, node := range active {
		w.stack, member = append(w.stack, node.children...), member || node.member
	}
	if beyond <= w.ExtraStates+1 {
		id := w.outer[state]
		if beyond <= w.ExtraStates {
			id = w.inner[state]
		}
		w.stack, member = append(w.stack, id.children...), member || id.member
	}
	if member && w.KeepPrefixes && !w.emit() {
		return false
	}
	pending := w.stack[base:]
	if len(pending) > 1 {
		slices.SortFunc(pending, func(a, b *trie) int { return int(a.input - b.input) })
	}
	traversing, leaf := beyond <= w.ExtraStates, true
	for x := int32(0); len(pending) > 0 || traversing && int(x) < w.inputs; x++ {
		if !traversing {
			x = pending[0].input
		}
		n := 0
		for n < len(pending) && pending[n].input == x {
			n++
		}
		next, out := w.step(state, x)
		further := beyond + 1
		if w.DefinedOnly && out == refused {
			if further = w.ExtraStates + 2; n == 0 {
				continue
			}
		} else if beyond == 0 && w.cover.has(state, x, next) {
			further = 0
		}
		w.test = append(w.test, x)
		if !w.visit(next, further, pending[:n]) {
			return false
		}
		w.test, pending, leaf = w.test[:len(w.test)-1], pending[n:], false
	}
	w.stack = w.stack[:base]
	return !leaf || w.KeepPrefixes || w.emit()
}

func (w *walker) emit() bool {
	if w.tests++; w.tests%256 == 1 && w.ctx.Err() != nil {
		return false
	}
	return len(w.test) == 0 || w.yield(w.test)
}
