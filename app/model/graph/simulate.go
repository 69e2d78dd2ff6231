package graph

import (
	"fmt"

	"eventour/app/model"
	"eventour/esg"
)

// Simulate implements [model.Simulator].
func (g *Model) Simulate() model.Simulation {
	events := make(map[string]int32, g.compiled.Events())
	for v := range int32(g.compiled.Events()) {
		events[g.compiled.ID(v)] = v
	}
	return &system{compiled: g.compiled, events: events}
}

type system struct {
	compiled *esg.Model
	events   map[string]int32
	// at is the latest event, or -1 at the entry.
	at int32
}

func (g *system) Reset() { g.at = -1 }

func (g *system) Do(r model.Request) (model.Answer, error) {
	if r.Event == "" {
		return model.Answer{}, fmt.Errorf("%s is a graph, which takes events and not inputs", g.compiled.Name())
	}
	next, known := g.events[r.Event]
	if !known || !g.compiled.Follows(g.at, next) {
		return model.Answer{Refused: true}, nil
	}
	g.at = next
	return model.Answer{}, nil
}
