package model

import "encoding/json"

// A Simulation behaves as a model does, one step at a time.
type Simulation interface {
	// Reset returns to the start. It is called before the first step.
	Reset()
	// Do takes a step. An error is answered as a failure with its message; a refusal is no error.
	Do(Request) (Answer, error)
}

// A Request is one step as a system gets it: an input with its arguments, or else an event with its name.
type Request struct {
	Input string                     `json:"input,omitempty"`
	Args  map[string]json.RawMessage `json:"args,omitzero"`
	Event string                     `json:"event,omitempty"`
	Name  string                     `json:"name,omitempty"`
	// Way names the arc by which an event is reached, where that has a label or is one of several.
	Way string `json:"way,omitempty"`
}

// An Answer is what a [Simulation] does in a step. An event that is accepted has the zero Answer.
type Answer struct {
	Refused bool
	// Output and Returns, which may be empty, answer an input.
	Output  string
	Returns json.RawMessage
}
