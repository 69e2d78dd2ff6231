package fsm

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// impostor searches all machines of at most the given number of states for one that passes the tests and yet differs
// from m. It gives a state to each prefix of a test, shortest first, and backtracks at a contradiction.
func impostor(m automaton, tests [][]int32, states int, definedOnly bool) (found *automaton) {
	type prefix struct{ parent, input, out, state int32 } // state is the model's
	prefixes, index, at := []prefix{{state: m.Initial}}, map[[2]int32]int32{}, make([]int32, len(tests))
	for depth, more := 0, true; more; depth++ {
		more = false
		for i, test := range tests {
			if depth < len(test) {
				key := [2]int32{at[i], test[depth]}
				if index[key] == 0 {
					next, out := m.react(prefixes[at[i]].state, test[depth])
					index[key], prefixes = int32(len(prefixes)), append(prefixes, prefix{at[i], test[depth], out, next})
				}
				at[i], more = index[key], true
			}
		}
	}
	other := automaton{Machine{States: states, Inputs: m.Inputs}, m.Kind}
	other.Next, other.Out = make([]int32, states*m.Inputs), slices.Repeat([]int32{untested}, states*m.Inputs)
	reached := make([]int32, len(prefixes))
	var assign func(n int, used int32) bool
	assign = func(n int, used int32) bool {
		for ; n < len(prefixes); n++ {
			p := prefixes[n]
			from := reached[p.parent]
			i := int(from)*m.Inputs + int(p.input)
			if other.Out[i] == p.out {
				reached[n] = other.Next[i]
				continue
			}
			if other.Out[i] != untested {
				return false
			}
			first, last := int32(0), min(used, int32(states)-1)
			if p.out == refusal {
				first, last = from, from
			}
			for next := first; next <= last; next++ {
				other.Next[i], other.Out[i], reached[n] = next, p.out, next
				if assign(n+1, max(used, next+1)) {
					return true
				}
			}
			other.Out[i] = untested
			return false
		}
		candidate := other.clone()
		for i, out := range candidate.Out {
			if out == refusal {
				candidate.Next[i] = -1
			}
		}
		if gap(m, m.Initial, candidate, 0, definedOnly) > 0 {
			found = &candidate
		}
		return found != nil
	}
	assign(1, 1)
	return found
}

// The guarantee itself, for any number of faults at once.
func TestNoOtherMachinePasses(t *testing.T) {
	forEachMethod(t, func(t *testing.T, method Method) {
		rapid.Check(t, func(t *rapid.T) {
			k := rapid.IntRange(0, 2).Draw(t, "extra states")
			m := automata(5-k, 3-min(k, 1)).Draw(t, "machine")
			o := Options{Method: method, ExtraStates: k, DefinedOnly: rapid.Bool().Draw(t, "defined only")}
			a := analyze(t, m)
			if rapid.Bool().Draw(t, "given W") {
				o.W = sequences(m).Draw(t, "W")
				for _, group := range a.Unseparated(o.W) {
					for i, p := range group {
						for _, q := range group[:i] {
							o.W = append(o.W, a.Separate(p, q))
						}
					}
				}
			}
			tests := generate(t, m, o)
			if other := impostor(m, tests, a.States()+k, o.DefinedOnly); other != nil {
				t.Fatalf("%+v passes %v", *other, tests)
			}
		})
	})
}

func TestImpostorsAreFoundBeyondTheGuarantee(t *testing.T) {
	for _, m := range []automaton{oven, {counter(4), Mealy}} {
		tests := generate(t, m, Options{Method: Short})
		other := impostor(m, tests, m.States+1, false)
		if other == nil || !passes(*other, m, tests) || equivalent(m, *other) {
			t.Errorf("with a state more than the suite allows for, found %+v", other)
		}
		for i := range tests {
			if impostor(m, tests[i:i+1], m.States, false) == nil {
				t.Errorf("found none that passes the one test %v", tests[i])
			}
		}
	}
}
