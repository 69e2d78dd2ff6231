// Package esg holds hierarchical event sequence graphs and derives tests from them.
//
// A [Graph] is editable and may be unfinished. [Check] lists what is wrong with a set of graphs, and [Compile]
// turns a valid root into the immutable [Model] that the algorithms run on.
package esg

import (
	"strings"

	"eventour/xmachine/data"
)

// The ids that arcs use for the entry and exit of their graph.
const (
	Entry = "["
	Exit  = "]"
)

// A Graph says which events may follow which. One that refines no event is a root.
type Graph struct {
	Name  string `json:"name"` // unique among the models of a project
	Notes string `json:"notes,omitempty"`
	// Preconditions say what must hold before each test of the graph.
	Preconditions string  `json:"preconditions,omitempty"`
	Entry         *Point  `json:"entry,omitempty"`
	Exit          *Point  `json:"exit,omitempty"`
	Events        []Event `json:"events"`
	Arcs          []Arc   `json:"arcs"`
}

// A Point is the centre of a node in a diagram; y grows downwards.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// An Event is one thing a user or the system does. It is compound when Refinement names another graph.
type Event struct {
	// ID is unique in the graph and holds no slash.
	ID         string `json:"id" pattern:"^[^/]+$"`
	Name       string `json:"name,omitempty"`       // by default, the id
	Refinement string `json:"refinement,omitempty"` // the graph that this compound event stands for
	// X and Y are the event's centre, or nil until it is laid out.
	X            *float64           `json:"x,omitempty"`
	Y            *float64           `json:"y,omitempty"`
	Action       string             `json:"action,omitempty"` // what the tester does
	Expect       string             `json:"expect,omitempty"` // what the tester should see
	Notes        string             `json:"notes,omitempty"`
	Requirements []string           `json:"requirements,omitempty"` // covered by a test that passes through the event
	Attributes   map[string]float64 `json:"attributes,omitempty"`   // the tester's own, for clustering
	// Priority says how soon its tests should run; by default, normal.
	Priority Priority `json:"priority,omitempty" enum:"low,normal,high,critical"`
	Minutes  *Minutes `json:"minutes,omitempty"` // how long the step takes
	// Params are the data that the step is given. In Action and Expect, {name} stands for the value of a parameter or a variable.
	Params []data.Param `json:"params,omitempty"`
	// Constraint is an expression that every set of arguments satisfies, or several with semicolons between them.
	Constraint string        `json:"constraint,omitempty"`
	Combine    []Combination `json:"combine,omitempty"` // parameters whose values are combined more thoroughly than the rest
	// Update gives the new value of each variable that changes. Its expressions read the variables as they were before the step.
	Update map[string]string `json:"update,omitempty"`
	Ends   bool              `json:"ends,omitempty"`  // the whole test ends here, however deep the refinement
	Table  *Table            `json:"table,omitempty"` // chooses the next event
}

// A Combination asks for every allowed combination of the values of any Strength of some parameters.
type Combination struct {
	Params   []string `json:"params"`
	Strength int      `json:"strength,omitempty"` // by default, all of them together
}

// Label returns the event's name, or its id when it has none.
func (e Event) Label() string {
	if e.Name != "" {
		return e.Name
	}
	return e.ID
}

// An Arc lets one event follow another.
type Arc struct {
	From string `json:"from"` // an event's id, or "[" for the entry
	To   string `json:"to"`   // an event's id, or "]" for the exit
	// Guard is the condition under which the arc can be taken. It reads the variables after its source's update, that
	// event's parameters, and valid, which is false when an argument is invalid.
	Guard string `json:"guard,omitempty"`
	// Label is drawn on the arc and told to the tester. Arcs between the same events are each tested if their labels or guards differ.
	Label string `json:"label,omitempty"`
	// Bend is how far the middle of the drawn arc lies from the straight line.
	Bend float64 `json:"bend,omitempty"`
	// Via holds the points that the drawn arc passes between its ends. With any, Bend does not count.
	Via []Point `json:"via,omitempty"`
	// Usage is how often real users take the arc. It is drawn as its width, and weighs in the default order.
	Usage float64 `json:"usage,omitempty"`
	Notes string  `json:"notes,omitempty"`
}

// A Table is a decision table. Each time its event happens one rule applies, and the next event is one that the rule
// names. An arc to an event that no rule names is always open.
type Table struct {
	Conditions []Condition `json:"conditions"`
	Rules      []Rule      `json:"rules"`
}

// A Condition is a question that the rules of a table answer. With an expression it is computed; without one the tester arranges it.
type Condition struct {
	Text       string `json:"text,omitempty"`       // the condition in plain words
	Expression string `json:"expression,omitempty"` // reads what a guard on an arc from the event does
	Yes        string `json:"yes,omitempty"`        // an example of data that makes it hold
	No         string `json:"no,omitempty"`         // an example of data that makes it fail
}

// A Rule is one column of a table.
type Rule struct {
	Name string `json:"name,omitempty"` // by default, R and its number
	// When has an answer for each condition: "yes", "no", or "-" for either. Those left off the end are "-".
	When []Answer `json:"when"`
	// Then has the id of the next event, or "]" for the exit. With several, any of them may follow.
	Then []string `json:"then"`
}

// An Answer is what a rule asks of a condition.
type Answer string

// The answers.
const (
	Yes    Answer = "yes"
	No     Answer = "no"
	Either Answer = "-"
)

// UnmarshalText also reads the usual spellings Y, N, T, F, true, false, any and blank, in any letter case.
func (a *Answer) UnmarshalText(text []byte) error {
	switch word := strings.ToLower(strings.TrimSpace(string(text))); word {
	case "yes", "y", "true", "t":
		*a = Yes
	case "no", "n", "false", "f":
		*a = No
	case "-", "–", "—", "*", "any", "":
		*a = Either
	default:
		*a = Answer(text)
	}
	return nil
}
