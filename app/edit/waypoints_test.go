package edit_test

import (
	"slices"
	"testing"

	"eventour/app/edit"
	"eventour/app/project"
	"eventour/esg"
)

func TestWaypointsMoveOnlyWithBothEnds(t *testing.T) {
	p := &project.Project{Graphs: []esg.Graph{{
		Name:   "G",
		Events: []esg.Event{{ID: "a", X: new(0.0), Y: new(0.0)}, {ID: "b", X: new(200.0), Y: new(0.0)}},
		Arcs:   []esg.Arc{{From: "a", To: "b", Bend: 30}},
	}}}
	for _, step := range []struct {
		edit edit.Edit
		want []esg.Point
	}{
		{edit.Bend{Model: "G", Via: []esg.Point{{X: 100.04, Y: 80}}}, []esg.Point{{X: 100, Y: 80}}},
		{edit.Move{Model: "G", To: map[string]esg.Point{"a": {X: -50}}}, []esg.Point{{X: 100, Y: 80}}},
		{edit.Move{Model: "G", To: map[string]esg.Point{"a": {X: -40, Y: 5}, "b": {X: 210, Y: 5}}}, []esg.Point{{X: 110, Y: 85}}},
		{edit.Reattach{Model: "G", From: "b", To: "a"}, nil},
	} {
		before := slices.Clone(p.Graphs[0].Arcs[0].Via)
		change, err := edit.Apply(p, step.edit)
		if err != nil {
			t.Fatal(err)
		}
		if arc := change.Project.Graphs[0].Arcs[0]; !slices.Equal(arc.Via, step.want) || arc.Bend != 0 || !slices.Equal(before, p.Graphs[0].Arcs[0].Via) {
			t.Errorf("after %+v the arc is %+v, and was %+v", step.edit, arc, p.Graphs[0].Arcs[0])
		}
		p = change.Project
	}
}
