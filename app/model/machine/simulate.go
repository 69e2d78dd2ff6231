package machine

import (
	"encoding/json"
	"fmt"

	"eventour/app/model"
	"eventour/xmachine"
)

// Simulate implements [model.Simulator].
func (m *Model) Simulate() model.Simulation {
	inputs := map[string]bool{}
	for _, in := range m.compiled.Machine().Inputs {
		inputs[in.Name] = true
	}
	return &system{compiled: m.compiled, inputs: inputs}
}

type system struct {
	compiled *xmachine.Model
	inputs   map[string]bool
	at       xmachine.Config
}

func (m *system) Reset() { m.at = m.compiled.Start() }

func (m *system) Do(r model.Request) (model.Answer, error) {
	machine := m.compiled.Machine()
	if r.Event != "" {
		return model.Answer{}, fmt.Errorf("%s is a machine, which takes inputs and not events", machine.Name)
	}
	if !m.inputs[r.Input] {
		return model.Answer{Refused: true}, nil
	}
	call := xmachine.Call{Input: r.Input, Args: make(map[string]xmachine.Literal, len(r.Args))}
	for name, value := range r.Args {
		call.Args[name] = xmachine.Literal(value)
	}
	step, next, err := m.at.Fire(call)
	if err != nil || step.Refused() {
		return model.Answer{Refused: err == nil}, err
	}
	m.at = next
	return model.Answer{Output: step.Output, Returns: json.RawMessage(step.Returns)}, nil
}
