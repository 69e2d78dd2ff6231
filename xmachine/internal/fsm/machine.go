// Package fsm makes complete test suites for plain deterministic automata: dense integer tables, no names, no memory.
//
// [Analyze] minimises a machine, [Analysis.Plan] sizes a suite for it, and [Suite.Each] streams the tests. An
// implementation that has at most [Analysis.States] + [Options.ExtraStates] states and passes is equivalent to the
// machine. States are always numbered as in the [Machine]; a sequence is a slice of inputs.
package fsm

import (
	"errors"
	"fmt"
)

// Machine is a deterministic automaton, possibly partial.
type Machine struct {
	States, Inputs int
	Initial        int32
	// Next and Out are indexed by state*Inputs+input. Next is -1 where the input is undefined; elsewhere Out is 0 or
	// more. Out is not read for an [Acceptor].
	Next, Out []int32
}

// Kind says what a test can observe of a machine.
type Kind int

const (
	// Mealy machines show their outputs. An undefined input is visibly refused; the state stays and the test goes on.
	Mealy Kind = iota
	// Acceptor is the associated automaton of an X-machine. All that shows is whether an input is defined, and a test
	// ends with its first undefined input.
	Acceptor
)

const (
	none    = -1 // no state, node or block
	refused = -1 // the output of an undefined input
)

// table is a machine with its Kind folded in: an undefined input has the output refused, and leads back to its state
// or, where it ends the test, to none.
type table struct {
	states, inputs int
	next, out      []int32
}

func (t *table) step(state, input int32) (next, out int32) {
	i := int(state)*t.inputs + int(input)
	return t.next[i], t.out[i]
}

// firstDifference is the length of the shortest prefix of seq that tells p from q, or 0 if there is none, and the
// order of the two outputs there.
func (t *table) firstDifference(p, q int32, seq []int32) (length, order int) {
	for i, x := range seq {
		if p == q {
			break
		}
		var a, b int32
		p, a = t.step(p, x)
		q, b = t.step(q, x)
		if a != b {
			return i + 1, int(a) - int(b)
		}
	}
	return 0, 0
}

func newTable(m Machine, kind Kind) (*table, error) {
	size := m.States * m.Inputs
	if m.Initial < 0 || int(m.Initial) >= m.States {
		return nil, errors.New("the machine has no initial state")
	}
	if len(m.Next) != size || kind == Mealy && len(m.Out) != size {
		return nil, fmt.Errorf("the machine's tables do not hold %d states by %d inputs", m.States, m.Inputs)
	}
	t := &table{states: m.States, inputs: m.Inputs, next: make([]int32, size), out: make([]int32, size)}
	for i, next := range m.Next {
		switch {
		case next < none || int(next) >= m.States || next != none && kind == Mealy && m.Out[i] < 0:
			return nil, fmt.Errorf("the target or output of state %d on input %d is out of range", i/m.Inputs, i%m.Inputs)
		case next == none && kind == Mealy:
			t.next[i], t.out[i] = int32(i/m.Inputs), refused
		case next == none:
			t.next[i], t.out[i] = none, refused
		case kind == Mealy:
			t.next[i], t.out[i] = next, m.Out[i]
		default:
			t.next[i] = next
		}
	}
	return t, nil
}
