// Package machine makes stream X-machines a [model.Model].
package machine

import (
	"slices"

	"eventour/app/model"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// A Model is a compiled machine. The steps of its suites name their transitions by state and function.
type Model struct {
	compiled *xmachine.Model
	// transitions finds a transition's position by its state and its function, and labels a state's name by its id.
	transitions map[[2]string]int
	labels      map[string]string
	// quick marks the model of [Model.QuickPart].
	quick bool
}

// Compile returns the model of a machine. One with errors gives a [*model.InvalidError].
func Compile(machine *xmachine.Machine) (*Model, error) {
	compiled, err := xmachine.Compile(machine)
	if err != nil {
		return nil, projectError(machine, err)
	}
	m := &Model{compiled: compiled, transitions: map[[2]string]int{}, labels: stateLabels(machine)}
	for i, t := range slices.Backward(machine.Transitions) {
		m.transitions[[2]string{t.From, t.Function}] = i
	}
	return m, nil
}

// Name implements [model.Model].
func (m *Model) Name() string { return m.compiled.Machine().Name }

// Compiled returns the machine as the library has it, to step through it.
func (m *Model) Compiled() *xmachine.Model { return m.compiled }

// Kind implements [model.Model].
func (m *Model) Kind() model.Kind { return model.Machine }

// transition returns the position of the transition that a step fires, or -1.
func (m *Model) transition(step *suite.Step) int {
	if i, ok := m.transitions[[2]string{step.From, step.Name}]; ok && !step.Refused {
		return i
	}
	return -1
}

// View implements [model.Model].
func (m *Model) View(s *suite.Suite) (*model.View, error) {
	graph, err := m.compiled.View()
	if err != nil {
		return nil, err
	}
	machine := m.compiled.Machine()
	v := &model.View{Graph: graph.Events, Attributes: graph.Attributes, EventOf: make([]int32, len(s.Steps))}
	for _, i := range graph.Transitions {
		t := machine.Transitions[i]
		v.Events = append(v.Events, model.Event{Graph: machine.Name, ID: t.From + "/" + t.Function, Name: t.Function + " in " + m.labels[t.From], Transition: i})
	}
	for i := range s.Steps {
		event, ok := slices.BinarySearch(graph.Transitions, m.transition(&s.Steps[i]))
		if v.EventOf[i] = int32(event); !ok {
			v.EventOf[i] = -1
		}
	}
	return v, nil
}

func stateLabels(m *xmachine.Machine) map[string]string {
	labels := make(map[string]string, len(m.States))
	for _, s := range m.States {
		labels[s.ID] = s.Label()
	}
	return labels
}
