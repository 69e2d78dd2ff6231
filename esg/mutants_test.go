package esg

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// mutate applies a mutant to a resolved graph.
func mutate(m *Model, original map[string][]string, mutant Mutant) map[string][]string {
	next, from, to := maps.Clone(original), Entry, Exit
	if mutant.From >= 0 {
		from = m.ID(mutant.From)
	}
	if mutant.To >= 0 {
		to = m.ID(mutant.To)
	}
	drop := func(v string) {
		next[v] = slices.DeleteFunc(slices.Clone(next[v]), func(w string) bool { return w == to })
	}
	switch mutant.Kind {
	case MissingArc:
		drop(from)
	case ExtraEvent:
		drop(from)
		next[from], next["new"] = append(next[from], "new"), []string{to}
	case ExtraArc:
		next[from] = append(slices.Clip(next[from]), to)
	case MissingEvent:
		for v := range next {
			drop(v)
		}
	}
	return next
}

func TestKillsEqualRunningEachTestOnEachMutant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graphs := []Graph{randomGraph(t, "A", 3, 7, []string{"B"}), randomGraph(t, "B", 2, 5, nil)}
		m, original := compile(t, graphs...), substitute(graphs)
		tests := append(generate(t, m, Options{}).Tests, generate(t, m, Options{Faulty: true}).Tests...)
		mutants := m.Mutants(1)
		kills := m.Kills(mutants, tests)
		for k, mutant := range mutants {
			next, killed := mutate(m, original, mutant), false
			for i, test := range tests {
				nodes, fails := append([]string{Entry}, ids(m, test)...), false
				if !test.Faulty {
					nodes = append(nodes, Exit)
				}
				for step, v := range nodes[1:] {
					fails = fails || slices.Contains(next[nodes[step]], v) == (test.Faulty && step == len(nodes)-2)
				}
				if killed = killed || fails; fails != slices.Contains(kills[i], int32(k)) {
					t.Fatalf("%s: %v fails is %v", m.Describe(mutant), nodes, fails)
				}
			}
			if !killed {
				t.Fatalf("%s survives", m.Describe(mutant))
			}
		}
	})
}
