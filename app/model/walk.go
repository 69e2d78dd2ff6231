package model

import (
	"context"

	"eventour/prioritize/suite"
)

// A Walkable model can say what it expects of any sequence of steps, not only of its own tests.
type Walkable interface {
	Operable
	// Start returns the position before a test's first step.
	Start() Position
}

// A Position is where a model stands after some steps. It never changes.
type Position interface {
	// Take returns a request's step, with what the model expects of it. A refusal is a step, and leaves the position as
	// it is. An error means that the request is none of the model's, or that the model cannot carry it out.
	Take(Request) (suite.Step, Position, error)
	// Ways returns an accepted step for each arc or transition that can be taken, in the model's order.
	Ways(ctx context.Context) []Way
	// Ends reports whether a test may end here.
	Ends() bool
	// Place names the state or the latest event, and Memory the values of the variables.
	Place() string
	Memory() string
}

// A Way is a step from a position, with arguments that will do.
type Way struct {
	Step suite.Step
	Next Position
	// Weight is the chance that a random walk goes this way, or 0 where the model gives none.
	Weight float64
}
