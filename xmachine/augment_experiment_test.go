package xmachine

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/augment"
	"eventour/xmachine/internal/search"
	"eventour/xmachine/memetic"
	"eventour/xmachine/memetic/memetictest"
)

var subjects = []string{"triangle", "nextdate", "collision"}

const experimentSeeds = 20

func subject(t testing.TB, name string) *Model {
	t.Helper()
	var file struct{ Machines []Machine }
	data, err := os.ReadFile("testdata/" + name + ".eventour.json")
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	m, err := Compile(&file.Machines[0])
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// revised returns a subject's new version, and the revision that has the old one's W suite.
func revised(t testing.TB, name string) (*Model, Revision) {
	t.Helper()
	old, m := subject(t, name+"-old"), subject(t, name+"-new")
	s, err := old.Generate(context.Background(), Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	var r Revision
	for _, step := range s.Steps {
		r.Calls = append(r.Calls, step.Call)
	}
	if err := s.Each(context.Background(), func(test []int32) bool { r.Tests = append(r.Tests, slices.Clone(test)); return true }); err != nil {
		t.Fatal(err)
	}
	for _, f := range m.source.Functions {
		if i, ok := old.functions[f.Name]; !ok {
			r.New = append(r.New, f.Name)
		} else if fmt.Sprint(f) != fmt.Sprint(old.source.Functions[i]) {
			r.Changed = append(r.Changed, f.Name)
		}
	}
	return m, r
}

// A task is a goal that the old tests miss, as the problem that every method is given.
type task struct {
	name string
	memetic.Problem
}

// feasibleTasks takes each goal with its condition deciding the guard or, where that cannot be, without. A goal counts
// as feasible if the input search reaches it, which shares no search code with any method, or if some method does.
func feasibleTasks(t testing.TB, name string) (tasks []task) {
	m, r := revised(t, name)
	w, _, err := m.plan(context.Background(), r)
	if err != nil {
		t.Fatal(err)
	}
	for _, target := range w.Targets {
		for _, g := range target.Goals {
			for i, claims := range [][]expr.Claim{append(slices.Clip(g.Deciding), g.Claim), {g.Claim}} {
				if g.Before == augment.Met || g.Before == augment.Masked && i > 0 || m.core.Inputs[g.Input].Refute(nil, claims...) {
					continue
				}
				k := task{m.source.Functions[target.Function].Name + ": " + g.Text, w.Paths(g.States, g.Input, claims)[0].Problem}
				w.Spent = 0
				long := k
				long.Budget *= 5
				if w.Reach(g.States[0], w.NewGoal(g.Input, claims...)).Verdict == search.Found || slices.ContainsFunc(
					[]memetictest.Search{memetic.Search, memetictest.Genetic(20), memetictest.Swarm(20)}, func(s memetictest.Search) bool { return attempt(s, long, 0).Solved() }) {
					tasks = append(tasks, k)
					break
				}
			}
		}
	}
	return tasks
}

func attempt(method memetictest.Search, k task, seed uint64) *memetic.Trial {
	trial := &memetic.Trial{Problem: k.Problem}
	method(trial, rand.New(rand.NewPCG(seed, 7)))
	return trial
}

// race returns the mean evaluations for all tasks of a seed, where a miss costs its budget, and the misses of all seeds.
func race(method memetictest.Search, tasks []task) (evaluations float64, missed []string) {
	for seed := range uint64(experimentSeeds) {
		for _, k := range tasks {
			trial := attempt(method, k, seed+1)
			if evaluations += float64(trial.Evaluations) / experimentSeeds; !trial.Solved() {
				missed = append(missed, fmt.Sprintf("%s (seed %d)", k.name, seed+1))
			}
		}
	}
	return evaluations, missed
}

func TestMemeticSearchReachesEveryFeasibleGoal(t *testing.T) {
	for _, name := range subjects {
		tasks := feasibleTasks(t, name)
		if _, missed := race(memetic.Search, tasks); len(missed) > 0 || len(tasks) < 20 {
			t.Errorf("%s: of %d goals it missed %q", name, len(tasks), missed)
		}
	}
}

// BenchmarkSearchExperiment compares the methods. A baseline's figures are those of its best population size.
func BenchmarkSearchExperiment(b *testing.B) {
	sizes := func(method func(int) memetictest.Search) []memetictest.Search {
		return []memetictest.Search{method(5), method(10), method(20), method(50)}
	}
	for _, name := range subjects {
		tasks := feasibleTasks(b, name)
		for _, rival := range []struct {
			name     string
			settings []memetictest.Search
		}{{"memetic", []memetictest.Search{memetic.Search}}, {"random", []memetictest.Search{memetictest.Random}}, {"genetic", sizes(memetictest.Genetic)}, {"swarm", sizes(memetictest.Swarm)}} {
			b.Run(name+"/"+rival.name, func(b *testing.B) {
				var least, reached float64
				for b.Loop() {
					for _, method := range rival.settings {
						if evaluations, missed := race(method, tasks); least == 0 || evaluations < least {
							least, reached = evaluations, 100-100*float64(len(missed))/float64(experimentSeeds*len(tasks))
						}
					}
				}
				b.ReportMetric(float64(len(tasks)), "goals")
				b.ReportMetric(least, "evaluations/seed")
				b.ReportMetric(reached, "%reached")
			})
		}
	}
}

// BenchmarkAugment is the whole of an augmentation, mutants included.
func BenchmarkAugment(b *testing.B) {
	for _, name := range subjects {
		m, r := revised(b, name)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := m.Augment(context.Background(), r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
