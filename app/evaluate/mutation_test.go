package evaluate

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

func exampleSuite(t *testing.T, name string, o project.GenerateOptions) *app.Analysis {
	t.Helper()
	p, err := app.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	p.Options.Generate = o
	a, err := app.Generate(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func mutated(t *testing.T, a *app.Analysis, most int) *Mutation {
	t.Helper()
	m, err := Mutants(t.Context(), a, most, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func countOf(m *Mutation, kind string) MutantCount {
	return m.Kinds[slices.IndexFunc(m.Kinds, func(c MutantCount) bool { return c.Kind == kind })]
}

func TestAGraphsMutantsNeedBothSortsOfTest(t *testing.T) {
	complete := mutated(t, exampleSuite(t, "hotel", project.GenerateOptions{}), 0)
	for _, c := range complete.Kinds {
		if want := map[bool]int{false: c.Mutants}[c.Kind == "extra arc"]; c.Killed != want || c.Mutants == 0 {
			t.Errorf("complete tests: %+v", c)
		}
	}
	if s := complete.Survivors[0]; s.Why() != "needs faulty pairs" || complete.Score != float64(complete.Killed)/float64(complete.Mutants) {
		t.Errorf("got %+v with a score of %v", s, complete.Score)
	}
	faulty := mutated(t, exampleSuite(t, "hotel", project.GenerateOptions{Faulty: true}), 0)
	if c := countOf(faulty, "extra arc"); c.Killed != c.Mutants || faulty.Survivors[0].Needs != model.NeedsComplete {
		t.Errorf("faulty tests: %+v, %+v", c, faulty.Survivors[0])
	}
}

func TestTheArcsThatAPartMissesSurvive(t *testing.T) {
	a := exampleSuite(t, "hotel", project.GenerateOptions{})
	part, walked := a.Suite.Pick([]int{0, 5, 9}), map[[2]int32]bool{}
	for _, test := range part.Tests {
		steps := slices.Concat([]int32{-1}, test.Steps, []int32{-1})
		for i := range steps[1:] {
			walked[[2]int32{steps[i], steps[i+1]}] = true
		}
	}
	m := mutated(t, a.WithSuite(part), 0)
	if c := countOf(m, "missing arc"); c.Killed != len(walked) || c.Survived == 0 || m.Survivors[0].Why() != "missed" {
		t.Errorf("%d arcs are walked; got %+v, first %+v", len(walked), c, m.Survivors[0])
	}
	for _, s := range m.Survivors {
		var ids []string
		for _, e := range a.Project.Graph(s.Model).Events {
			ids = append(ids, e.ID)
		}
		if len(s.Nodes) == 0 || slices.ContainsFunc(s.Nodes, func(id string) bool { return !slices.Contains(ids, id) }) {
			t.Errorf("%+v is not in its graph", s)
		}
	}
}

func TestEquivalentMutantsAreLeftOutOfTheScore(t *testing.T) {
	// B and C cannot be told apart, and nothing reads the count.
	p, err := project.Parse([]byte(`{"format": 1, "machines": [{"name": "M", "initial": "A", "memory": [{"name": "count", "initial": 0}],
		"states": [{"id": "A"}, {"id": "B"}, {"id": "C"}], "inputs": [{"name": "go"}],
		"functions": [{"name": "START", "input": "go", "output": "Started", "update": {"count": "1"}}, {"name": "SPIN", "input": "go", "output": "Spun"}],
		"transitions": [{"from": "A", "function": "START", "to": "B"}, {"from": "B", "function": "SPIN", "to": "C"}, {"from": "C", "function": "SPIN", "to": "B"}]}],
		"options": {"generate": {"method": "tour"}}}`))
	if err != nil {
		t.Fatal(err)
	}
	a, err := app.Generate(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	m := mutated(t, a, 0)
	if c := countOf(m, "changed update"); c.Equivalent != c.Mutants || countOf(m, "wrong output").Killed != 3 {
		t.Errorf("got %+v", m.Kinds)
	}
	if m.Survived == 0 || m.Killed+m.Survived+m.Equivalent != m.Mutants || m.Score != float64(m.Killed)/float64(m.Mutants-m.Equivalent) {
		t.Errorf("got %+v", m.MutantCount)
	}
	for i, s := range m.Survivors {
		if s.Equivalent != (i >= m.Survived) || len(s.Nodes)+len(s.Edges) == 0 {
			t.Errorf("survivor %d of %d missed is %+v", i, m.Survived, s)
		}
	}
	if !strings.Contains(m.Summary(), "proved equivalent to the model") {
		t.Error(m.Summary())
	}
}

func TestAPartOfTheMutantsFollowsTheSeed(t *testing.T) {
	for _, name := range []string{"hotel", "bank"} {
		a := exampleSuite(t, name, project.GenerateOptions{})
		whole, part := mutated(t, a, 0), mutated(t, a, 40)
		if part.Mutants != 40 || part.Made != whole.Mutants || !strings.Contains(part.Summary(), "the seed drew 40") || strings.Contains(whole.Summary(), "seed") {
			t.Errorf("%s: %s\n%s", name, part.Summary(), whole.Summary())
		}
		o := a.Options
		o.Seed = new(uint64(2))
		if !reflect.DeepEqual(part, mutated(t, a, 40)) || reflect.DeepEqual(part.kills, mutated(t, a.With(o), 40).kills) {
			t.Errorf("%s: the part does not follow the seed", name)
		}
	}
}

func TestMutateRefusesAndStops(t *testing.T) {
	if _, err := Mutants(t.Context(), app.FromSuite(&suite.Suite{}, project.Options{}), 0, nil); !errors.Is(err, ErrNoModel) {
		t.Errorf("an imported suite gives %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"hotel", "bank"} {
		if _, err := Mutants(ctx, exampleSuite(t, name, project.GenerateOptions{}), 0, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
