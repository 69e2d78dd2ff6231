package document_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/esg"
)

func TestReusedWorkEqualsFreshWork(t *testing.T) {
	d := example(t, "hotel")
	last := must(d.Analyze("Hotel", nil)(t.Context(), nil))
	for _, c := range []struct {
		edit      edit.Edit
		sameSuite bool
	}{
		{edit.SetOptions{Options: project.Options{Rank: project.RankOptions{By: "acl"}}}, true},
		{edit.SetOptions{Options: project.Options{Cluster: project.ClusterOptions{Clusters: 2}}}, true},
		{edit.SetProject{Name: "Other"}, true},
		{edit.SetNotes{Model: "Hotel", Notes: "A note"}, true},
		{edit.SetArc{Model: "Hotel", To: esg.Arc{Notes: "A note"}}, true},
		{edit.Move{Model: "Hotel", To: map[string]esg.Point{"help": {X: 1}, esg.Exit: {Y: 2}}}, true},
		{edit.SetOptions{Options: project.Options{Generate: project.GenerateOptions{Length: 3}}}, false},
		{edit.AddNode{Model: "Payment", Name: "Voucher", At: &esg.Point{}, From: esg.Entry, To: esg.Exit}, false},
	} {
		must(d.Do(c.edit))
		next := must(d.Analyze("Hotel", last)(t.Context(), nil))
		if fresh := must(app.Analyze(t.Context(), d.Project(), nil)); !reflect.DeepEqual(next.Ranked, fresh.Ranked) {
			t.Errorf("after %+v the ranking is not a fresh one's", c.edit)
		}
		if (next.Suite == last.Suite) != c.sameSuite {
			t.Errorf("after %+v, keeping the suite should be %v", c.edit, c.sameSuite)
		}
		last = next
	}
}

func TestOutlineAndTrails(t *testing.T) {
	refinedBy := func(names ...string) (events []esg.Event) {
		for _, name := range names {
			events = append(events, esg.Event{ID: "to " + name, Refinement: name})
		}
		return events
	}
	p := &project.Project{Graphs: []esg.Graph{
		{Name: "Shared"}, {Name: "A", Events: refinedBy("B", "Shared", "Missing")}, {Name: "B", Events: refinedBy("Shared")},
		{Name: "Ring", Events: refinedBy("Ring")},
	}}
	if got := fmt.Sprint(document.Outline(p)); got != "[{A 0 false} {B 1 false} {Shared 2 false} {Ring 0 false}]" {
		t.Errorf("the outline is %s", got)
	}
	for want, got := range map[string]document.Trail{
		"[A Shared]": document.TrailTo(p, "Ring", "Shared"), "[B Shared]": document.TrailTo(p, "B", "Shared"),
		"[Ring]": document.TrailTo(p, "A", "Ring"), "[]": document.TrailTo(p, "A", "Missing"),
		"[A B]": document.Follow(p, "A", []string{"to B", "nowhere"}), "[A]": document.Follow(p, "A", []string{"to Missing"}),
	} {
		if fmt.Sprint(got.Models) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestFindPutsNamesFirst(t *testing.T) {
	p := &project.Project{Graphs: []esg.Graph{{Name: "G", Events: []esg.Event{
		{ID: "a", Name: "Leave", Action: "Pay by card"}, {ID: "b", Name: "Card to PAY with"}, {ID: "c", Name: "Pay", Requirements: []string{"R-7"}},
	}}}}
	for query, want := range map[string][]string{"pay card": {"b", "a"}, "r-7": {"c"}, "cash": nil} {
		var got []string
		for _, m := range document.Find(p, query) {
			got = append(got, m.Nodes...)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", query, got, want)
		}
	}
}

func TestArrangeIsOneStepThatKeepsTheMeaning(t *testing.T) {
	d := must(document.New(t.Context(), tangle(12)))
	before, meaning := d.Project(), d.Meaning()
	must(d.Do(must(document.Arrange(t.Context(), before, "G"))))
	if moved := d.Dirty(); d.Undo() != "G" || !moved || d.Dirty() || d.Meaning() != meaning {
		t.Error("laying out is not one step that only moves")
	}
}

// tangle returns a chain of events with three arcs for each.
func tangle(events int) *project.Project {
	random := rand.New(rand.NewPCG(1, 1))
	g := esg.Graph{Name: "G", Entry: &esg.Point{X: -200}, Exit: &esg.Point{Y: -200}}
	for i := range events {
		id := strconv.Itoa(i)
		g.Events = append(g.Events, esg.Event{ID: id, X: new(float64(i % 50 * 150)), Y: new(float64(i / 50 * 90))})
		for _, to := range slices.Compact(slices.Sorted(slices.Values([]int{(i + 1) % events, random.IntN(events), random.IntN(events)}))) {
			g.Arcs = append(g.Arcs, esg.Arc{From: id, To: strconv.Itoa(to)})
		}
		if i%20 == 0 {
			g.Arcs = append(g.Arcs, esg.Arc{From: esg.Entry, To: id}, esg.Arc{From: id, To: esg.Exit})
		}
	}
	return &project.Project{Format: project.Format, Graphs: []esg.Graph{g}}
}

// BenchmarkEdit measures what the window waits for after an edit, and then the new results. The target for those is
// 100 ms at 300 events.
func BenchmarkEdit(b *testing.B) {
	for _, c := range []struct {
		name    string
		events  int
		results bool
	}{{"results/300", 300, true}, {"scene/1000", 1000, false}, {"scene/10000", 10000, false}} {
		b.Run(c.name, func(b *testing.B) {
			d := must(document.New(b.Context(), tangle(c.events)))
			for b.Loop() {
				must(d.Do(edit.AddNode{Model: "G", Name: "New", At: &esg.Point{}, From: "1", To: "2"}))
				diagram.Of(d.Project(), "G")
				if c.results {
					catalog.Check(d.Project())
					must(d.Analyze("G", nil)(b.Context(), nil))
				}
				d.Undo()
			}
		})
	}
}
