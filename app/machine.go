package app

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// A machineSource made a suite whose steps name their transitions by state and function.
type machineSource struct {
	model *xmachine.Model
	basis func(context.Context) (xmachine.Basis, error)
	// transitions finds a transition's position by its state and its function.
	transitions map[[2]string]int
	conditions  []Condition
}

func newMachineSource(model *xmachine.Model, basis func(context.Context) (xmachine.Basis, error)) machineSource {
	source := machineSource{model: model, basis: basis, transitions: map[[2]string]int{}}
	for i, t := range slices.Backward(model.Machine().Transitions) {
		source.transitions[[2]string{t.From, t.Function}] = i
	}
	return source
}

// CompileMachine returns the model of a machine, to step through it. One with errors gives an [*InvalidError].
func CompileMachine(m *xmachine.Machine) (*xmachine.Model, error) {
	model, err := xmachine.Compile(m)
	return model, machineError(m, err)
}

// machineError turns a machine's errors into those of the project, and leaves any other error as it is.
func machineError(m *xmachine.Machine, err error) error {
	if invalid, ok := errors.AsType[*xmachine.InvalidError](err); ok {
		return &InvalidError{machineProblems(m, invalid.Problems)}
	}
	return err
}

func machineOptions(o project.Options) (xmachine.Options, error) {
	g := o.Generate
	cover := strings.ToLower(g.Cover)
	if cover != "" && cover != "full" && cover != "defined" {
		return xmachine.Options{}, fmt.Errorf("the cover is full or defined, not %q", g.Cover)
	}
	options := xmachine.Options{Method: xmachine.Method(strings.ToLower(g.Method)), Limit: g.Limit, Seed: o.SeedOrDefault()}
	// A project keeps these while a tour is chosen, for when the method is changed back.
	if options.Method != xmachine.Tour {
		options.ExtraStates, options.W, options.DefinedOnly, options.KeepPrefixes = g.ExtraStates, g.W, cover == "defined", g.KeepPrefixes
	}
	return options, nil
}

func (a *Analysis) generateFromMachine(ctx context.Context, m *xmachine.Machine, progress func(done, total int)) error {
	model, err := CompileMachine(m)
	if err != nil {
		return err
	}
	o, err := machineOptions(a.Options)
	if err != nil {
		return err
	}
	o.Progress = progress
	made, err := model.Generate(ctx, o)
	if err != nil {
		return machineError(m, err)
	}
	s := &suite.Suite{Steps: MachineSteps(m, made.Steps), Tests: make([]suite.Test, 0, made.Tests),
		Guarantee: machineGuarantee(model, made, o), Gaps: machineGaps(m, made)}
	source := newMachineSource(model, made.Basis)
	source.conditions = machineConditions(model, made, o)
	a.Kind, a.source, a.Suite = KindMachine, source, s
	steps := make([]int32, 0, made.Length)
	return made.Each(ctx, func(test []int32) bool {
		steps = append(steps, test...)
		s.Tests = append(s.Tests, suite.Test{ID: testID(len(s.Tests) + 1), Steps: slices.Clip(steps[len(steps)-len(test):])})
		return true
	})
}

// MachineSteps turns a machine's steps into a suite's. A step covers the requirements of its function and of the
// state that it arrives in. A refused step is named after its input.
func MachineSteps(m *xmachine.Machine, steps []xmachine.Step) []suite.Step {
	return requirementsOf(m).convert(steps)
}

// requirements holds those of a machine's functions and states, by name and by id.
type requirements struct{ ofFunction, ofState map[string][]string }

func requirementsOf(m *xmachine.Machine) requirements {
	r := requirements{map[string][]string{}, map[string][]string{}}
	for _, f := range m.Functions {
		if len(f.Requirements) > 0 {
			r.ofFunction[f.Name] = f.Requirements
		}
	}
	for _, s := range m.States {
		if len(s.Requirements) > 0 {
			r.ofState[s.ID] = s.Requirements
		}
	}
	return r
}

func (r requirements) convert(steps []xmachine.Step) []suite.Step {
	converted := make([]suite.Step, len(steps))
	for i, s := range steps {
		step := suite.Step{Name: cmp.Or(s.Function, s.Call.Input), Input: s.Call.Input, Output: s.Output, From: s.From, To: s.To, Refused: s.Refused()}
		if len(s.Call.Args) > 0 {
			step.Args = make(map[string]json.RawMessage, len(s.Call.Args))
			for name, value := range s.Call.Args {
				step.Args[name] = json.RawMessage(value)
			}
		}
		if s.Returns != "" {
			step.Returns = json.RawMessage(s.Returns)
		}
		for _, requirement := range slices.Concat(r.ofFunction[s.Function], r.ofState[s.To]) {
			if !s.Refused() && !slices.Contains(step.Requirements, requirement) {
				step.Requirements = append(step.Requirements, requirement)
			}
		}
		converted[i] = step
	}
	return converted
}

// MachineCall returns the input and the arguments of a suite's step, to replay it on a machine.
func MachineCall(step suite.Step) xmachine.Call {
	call := xmachine.Call{Input: step.Input}
	if len(step.Args) > 0 {
		call.Args = make(map[string]xmachine.Literal, len(step.Args))
		for name, value := range step.Args {
			call.Args[name] = xmachine.Literal(value)
		}
	}
	return call
}

// Machine returns the model that the suite was made from, or nil unless that is a machine.
func (a *Analysis) Machine() *xmachine.Model {
	source, _ := a.source.(machineSource)
	return source.model
}

// Basis returns the state cover and the characterisation set of a machine's suite.
// It is empty for a tour, and for a suite that is not a machine's.
func (a *Analysis) Basis(ctx context.Context) (xmachine.Basis, error) {
	if source, ok := a.source.(machineSource); ok {
		return source.basis(ctx)
	}
	return xmachine.Basis{}, nil
}

// transition returns the position of the transition that a step fires, or -1.
func (m machineSource) transition(step *suite.Step) int {
	if i, ok := m.transitions[[2]string{step.From, step.Name}]; ok && !step.Refused {
		return i
	}
	return -1
}

func (m machineSource) view(s *suite.Suite) (*view, error) {
	graph, err := m.model.View()
	if err != nil {
		return nil, err
	}
	machine := m.model.Machine()
	v := &view{model: graph.Events, attributes: graph.Attributes, eventOf: make([]int32, len(s.Steps))}
	labels := stateLabels(machine)
	for _, i := range graph.Transitions {
		t := machine.Transitions[i]
		v.events = append(v.events, Event{Graph: machine.Name, ID: t.From + "/" + t.Function, Name: t.Function + " in " + labels[t.From], Transition: i})
	}
	for i := range s.Steps {
		event, ok := slices.BinarySearch(graph.Transitions, m.transition(&s.Steps[i]))
		if v.eventOf[i] = int32(event); !ok {
			v.eventOf[i] = -1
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

func (m machineSource) moves(s *suite.Suite, t suite.Test) []Move {
	moves := make([]Move, len(t.Steps))
	for i, position := range t.Steps {
		step := &s.Steps[position]
		moves[i] = Move{Model: m.model.Machine().Name, From: step.From, To: step.To, Edge: m.transition(step), Step: i}
	}
	return moves
}
