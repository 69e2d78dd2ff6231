// Package xmachine holds stream X-machines, which are state machines with memory, and derives tests from them.
package xmachine

import (
	"eventour/esg"
	"eventour/xmachine/data"
)

// A Machine is an editable stream X-machine. It may be unfinished.
// One without memory or guards is a Mealy machine.
type Machine struct {
	Name        string       `json:"name"` // unique among the models of a project
	Notes       string       `json:"notes,omitempty"`
	Initial     string       `json:"initial" optional:""` // the id of the state that every test starts in
	States      []State      `json:"states"`
	Memory      []Variable   `json:"memory,omitempty"`
	Inputs      []Input      `json:"inputs"`
	Functions   []Function   `json:"functions"`
	Transitions []Transition `json:"transitions"`
	// Preconditions say what must hold before each test.
	Preconditions string `json:"preconditions,omitempty"`
	// Invariants are conditions on the memory that hold at the start and after every step.
	Invariants []string `json:"invariants,omitempty"`
	// NoRefusals leaves open what an input does where no transition takes it, so that no test expects a refusal.
	NoRefusals bool `json:"noRefusals,omitempty"`
	// Scenarios are tests given by hand, which join the suite of every method.
	Scenarios []Scenario `json:"scenarios,omitempty"`
}

// A State is a node of the machine's diagram.
type State struct {
	ID   string `json:"id"`             // unique in the machine
	Name string `json:"name,omitempty"` // by default, the id
	// X and Y are the state's centre, or nil until it is laid out.
	X     *float64 `json:"x,omitempty"`
	Y     *float64 `json:"y,omitempty"`
	Notes string   `json:"notes,omitempty"`
	// Requirements are covered by every step that arrives in the state.
	Requirements []string `json:"requirements,omitempty"`
}

// Label returns the state's name, or its id when it has none.
func (s State) Label() string {
	if s.Name != "" {
		return s.Name
	}
	return s.ID
}

// A machine declares its data as a graph does.
type (
	// A Variable is one cell of memory.
	Variable = data.Variable
	// A Param is an argument of an input.
	Param = data.Param
	// A Literal is a value as JSON text.
	Literal = data.Literal
)

// An Input is something a tester can send to the system.
type Input struct {
	Name   string  `json:"name"`
	Params []Param `json:"params,omitempty"`
	// Action words it for a tester, with {name} for a parameter or a variable, as in "Pay with {card}".
	Action string `json:"action,omitempty"`
}

// A Function handles an input when its guard holds. All its expressions read the memory as it was before the step.
type Function struct {
	Name    string `json:"name"`              // unique in the machine
	Input   string `json:"input"`             // an input's name
	Guard   string `json:"guard,omitempty"`   // the condition under which it fires; by default, always
	Output  string `json:"output"`            // the symbol that the system answers with
	Returns string `json:"returns,omitempty"` // an expression for the value that comes with the output
	// Also lists other outputs that are as right as Output.
	Also []string `json:"also,omitempty"`
	// Partial lets the records of an answer have more fields than Returns. Without Returns, it allows any result.
	Partial bool `json:"partial,omitempty"`
	// Expect words the answer for a tester, with {name} for a parameter, a variable after the step, or the result.
	Expect string `json:"expect,omitempty"`
	// Update gives the new value of each variable that changes.
	Update       map[string]string `json:"update,omitempty"`
	Notes        string            `json:"notes,omitempty"`
	Requirements []string          `json:"requirements,omitempty"` // covered by every step that fires the function
	// Priority says how soon its tests should run; by default, normal.
	Priority esg.Priority `json:"priority,omitempty" enum:"low,normal,high,critical"`
	Minutes  *esg.Minutes `json:"minutes,omitempty"` // how long the step takes
}

// A Transition lets a function fire in a state.
type Transition struct {
	From     string `json:"from"`     // a state's id
	Function string `json:"function"` // a function's name
	To       string `json:"to"`       // a state's id
	// Bend is how far the middle of the drawn arc lies from the straight line.
	Bend float64 `json:"bend,omitempty"`
	// Via holds the points that the drawn arc passes between its ends. With any, Bend does not count.
	Via []esg.Point `json:"via,omitempty"`
	// Weight is the chance, from 0 to 1, that a random walk leaves the state this way. Transitions without one share
	// what is left.
	Weight float64 `json:"weight,omitempty"`
}
