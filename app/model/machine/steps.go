package machine

import (
	"cmp"
	"encoding/json"
	"slices"

	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// Steps turns a machine's steps into a suite's. A step covers the requirements of its function and of the
// state that it arrives in. A refused step is named after its input.
func Steps(m *xmachine.Machine, steps []xmachine.Step) []suite.Step {
	return requirementsOf(m).convert(steps)
}

// requirements holds what a machine's functions and states give their steps, by name and by id.
type requirements struct {
	ofFunction, ofState map[string][]string
	// planned has the functions with a priority, minutes or more than one right answer.
	planned map[string]xmachine.Function
}

func requirementsOf(m *xmachine.Machine) requirements {
	r := requirements{map[string][]string{}, map[string][]string{}, map[string]xmachine.Function{}}
	for _, f := range m.Functions {
		if len(f.Requirements) > 0 {
			r.ofFunction[f.Name] = f.Requirements
		}
		if f.Priority != "" || f.Minutes != nil || len(f.Also) > 0 || f.Partial {
			r.planned[f.Name] = f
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
		step := suite.Step{Name: cmp.Or(s.Function, s.Call.Input), Input: s.Call.Input, Output: s.Output, From: s.From, To: s.To, Refused: s.Refused(),
			IDs: s.IDs, Action: s.Action, Expect: s.Expect}
		if len(s.Call.Args) > 0 {
			step.Args = make(map[string]json.RawMessage, len(s.Call.Args))
			for name, value := range s.Call.Args {
				step.Args[name] = json.RawMessage(value)
			}
		}
		if s.Returns != "" {
			step.Returns = json.RawMessage(s.Returns)
		}
		if f, ok := r.planned[s.Function]; ok && !s.Refused() {
			step.Priority, step.Minutes = string(f.Priority), (*float64)(f.Minutes)
			step.Also, step.Partial = f.Also, f.Partial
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

// Call returns the input and the arguments of a suite's step, to replay it on a machine.
func Call(step suite.Step) xmachine.Call {
	call := xmachine.Call{Input: step.Input}
	if len(step.Args) > 0 {
		call.Args = make(map[string]xmachine.Literal, len(step.Args))
		for name, value := range step.Args {
			call.Args[name] = xmachine.Literal(value)
		}
	}
	return call
}
