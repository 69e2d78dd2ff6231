package fsm

import (
	"context"
	"math"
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
}

// suite counts the tests, and gives up as soon as they are known to exceed the limit.
func (p *product) suite(ctx context.Context) (*Suite, error) {
	least, err := p.leastSteps(ctx)
	if err != nil {
		return nil, err
	}
	if least > float64(p.Limit) {
		return nil, &TooLargeError{Steps: saturate(least), Limit: p.Limit}
	}
	s := &Suite{each: p.each}
	err = p.each(ctx, func(test []int32) bool {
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

func saturate(x float64) int64 {
	if x >= math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(x)
}

// size counts sequences and their inputs. Floats are exact far beyond any limit, and do not wrap.
type size struct{ tests, steps float64 }

// leastSteps is a close lower bound, in O(k n p) beyond reading the identifiers. It counts the tests that end in an
// outer identifier or are cut before one; none of these is a prefix of another's.
func (p *product) leastSteps(ctx context.Context) (float64, error) {
	var steps float64
	level := make([]size, p.states) // the sequences d inputs beyond the cover, by the state they reach
	for s := range level {
		level[s] = size{1, float64(p.cover.depth[s])}
	}
	for d := 0; d <= p.ExtraStates; d++ {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		deeper := make([]size, p.states)
		for s, from := range level {
			if from.steps > math.MaxInt64 {
				return from.steps, nil
			}
			for x := range int32(p.inputs) {
				switch next, out := p.step(int32(s), x); {
				case p.DefinedOnly && out == refused, d == 0 && p.cover.has(int32(s), x, next):
				case next == none:
					steps += from.steps + from.tests
				default:
					deeper[next].tests += from.tests
					deeper[next].steps += from.steps + from.tests
				}
			}
		}
		level = deeper
	}
	for s, to := range level {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		id := p.leaves(int32(s), p.outer[s])
		steps += to.steps*id.tests + to.tests*id.steps
	}
	return steps, nil
}

// leaves measures the longest sequences of a trie when they are run from the state.
func (t *table) leaves(state int32, node *trie) size {
	if state == none || len(node.children) == 0 {
		return size{tests: 1}
	}
	var sum size
	for _, child := range node.children {
		next, _ := t.step(state, child.input)
		below := t.leaves(next, child)
		sum.tests += below.tests
		sum.steps += below.steps + below.tests
	}
	return sum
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
