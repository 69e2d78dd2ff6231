package drive

import (
	"encoding/binary"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// A role is how a function stands to a step with its input.
type role byte

const (
	disabled role = iota
	enabled
	// alike is an enabled function that shows what the step does.
	alike
)

// roles is a trie of tests by what their steps show of the diagram, whatever their arguments: the input, and the role
// of each of its functions.
type roles struct {
	mealy    bool
	machine  *core.Machine
	byInput  [][]int32
	children map[roleEdge]int32
	env      expr.Env
}

type roleEdge struct {
	parent int32
	step   string
}

func newRoles(m *core.Machine, tests []*search.Run) *roles {
	t := &roles{mealy: m.Mealy(), machine: m, byInput: make([][]int32, len(m.Inputs)), children: map[roleEdge]int32{}}
	for i, f := range m.Functions {
		t.byInput[f.Input] = append(t.byInput[f.Input], int32(i))
	}
	for _, r := range tests {
		at := int32(0)
		for _, step := range r.Steps() {
			edge := t.edge(at, step)
			if at = t.children[edge]; at == 0 {
				at = int32(len(t.children) + 1)
				t.children[edge] = at
			}
		}
	}
	return t
}

func (t *roles) roleOf(function int32, step *search.Run) role {
	instead := []core.Arc{{Does: t.machine.Functions[function]}}
	result, _ := core.Fire(&t.env, step.Before.Next, instead, step.Call.Args, false)
	switch {
	case result.Arc == nil || t.machine.Inputs[step.Call.Input].Rejects(step.Call.Args):
		return disabled
	case result.Shows(step.Result):
		return alike
	}
	return enabled
}

func (t *roles) edge(parent int32, step *search.Run) roleEdge {
	key := binary.AppendUvarint(nil, uint64(step.Call.Input))
	if !t.mealy {
		for _, function := range t.byInput[step.Call.Input] {
			key = append(key, byte(t.roleOf(function, step)))
		}
	}
	return roleEdge{parent, string(key)}
}

func (t *roles) has(r *search.Run) bool {
	at := int32(0)
	for _, step := range r.Steps() {
		if at = t.children[t.edge(at, step)]; at == 0 {
			return false
		}
	}
	return true
}

// Sequences returns the sequences of a Mealy machine's inputs, or else of functions, that tests try. A sequence of
// functions ends at one that is enabled and has no transition, and before a step that does not show which one fires.
func Sequences(m *core.Machine, tests []*search.Run) [][]int32 {
	t := newRoles(m, nil)
	var sequences [][]int32
	for _, r := range tests {
		var sequence []int32
		for _, step := range r.Steps() {
			if t.mealy {
				sequence = append(sequence, step.Call.Input)
				continue
			}
			shown := step.Arc != nil
			for _, function := range t.byInput[step.Call.Input] {
				if role := t.roleOf(function, step); role == enabled {
					sequences = append(sequences, append(slices.Clip(sequence), function))
				} else if role == alike && function != step.Arc.Function {
					shown = false
				}
			}
			if !shown {
				break
			}
			sequence = append(sequence, step.Arc.Function)
		}
		sequences = append(sequences, sequence)
	}
	return sequences
}
