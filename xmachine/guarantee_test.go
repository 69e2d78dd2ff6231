package xmachine

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"eventour/xmachine/internal/search"
)

var functionSets = map[string]string{"mealy": mealyFunctions, "testable": testableFunctions, "awkward": awkwardFunctions}

func forRandomMachines(t *testing.T, check func(t *rapid.T, kind string, m *Model)) {
	for kind, functions := range functionSets {
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) { check(t, kind, mustCompile(t, randomMachine(t, functions))) }))
	}
}

// Whenever a suite claims the guarantee, every faulty system within its bound on states must fail a test.
func TestCompleteMethodsCatchEveryInequivalentMutant(t *testing.T) {
	forRandomMachines(t, func(t *rapid.T, kind string, m *Model) {
		extra, base := rapid.IntRange(0, 1).Draw(t, "extra states"), m.source
		if extra == 1 && len(base.Transitions) > 0 {
			base = split(base, rapid.IntRange(0, len(base.Transitions)-1).Draw(t, "split"))
		}
		var systems []*Model
		for _, version := range faultyVersions(base) {
			if system, err := Compile(version); err == nil && minimalStates(system) <= minimalStates(m)+extra && !equivalent(m, system) {
				systems = append(systems, system)
			}
		}
		for _, method := range []Method{W, Wp, HSI, Short} {
			s, tests := generate(t, m, Options{Method: method, ExtraStates: extra, Seed: rapid.Uint64().Draw(t, "seed")})
			if s.States != minimalStates(m) || len(s.Confused) > 0 || len(s.Gaps) > 0 && kind != "awkward" {
				t.Fatalf("%s: %d states, gaps %v, confused %v", method, s.States, s.Gaps, s.Confused)
			}
			for _, system := range systems {
				if len(s.Gaps) == 0 && !slices.ContainsFunc(tests, func(test []int32) bool { return fails(system, stepsOf(s, test)) }) {
					t.Fatalf("%s with %d extra states passes %v for %v", method, extra, system.source.Transitions, m.source.Transitions)
				}
			}
		}
	})
}

// canDrive tries every call at every step. The last function need only be enabled.
func canDrive(m *Model, at Config, functions []string) bool {
	if len(functions) == 1 {
		probe := with(m.source, []Transition{{From: at.State(), Function: functions[0], To: at.State()}})
		at.model, _ = Compile(probe)
	}
	return len(functions) == 0 || slices.ContainsFunc(everyCall(m.source), func(call Call) bool {
		step, next, _ := at.Fire(call)
		return step.Function == functions[0] && canDrive(m, next, functions[1:])
	})
}

func TestGapsAreThoseThatBruteForceCannotDrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := mustCompile(t, randomMachine(t, awkwardFunctions))
		s, tests := generate(t, m, Options{ExtraStates: 1})
		for _, gap := range s.Gaps {
			if !gap.Proved || gap.Sequences == 0 || canDrive(m, m.Start(), gap.Functions) || !canDrive(m, m.Start(), gap.Functions[:len(gap.Functions)-1]) {
				t.Fatalf("the gap %+v is wrong", gap)
			}
		}
		if fired := firedBy(s, tests); !maps.Equal(fired, fireable(m)) {
			t.Fatalf("the suite fires %v, but %v can fire", fired, fireable(m))
		}
	})
}

// shortestTour searches over configurations and sets of fired transitions. A reset is free.
func shortestTour(m *Model) int {
	type place struct {
		state  string
		memory Literal
		fired  int
	}
	type visit struct {
		at    Config
		fired int
	}
	goal, calls := 0, everyCall(m.source)
	for transition := range fireable(m) {
		goal |= 1 << transition
	}
	seen := map[place]bool{}
	for steps, level := 0, []visit{{m.Start(), 0}}; ; steps++ {
		var deeper []visit
		for _, v := range level {
			if v.fired == goal {
				return steps
			}
			for _, call := range calls {
				step, next, _ := v.at.Fire(call)
				for _, at := range []Config{next, m.Start()} {
					if step.Refused() {
						break
					}
					p := place{at.State(), append(at.Memory(), "")[0], v.fired | 1<<step.Transition}
					if !seen[p] {
						seen[p], deeper = true, append(deeper, visit{at, p.fired})
					}
				}
			}
		}
		level = deeper
	}
}

func TestTourFiresAllThatCanFireAndIsExactWithoutGuards(t *testing.T) {
	forRandomMachines(t, func(t *rapid.T, kind string, m *Model) {
		s, tests := generate(t, m, Options{Method: Tour})
		want := fireable(m)
		if got := firedBy(s, tests); !maps.Equal(got, want) || len(want)+len(s.Unfired) != len(m.source.Transitions) {
			t.Fatalf("the tour fires %v and names %v, but %v can fire", got, s.Unfired, want)
		}
		if slices.ContainsFunc(s.Unfired, func(u Unfired) bool { return !u.Proved || want[u.Transition] }) {
			t.Fatalf("wrongly unfired: %v", s.Unfired)
		}
		if len(want) > 9 {
			return
		}
		if best := shortestTour(m); s.Least > best || kind != "awkward" && s.Length != best {
			t.Fatalf("the tour has %d steps and claims that %d are needed; the shortest has %d", s.Length, s.Least, best)
		}
	})
}

func TestVerifyAgreesWithBruteForce(t *testing.T) {
	forRandomMachines(t, func(t *rapid.T, _ string, m *Model) {
		reached, stuck := map[string]bool{}, map[string]bool{}
		together(m, m, func(at Config, _, _ Step) bool {
			reached[at.State()] = true
			for _, f := range m.source.Functions {
				stuck[f.Name] = stuck[f.Name] || !canDrive(m, at, []string{f.Name})
			}
			return true
		})
		want := map[string]int{"not-minimal": -minimalStates(m)}
		fired := fireable(m)
		for i, transition := range m.source.Transitions {
			if reached[transition.From] && !fired[i] {
				want["never-fires"]++
			}
		}
		for state, distance := range m.core.Distances(nil) {
			if distance >= 0 {
				if want["not-minimal"]++; !reached[m.source.States[state].ID] {
					want["unreachable"]++
				}
			}
		}
		for _, p := range verify(t, m) {
			if at := replay(t, m, p.Witness); p.Code != "not-input-complete" {
				want[p.Code]--
			} else if stuck[p.Place.Name] = canDrive(m, at, []string{p.Place.Name}); p.Unknown {
				t.Fatalf("a small machine has an unknown: %+v", p)
			}
		}
		if slices.ContainsFunc(slices.Collect(maps.Values(want)), func(n int) bool { return n != 0 }) || slices.Contains(slices.Collect(maps.Values(stuck)), true) {
			t.Fatalf("Verify is off by %v, and missed these functions: %v", want, stuck)
		}
	})
}

// A counter that one guard reads makes the memory endless, so that proofs cannot come from visiting all of it.
func TestProofsHoldBesideAnEndlessMemory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		small := mustCompile(t, randomMachine(t, awkwardFunctions))
		m := with(small.source, append(slices.Clip(small.source.Transitions), Transition{From: "s0", Function: "TICK", To: "s0"}))
		m.Memory, m.Functions, m.Inputs = append(slices.Clip(m.Memory), Variable{Name: "ticks", Initial: "0"}), slices.Clip(m.Functions), slices.Clip(m.Inputs)
		m.sketchFunction("TICK", "tick", []string{"ticks >= 0", "", "", "ticks = ticks + 1"})
		space := search.Explore(search.NewSolver(t.Context(), mustCompile(t, m).core, 1))
		dead, _ := space.Dead()
		want := fireable(small)
		for i := range small.source.Transitions {
			if space.Complete || dead[i] && want[i] || (space.Fired[i] != nil) != want[i] {
				t.Fatalf("transition %d: dead is %v, fired is %v, but it can fire: %v", i, dead[i], space.Fired[i] != nil, want[i])
			}
		}
	})
}
