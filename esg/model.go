// Package esg holds hierarchical event sequence graphs and derives tests from them.
//
// A [Graph] is editable and may be unfinished. [Check] lists what is wrong with a set of graphs, and [Compile]
// turns a valid root into the immutable [Model] that the algorithms run on.
package esg

// The ids that arcs use for the entry and exit of their graph.
const (
	Entry = "["
	Exit  = "]"
)

// A Graph says which events may follow which. One that refines no event is a root.
type Graph struct {
	Name   string  `json:"name"` // unique among the models of a project
	Notes  string  `json:"notes,omitempty"`
	Entry  *Point  `json:"entry,omitempty"`
	Exit   *Point  `json:"exit,omitempty"`
	Events []Event `json:"events"`
	Arcs   []Arc   `json:"arcs"`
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
	// Bend is how far the middle of the drawn arc lies from the straight line.
	Bend  float64 `json:"bend,omitempty"`
	Notes string  `json:"notes,omitempty"`
}
