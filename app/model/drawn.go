package model

import (
	"iter"

	"eventour/prioritize/suite"
)

// A Drawn model has diagrams, on which tests and requirements can be shown.
type Drawn interface {
	// Moves returns the way that a test of one of the model's suites takes through the diagrams.
	Moves(s *suite.Suite, t suite.Test) []Move
	// EdgeName puts a move's arc or transition into words.
	EdgeName(m Move) string
	// StepElement returns the element that stands for the step that a move arrives at.
	StepElement(m Move) Element
	// Requirements yields every element with the requirements that it names, whether or not a test reaches it.
	Requirements() iter.Seq2[Element, []string]
}

// A Move is one arc or transition that a test takes, in the diagram where it is drawn.
type Move struct {
	// Model names the graph or machine. Within lists the ids of the compound events around it, from the root down.
	Model  string
	Within []string
	// From and To are ids of events or states, or the entry or exit. Edge is the position of the arc or transition,
	// or -1 for a step that is refused.
	From, To string
	Edge     int
	// Step is the position in the test of the step that the move leads to; the moves after the last step have the
	// test's length. The last move of each step arrives at its plain event or state.
	Step int
}

// An Element is an event or a state, by its id, or else a transition, by its position. One that is not drawn has
// no Node and the Edge -1.
type Element struct {
	Model, Node string
	Edge        int
}
