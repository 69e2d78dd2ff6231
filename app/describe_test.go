package app

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"eventour/app/project"
	"eventour/esg"
)

// funnel has four events in a row that every test passes through, and then one of eight last ones.
func funnel() *project.Project {
	g, last := esg.Graph{Name: "Funnel"}, esg.Entry
	for i := range 12 {
		id := fmt.Sprint("e", i)
		g.Events, g.Arcs = append(g.Events, esg.Event{ID: id}), append(g.Arcs, esg.Arc{From: last, To: id})
		if i < 4 {
			last = id
		} else {
			g.Arcs = append(g.Arcs, esg.Arc{From: id, To: esg.Exit})
		}
	}
	return &project.Project{Graphs: []esg.Graph{g}, Options: project.Options{Cluster: project.ClusterOptions{Clusters: 2}}}
}

func TestClustersAreDescribedByWhatSetsThemApart(t *testing.T) {
	p := funnel()
	textOf := func(row int) string {
		a := rankedProject(t, p)
		return a.DescribeClusters()[a.Clusters.Cluster[row]].Text
	}
	if first, last := textOf(0), textOf(11); first != "early steps that tests pass through often" || last != "late steps that tests seldom pass through" {
		t.Errorf("got %q and %q", first, last)
	}
	p.Options.Cluster.Weights = map[string]float64{"VISITS": 0, "x13": 0}
	if text := textOf(0); strings.Contains(text, "pass through") || strings.Contains(text, "early") {
		t.Errorf("without visits and the earliest position, got %q", text)
	}
	p.Graphs[0].Events[11].Attributes, p.Options.Cluster.Weights = map[string]float64{"risk": 9}, map[string]float64{"risk": 5}
	if text := textOf(11); !strings.Contains(text, "with a high risk") {
		t.Errorf("with a risk, got %q", text)
	}
}

func TestTheExamplesClustersReadDifferently(t *testing.T) {
	for _, name := range []string{"shop", "hotel", "bank", "microwave"} {
		p := exampleProject(t, name)
		p.Options.Cluster.Scale = "none"
		raw := rankedProject(t, p)
		for k, d := range raw.DescribeClusters() {
			if !slices.EqualFunc(d.Centre, raw.Clusters.Centres[k], func(x, y float64) bool { return math.Abs(x-y) < 1e-4 }) {
				t.Errorf("%s: unscaled, centre %d is %v, and is described as %v", name, k+1, raw.Clusters.Centres[k], d.Centre)
			}
		}
		a, seen := rankedProject(t, exampleProject(t, name)), map[string]bool{}
		for k, d := range a.DescribeClusters() {
			if seen[d.Text] || a.Clusters.Cluster[d.Examples[0]] != k {
				t.Errorf("%s: cluster %d is %+v", name, k+1, d)
			}
			seen[d.Text] = true
		}
	}
}
