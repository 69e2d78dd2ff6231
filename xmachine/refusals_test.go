package xmachine

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var everyMethod = []Method{W, Wp, HSI, Short, Tour}

func TestEveryMethodFiresWhatCanFireWithOrWithoutRefusals(t *testing.T) {
	forRandomMachines(t, func(t *rapid.T, _ string, m *Model) {
		open := *m.source
		open.NoRefusals = true
		o := Options{Method: rapid.SampledFrom(everyMethod).Draw(t, "method")}
		usual, tests := generate(t, m, o)
		if !maps.Equal(firedBy(usual, tests), fireable(m)) {
			t.Fatalf("the suite fires %v, but %v can fire", firedBy(usual, tests), fireable(m))
		}
		s, tests := generate(t, mustCompile(t, &open), o)
		if slices.ContainsFunc(s.Steps, Step.Refused) || !maps.Equal(firedBy(s, tests), fireable(m)) {
			t.Fatalf("without refusals the steps are %+v", s.Steps)
		}
		o.Refusals = true
		if asked, _ := generate(t, mustCompile(t, &open), o); asked.Length != usual.Length || asked.NoRefusals {
			t.Fatalf("asking for refusals gives %d steps, not the usual %d", asked.Length, usual.Length)
		}
	})
}

func TestToursKeepTheBound(t *testing.T) {
	forRandomMachines(t, func(t *rapid.T, kind string, m *Model) {
		bound := rapid.IntRange(1, 6).Draw(t, "bound")
		s, tests := generate(t, m, Options{Method: Tour, MaxLength: bound})
		// Four states with three memories each put no transition deeper than this.
		deepest := map[string]int{"mealy": 4, "testable": 4, "awkward": 12}[kind]
		for _, test := range tests {
			if len(test) > max(bound, deepest) {
				t.Fatalf("a test has %d steps, and the bound is %d", len(test), bound)
			}
		}
		if !maps.Equal(firedBy(s, tests), fireable(m)) {
			t.Fatalf("the tour fires %v, but %v can fire", firedBy(s, tests), fireable(m))
		}
	})
}
