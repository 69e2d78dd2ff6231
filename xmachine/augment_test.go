package xmachine

import (
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func augmented(t *testing.T, m *Model, r Revision) *Augmented {
	t.Helper()
	a, err := m.Augment(context.Background(), r)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func number(l Literal) int {
	n, _ := strconv.Atoi(string(l))
	return n
}

func TestAugmentingFindsTheRareCasesInEverySeed(t *testing.T) {
	for name, wanted := range map[string]func(Step) bool{
		"triangle": func(s Step) bool { return s.Output == "Equilateral" },
		"nextdate": func(s Step) bool {
			return s.Output == "Set" && s.Call.Args["d"] == "29" && s.Call.Args["m"] == "2" && number(s.Call.Args["y"])%400 == 0
		},
		"collision": func(s Step) bool { return s.Output == "Hold" && s.Call.Args["above"] == "499" },
	} {
		m, r := revised(t, name)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for r.Seed = 1; r.Seed <= experimentSeeds; r.Seed++ {
				a := augmented(t, m, r)
				if !slices.ContainsFunc(slices.Concat(a.Tests...), wanted) || a.Fired != a.Transitions || a.Targets[0].Why != "new" {
					t.Errorf("seed %d: %d of %d transitions fired, and the tests are %v", r.Seed, a.Fired, a.Transitions, a.Tests)
				}
				for _, target := range a.Targets {
					for _, u := range target.Unmet {
						// The calendar has no 32nd day and no 13th month.
						if !strings.Contains(u.Goal, "just above 31") && !strings.Contains(u.Goal, "just above 12") {
							t.Errorf("seed %d: %s misses %+v", r.Seed, target.Function, u)
						}
					}
				}
			}
		})
	}
}

// grid returns a test for each combination of values. A step is an input's name, then name=values for each parameter.
func grid(steps ...string) (tests [][]Step) {
	tests = [][]Step{nil}
	for _, text := range steps {
		words := strings.Fields(text)
		calls := []Call{{Input: words[0]}}
		for _, word := range words[1:] {
			name, values, _ := strings.Cut(word, "=")
			var wider []Call
			for _, call := range calls {
				for value := range strings.SplitSeq(values, ",") {
					args := map[string]Literal{name: Literal(value)}
					for other, v := range call.Args {
						args[other] = v
					}
					wider = append(wider, Call{call.Input, args})
				}
			}
			calls = wider
		}
		var longer [][]Step
		for _, test := range tests {
			for _, call := range calls {
				longer = append(longer, append(slices.Clip(test), Step{Call: call}))
			}
		}
		tests = longer
	}
	return tests
}

// A mutant counts as inequivalent when any test kills it, of the augmented suite or of a dense grid that owes nothing
// to the search.
func TestAugmentedSuitesKillTheMutantsOfChangedFunctions(t *testing.T) {
	const sides = "=1,2,3,4,5,6,7,9999,10000"
	for name, dense := range map[string][][]Step{
		"triangle": grid("sides a"+sides+" b"+sides+" c"+sides, "measure"),
		"nextdate": grid("set d=1,2,26,27,28,29,30,31 m=1,2,3,4,5,6,7,8,9,10,11,12 y=1,3,4,5,20,96,99,100,101,104,300,399,400,401,404,500,1900,2000,2020,10000", "next", "show"),
		"collision": grid("own altitude=0,1,299,300,301,1000 rate=0,600,601", "intruder altitude=0,1,299,300,301,1000 sure=true,false",
			"advise above=0,399,400,499,500,501,900 below=0,499,500,599,600,601", "acknowledge"),
	} {
		m, r := revised(t, name)
		mutants := slices.DeleteFunc(mutantsOf(t, m, 1), func(u Mutant) bool {
			return u.Kind != ChangedGuard && u.Kind != ChangedUpdate || !slices.Contains(slices.Concat(r.New, r.Changed), u.Place.Name)
		})
		killedBy := func(calls []Call, tests [][]int32) []bool {
			dead, err := m.killed(context.Background(), mutants, calls, tests)
			if err != nil {
				t.Fatal(err)
			}
			return dead
		}
		old, added, byGrid := killedBy(r.Calls, r.Tests), killedBy(numbered(augmented(t, m, r).Tests)), killedBy(numbered(dense))
		var s Score
		for i := range mutants {
			if old[i] || added[i] || byGrid[i] {
				s.add(old[i], old[i] || added[i])
			}
		}
		t.Logf("%s: %+v, of %d with the equivalent ones", name, s, len(mutants))
		if 100*s.After < 95*s.Mutants || 100*s.Before > 80*s.Mutants {
			t.Errorf("%s: %+v", name, s)
		}
	}
}

func TestAugmentingIsRepeatableAndStopsWhenCancelled(t *testing.T) {
	m, r := revised(t, "collision")
	if !reflect.DeepEqual(augmented(t, m, r), augmented(t, m, r)) {
		t.Error("the same seed gave different tests")
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	reports := 0
	r.Progress = func(_, _ int) { reports++; cancel() }
	if _, err := m.Augment(ctx, r); !errors.Is(err, context.Canceled) || reports != 1 {
		t.Errorf("got %v after %d reports", err, reports)
	}
}

func TestGoalsBehindACounterFloatsAndOutOfReach(t *testing.T) {
	m, err := Compile(&Machine{Name: "M", Initial: "S", States: []State{{ID: "S"}}, Memory: []Variable{{Name: "n", Initial: "0"}},
		Inputs: []Input{{Name: "tick"}, {Name: "pay", Params: []Param{{Name: "x", Type: "float", Min: "0", Max: "500"}}}},
		Functions: []Function{{Name: "TICK", Input: "tick", Output: "Ticked", Update: map[string]string{"n": "n + 1"}},
			{Name: "PAY", Input: "pay", Output: "Paid", Guard: "n >= 40 && x < 99.95 || x > 600 || n * n == 2"}},
		Transitions: []Transition{{From: "S", Function: "TICK", To: "S"}, {From: "S", Function: "PAY", To: "S"}}})
	if err != nil {
		t.Fatal(err)
	}
	a := augmented(t, m, Revision{Changed: []string{"PAY"}})
	seen := map[string]bool{}
	for _, test := range a.Tests {
		ticks := 0
		for _, step := range test {
			if step.Call.Input == "tick" {
				ticks++
			} else {
				seen[strconv.Itoa(ticks)+step.Output], seen[string(step.Call.Args["x"])+step.Output] = true, true
			}
		}
	}
	for _, want := range []string{"39", "40Paid", "41Paid", "99.94Paid", "99.95", "99.96"} {
		if !seen[want] {
			t.Errorf("no step shows %s", want)
		}
	}
	unmet := map[string]Unmet{}
	for _, u := range a.Targets[0].Unmet {
		unmet[u.Goal] = u
	}
	// n = 1 comes nearest: a difference of 1 in an equation is a distance of 5.
	if square := unmet["n * n == 2 true"]; !unmet["x > 600 true"].Impossible || square.Impossible || square.Closest != 5.0/6 {
		t.Errorf("unmet: %+v", unmet)
	}
}

// Small machines can be run through whole, so here every verdict can be checked.
func TestAugmentingRandomMachinesFromNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mustCompile(t, randomMachine(t, awkwardFunctions))
		a, err := m.Augment(context.Background(), Revision{Changed: []string{"LOW", "SET", "UP", "TOP"}, Seed: rapid.Uint64().Draw(t, "seed")})
		if err != nil {
			t.Fatal(err)
		}
		fired := map[int]bool{}
		for _, test := range a.Tests {
			at := m.Start()
			for _, want := range test {
				var got Step
				if got, at, err = at.Fire(want.Call); err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("%v is %v, %v", want, got, err)
				} else if !got.Refused() {
					fired[got.Transition] = true
				}
			}
		}
		if !maps.Equal(fired, fireable(m)) || a.Fired != len(fired) {
			t.Fatalf("fires %v, says %d, and could fire %v", fired, a.Fired, fireable(m))
		}
		for _, target := range a.Targets {
			if slices.ContainsFunc(target.Unmet, func(u Unmet) bool { return !u.Impossible }) {
				t.Fatalf("%+v", target)
			}
		}
	})
}
