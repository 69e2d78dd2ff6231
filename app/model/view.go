package model

import (
	"context"

	"eventour/esg"
	"eventour/prioritize/suite"
)

// A View reads a suite's steps as the events of a graph, which gives every suite attributes and clusters.
type View struct {
	Graph *esg.Model
	// EventOf is each step's plain event, or -1 for an input that a machine refuses.
	EventOf []int32
	// Events describes the rows of Graph.
	Events []Event
	// Attributes measures the events, given the tests as Test returns them.
	Attributes func(context.Context, []esg.Test) (*esg.Attributes, error)
}

// Test returns a test's events. It shares the steps where they are the events already.
func (v *View) Test(t suite.Test) esg.Test {
	for i, step := range t.Steps {
		if v.EventOf[step] == step {
			continue
		}
		events := append(make([]int32, 0, len(t.Steps)), t.Steps[:i]...)
		for _, step := range t.Steps[i:] {
			if e := v.EventOf[step]; e >= 0 {
				events = append(events, e)
			}
		}
		return esg.Test{Events: events}
	}
	return esg.Test{Events: t.Steps}
}

// An Event is one row of the attribute table.
type Event struct {
	// Graph names the graph or machine that holds the event.
	Graph, ID, Name string
	// Transition is the position of a machine's transition, and -1 for an event that is drawn as a node.
	Transition int
}
