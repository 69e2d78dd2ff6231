// Package xmachine holds stream X-machines, which are state machines with memory, and derives tests from them.
package xmachine

// A Machine is an editable stream X-machine. It may be unfinished.
// One without memory or guards is a Mealy machine.
type Machine struct {
	Name        string       `json:"name"`
	Notes       string       `json:"notes,omitempty"`
	Initial     string       `json:"initial"`
	States      []State      `json:"states"`
	Memory      []Variable   `json:"memory,omitempty"`
	Inputs      []Input      `json:"inputs"`
	Functions   []Function   `json:"functions"`
	Transitions []Transition `json:"transitions"`
}

// A State is a node of the machine's diagram.
type State struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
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

// A Variable is one cell of memory. It keeps the type of its initial value.
type Variable struct {
	Name    string  `json:"name"`
	Initial Literal `json:"initial"`
}

// An Input is something a tester can send to the system.
type Input struct {
	Name   string  `json:"name"`
	Params []Param `json:"params,omitempty"`
}

// A Param is an argument of an input. Its domain is Values, or else Min to Max inclusive.
type Param struct {
	Name string `json:"name"`
	// Type is "int", "float", "bool" or "string".
	Type   string    `json:"type"`
	Min    Literal   `json:"min,omitempty"`
	Max    Literal   `json:"max,omitempty"`
	Values []Literal `json:"values,omitempty"`
}

// A Function handles an input when its guard holds. All its expressions read the memory as it was before the step.
type Function struct {
	Name    string `json:"name"`
	Input   string `json:"input"`
	Guard   string `json:"guard,omitempty"`
	Output  string `json:"output"`
	Returns string `json:"returns,omitempty"`
	// Update gives the new value of each variable that changes.
	Update       map[string]string `json:"update,omitempty"`
	Notes        string            `json:"notes,omitempty"`
	Requirements []string          `json:"requirements,omitempty"`
}

// A Transition lets a function fire in a state.
type Transition struct {
	From     string `json:"from"`
	Function string `json:"function"`
	To       string `json:"to"`
	// Bend is how far the middle of the drawn arc lies from the straight line.
	Bend float64 `json:"bend,omitempty"`
}
