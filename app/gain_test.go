package app

import (
	"slices"
	"strings"
	"testing"

	"eventour/app/project"
	"eventour/esg"
)

func rankedProject(t *testing.T, p *project.Project) *Analysis {
	t.Helper()
	a, err := Analyze(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func exampleProject(t *testing.T, name string) *project.Project {
	t.Helper()
	p, err := OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// placesThrough returns the rank of each test that passes through an event, by the test's id.
func placesThrough(a *Analysis, graph, id string) map[string]int {
	places := map[string]int{}
	for _, test := range a.Ranked.Tests {
		if slices.ContainsFunc(a.Expanded(test), func(row int32) bool { return a.Events[row].Graph == graph && a.Events[row].ID == id }) {
			places[test.ID] = test.Rank
		}
	}
	return places
}

func TestRaisingAnEventNeverDelaysItsTests(t *testing.T) {
	before := rankedProject(t, exampleProject(t, "hotel"))
	for row := 0; row < len(before.Events); row += 4 {
		e := before.Events[row]
		for name, raise := range map[string]func(*esg.Event){
			"critical": func(e *esg.Event) { e.Priority = "critical" },
			"risk":     func(e *esg.Event) { e.Attributes = map[string]float64{"risk": 1000} },
		} {
			p := exampleProject(t, "hotel")
			events := p.Graph(e.Graph).Events
			raise(&events[slices.IndexFunc(events, func(other esg.Event) bool { return other.ID == e.ID })])
			was, first := placesThrough(before, e.Graph, e.ID), len(before.Suite.Tests)
			for id, place := range placesThrough(rankedProject(t, p), e.Graph, e.ID) {
				if first = min(first, place); place > was[id] {
					t.Errorf("%s on %s moves %s from %d to %d", name, e.ID, id, was[id], place)
				}
			}
			if first > 3 {
				t.Errorf("with %s, %s is first reached by test %d", name, e.ID, first)
			}
		}
	}
}

func TestACriticalFunctionComesFirst(t *testing.T) {
	for i := range exampleProject(t, "microwave").Machines[0].Functions {
		p := exampleProject(t, "microwave")
		f := &p.Machines[0].Functions[i]
		f.Priority = "critical"
		a := rankedProject(t, p)
		first := a.Ranked.Tests[0]
		if a.Suite.Priority(first) != "Critical" || !strings.Contains(a.Why(first.ID), "critical") {
			t.Errorf("for %s, %s", f.Name, a.WhyFirst())
		}
	}
}

func TestTheArcsThatUsersTakeComeFirst(t *testing.T) {
	for _, favourite := range []string{"card", "cash", "gift"} {
		p := &project.Project{Graphs: []esg.Graph{
			{Name: "Shop", Events: []esg.Event{{ID: "pay", Refinement: "Pay"}}, Arcs: []esg.Arc{{From: "[", To: "pay"}, {From: "pay", To: "]"}}},
			{Name: "Pay", Events: []esg.Event{{ID: "choose"}}, Arcs: []esg.Arc{{From: "[", To: "choose"}}},
		}}
		g := &p.Graphs[1]
		for _, id := range []string{"card", "cash", "gift"} {
			g.Events = append(g.Events, esg.Event{ID: id})
			g.Arcs = append(g.Arcs, esg.Arc{From: "choose", To: id, Usage: map[bool]float64{true: 90, false: 5}[id == favourite]}, esg.Arc{From: id, To: "]"})
		}
		a := rankedProject(t, p)
		if first := a.Ranked.Tests[0]; a.Suite.Steps[first.Steps[1]].ID != "pay/"+favourite || !strings.Contains(a.Why(first.ID), "real use") {
			t.Errorf("for %s, %s", favourite, a.WhyFirst())
		}
	}
}

func TestEveryOrderSaysWhy(t *testing.T) {
	for _, by := range Orders() {
		p := exampleProject(t, "hotel")
		p.Options.Rank.By = by.Name
		a := rankedProject(t, p)
		for _, test := range a.Explained().Ranked.Tests {
			if why := a.Why(test.ID); why != test.Why || !strings.HasSuffix(why, ".") || strings.Contains(why, "%") {
				t.Errorf("%s says %q and %q", by.Name, why, test.Why)
			}
		}
	}
}
