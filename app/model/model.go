// Package model is the one interface to whatever gives tests. The packages graph, machine, imported and gocode implement it, and
// catalog finds the models of a project.
package model

import (
	"context"
	"math"
	"strconv"
	"strings"

	"eventour/app/internal/words"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// A Model is whatever gives tests. It is compiled and immutable, so any goroutine may use it.
//
// What only some models can do is a capability, which callers ask for by a type assertion: [Drawn], [Mutable],
// [Revisable] and [Simulator].
type Model interface {
	Name() string
	Kind() Kind
	// Generate makes the suite that the options ask for.
	Generate(ctx context.Context, o project.Options, progress task.Progress) (*Generated, error)
	// View reads the steps of one of the model's suites as the events of a graph.
	View(s *suite.Suite) (*View, error)
}

// A Kind is a sort of model. Outside this folder it only chooses words and options; behaviour goes by capability.
type Kind struct {
	// Name is what a tester calls such a model, and EventTitle heads a column of its events.
	Name, EventTitle string
}

// The kinds.
var (
	Graph    = Kind{"graph", "Event"}
	Machine  = Kind{"machine", "Transition"}
	Imported = Kind{"suite", "Step"}
	Code     = Kind{"Go package", "Call"}
)

// Generated is a new suite, with the conditions that its guarantee rests on where it has any.
type Generated struct {
	Suite      *suite.Suite
	Conditions []Condition
}

// A Standing says how far a [Condition] is known to hold.
type Standing string

// What is Met or Unmet was checked on the suite. What is Assumed is about the real system, and is the tester's to judge.
const (
	Met     Standing = "met"
	Unmet   Standing = "unmet"
	Assumed Standing = "assumed"
)

// A Condition is something that the guarantee of a suite rests on.
type Condition struct {
	Standing Standing
	Text     string
}

// A Simulator can stand in for the system under test.
type Simulator interface {
	// Simulate returns a system that behaves as the model does. It refuses an event or an input that the model lacks, so
	// that the tests of one model can be run against another.
	Simulate() Simulation
}

// TestID returns the id of a generated test, counted from 1.
func TestID(number int) string { return "T" + strconv.Itoa(number) }

// TestNumber returns the number of an id such as T7, in any letter case since results are matched so, and else 0.
func TestNumber(id string) int {
	digits, ok := strings.CutPrefix(strings.ToUpper(id), "T")
	if n, err := strconv.Atoi(digits); ok && err == nil && n > 0 && n < math.MaxInt/2 {
		return n
	}
	return 0
}

// Size starts a guarantee, as in "3 tests, 16 steps".
func Size(tests, steps int) string {
	return words.Count(tests, "test") + ", " + words.Count(steps, "step")
}
