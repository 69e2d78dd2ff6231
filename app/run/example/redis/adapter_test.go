package main

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/model"
	"eventour/app/model/machine"
	"eventour/app/run"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

func start(t testing.TB) *server {
	s, err := startServer()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.stop)
	return s
}

func generate(t testing.TB, method string, seed uint64) *app.Analysis {
	opened, err := format.OpenModel("", "redis.eventour.json")
	if err != nil {
		t.Fatal(err)
	}
	opened.Project.Options.Generate.Method, opened.Project.Options.Seed = method, &seed
	a, err := app.Generate(t.Context(), opened.Project, nil)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func fails(t testing.TB, s *server, f *fault, tests *suite.Suite) bool {
	session, _ := run.Model(func() model.Simulation { return &adapter{server: s, fault: f} }).Start(t.Context(), tests)
	for i := range tests.Tests {
		result, err := session.Run(i)
		if err != nil || s.err != nil {
			t.Fatal(err, s.err)
		} else if result.Status != suite.Passed {
			return true
		}
	}
	return false
}

// missed returns the faults that pass, having checked that the server itself does.
func missed(t testing.TB, s *server, tests *suite.Suite) (names []string) {
	if fails(t, s, nil, tests) {
		t.Fatal("the server fails without a fault")
	}
	for _, f := range faults {
		if !fails(t, s, &f, tests) {
			names = append(names, f.name)
		}
	}
	return names
}

func TestTheDefaultSuiteFindsNineFaultsInTen(t *testing.T) {
	tests := generate(t, "", 1).Suite
	if names := missed(t, start(t), tests); 10*len(names) > len(faults) || tests.Length() > 2500 {
		t.Errorf("%d steps miss %q", tests.Length(), names)
	}
}

// randomWalks returns tests as long as those of a, each step drawn evenly from the inputs and their arguments until
// the machine takes it.
func randomWalks(a *app.Analysis, seed uint64) *suite.Suite {
	m, random, walks := a.Model.(*machine.Model).Compiled(), rand.New(rand.NewPCG(seed, 0)), &suite.Suite{}
	var steps []xmachine.Step
	for _, like := range a.Suite.Tests {
		var walk suite.Test
		for at := m.Start(); len(walk.Steps) < len(like.Steps); {
			in := m.Machine().Inputs[random.IntN(len(m.Machine().Inputs))]
			call := xmachine.Call{Input: in.Name, Args: map[string]xmachine.Literal{}}
			for _, p := range in.Params {
				domain, _ := p.Domain()
				call.Args[p.Name] = xmachine.Literal(domain.Draw(random).String())
			}
			if step, next, err := at.Fire(call); err == nil && !step.Refused() {
				walk.Steps, steps, at = append(walk.Steps, int32(len(steps))), append(steps, step), next
			}
		}
		walk.ID = strconv.Itoa(len(walks.Tests))
		walks.Tests = append(walks.Tests, walk)
	}
	walks.Steps = machine.Steps(m.Machine(), steps)
	return walks
}

// BenchmarkRedisFaults gives the mean number of faults found over ten seeds, and logs how often each is missed.
func BenchmarkRedisFaults(b *testing.B) {
	const seeds = 10
	s := start(b)
	for _, name := range []string{"thorough", "random", "w", "tour"} {
		b.Run(name, func(b *testing.B) {
			found, steps, misses := 0, 0, map[string]int{}
			for seed := range uint64(seeds) {
				var tests *suite.Suite
				if name == "random" {
					tests = randomWalks(generate(b, "thorough", seed+1), seed)
				} else {
					tests = generate(b, name, seed+1).Suite
				}
				names := missed(b, s, tests)
				for _, name := range names {
					misses[name]++
				}
				found, steps = found+len(faults)-len(names), steps+tests.Length()
			}
			b.ReportMetric(float64(found)/seeds, "of-"+strconv.Itoa(len(faults))+"-faults")
			b.ReportMetric(float64(steps)/seeds, "steps")
			b.Log("missed:", misses)
		})
	}
}

func BenchmarkRedisGenerate(b *testing.B) {
	for b.Loop() {
		generate(b, "thorough", 1)
	}
}
