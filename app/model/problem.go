package model

import (
	"fmt"

	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// A Problem is something wrong with a graph or a machine, and how to mend it.
type Problem struct {
	Severity esg.Severity `json:"severity"`
	Code     string       `json:"code"`
	// Model names the graph or machine.
	Model string `json:"model"`
	// Node is the id of the event or state concerned, if any.
	Node string `json:"node,omitempty"`
	// Edge is the position of the arc or transition concerned, or -1.
	Edge    int    `json:"-"`
	Message string `json:"message"`
	Remedy  string `json:"remedy"`
	// Place is the element of a machine, its field and the characters concerned.
	Place xmachine.Place `json:"place,omitzero"`
	// Unknown marks a search that was cut short, so that the problem is neither shown nor ruled out.
	Unknown bool `json:"unknown,omitempty"`
	// Witness is a run of a machine that shows the problem.
	Witness []suite.Step `json:"witness,omitempty"`
}

// An InvalidError means that a model has errors, so that no suite can be made from it.
type InvalidError struct{ Problems []Problem }

func (e *InvalidError) Error() string {
	first := e.Problems[0]
	text := fmt.Sprintf("%s: %s %s", first.Model, first.Message, first.Remedy)
	if more := len(e.Problems) - 1; more > 0 {
		text += fmt.Sprintf(" (and %d more)", more)
	}
	return text
}
