// Package drive turns what should be tested, sequences of functions or a machine's transitions, into runs with
// concrete inputs.
package drive

import (
	"iter"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// A Tree holds tests by their common beginnings, which drops duplicates and shows which are prefixes of others.
type Tree struct {
	// Steps has a run that ends with each distinct step.
	Steps []*search.Run

	machine  *core.Machine
	stepIDs  map[string]int32
	nodes    []node
	children map[[2]int32]int32
	ends     []int32
	// given counts the first of ends, which the tree began with, and roles holds their beginnings.
	given int
	roles *roles
	// path and pathIDs are the last test added, whose beginning the next usually shares.
	path    []*search.Run
	pathIDs []int32
	key     []byte
}

type node struct {
	parent, step  int32
	end, extended bool
}

// NewTree returns a tree of the tests that a machine has been given, which may be none.
func NewTree(m *core.Machine, given []*search.Run) *Tree {
	t := &Tree{machine: m, stepIDs: map[string]int32{}, children: map[[2]int32]int32{}, nodes: []node{{}}}
	for _, r := range given {
		t.Add(r)
	}
	if t.given = len(t.ends); t.given > 0 {
		t.roles = newRoles(m, given)
	}
	return t
}

// Require makes a run a test, unless a given test begins with steps that show the same of the diagram. It returns the
// steps that it may not have been asked for before.
func (t *Tree) Require(r *search.Run) []*search.Run {
	if t.roles == nil {
		return t.Add(r)
	}
	if !t.roles.has(r) {
		t.Add(r)
	}
	return r.Steps()
}

// Add makes a run a test, and returns its steps that no earlier test took after the same beginning.
func (t *Tree) Add(r *search.Run) []*search.Run {
	path, shared := r.Steps(), 0
	for shared < min(len(path), len(t.path)) && path[shared] == t.path[shared] {
		shared++
	}
	t.path, t.pathIDs = path, t.pathIDs[:shared]
	at, fresh := int32(0), 0
	if shared > 0 {
		at = t.pathIDs[shared-1]
	}
	for _, step := range path[shared:] {
		edge := [2]int32{at, t.stepID(step)}
		child, ok := t.children[edge]
		if !ok {
			child, t.nodes[at].extended = int32(len(t.nodes)), true
			t.children[edge], t.nodes = child, append(t.nodes, node{parent: at, step: edge[1]})
			fresh++
		}
		at, t.pathIDs = child, append(t.pathIDs, child)
	}
	if at > 0 && !t.nodes[at].end {
		t.nodes[at].end, t.ends = true, append(t.ends, at)
	}
	return path[len(path)-fresh:]
}

func (t *Tree) stepID(r *search.Run) int32 {
	transition := int32(-1)
	if r.Arc != nil {
		transition = r.Arc.ID
	}
	t.key = t.key[:0]
	for _, n := range []int32{r.Before.Next.State, r.Call.Input, transition} {
		t.key = expr.AppendKey(t.key, expr.OfInt(int64(n)))
	}
	t.key = expr.AppendKey(expr.AppendKey(t.key, r.Call.Args...), r.Returns)
	// Steps that are worded differently are distinct.
	t.key = r.Before.Next.AppendKey(t.key, t.machine.Inputs[r.Call.Input].Shown)
	if r.Arc != nil {
		t.key = r.Next.AppendKey(t.key, r.Arc.Does.Shown)
	}
	id, ok := t.stepIDs[string(t.key)]
	if !ok {
		id = int32(len(t.Steps))
		t.stepIDs[string(t.key)], t.Steps = id, append(t.Steps, r)
	}
	return id
}

// Fired returns, for each of a machine's transitions, whether some test fires it.
func (t *Tree) Fired(transitions int) []bool {
	fired := make([]bool, transitions)
	for _, r := range t.Steps {
		if r.Arc != nil {
			fired[r.Arc.ID] = true
		}
	}
	return fired
}

// Tests yields the tests in the order they were added, as positions in [Tree.Steps]. The slice is reused.
func (t *Tree) Tests() iter.Seq[[]int32] { return t.tests(t.ends, false) }

// Added is [Tree.Tests] without the given ones.
func (t *Tree) Added(keepPrefixes bool) iter.Seq[[]int32] {
	return t.tests(t.ends[t.given:], keepPrefixes)
}

// AddedLength counts the steps of the tests that were not given.
func (t *Tree) AddedLength() (steps int) {
	for test := range t.Added(false) {
		steps += len(test)
	}
	return steps
}

func (t *Tree) tests(ends []int32, keepPrefixes bool) iter.Seq[[]int32] {
	nodes := t.nodes
	return func(yield func([]int32) bool) {
		var test []int32
		for _, at := range ends {
			if nodes[at].extended && !keepPrefixes {
				continue
			}
			for test = test[:0]; at > 0; at = nodes[at].parent {
				test = append(test, nodes[at].step)
			}
			if slices.Reverse(test); !yield(test) {
				return
			}
		}
	}
}
