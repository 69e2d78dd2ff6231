// Package imported makes a suite from a file a [model.Model].
package imported

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// A Model has nothing but its tests, so its graph is what they walk.
type Model struct{ Suite *suite.Suite }

// Name implements [model.Model].
func (m Model) Name() string { return m.Suite.Model }

// Kind implements [model.Model].
func (Model) Kind() model.Kind { return model.Imported }

// Generate implements [model.Model]. No option changes the tests.
func (m Model) Generate(context.Context, project.Options, task.Progress) (*model.Generated, error) {
	return &model.Generated{Suite: m.Suite}, nil
}

// View implements [model.Model].
func (Model) View(s *suite.Suite) (*model.View, error) {
	// Steps that differ only in their values are one event.
	type key struct{ id, name, from, to string }
	numbers := map[key]int32{}
	v := &model.View{EventOf: make([]int32, len(s.Steps))}
	g := esg.Graph{Name: cmp.Or(s.Model, "Suite")}
	for i := range v.EventOf {
		v.EventOf[i] = -1
	}
	seen := map[[2]string]bool{}
	connect := func(from, to string) {
		if arc := [2]string{from, to}; !seen[arc] {
			seen[arc] = true
			g.Arcs = append(g.Arcs, esg.Arc{From: from, To: to})
		}
	}
	for _, t := range s.Tests {
		from := esg.Entry
		for _, i := range t.Steps {
			if v.EventOf[i] < 0 {
				step := &s.Steps[i]
				k := key{step.ID, step.Name, step.From, step.To}
				if _, ok := numbers[k]; !ok {
					numbers[k] = int32(len(g.Events))
					g.Events = append(g.Events, esg.Event{ID: strconv.Itoa(len(g.Events) + 1)})
					name := cmp.Or(step.Name, step.Call())
					v.Events = append(v.Events, model.Event{Graph: g.Name, ID: cmp.Or(step.ID, name), Name: name, Transition: -1})
				}
				v.EventOf[i] = numbers[k]
			}
			to := g.Events[v.EventOf[i]].ID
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
	compiled, err := esg.Compile([]esg.Graph{g}, g.Name)
	if err != nil {
		return nil, err
	}
	v.Graph, v.Attributes = compiled, compiled.Attributes
	return v, nil
}
