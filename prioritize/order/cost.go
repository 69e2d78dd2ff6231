package order

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"eventour/prioritize/suite"
)

// leastCost is the cost of a test whose start and steps are all free.
const leastCost = 1e-6

// Cost is what running a test costs: Start (α) once, and Step (β) for each step. The zero value means 1 and 1.
type Cost struct {
	Start, Step float64
	// timed holds the steps that tests refer to, if any of them gives its minutes.
	timed *suite.Suite
}

// WithMinutes returns the cost for tests that share the steps of s. A step that gives its minutes costs those.
func (c Cost) WithMinutes(s *suite.Suite) Cost {
	c.timed = nil
	if slices.ContainsFunc(s.Steps, func(step suite.Step) bool { return step.Minutes != nil }) {
		c.timed = s
	}
	return c
}

// Of returns the cost of a test, which is never 0: where starting is free, a test without steps costs one step.
func (c Cost) Of(t suite.Test) float64 {
	if c.Start == 0 && c.Step == 0 {
		c.Start, c.Step = 1, 1
	}
	if c.timed == nil || len(t.Steps) == 0 {
		return cmp.Or(c.Start+c.Step*float64(len(t.Steps)), c.Step)
	}
	cost := c.Start
	for _, i := range t.Steps {
		cost += *cmp.Or(c.timed.Steps[i].Minutes, &c.Step)
	}
	return max(cost, leastCost)
}

// Each returns the cost of each test of s.
func (c Cost) Each(s *suite.Suite) []float64 {
	costs := make([]float64, len(s.Tests))
	for i, t := range s.Tests {
		costs[i] = c.Of(t)
	}
	return costs
}

// Check returns an error unless both costs are finite and not negative.
func (c Cost) Check() error {
	if !(c.Start >= 0 && c.Step >= 0) || math.IsInf(c.Start+c.Step, 0) {
		return fmt.Errorf("a test costs %g to start and %g for each step; both must be numbers, 0 or more", c.Start, c.Step)
	}
	return nil
}
