package core

import (
	"slices"

	"eventour/xmachine/expr"
)

// Declared counts the variables that the model declares. The counters of its kinds of id follow them.
func (m *Machine) Declared() int { return len(m.Scope) - len(m.IDs) }

// Sendable returns a call as a test can send it at a memory. The placeholder of an id that the system has not made
// yet becomes an id that it never makes.
func (m *Machine) Sendable(memory []expr.Value, call Call) Call {
	if len(m.IDs) == 0 {
		return call
	}
	for i, p := range m.Inputs[call.Input].Params {
		if p.Of != "" && call.Args[i].Ordinal(p.Of) > memory[m.Declared()+slices.Index(m.IDs, p.Of)].Int() {
			call.Args = slices.Clone(call.Args)
			call.Args[i] = p.Max
		}
	}
	return call
}
