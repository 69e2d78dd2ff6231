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

// A Graph says which events may follow which. Its name identifies it among the graphs of a project.
type Graph struct {
	Name   string  `json:"name"`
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
	ID         string `json:"id"`
	Name       string `json:"name,omitempty"`
	Refinement string `json:"refinement,omitempty"`
	// X and Y are the event's centre, or nil until it is laid out.
	X            *float64           `json:"x,omitempty"`
	Y            *float64           `json:"y,omitempty"`
	Action       string             `json:"action,omitempty"`
	Expect       string             `json:"expect,omitempty"`
	Notes        string             `json:"notes,omitempty"`
	Requirements []string           `json:"requirements,omitempty"`
	Attributes   map[string]float64 `json:"attributes,omitempty"`
}

// Label returns the event's name, or its id when it has none.
func (e Event) Label() string {
	if e.Name != "" {
		return e.Name
	}
	return e.ID
}

// An Arc lets one event follow another. Its ends are event ids, [Entry] or [Exit].
type Arc struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Bend is how far the middle of the drawn arc lies from the straight line.
	Bend  float64 `json:"bend,omitempty"`
	Notes string  `json:"notes,omitempty"`
}
