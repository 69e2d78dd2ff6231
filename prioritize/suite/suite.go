// Package suite is the one form of a test suite, whether it came from a graph, from a machine or from a file.
package suite

import "encoding/json"

// A Suite is a list of tests in running order. Tests refer to a shared table of steps, so that a step costs four
// bytes. Orders and samples share that table and the tests' step lists: treat both as read-only.
type Suite struct {
	// Model names the graph, machine or file that the tests came from.
	Model string
	// NamedAfterFile is set where the file named no model, so that Model is only the file's name.
	NamedAfterFile bool
	Seed           uint64
	// Options is a JSON object of the options that the tests were generated with, or nil when they are unknown.
	Options json.RawMessage
	// Guarantee says in plain words what passing all the tests shows.
	Guarantee string
	// Gaps lists what should have been tested and could not be.
	Gaps []string
	// Order names the order that ranked the tests, and is empty until they are ranked.
	Order string
	// NextID is the number of the first id T<number> that no test of this suite or its forerunners ever had,
	// or 0 when that follows from the tests.
	NextID int
	Steps  []Step
	Tests  []Test
}

// A Test is a sequence of steps, run from a reset system.
type Test struct {
	ID string
	// Title is what people call the test. It may be empty.
	Title string
	// Preconditions say what must hold before the first step, and Data what to use throughout.
	Preconditions, Data string
	// Priority is an imported test's own, in its team's words, such as "High" or "P1".
	Priority string
	// Rank counts from 1. It is 0, and Score has no meaning, until the suite is ranked.
	Rank  int
	Score float64
	// Cluster counts from 1, and Medoid is the id of its most typical test. The orders that cluster tests set both.
	Cluster int
	Medoid  string
	// Why says in a sentence why it has its rank, where that was asked for.
	Why string
	// Status is "kept", "updated" or "new" in an augmented suite.
	Status string
	// Pinned marks a test that a kept suite never drops to become shorter.
	Pinned bool
	// HasOldCopy is set where a version with other steps is known to be in use under the same id.
	HasOldCopy bool
	// External holds the test's id in other tools, by the name of the tool's format, such as "testrail".
	External map[string]string
	// Steps are indexes into [Suite.Steps].
	Steps []int32
	// Objects are what an imported test declares that it works on.
	Objects []Object
}

// A Step is one event of a graph, one input to a machine, or one word of an imported test.
type Step struct {
	// ID is a graph step's event ids from the root down, joined by slashes.
	ID string `json:"id,omitempty"`
	// Name is the event's name, the function's, or the imported text.
	Name string `json:"name"`

	// Way tells the arc by which a graph step is reached from others between the same events, by its label or its guard.
	Way string `json:"way,omitempty"`

	// Input is set for machine steps only. They and the steps of events with parameters carry their values as JSON.
	Input   string                     `json:"input,omitempty"`
	Args    map[string]json.RawMessage `json:"args,omitempty"`
	Output  string                     `json:"output,omitempty"`
	Returns json.RawMessage            `json:"returns,omitempty"`
	// Also lists the other outputs that are right. Partial lets the objects of a result have more fields than those of
	// Returns, and lets any result stand where there is no Returns.
	Also    []string `json:"also,omitempty"`
	Partial bool     `json:"partial,omitempty"`
	// IDs are the strings in Args and Returns that stand for ids which the system makes, such as "<order 1>".
	// [Bindings] exchanges them.
	IDs []string `json:"ids,omitempty"`
	// From and To are the states before and after a machine step.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`

	// Refused marks a step that the system must refuse.
	Refused bool `json:"refused,omitempty"`

	// Action is what a tester does, Data what with, and Expect what should be seen.
	Action       string   `json:"action,omitempty"`
	Data         string   `json:"data,omitempty"`
	Expect       string   `json:"expect,omitempty"`
	Requirements []string `json:"requirements,omitempty"`

	// Priority is read by [ParsePriority]. Minutes is how long the step takes, or nil if that is unknown.
	Priority string   `json:"priority,omitempty"`
	Minutes  *float64 `json:"minutes,omitempty"`
}

// An Object is something a test works on, for the orders that compare tests by their objects.
type Object struct {
	Name       string                     `json:"name"`
	Attributes map[string]json.RawMessage `json:"attributes,omitempty"`
	Methods    []string                   `json:"methods,omitempty"`
}

// Length returns the number of steps in all tests together.
func (s *Suite) Length() int {
	total := 0
	for _, t := range s.Tests {
		total += len(t.Steps)
	}
	return total
}

// Pick returns a suite of the tests at the given positions, in that order.
func (s *Suite) Pick(positions []int) *Suite {
	picked := *s
	picked.Tests = make([]Test, len(positions))
	for i, p := range positions {
		picked.Tests[i] = s.Tests[p]
	}
	return &picked
}
