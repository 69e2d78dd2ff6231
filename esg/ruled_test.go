package esg

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"
)

var randomGraphs = flag.Uint64("graphs", 50, "how many random graphs with rules each test tries")

// eachRandom calls try with each random model that has a complete test, and checks that the others are refused.
func eachRandom(t *testing.T, refined, amounts bool, try func(t *testing.T, m *Model, o oracle)) {
	t.Helper()
	for seed := range *randomGraphs {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			graphs := randomRules(seed, refined, amounts)
			m, err := Compile(graphs, "a", oracleVariables...)
			if err != nil {
				t.Fatal(err)
			}
			if arcs, _ := oracle(graphs).possible(); len(arcs) > 0 {
				try(t, m, graphs)
				return
			}
			_, err = m.Generate(t.Context(), Options{})
			if invalid, ok := errors.AsType[*InvalidError](err); !ok || invalid.Problems[0].Code != "no-test" {
				t.Errorf("a graph without a complete test gave %v", err)
			}
		})
	}
}

func amountsOf(test Test) []int {
	amounts := make([]int, len(test.Events))
	for k, c := range test.Choices {
		if len(c.Args) > 0 {
			amounts[k] = int(c.Args[0].Int())
		}
	}
	return amounts
}

// checkComplete fails unless the tests break no rule and cover each pair that can be covered.
func checkComplete(t *testing.T, m *Model, o oracle, tests []Test) {
	t.Helper()
	covered := map[string]bool{}
	for _, test := range tests {
		paths := ids(m, test)
		if _, ends := o.accepts(paths, amountsOf(test)); !ends {
			t.Fatalf("%v with %v breaks a rule of %+v", paths, amountsOf(test), o)
		}
		paths = slices.Concat([]string{Entry}, paths, []string{Exit})
		for k := range paths[1:] {
			covered[paths[k]+" "+paths[k+1]] = true
		}
	}
	if _, pairs := o.possible(); !maps.Equal(pairs, covered) {
		t.Fatalf("covered %v of %v in %+v", covered, pairs, o)
	}
}

func TestRuledSuitesAreNearlyTheShortest(t *testing.T) {
	var steps, fewest int
	worst := 1.0
	eachRandom(t, false, false, func(t *testing.T, m *Model, o oracle) {
		s, least := generate(t, m, Options{}), o.fewestSteps()
		checkComplete(t, m, o, s.Tests)
		if s.Least > least || s.Steps < least || 10*s.Steps > 11*least {
			t.Errorf("%d steps and a bound of %d, where brute force gives %d", s.Steps, s.Least, least)
		}
		steps, fewest, worst = steps+s.Steps, fewest+least, max(worst, float64(s.Steps)/float64(least))
	})
	t.Logf("%d steps for an optimum of %d; the worst ratio is %.3f", steps, fewest, worst)
}

func TestRulesHoldThroughRefinementsAndData(t *testing.T) {
	for _, refined := range []bool{false, true} {
		eachRandom(t, refined, true, func(t *testing.T, m *Model, o oracle) {
			s := generate(t, m, Options{MaxLength: 6, Stretch: true})
			checkComplete(t, m, o, s.Tests)
			if s.Least > s.Steps || slices.ContainsFunc(s.Tests, func(test Test) bool { return len(test.Events) > s.MaxLength }) {
				t.Errorf("%d steps, at least %d, none longer than %d", s.Steps, s.Least, s.MaxLength)
			}
			if again := generate(t, m, Options{Have: s.Tests}); again.Steps > 0 {
				t.Errorf("%d steps were added to a whole suite", again.Steps)
			}
			half := s.Tests[:len(s.Tests)/2]
			checkComplete(t, m, o, slices.Concat(half, generate(t, m, Options{Have: half}).Tests))
		})
	}
}

func TestArcsThatCannotBeTakenAreProblems(t *testing.T) {
	eachRandom(t, true, true, func(t *testing.T, _ *Model, o oracle) {
		problems, err := Verify(t.Context(), o, oracleVariables...)
		if err != nil {
			t.Fatal(err)
		}
		arcs, _ := o.possible()
		for _, g := range o {
			for i, a := range g.Arcs {
				reported := slices.ContainsFunc(problems, func(p Problem) bool { return p.Code == neverTaken && p.Arc == &g.Arcs[i] })
				if reported == arcs[a.From+" "+a.To] {
					t.Errorf("%+v: reported is %v in %+v", a, reported, o)
				}
			}
		}
	})
}

func TestLongerSequencesAndLayersKeepTheRules(t *testing.T) {
	eachRandom(t, true, false, func(t *testing.T, m *Model, o oracle) {
		s := generate(t, m, Options{Length: 3})
		checkComplete(t, m, o, s.Tests)
		for _, options := range []Options{{Length: 1}, {Layered: true}, {Length: 1, Layered: true}} {
			for _, test := range generate(t, m, options).Tests {
				if _, ends := o.accepts(ids(m, test), amountsOf(test)); !ends {
					t.Errorf("%+v: %v breaks a rule", options, ids(m, test))
				}
			}
		}
	})
}

func TestFaultyTestsTryClosedArcs(t *testing.T) {
	for _, refined := range []bool{false, true} {
		eachRandom(t, refined, true, func(t *testing.T, m *Model, o oracle) {
			s, tried := generate(t, m, Options{Faulty: true}), map[string]bool{}
			for _, test := range s.Tests {
				paths := ids(m, test)
				if taken, _ := o.accepts(paths, amountsOf(test)); taken != len(paths)-1 {
					t.Fatalf("%d steps of %v are accepted in %+v", taken, paths, o)
				}
				tried[append([]string{Entry}, paths...)[len(paths)-1]+" "+paths[len(paths)-1]] = true
			}
			if again := generate(t, m, Options{Faulty: true, Have: s.Tests}); again.Steps > 0 {
				t.Errorf("%d steps were added to a whole suite", again.Steps)
			}
			// Without refinements the steps so far tell the state, so whatever some state refuses can be tried.
			for spots, i := []spot{{id: Entry}}, 0; i < len(spots) && !refined; i++ {
				for _, amount := range []int{1, 40, 77} {
					next := o.after(spots[i], amount)
					for _, e := range o[0].Events {
						if !tried[spots[i].id+" "+e.ID] && !slices.ContainsFunc(next, func(s stride) bool { return s.to.id == e.ID }) {
							t.Errorf("%s is never tried after %+v in %+v", e.ID, spots[i], o)
						}
					}
					for _, s := range next {
						if s.to.id != Exit && !slices.Contains(spots, s.to) {
							spots = append(spots, s.to)
						}
					}
				}
			}
		})
	}
}
