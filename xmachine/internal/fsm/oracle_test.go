package fsm

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// automaton runs a Machine by the definition of its Kind. It shares no code with the package, so it can judge it.
type automaton struct {
	Machine
	Kind Kind
}

const (
	ended    = -1 // the state of an acceptor after a refusal
	refusal  = -1
	untested = 99 // an output that differs from every other, even in an acceptor
)

func (m automaton) react(state, input int32) (next, out int32) {
	if state == ended {
		return ended, refusal
	}
	i := int(state)*m.Inputs + int(input)
	switch {
	case m.Next[i] < 0 && m.Kind == Acceptor:
		return ended, refusal
	case m.Next[i] < 0:
		return state, refusal
	case m.Kind == Acceptor && (m.Out == nil || m.Out[i] != untested):
		return m.Next[i], 0
	}
	return m.Next[i], m.Out[i]
}

func (m automaton) run(state int32, seq []int32) (end int32, outputs []int32) {
	outputs = make([]int32, len(seq))
	for i, x := range seq {
		state, outputs[i] = m.react(state, x)
	}
	return state, outputs
}

func (m automaton) tellsApart(p, q int32, seq []int32) bool {
	_, a := m.run(p, seq)
	_, b := m.run(q, seq)
	return !slices.Equal(a, b)
}

func (m automaton) clone() automaton {
	m.Next, m.Out = slices.Clone(m.Next), slices.Clone(m.Out)
	return m
}

// gap is the length of a shortest sequence on which a from p and b from q differ, or 0, by breadth-first search of
// their product. With definedOnly it follows only the inputs that a accepts.
func gap(a automaton, p int32, b automaton, q int32, definedOnly bool) int {
	seen := map[[2]int32]bool{{p, q}: true}
	for length, level := 1, [][2]int32{{p, q}}; len(level) > 0; length++ {
		var deeper [][2]int32
		for _, pair := range level {
			for x := range int32(a.Inputs) {
				p, want := a.react(pair[0], x)
				q, got := b.react(pair[1], x)
				if definedOnly && want == refusal {
					continue
				}
				if got != want {
					return length
				}
				if next := [2]int32{p, q}; !seen[next] {
					seen[next], deeper = true, append(deeper, next)
				}
			}
		}
		level = deeper
	}
	return 0
}

func equivalent(a, b automaton) bool { return gap(a, a.Initial, b, b.Initial, false) == 0 }

func passes(implementation, model automaton, tests [][]int32) bool {
	for _, test := range tests {
		p, q := model.Initial, implementation.Initial
		for _, x := range test {
			var want, got int32
			p, want = model.react(p, x)
			if q, got = implementation.react(q, x); got != want {
				return false
			}
		}
	}
	return true
}

// Few outputs make states hard to tell apart.
const outputSymbols = 2

// automata draws machines of both kinds, complete and partial, which need be neither minimal nor connected.
func automata(maxStates, maxInputs int) *rapid.Generator[automaton] {
	return rapid.Custom(func(t *rapid.T) automaton {
		// Counting down makes rapid's liking for small numbers yield large machines.
		states := maxStates - rapid.IntRange(0, maxStates-1).Draw(t, "states")
		inputs := maxInputs - rapid.IntRange(0, maxInputs-1).Draw(t, "inputs")
		kind := rapid.SampledFrom([]Kind{Mealy, Acceptor}).Draw(t, "kind")
		undefined := 0.3
		if kind == Mealy && rapid.Bool().Draw(t, "complete") {
			undefined = 0
		}
		return automaton{random(rapid.Uint64().Draw(t, "seed"), states, inputs, outputSymbols, undefined), kind}
	})
}

// minimalAutomata draws the minimal forms of automata.
func minimalAutomata(maxStates, maxInputs int) *rapid.Generator[automaton] {
	return rapid.Map(automata(maxStates, maxInputs), func(m automaton) automaton {
		kept := []int32{m.Initial}
		small := automaton{Machine{Inputs: m.Inputs}, m.Kind}
		for ; small.States < len(kept); small.States++ {
			for x := range m.Inputs {
				i := int(kept[small.States])*m.Inputs + x
				class := -1
				if next := m.Next[i]; next >= 0 {
					if class = slices.IndexFunc(kept, func(s int32) bool { return gap(m, s, m, next, false) == 0 }); class < 0 {
						class, kept = len(kept), append(kept, next)
					}
				}
				small.Next, small.Out = append(small.Next, int32(class)), append(small.Out, m.Out[i])
			}
		}
		return small
	})
}

func sequences(m automaton) *rapid.Generator[[][]int32] {
	return rapid.SliceOfN(rapid.SliceOfN(rapid.Int32Range(0, int32(m.Inputs)-1), 0, 4), 1, 4)
}

// failer is what testing.T, testing.B and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func analyze(t failer, m automaton) *Analysis {
	t.Helper()
	a, err := Analyze(context.Background(), m.Machine, m.Kind)
	if err != nil {
		t.Fatalf("Analyze: %v", err)
	}
	return a
}

// generate returns the tests, having checked that Plan foretold their size.
func generate(t failer, m automaton, o Options) (tests [][]int32) {
	t.Helper()
	suite, err := analyze(t, m).Plan(context.Background(), o)
	if err != nil {
		t.Fatalf("Plan: %v", err)
	}
	err = suite.Each(context.Background(), func(test []int32) bool {
		tests = append(tests, slices.Clone(test))
		return true
	})
	if err != nil || int64(len(tests)) != suite.Tests || steps(tests) != suite.Steps {
		t.Fatalf("planned %d tests of %d steps, got %d of %d, error %v", suite.Tests, suite.Steps, len(tests), steps(tests), err)
	}
	return tests
}

func steps(tests [][]int32) (sum int64) {
	for _, test := range tests {
		sum += int64(len(test))
	}
	return sum
}

var methodNames = []string{W: "w", Wp: "wp", HSI: "hsi", Short: "short"}

func forEachMethod(t *testing.T, test func(*testing.T, Method)) {
	for method, name := range methodNames {
		t.Run(name, func(t *testing.T) { test(t, Method(method)) })
	}
}
