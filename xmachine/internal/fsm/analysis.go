package fsm

import (
	"context"
	"slices"
)

// Analysis knows which states of a machine are reachable and which are equivalent. It is safe for concurrent use.
type Analysis struct {
	given   *refinement
	reach   spanningTree // of the given machine
	class   []int32      // by given state: its state in the minimal machine, or none if unreachable
	classes [][]int32
	minimal *refinement // its initial state is 0, and its states are in breadth-first order
	cover   spanningTree
}

// Analyze minimises m, in O(n p log² n) comparisons for n states and p inputs.
func Analyze(ctx context.Context, m Machine, kind Kind) (*Analysis, error) {
	t, err := newTable(m, kind)
	if err != nil {
		return nil, err
	}
	a := &Analysis{reach: span(t, m.Initial), class: slices.Repeat([]int32{none}, t.states)}
	if a.given, err = refine(ctx, t); err != nil {
		return nil, err
	}
	classOf := slices.Repeat([]int32{none}, len(a.given.parent))
	for _, s := range a.reach.order {
		b := a.given.block[s]
		if classOf[b] == none {
			classOf[b], a.classes = int32(len(a.classes)), append(a.classes, nil)
		}
		a.class[s] = classOf[b]
		a.classes[classOf[b]] = append(a.classes[classOf[b]], s)
	}
	quotient := &table{states: len(a.classes), inputs: t.inputs}
	for _, class := range a.classes {
		for x := range int32(t.inputs) {
			next, out := t.step(class[0], x)
			if next != none {
				next = a.class[next]
			}
			quotient.next, quotient.out = append(quotient.next, next), append(quotient.out, out)
		}
	}
	a.cover = span(quotient, 0)
	if a.minimal, err = refine(ctx, quotient); err != nil {
		return nil, err
	}
	return a, nil
}

// States is the number of states of the minimal machine: the n of the guarantee.
func (a *Analysis) States() int { return len(a.classes) }

// Reachable reports whether some sequence leads to the state.
func (a *Analysis) Reachable(state int32) bool { return a.class[state] != none }

// Access returns a shortest sequence that leads to the state, and false if there is none.
func (a *Analysis) Access(state int32) ([]int32, bool) {
	return a.reach.path(state), a.Reachable(state)
}

// Classes groups the reachable states by equivalence. Classes, and the states in each, come nearest first. The machine
// is minimal if it has as many classes as states. The caller must not change the result.
func (a *Analysis) Classes() [][]int32 { return a.classes }

// Separate returns a shortest sequence on which two states behave differently, or nil if they are equivalent.
func (a *Analysis) Separate(p, q int32) []int32 { return a.given.separate(p, q, 0) }

// Cover returns the state cover that the methods use: a shortest sequence to each of Classes, the empty one first.
func (a *Analysis) Cover() [][]int32 {
	cover := make([][]int32, a.States())
	for s := range cover {
		cover[s] = a.cover.path(int32(s))
	}
	return cover
}

// spanningTree is a breadth-first tree of the reachable states.
type spanningTree struct {
	order                []int32
	parent, input, depth []int32 // by state; the root and unreachable states have the parent none
}

func span(t *table, root int32) spanningTree {
	tree := spanningTree{
		order:  []int32{root},
		parent: slices.Repeat([]int32{none}, t.states), input: make([]int32, t.states), depth: make([]int32, t.states),
	}
	for i := 0; i < len(tree.order); i++ {
		s := tree.order[i]
		for x := range int32(t.inputs) {
			if next, _ := t.step(s, x); next != none && next != root && tree.parent[next] == none {
				tree.parent[next], tree.input[next], tree.depth[next] = s, x, tree.depth[s]+1
				tree.order = append(tree.order, next)
			}
		}
	}
	return tree
}

// has reports whether the transition from state on input, which leads to next, is in the tree.
func (t *spanningTree) has(state, input, next int32) bool {
	return next != none && t.parent[next] == state && t.input[next] == input
}

func (t *spanningTree) path(state int32) []int32 {
	seq := make([]int32, t.depth[state])
	for i := len(seq) - 1; i >= 0; i-- {
		seq[i], state = t.input[state], t.parent[state]
	}
	return seq
}
