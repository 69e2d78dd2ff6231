package fsm

import (
	"context"
	"math"
)

// size counts sequences and their inputs. Floats are exact far beyond any limit, and do not wrap.
type size struct{ tests, steps float64 }

// frontier counts the sequences that go k+1 inputs beyond the cover. None is a prefix of another.
type frontier struct {
	byState []size
	cut     size // those that a refusal ends, sooner or at the last input
}

// countFrontier takes O(k n p). It stops early at a count beyond every limit.
func (p *product) countFrontier(ctx context.Context) frontier {
	f := frontier{byState: make([]size, p.states)}
	for s, depth := range p.cover.depth {
		f.byState[s] = size{1, float64(depth)}
	}
	for d := 0; d <= p.ExtraStates && ctx.Err() == nil && f.total().steps < math.MaxInt64; d++ {
		deeper := make([]size, p.states)
		for s, here := range f.byState {
			for x := range int32(p.inputs) {
				next, out := p.step(int32(s), x)
				if p.DefinedOnly && out == refused || d == 0 && p.cover.has(int32(s), x, next) {
					continue
				}
				to := &f.cut
				if next != none {
					to = &deeper[next]
				}
				to.tests += here.tests
				to.steps += here.steps + here.tests
			}
		}
		f.byState = deeper
	}
	return f
}

func (f frontier) total() size {
	sum := f.cut
	for _, s := range f.byState {
		sum.tests += s.tests
		sum.steps += s.steps
	}
	return sum
}

// meanLength is what it costs to run one more sequence of an identifier, before the sequence itself.
func (f frontier) meanLength() float64 {
	sum := f.total()
	return (sum.steps + 1) / (sum.tests + 1)
}

// precheck sets p.frontier, and refuses a suite that is too large whatever its identifiers, before any are sought.
func (p *product) precheck(ctx context.Context) error {
	p.frontier = p.countFrontier(ctx)
	if err := ctx.Err(); err != nil {
		return err
	}
	least := p.frontier.total().steps
	if p.Method == Short && least <= maxChained {
		// Chaining may save much, but each path of k+1 transitions still ends at a step of its own.
		least = p.frontier.total().tests - p.frontier.cut.tests
	}
	return tooLarge(least, p.Limit)
}

// leastSteps is a close lower bound: the tests that pass through the frontier and end in an outer identifier.
func (p *product) leastSteps(ctx context.Context) float64 {
	steps := p.frontier.cut.steps
	for s, to := range p.frontier.byState {
		if ctx.Err() != nil {
			return 0
		}
		id := p.leaves(int32(s), p.outer[s])
		steps += to.steps*id.tests + to.tests*id.steps
	}
	return steps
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

func tooLarge(steps float64, limit int64) error {
	switch {
	case steps >= math.MaxInt64:
		return &TooLargeError{Steps: math.MaxInt64, Limit: limit}
	case int64(steps) > limit:
		return &TooLargeError{Steps: int64(steps), Limit: limit}
	}
	return nil
}
