package xmachine

import (
	"fmt"
	"strings"

	"eventour/esg"
)

// A Part is a kind of element of a machine.
type Part string

// The parts that a problem can be about.
const (
	MachinePart    Part = "machine"
	StatePart      Part = "state"
	VariablePart   Part = "variable"
	InputPart      Part = "input"
	FunctionPart   Part = "function"
	TransitionPart Part = "transition"
)

// A Place is where in a machine a problem lies.
type Place struct {
	Part Part `json:"part"`
	// Index is the element's position in its list, and Name its id or name. A transition has its function's name.
	Index int    `json:"index"`
	Name  string `json:"name,omitempty"`
	// Field is spelt as in the project file, such as "guard"; it is empty for the whole element.
	Field string `json:"field,omitempty"`
	// Key names the variable of an update, or the parameter of an input.
	Key string `json:"key,omitempty"`
	// From and To bound the place in an expression, in characters from 0. To is exclusive, and 0 where there is none.
	From int `json:"from,omitempty"`
	To   int `json:"to,omitempty"`
}

func (p Place) in(field string) Place {
	p.Field = field
	return p
}

// A Problem is something wrong with a machine, and how to mend it.
type Problem struct {
	Severity esg.Severity
	// Code names the kind of problem for programs, such as "never-fires".
	Code  string
	Place Place
	// Message names the element and what is wrong with it; Remedy says what to do.
	Message, Remedy string
	// Unknown marks a search that was cut short, so that the problem is neither shown nor ruled out.
	Unknown bool
	// Witness is a run from the start that shows the problem. Where a step cannot be carried out it is the last, and
	// has only its call and its state.
	Witness []Step
}

// An InvalidError lists the errors that keep a machine from being compiled, stepped or tested.
type InvalidError struct{ Problems []Problem }

func (e *InvalidError) Error() string {
	text := e.Problems[0].Message + " " + e.Problems[0].Remedy
	if len(e.Problems) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(e.Problems)-1)
	}
	return text
}

// quote names an element in a message, on one line.
func quote(name string) string { return `"` + strings.Join(strings.Fields(name), " ") + `"` }

// describeField names the expression at a place.
func describeField(p Place) string {
	if p.Field == "invariants" {
		return fmt.Sprint("invariant ", p.Index+1)
	}
	return map[string]string{"guard": "guard of ", "returns": "result of ", "update": "update of " + quote(p.Key) + " in "}[p.Field] + quote(p.Name)
}

// describeExpression names the expression at a place, and the character concerned.
func describeExpression(p Place) string {
	return fmt.Sprintf("%s, at character %d", describeField(p), p.From+1)
}
