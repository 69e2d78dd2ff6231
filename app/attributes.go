package app

import (
	"slices"

	"eventour/esg"
)

// An Attribute describes one column of [Analysis.Attributes].
type Attribute struct {
	// Key is x1 to x13, as the paper, the project file and CSV have it, or the tester's own name.
	Key string
	// Name heads a column, and Meaning defines it in a phrase.
	Name, Meaning string

	// high and low describe events with such values, where that can be said. Attributes of one topic say much the same, and
	// telling is how much one means to a tester.
	high, low string
	topic     string
	telling   float64
}

var standardAttributes = [esg.StandardAttributes]Attribute{
	{"x1", "Distance", "the fewest arcs from the entry of its own graph",
		"far from their entry", "close to their entry", "place", 0.9},
	{"x2", "Arcs", "its arcs in and out, a loop counting twice",
		"with many ways in and out", "with few ways in and out", "arcs", 1},
	{"x3", "Reach", "the events of its own graph that it can reach",
		"from which much can be reached", "from which little can be reached", "reach", 0.9},
	{"x4", "Inside", "the events in all the graphs beneath it",
		"that stand for a whole graph", "", "inside", 1.3},
	{"x5", "Inflow", "its arcs in minus its arcs out",
		"where paths meet", "where paths branch", "arcs", 0.9},
	{"x6", "Forbidden", "the pairs in its own graph that have it and no arc, and so must be refused",
		"with many forbidden neighbours", "with few forbidden neighbours", "reach", 0.6},
	{"x7", "Latest", "its latest position in a walk, which is a test's passage through its own graph",
		"that can come late in a walk", "that never come late in a walk", "place", 0.6},
	{"x8", "Visits", "how often all the tests together pass through it",
		"that tests pass through often", "that tests seldom pass through", "use", 1.5},
	{"x9", "Walk share", "its mean share of the steps in the walks that have it",
		"that make up much of their walks", "that are a small part of their walks", "share", 0.6},
	{"x10", "Test share", "its mean share of the steps in the tests that have it",
		"that make up much of their tests", "that are a small part of their tests", "share", 0.8},
	{"x11", "Graph no.", "the number of its graph, from 1 at the root",
		"in the deeper graphs", "in the upper graphs", "depth", 1},
	{"x12", "Levels", "the levels from its graph down to the deepest",
		"in graphs with refinements", "in the lowest graphs", "depth", 0.7},
	{"x13", "Earliest", "its earliest position in a test",
		"late", "early", "place", 1.5},
}

// StandardAttributes returns those that every event has.
func StandardAttributes() []Attribute { return slices.Clone(standardAttributes[:]) }

// OwnAttribute describes an attribute of the tester's.
func OwnAttribute(name string) Attribute {
	return Attribute{name, name, "your own attribute, 0 where it is not set", "with a high " + name, "with a low " + name, "own " + name, 1.5}
}

// Columns describes those of [Analysis.Attributes]. It needs [Analysis.Measure].
func (a *Analysis) Columns() []Attribute {
	columns := StandardAttributes()
	for _, name := range a.Attributes.Names[esg.StandardAttributes:] {
		columns = append(columns, OwnAttribute(name))
	}
	return columns
}
