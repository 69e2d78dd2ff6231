package augment

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app"
	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/esg"
	"eventour/prioritize/suite"
)

type arcEnds = [2]string

// chained returns a project with one graph, which has the arcs of complete sequences such as "a b c".
func chained(chains ...string) *project.Project {
	g := esg.Graph{Name: "G"}
	for _, chain := range chains {
		for _, arc := range arcsAlong(strings.Fields(chain)) {
			if !slices.ContainsFunc(g.Arcs, func(a esg.Arc) bool { return a.From == arc[0] && a.To == arc[1] }) {
				g.Arcs = append(g.Arcs, esg.Arc{From: arc[0], To: arc[1]})
			}
			if id := arc[1]; id != esg.Exit && !slices.ContainsFunc(g.Events, func(e esg.Event) bool { return e.ID == id }) {
				g.Events = append(g.Events, esg.Event{ID: id, Name: "Event " + id})
			}
		}
	}
	return &project.Project{Graphs: []esg.Graph{g}}
}

func arcsAlong(ids []string) (arcs []arcEnds) {
	from := esg.Entry
	for _, id := range append(slices.Clone(ids), esg.Exit) {
		arcs, from = append(arcs, arcEnds{from, id}), id
	}
	return arcs
}

func drawnArcs(p *project.Project) map[arcEnds]bool {
	arcs := map[arcEnds]bool{}
	for _, a := range p.Graphs[0].Arcs {
		arcs[arcEnds{a.From, a.To}] = true
	}
	return arcs
}

func eventIDs(s *suite.Suite, t suite.Test) (ids []string) {
	for _, i := range t.Steps {
		ids = append(ids, s.Steps[i].ID)
	}
	return ids
}

func mustAugment(t interface{ Fatal(...any) }, old Baseline, p *project.Project) *Augmentation {
	g, err := Suite(context.Background(), old, p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func mustGenerate(t interface{ Fatal(...any) }, p *project.Project) *suite.Suite {
	a, err := app.Generate(context.Background(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return a.Suite
}

// fewestSteps searches every way to walk the missing arcs, a step at a time.
func fewestSteps(arcs map[arcEnds]bool, missing []arcEnds) int {
	type place struct {
		at     string
		walked int
	}
	take := func(p place, to string) place {
		if i := slices.Index(missing, arcEnds{p.at, to}); i >= 0 {
			p.walked |= 1 << i
		}
		return place{strings.ReplaceAll(to, esg.Exit, esg.Entry), p.walked}
	}
	seen := map[place]bool{}
	for steps, level := 0, []place{{at: esg.Entry}}; ; steps++ {
		var next []place
		for i := 0; i < len(level); i++ {
			p := level[i]
			if p == (place{esg.Entry, 1<<len(missing) - 1}) {
				return steps
			} else if seen[p] {
				continue
			}
			seen[p] = true
			for arc := range arcs {
				if arc[0] == p.at && arc[1] == esg.Exit {
					level = append(level, take(p, arc[1]))
				} else if arc[0] == p.at {
					next = append(next, take(p, arc[1]))
				}
			}
		}
		level = next
	}
}

func TestAugmentingAfterRandomEdits(t *testing.T) {
	chain := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Fields("a b c d e f")), 1, 5), func(ids []string) string { return strings.Join(ids, " ") })
	rapid.Check(t, func(t *rapid.T) {
		chains := rapid.SliceOfN(chain, 1, 5).Draw(t, "chains")
		old := Baseline{Project: chained(chains...)}
		old.Suite = mustGenerate(t, old.Project)
		everUsed := map[string]bool{}
		for range 3 {
			// Dropping and adding sequences removes and adds arcs and events, and leaves the graph valid.
			chains = slices.DeleteFunc(chains, func(string) bool { return rapid.IntRange(0, 2).Draw(t, "drop") == 0 })
			chains = append(chains, rapid.SliceOfN(chain, max(0, 1-len(chains)), 2).Draw(t, "added")...)
			p := chained(chains...)
			g, arcs, was := mustAugment(t, old, p), drawnArcs(p), drawnArcs(old.Project)

			valid, missing := map[string][]string{}, maps.Clone(arcs)
			for _, test := range old.Suite.Tests {
				ids := eventIDs(old.Suite, test)
				if everUsed[test.ID] = true; !slices.ContainsFunc(arcsAlong(ids), func(a arcEnds) bool { return !arcs[a] }) {
					valid[test.ID] = ids
					maps.DeleteFunc(missing, func(a arcEnds, _ bool) bool { return slices.Contains(arcsAlong(ids), a) })
				} else if !slices.ContainsFunc(g.Obsolete, func(o model.Obsolete) bool { return o.ID == test.ID && o.Reason != "" }) {
					t.Fatalf("%s cannot run and is not obsolete", test.ID)
				}
			}
			walked, added, calm := map[arcEnds]bool{}, 0, false
			for _, test := range g.Suite.Tests {
				ids, touches := eventIDs(g.Suite, test), false
				for _, arc := range arcsAlong(ids) {
					walked[arc], touches = true, touches || !was[arc]
				}
				if touches && calm {
					t.Fatalf("%s touches the change, and comes after one that does not", test.ID)
				}
				calm = calm || !touches
				switch {
				case test.Status == model.StatusNew && !everUsed[test.ID]:
					added += len(ids)
				case test.Status != model.StatusKept || !slices.Equal(ids, valid[test.ID]):
					t.Fatalf("%s is %s with the steps %v; the valid tests are %v", test.ID, test.Status, ids, valid)
				}
			}
			if !maps.Equal(walked, arcs) || g.Kept != len(valid) || g.Mutation.After != g.Mutation.Mutants {
				t.Fatalf("walks %v of %v, keeps %d of %d, %v", walked, arcs, g.Kept, len(valid), g.Mutation)
			}
			if (g.Mutation.Before < g.Mutation.After) != (len(missing) > 0) {
				t.Fatalf("%v, with %d arcs missing", g.Mutation, len(missing))
			}
			if len(missing) <= 8 {
				if want := fewestSteps(arcs, slices.Collect(maps.Keys(missing))); added != want {
					t.Fatalf("adds %d steps, where %d do", added, want)
				}
			}
			old = Baseline{Project: p, Suite: g.Suite}
		}
	})
}

func TestASuiteTellsTheOptionsItWasMadeWith(t *testing.T) {
	for _, o := range []project.GenerateOptions{{}, {Length: 1}, {Length: 3}, {MaxLength: new(0)}, {MaxLength: new(9)}, {Length: 3, MaxLength: new(12)},
		{Layered: true}, {Layered: true, Length: 3}, {Faulty: true}} {
		p, _ := app.OpenExample("shop")
		p.Options.Generate = o
		s := mustGenerate(t, p)
		g := mustAugment(t, Baseline{Project: p, Suite: s}, p)
		if g.Kept != len(s.Tests) || g.New != 0 || g.Touching != 0 {
			t.Errorf("%+v: without a change, %s", o, g.Summary())
		}
		for _, s := range []*suite.Suite{s, g.Suite} {
			if got := SuiteOptions(s, project.GenerateOptions{Length: 5}); !reflect.DeepEqual(got, o) {
				t.Errorf("%q reads as %+v, want %+v", s.Options, got, o)
			}
		}
	}
}

func TestAugmentingAFaultySuite(t *testing.T) {
	before, after := chained("a b"), chained("a b", "b", "a c")
	after.Options.Generate.Faulty = true
	g := mustAugment(t, Baseline{Project: before}, after)
	var pairs []string
	for _, test := range g.Suite.Tests {
		arcs := arcsAlong(eventIDs(g.Suite, test))
		pairs = append(pairs, strings.Join(arcs[len(arcs)-2][:], ""))
	}
	if slices.Sort(pairs); strings.Join(pairs, " ") != "[c aa ba bb bc ca cb cc" {
		t.Errorf("the faulty pairs are %v", pairs)
	}
	if g.Kept != 3 || len(g.Obsolete) != 1 || !strings.Contains(g.Obsolete[0].Reason, "may now come first") {
		t.Errorf("%s %v", g.Summary(), g.Obsolete)
	}
}

func TestWhatEditsDoToTests(t *testing.T) {
	for name, c := range map[string]struct {
		edit edit.Edit
		want string
	}{
		"name":    {edit.SetEvent{Model: "Login", ID: "reject", Event: esg.Event{ID: "reject", Name: "Be turned away"}}, "3 tests kept, 0 updated, 0 new, 0 obsolete."},
		"id":      {edit.SetEvent{Model: "Shop", ID: "login", Event: esg.Event{ID: "in", Name: "Log in", Refinement: "Login"}}, "3 tests kept, 0 updated, 0 new, 0 obsolete."},
		"extract": {edit.Extract{Model: "Shop", Events: []string{"pay", "cancel"}}, "3 tests kept, 0 updated, 0 new, 0 obsolete."},
		"inline":  {edit.Inline{Model: "Shop", Event: "login"}, "3 tests kept, 0 updated, 0 new, 0 obsolete."},
		"expect":  {edit.SetEvent{Model: "Shop", ID: "pay", Event: esg.Event{ID: "pay", Name: "Pay", Expect: "A receipt"}}, "2 tests kept, 1 updated, 0 new, 0 obsolete."},
	} {
		before, _ := app.OpenExample("shop")
		history := edit.NewHistory(before)
		if _, err := history.Type("", c.edit); err != nil {
			t.Fatal(err)
		}
		g := mustAugment(t, Baseline{Project: before}, history.Project())
		if g.Summary() != c.want || g.Touching != g.Updated || g.Updated > 0 && g.Suite.Tests[0].Status != model.StatusUpdated {
			t.Errorf("%s: %s %d touch the change", name, g.Summary(), g.Touching)
		}
	}
}

func TestTheChangeStaysFirstWhenRanked(t *testing.T) {
	g := mustAugment(t, Baseline{Project: chained("a b c d e f")}, chained("a b c d e f", "f"))
	ranked, err := g.Complete(context.Background(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if first := ranked.Ranked.Tests[0]; first.ID != "T2" || first.Rank != 1 || first.Status != model.StatusNew {
		t.Errorf("the first test is %+v", first)
	}
}
