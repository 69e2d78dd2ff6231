package fsm

import (
	"fmt"
	"iter"
	"testing"

	"pgregory.net/rapid"
)

// faults yields m with each single fault in the transitions of the states from first on. The mutant is reused.
func faults(m automaton, first int) iter.Seq2[string, automaton] {
	return func(yield func(string, automaton) bool) {
		mutant := m.clone()
		for i := first * m.Inputs; i < len(m.Next); i++ {
			for next := int32(-1); int(next) < m.States; next++ {
				for out := range int32(outputSymbols) {
					mutant.Next[i], mutant.Out[i] = next, out
					fault := "wrong output"
					switch {
					case next == m.Next[i]:
					case next < 0:
						fault = "missing transition"
					case m.Next[i] < 0:
						fault = "extra transition"
					default:
						fault = "wrong target"
					}
					if !yield(fault, mutant) {
						return
					}
				}
			}
			mutant.Next[i], mutant.Out[i] = m.Next[i], m.Out[i]
		}
	}
}

// mutants yields the single faults of m and, if an extra state is allowed, each way to divert one transition to a copy
// of its target that has a fault.
func mutants(m automaton, extraState bool) iter.Seq2[string, automaton] {
	return func(yield func(string, automaton) bool) {
		for fault, mutant := range faults(m, 0) {
			if !yield(fault, mutant) {
				return
			}
		}
		for i, target := range m.Next {
			if !extraState || target < 0 {
				continue
			}
			larger, row := m.clone(), int(target)*m.Inputs
			larger.Next = append(larger.Next, m.Next[row:row+m.Inputs]...)
			larger.Out = append(larger.Out, m.Out[row:row+m.Inputs]...)
			larger.Next[i] = int32(m.States)
			larger.States++
			for _, mutant := range faults(larger, m.States) {
				if !yield("extra state", mutant) {
					return
				}
			}
		}
	}
}

func TestEveryInequivalentMutantIsCaught(t *testing.T) {
	forEachMethod(t, func(t *testing.T, method Method) {
		for k := range 2 {
			t.Run(fmt.Sprint("k=", k), func(t *testing.T) {
				caught := map[string]int{}
				rapid.Check(t, func(t *rapid.T) {
					m := minimalAutomata(8, 3).Draw(t, "machine")
					tests := generate(t, m, Options{Method: method, ExtraStates: k})
					for fault, mutant := range mutants(m, k > 0) {
						if !passes(mutant, m, tests) {
							caught[fault]++
						} else if !equivalent(m, mutant) {
							t.Fatalf("%s not caught: %+v passes %v", fault, mutant, tests)
						}
					}
				})
				if len(caught) != 4+k {
					t.Errorf("some kind of fault was never tried: %v", caught)
				}
			})
		}
	})
}
