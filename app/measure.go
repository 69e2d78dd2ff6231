package app

import (
	"context"

	"eventour/esg"
	"eventour/prioritize/suite"
)

// A view reads a suite's steps as the events of a graph, which gives every suite attributes and clusters.
type view struct {
	model *esg.Model
	// eventOf is each step's plain event, or -1 for an input that a machine refuses.
	eventOf []int32
	// events describes the model's rows, where they are not the tester's own events.
	events []Event
	// attributes, unless nil, stands in for those of a model that lacks some of the graph's arcs.
	attributes func(context.Context, []esg.Test) (*esg.Attributes, error)
}

// test returns a test's events. It shares the steps where they are the events already.
func (v *view) test(t suite.Test) esg.Test {
	for i, step := range t.Steps {
		if v.eventOf[step] == step {
			continue
		}
		events := append(make([]int32, 0, len(t.Steps)), t.Steps[:i]...)
		for _, step := range t.Steps[i:] {
			if e := v.eventOf[step]; e >= 0 {
				events = append(events, e)
			}
		}
		return esg.Test{Events: events}
	}
	return esg.Test{Events: t.Steps}
}

// Measure computes the attributes of each event, unless that is done.
func (a *Analysis) Measure(ctx context.Context, progress Progress) (*Analysis, error) {
	if a.Attributes != nil {
		return a, nil
	}
	progress.begin("Measuring events")
	next := *a
	var err error
	if next.view, err = a.source.view(a.Suite); err != nil {
		return nil, err
	}
	tests := make([]esg.Test, len(a.Suite.Tests))
	for i, t := range a.Suite.Tests {
		tests[i] = next.view.test(t)
	}
	attributes := next.view.attributes
	if attributes == nil {
		attributes = next.view.model.Attributes
	}
	if next.Attributes, err = attributes(ctx, tests); err != nil {
		return nil, err
	}
	if next.Events = next.view.events; next.Events == nil {
		for _, r := range next.view.model.Rows() {
			next.Events = append(next.Events, Event{Graph: r.Graph, ID: r.Event.ID, Name: r.Event.Label(), Transition: -1})
		}
	}
	return &next, nil
}

// Expanded returns a test's expanded form, which names each compound event before the steps inside it, as positions
// in [Analysis.Events]. It is nil before [Analysis.Measure].
func (a *Analysis) Expanded(t suite.Test) []int32 {
	if a.view == nil {
		return nil
	}
	events := a.view.test(t).Events
	visits := a.view.model.Expand(make([]esg.Visit, 0, len(events)), events)
	rows := make([]int32, len(visits))
	for i, v := range visits {
		rows[i] = v.Row
	}
	return rows
}

// AttributeMeaning says in a few words what a column of [Analysis.Attributes] holds.
func AttributeMeaning(column int) string {
	if column >= esg.StandardAttributes {
		return "your own attribute"
	}
	return [esg.StandardAttributes]string{
		"distance from the entry", "arcs in and out", "events it can reach", "events beneath it", "arcs in minus arcs out",
		"faulty pairs it is in", "latest position in a walk", "occurrences in all tests", "frequency in walks",
		"frequency in tests", "number of its graph", "levels from its graph down", "earliest position in a test",
	}[column]
}
