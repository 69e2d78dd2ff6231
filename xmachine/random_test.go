package xmachine

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// The functions of random machines, in groups whose members may share a state. The memory m stays within 0 to 2.
const (
	mealyFunctions = `
		fn A0 a |   | 0
		fn A1 a |   | 1
		fn B0 b |   | 0
		fn B1 b |   | 1`
	// These are input-complete and output-distinguishable, and their guards never overlap.
	testableFunctions = `
		var m 0
		input a x:int:0:2
		fn SAME a | x == m |   | m
		fn OTHER a | x != m |   |   | m = x
		fn TURN b |   |   |   | m = (m + 1) % 3`
	// These are not input-complete: some hold only after other steps.
	awkwardFunctions = `
		var m 0
		input a x:int:0:2
		fn LOW a | x < m |   | m
		fn SET a | x >= m && x < 2 |   |   | m = x
		fn UP b | m < 2 |   |   | m = m + 1
		fn TOP b | m == 2 |   |   | m = 0`
)

// randomMachine draws a deterministic machine, which may be partial, not minimal and not connected.
func randomMachine(t *rapid.T, functions string) *Machine {
	m := sketch(functions)
	m.Initial = "s0"
	for i := range rapid.IntRange(1, 4).Draw(t, "states") {
		m.States = append(m.States, State{ID: fmt.Sprint("s", i)})
	}
	for _, s := range m.States {
		for _, f := range rapid.Permutation(m.Functions).Draw(t, "functions") {
			next := with(m, append(slices.Clone(m.Transitions), Transition{From: s.ID, Function: f.Name, To: rapid.SampledFrom(m.States).Draw(t, "to").ID}))
			if _, err := Compile(next); err == nil && rapid.IntRange(0, 3).Draw(t, "absent") < 3 {
				m = next
			}
		}
	}
	return m
}

func with(m *Machine, transitions []Transition) *Machine {
	changed := *m
	changed.Transitions = transitions
	return &changed
}

// faultyVersions returns the machine with each wrong function (and so output), wrong target, missing transition and
// extra transition. It edits the machine itself, and owes nothing to [Model.Mutants].
func faultyVersions(m *Machine) []*Machine {
	var versions []*Machine
	for i, t := range m.Transitions {
		others := slices.Concat(m.Transitions[:i], m.Transitions[i+1:])
		versions = append(versions, with(m, others))
		for _, s := range m.States {
			versions = append(versions, with(m, append(slices.Clip(others), Transition{From: t.From, Function: t.Function, To: s.ID})))
		}
		for _, f := range m.Functions {
			versions = append(versions, with(m, append(slices.Clip(others), Transition{From: t.From, Function: f.Name, To: t.To})))
		}
	}
	for _, from := range m.States {
		for _, f := range m.Functions {
			for _, to := range m.States {
				versions = append(versions, with(m, append(slices.Clip(m.Transitions), Transition{From: from.ID, Function: f.Name, To: to.ID})))
			}
		}
	}
	return versions
}

// split returns an equivalent machine in which one transition leads to a copy of its target.
func split(m *Machine, transition int) *Machine {
	changed := with(m, slices.Clone(m.Transitions))
	changed.States = append(slices.Clip(m.States), State{ID: "copy"})
	for _, t := range m.Transitions {
		if t.From == m.Transitions[transition].To {
			changed.Transitions = append(changed.Transitions, Transition{From: "copy", Function: t.Function, To: t.To})
		}
	}
	changed.Transitions[transition].To = "copy"
	return changed
}

// everyCall lists the calls of a random machine.
func everyCall(m *Machine) []Call {
	var calls []Call
	for _, in := range m.Inputs {
		if len(in.Params) == 0 {
			calls = append(calls, Call{Input: in.Name})
			continue
		}
		for _, x := range []Literal{"0", "1", "2"} {
			calls = append(calls, Call{in.Name, map[string]Literal{"x": x}})
		}
	}
	return calls
}

// together sends every call to two machines in every pair of configurations that they reach, until visit says stop.
// It reports whether it went through all, with no error in the second machine.
func together(a, b *Model, visit func(at Config, ours, theirs Step) bool) bool {
	key := func(pair [2]Config) string {
		return fmt.Sprint(pair[0].State(), pair[0].Memory(), pair[1].State(), pair[1].Memory())
	}
	queue, calls := [][2]Config{{a.Start(), b.Start()}}, everyCall(a.source)
	for seen := map[string]bool{key(queue[0]): true}; len(queue) > 0; queue = queue[1:] {
		for _, call := range calls {
			ours, p, _ := queue[0][0].Fire(call)
			theirs, q, err := queue[0][1].Fire(call)
			if err != nil || !visit(queue[0][0], ours, theirs) {
				return false
			}
			if next := [2]Config{p, q}; !seen[key(next)] {
				seen[key(next)], queue = true, append(queue, next)
			}
		}
	}
	return true
}

func equivalent(a, b *Model) bool {
	return together(a, b, func(_ Config, ours, theirs Step) bool { return looksAlike(ours, theirs) })
}

// fireable returns the transitions that can fire, by brute force.
func fireable(m *Model) map[int]bool {
	fired := map[int]bool{}
	together(m, m, func(_ Config, step, _ Step) bool {
		fired[step.Transition] = true
		return true
	})
	delete(fired, -1)
	return fired
}

// minimalStates counts the reachable states that differ in their paths of functions or, for a Mealy machine, of inputs
// and outputs, by refining a partition.
func minimalStates(m *Model) int {
	class := map[string]string{}
	for range len(m.source.States) + 1 {
		next, names := map[string]string{}, map[string]string{}
		for _, s := range m.source.States {
			var out []string
			for _, t := range m.source.Transitions {
				if t.From == s.ID {
					out = append(out, t.Function+">"+class[t.To])
				}
			}
			slices.Sort(out)
			signature := strings.Join(slices.Compact(out), " ")
			if names[signature] == "" {
				names[signature] = s.ID
			}
			next[s.ID] = names[signature]
		}
		class = next
	}
	reached := map[string]bool{}
	for state, distance := range m.core.Distances(nil) {
		if distance >= 0 {
			reached[class[m.source.States[state].ID]] = true
		}
	}
	return len(reached)
}
