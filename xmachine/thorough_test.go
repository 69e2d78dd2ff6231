package xmachine

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var thoroughly = Options{Method: Thorough, MaxLength: 30, Seed: 1}

func allSteps(s *Suite, tests [][]int32) (all [][]Step) {
	for _, test := range tests {
		all = append(all, stepsOf(s, test))
	}
	return all
}

func caught(system *Model, tests [][]Step) bool {
	return slices.ContainsFunc(tests, func(steps []Step) bool { return fails(system, steps) })
}

// slippedVersions returns the machine with each slip of the pen in a guard, a result or an update. It edits the text,
// and owes nothing to [Model.Mutants].
func slippedVersions(m *Machine) (versions []*Machine) {
	edit := func(i int, change func(*Function)) {
		version := *m
		version.Functions = slices.Clone(m.Functions)
		version.Functions[i].Update = maps.Clone(m.Functions[i].Update)
		change(&version.Functions[i])
		versions = append(versions, &version)
	}
	for i, f := range m.Functions {
		for _, slip := range [][2]string{{"<", "<="}, {">=", ">"}, {"==", ">="}, {"!=", "<"}, {"2", "1"}, {"+ 1", "+ 2"}, {"m", "x"}, {"x", "m"}, {"m", "0"}, {"0", "1"}} {
			slipped := func(text string) string { return strings.Replace(text, slip[0], slip[1], 1) }
			edit(i, func(f *Function) { f.Guard = slipped(f.Guard) })
			edit(i, func(f *Function) { f.Returns = slipped(f.Returns) })
			if update, ok := f.Update["m"]; ok {
				edit(i, func(f *Function) { f.Update["m"] = "(" + slipped(update) + ") % 3" })
			}
		}
		edit(i, func(f *Function) { f.Update = nil })
		edit(i, func(f *Function) { f.Update = map[string]string{"m": "0"} })
	}
	return versions
}

func TestThoroughSuitesCatchEveryFaultThatBruteForceCanSee(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		machine := randomMachine(t, rapid.SampledFrom([]string{testableFunctions, awkwardFunctions}).Draw(t, "functions"))
		m := mustCompile(t, machine)
		s, tests := generate(t, m, thoroughly)
		steps, versions := allSteps(s, tests), slippedVersions(machine)
		if s.driven() {
			versions = append(versions, faultyVersions(machine)...)
		}
		for _, version := range versions {
			system, err := Compile(version)
			if err == nil && !caught(system, steps) && minimalStates(system) <= s.States && !equivalent(m, system) && equivalent(system, system) {
				t.Fatalf("%v passes the suite of %v", version, machine)
			}
		}
	})
}

func TestThoroughSuitesKillEveryMutantOfTheExamples(t *testing.T) {
	for _, name := range []string{"microwave", "bank"} {
		m := mustCompile(t, example(t, name))
		s, tests := generate(t, m, thoroughly)
		mutants := mutantsOf(t, m, 1)
		dead, _ := m.killed(t.Context(), mutants, callsOf(s), tests)
		for i, u := range mutants {
			if dead[i] || u.Kind == ExtraState {
				continue
			}
			if proved, _ := m.Equivalent(t.Context(), mutants[i:i+1]); !proved[0] {
				t.Errorf("%s: it passes that %s", name, u.Description)
			}
		}
		for _, c := range []Count{s.Data.Values, s.Data.Comparisons, s.Data.Updates, s.Data.Unchanged, s.Data.Mutants} {
			if c.Total == 0 || c.Checked != c.Total {
				t.Errorf("%s: %+v", name, s.Data)
			}
		}
		if slices.ContainsFunc(tests, func(test []int32) bool { return len(test) > thoroughly.MaxLength }) {
			t.Errorf("%s has a test past the bound", name)
		}
		if _, again := generate(t, m, thoroughly); !reflect.DeepEqual(tests, again) {
			t.Errorf("%s gives two suites for one seed", name)
		}
	}
}

func TestThoroughSuitesSendBothSidesOfEachComparison(t *testing.T) {
	m := mustCompile(t, sketch(`
		var total 0
		input buy n:int:-1000:1000
		fn BUY buy | 1 <= n && n <= 10 |   | n > 5 ? 0 : 4 | total = total + (n < 3 ? 1 : 2)
		fn READ read |   |   | total
		s BUY s
		s READ s`))
	s, _ := generate(t, m, thoroughly)
	for _, n := range []Literal{"-1000", "0", "1", "2", "3", "5", "6", "10", "11", "1000"} {
		if !slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Call.Args["n"] == n }) {
			t.Errorf("%s is never sent", n)
		}
	}
}

func TestThoroughSuitesCoverCombinationsInFewSteps(t *testing.T) {
	machine := sketch("fn SET set | !(p0 == 0 && p1 == 0)\ns SET s")
	for i := range 8 {
		machine.Inputs[0].Params = append(machine.Inputs[0].Params, Param{Name: fmt.Sprint("p", i), Type: "int", Values: []Literal{"0", "1", "2"}})
	}
	// Of the pairs the guard forbids 1, and of the triples 6 · 3.
	for strength, want := range map[int][2]int{2: {28*9 - 1, 70}, 3: {56*27 - 18, 120}} {
		o := thoroughly
		o.Strength = strength
		s, _ := generate(t, mustCompile(t, machine), o)
		seen := map[string]bool{}
		for _, step := range s.Steps {
			for set := 0; set < 1<<8 && !step.Refused(); set++ {
				var chosen []string
				for i := range 8 {
					if name := fmt.Sprint("p", i); set>>i&1 == 1 {
						chosen = append(chosen, name+string(step.Call.Args[name]))
					}
				}
				if len(chosen) == strength {
					seen[strings.Join(chosen, " ")] = true
				}
			}
		}
		if len(seen) != want[0] || s.Data.Pairs != (Count{want[0], want[0]}) || s.Length > want[1] {
			t.Errorf("strength %d: %d combinations in %d steps, reported as %v", strength, len(seen), s.Length, s.Data.Pairs)
		}
	}
}

func TestThoroughIsShortForAPlainMealyMachine(t *testing.T) {
	m := mustCompile(t, largeMealy(20, 3))
	_, want := generate(t, m, Options{Method: Short})
	if _, got := generate(t, m, thoroughly); !reflect.DeepEqual(got, want) {
		t.Error("the suites differ")
	}
}

// restored returns old tests as a machine now takes them, and the tests that it adds to them.
func restored(t fataler, m *Model, old [][]Step, r Revision, o Options) (kept [][]Step, a *Augmented) {
	for _, steps := range old {
		var scenario Scenario
		for _, step := range steps {
			scenario.Steps = append(scenario.Steps, step.Call)
		}
		if taken, err := m.Follow(scenario); err == nil {
			kept = append(kept, taken)
		}
	}
	r.Calls, r.Tests = numbered(kept)
	r.Restore, r.Unscored, r.Seed = &o, true, o.Seed
	a, err := m.Augment(context.Background(), r)
	if err != nil {
		t.Fatalf("Augment: %v", err)
	}
	return kept, a
}

func TestAugmentingRestoresTheGuarantee(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := randomMachine(t, rapid.SampledFrom([]string{mealyFunctions, testableFunctions, awkwardFunctions}).Draw(t, "functions"))
		o := Options{Method: rapid.SampledFrom([]Method{Thorough, W, HSI, Short, Tour}).Draw(t, "method"), MaxLength: 30}
		old := allSteps(generate(t, mustCompile(t, before), o))
		after := rapid.SampledFrom(faultyVersions(before)).Draw(t, "change")
		m, err := Compile(after)
		if err != nil {
			return
		}
		kept, a := restored(t, m, old[:rapid.IntRange(0, len(old)).Draw(t, "kept")], Revision{}, o)
		tests, fired := append(kept, a.Tests...), map[int]bool{}
		for _, step := range slices.Concat(tests...) {
			fired[step.Transition] = true
		}
		if delete(fired, -1); !maps.Equal(fired, fireable(m)) {
			t.Fatalf("the tests fire %v of %v", fired, fireable(m))
		}
		if fresh, _ := generate(t, m, o); o.Method == Tour || !a.Restored.driven() {
			if o.Method != Tour && fresh.driven() {
				t.Fatalf("a new suite has the guarantee, and the restored one has not")
			}
			return
		}
		for _, version := range faultyVersions(after) {
			system, err := Compile(version)
			if err == nil && minimalStates(system) <= a.Restored.States && !caught(system, tests) && !equivalent(m, system) && equivalent(system, system) {
				t.Fatalf("%+v passes the restored suite of %+v", version, after)
			}
		}
	})
}

func TestRestoringAddsOnlyWhatAChangeNeeds(t *testing.T) {
	for _, machine := range []*Machine{example(t, "microwave"), example(t, "bank"), largeMealy(30, 5)} {
		for _, method := range []Method{Thorough, W, Short, Tour} {
			o, m := Options{Method: method, MaxLength: 30, Seed: 1}, mustCompile(t, machine)
			if _, a := restored(t, m, allSteps(generate(t, m, o)), Revision{}, o); len(a.Tests) > 0 {
				t.Errorf("%s by %s gets %d tests with no change: %v", machine.Name, method, len(a.Tests), a.Tests[0])
			}
		}
	}
	bank := example(t, "bank")
	s, old := generate(t, mustCompile(t, bank), thoroughly)
	bank = example(t, "bank")
	bank.Functions[1].Returns = "balance + amount + (amount > 5000 ? 25 : 0)"
	bank.Functions[1].Update["balance"] = bank.Functions[1].Returns
	kept, a := restored(t, mustCompile(t, bank), allSteps(s, old), Revision{Changed: []string{"DEPOSIT"}}, thoroughly)
	added, data := slices.Concat(a.Tests...), a.Restored.Data
	atLimit := slices.ContainsFunc(added, func(step Step) bool { return step.Call.Args["amount"] == "5001" })
	if len(kept) != len(old) || !atLimit || len(added) > s.Length/3 || data.Mutants.Checked != data.Mutants.Total || data.Updates.Checked != data.Updates.Total {
		t.Errorf("%d steps were added to %d: %+v", len(added), s.Length, data)
	}
}
