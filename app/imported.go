package app

import (
	"cmp"
	"errors"
	"strconv"

	"eventour/esg"
	"eventour/prioritize/suite"
)

// An importedSource has no model, so its graph is what the tests themselves walk.
type importedSource struct{}

func (importedSource) moves(*suite.Suite, suite.Test) []Move { return nil }

func (importedSource) view(s *suite.Suite) (*view, error) {
	// Steps that differ only in their values are one event.
	type key struct{ id, name, from, to string }
	numbers := map[key]int32{}
	v := &view{eventOf: make([]int32, len(s.Steps))}
	g := esg.Graph{Name: cmp.Or(s.Model, "Suite")}
	for i := range v.eventOf {
		v.eventOf[i] = -1
	}
	seen := map[esg.Arc]bool{}
	connect := func(from, to string) {
		if arc := (esg.Arc{From: from, To: to}); !seen[arc] {
			seen[arc] = true
			g.Arcs = append(g.Arcs, arc)
		}
	}
	for _, t := range s.Tests {
		from := esg.Entry
		for _, i := range t.Steps {
			if v.eventOf[i] < 0 {
				step := &s.Steps[i]
				k := key{step.ID, step.Name, step.From, step.To}
				if _, ok := numbers[k]; !ok {
					numbers[k] = int32(len(g.Events))
					g.Events = append(g.Events, esg.Event{ID: strconv.Itoa(len(g.Events) + 1)})
					name := cmp.Or(step.Name, step.Call())
					v.events = append(v.events, Event{Graph: g.Name, ID: cmp.Or(step.ID, name), Name: name, Transition: -1})
				}
				v.eventOf[i] = numbers[k]
			}
			to := g.Events[v.eventOf[i]].ID
			connect(from, to)
			from = to
		}
		if from != esg.Entry {
			connect(from, esg.Exit)
		}
	}
	if len(g.Events) == 0 {
		return nil, errors.New("the suite has no steps, so it has no events to measure")
	}
	var err error
	v.model, err = esg.Compile([]esg.Graph{g}, g.Name)
	return v, err
}
