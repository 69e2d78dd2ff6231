package model

import (
	"cmp"
	"encoding/json"

	"eventour/prioritize/suite"
	"eventour/xmachine/data"
)

// An Operable model can list what its tests ask of a system.
type Operable interface {
	// Operations returns them in the model's order, whether or not a test has them.
	Operations() []Operation
}

// An Operation is an input or a plain event: one thing that a system can be asked to do.
type Operation struct {
	Name string
	// Input is an input's name. Events has an event's ids as in a [Request], one for each use of its graph.
	Input  string
	Events []string
	// Graph and ID tell an event from others of its name.
	Graph, ID string
	// Params have no Type where it is unknown.
	Params []data.Param
	// Questions are the conditions that a tester arranges. A step has a bool argument for each whose answer matters.
	Questions      []string
	Action, Expect string
	// Outcomes are the answers that an input can have.
	Outcomes []Outcome
}

// An Outcome is an answer to an input. Guard and Returns are expressions, and may be empty.
type Outcome struct {
	Output, Guard, Returns string
}

// RequestOf returns what a system is sent for a step. One that has only a name, as an imported one may, is an event of
// that name.
func RequestOf(step *suite.Step) Request {
	if step.Input == "" {
		return Request{Event: cmp.Or(step.ID, step.Name), Name: cmp.Or(step.Name, step.ID), Args: step.Args, Way: step.Way}
	}
	r := Request{Input: step.Input, Args: step.Args}
	if r.Args == nil {
		r.Args = map[string]json.RawMessage{}
	}
	return r
}
