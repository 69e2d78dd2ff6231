package graph

import (
	"fmt"

	"eventour/app/model"
	"eventour/esg"
)

// Simulate implements [model.Simulator].
func (g *Model) Simulate() model.Simulation { return &system{g, g.compiled.Start()} }

type system struct {
	model *Model
	at    esg.Position
}

func (s *system) Reset() { s.at = s.model.compiled.Start() }

func (s *system) Do(r model.Request) (answer model.Answer, err error) {
	if r.Event == "" {
		return answer, fmt.Errorf("%s is a graph, which takes events and not inputs", s.model.Name())
	}
	event, accepted := s.model.events()[r.Event]
	if accepted {
		s.at, accepted, err = s.at.Take(event, literals(r.Args))
	}
	return model.Answer{Refused: !accepted && err == nil}, err
}
