package xmachine

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// build edits a machine as a mutant's description says, so that the mutant can be run on its own.
func build(m *Machine, u Mutant) *Machine {
	var names []string
	for _, match := range regexp.MustCompile(`"([^"]*)"`).FindAllStringSubmatch(u.Description, -1) {
		names = append(names, match[1])
	}
	i, last := u.Place.Index, names[len(names)-1]
	_, source, _ := strings.Cut(u.Description, `" is `)
	b := with(m, slices.Clone(m.Transitions))
	b.Functions = slices.Clone(m.Functions)
	switch u.Kind {
	case WrongOutput:
		f := m.Functions[slices.IndexFunc(m.Functions, func(f Function) bool { return f.Name == u.Place.Name })]
		f.Name, f.Output, b.Transitions[i].Function = "wrong", last, "wrong"
		b.Functions = append(b.Functions, f)
	case WrongTarget:
		b.Transitions[i].To = last
	case MissingTransition:
		b.Transitions = slices.Delete(b.Transitions, i, i+1)
	case ExtraTransition:
		b.Transitions = append(b.Transitions, Transition{From: names[1], Function: names[0], To: last})
	case MissingState:
		b.Transitions = slices.DeleteFunc(b.Transitions, func(t Transition) bool { return t.To == last })
	case ExtraState:
		b = split(m, i)
		k := slices.IndexFunc(b.Transitions, func(t Transition) bool { return t.From == "copy" && t.Function == names[3] })
		if b.Transitions[k].To = last; len(names) == 4 {
			b.Transitions = slices.Delete(b.Transitions, k, k+1)
		}
	case ChangedResult:
		b.Functions[i].Returns = source
	case ChangedUpdate:
		if b.Functions[i].Update = maps.Clone(m.Functions[i].Update); source == "" {
			delete(b.Functions[i].Update, u.Place.Key)
		} else {
			b.Functions[i].Update[u.Place.Key] = source
		}
	case ChangedGuard:
		// The changed function wins, so the others that share a state with it get copies that give way.
		b.Functions[i].Guard = source
		for k, t := range m.Transitions {
			f := m.Functions[slices.IndexFunc(m.Functions, func(f Function) bool { return f.Name == t.Function })]
			if f.Name != u.Place.Name && f.Input == m.Functions[i].Input &&
				slices.ContainsFunc(m.Transitions, func(o Transition) bool { return o.From == t.From && o.Function == u.Place.Name }) {
				f.Name, f.Guard = fmt.Sprint("yielding", k), "!("+source+") && "+f.Guard
				b.Functions, b.Transitions[k].Function = append(b.Functions, f), f.Name
			}
		}
	}
	return b
}

func callsOf(s *Suite) []Call {
	calls := make([]Call, len(s.Steps))
	for i, step := range s.Steps {
		calls[i] = step.Call
	}
	return calls
}

func TestKillsAndEquivalenceAgreeWithRunningEachMutant(t *testing.T) {
	forRandomMachines(t, func(t *rapid.T, _ string, m *Model) {
		s, tests := generate(t, m, Options{Method: rapid.SampledFrom([]Method{Wp, Tour}).Draw(t, "method")})
		mutants := mutantsOf(t, m, rapid.Uint64().Draw(t, "seed"))
		mutants = rapid.Permutation(mutants).Draw(t, "mutants")[:min(len(mutants), 12)]
		kills, err := m.Kills(t.Context(), mutants, callsOf(s), tests, nil)
		proved, _ := m.Equivalent(t.Context(), mutants)
		if err != nil {
			t.Fatal(err)
		}
		for i, u := range mutants {
			system := mustCompile(t, build(m.source, u))
			for k, test := range tests {
				if want := fails(system, stepsOf(s, test)); slices.Contains(kills[k], int32(i)) != want {
					t.Fatalf("%s: %v should kill it: %v", u.Description, stepsOf(s, test), want)
				}
			}
			// A changed update can make the memory endless, where brute force gives up too.
			steps := 0
			same := together(m, system, func(_ Config, ours, theirs Step) bool { steps++; return looksAlike(ours, theirs) && steps < 1000 })
			if proved[i] != same && steps < 1000 {
				t.Fatalf("%s: proved equivalent is %v, but equivalent is %v", u.Description, proved[i], same)
			}
		}
	})
}

func TestMutantsOfTheBank(t *testing.T) {
	m := mustCompile(t, example(t, "bank"))
	kinds, described := map[MutantKind]bool{}, map[string]bool{}
	for _, u := range mutantsOf(t, m, 1) {
		kinds[u.Kind], described[u.Description] = true, true
	}
	if len(kinds) != 9 {
		t.Errorf("got only %v", kinds)
	}
	for _, want := range []string{
		`the guard of "WITHDRAW" is amount < balance`, `the guard of "WITHDRAW" is !(amount <= balance)`,
		`the guard of "DECLINE" is amount > balance || declined < 2`, `the guard of "DECLINE" is amount > balance && declined < 3`,
		`the update of "balance" in "DEPOSIT" is balance - amount`, `"OPEN" does not update "secret"`,
	} {
		if !described[want] {
			t.Errorf("no mutant where %s", want)
		}
	}
}

func TestEquivalenceIsProvedOverLargeDomains(t *testing.T) {
	m := mustCompile(t, sketch("var calls 0\ninput go x:int:0:1000000\nfn F go | x > 0 |   |   | calls = calls + x\ns F s"))
	mutants := slices.DeleteFunc(mutantsOf(t, m, 1), func(u Mutant) bool { return u.Kind == ChangedUpdate && !strings.Contains(u.Description, "not update") })
	proved, err := m.Equivalent(t.Context(), mutants)
	var got []string
	for i, u := range mutants {
		if err == nil && proved[i] {
			got = append(got, u.Description)
		}
	}
	if want := []string{`the guard of "F" is x != 0`, `"F" does not update "calls"`}; !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
