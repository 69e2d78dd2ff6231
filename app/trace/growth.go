package trace

import (
	"context"

	"eventour/app"
	"eventour/prioritize/suite"
)

// Covered counts what some tests reach together. A machine's events are its transitions; a refused step makes a pair,
// but covers no event.
type Covered struct {
	Tests        int     `json:"tests"`
	Steps        int     `json:"steps"`
	Cost         float64 `json:"cost"`
	Events       int     `json:"events"`
	Pairs        int     `json:"pairs"`
	Requirements int     `json:"requirements"`
}

// Growth returns what the first n tests of s cover, for each n from 0 to all of them. It takes time linear in the steps.
func Growth(ctx context.Context, a *app.Analysis, s *suite.Suite) ([]Covered, error) {
	cost, err := a.Cost()
	if err != nil {
		return nil, err
	}
	const outside = -1
	eventOf, _ := s.Kinds()
	stepSeen, eventSeen := make([]bool, len(s.Steps)), make([]bool, len(s.Steps))
	pairs, requirements := map[[2]int32]struct{}{}, map[string]struct{}{}
	growth := make([]Covered, 1, len(s.Tests)+1)
	var c Covered
	for _, t := range s.Tests {
		from, ends := int32(outside), false
		for _, i := range t.Steps {
			if c.Steps++; c.Steps%(1<<14) == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			step, event := &s.Steps[i], eventOf[i]
			pairs[[2]int32{from, event}] = struct{}{}
			from, ends = event, step.Input == "" && !step.Refused
			if !eventSeen[event] && !step.Refused {
				eventSeen[event] = true
				c.Events++
			}
			if !stepSeen[i] && !step.Refused {
				stepSeen[i] = true
				for _, name := range step.Requirements {
					requirements[name] = struct{}{}
				}
			}
		}
		// Only a complete sequence takes an arc to the exit.
		if ends {
			pairs[[2]int32{from, outside}] = struct{}{}
		}
		c.Tests++
		c.Cost, c.Pairs, c.Requirements = c.Cost+cost.Of(t), len(pairs), len(requirements)
		growth = append(growth, c)
	}
	return growth, nil
}

// Total returns what all the tests of s cover.
func Total(ctx context.Context, a *app.Analysis, s *suite.Suite) (Covered, error) {
	growth, err := Growth(ctx, a, s)
	if err != nil {
		return Covered{}, err
	}
	return growth[len(growth)-1], nil
}

// EdgeCounts counts how often the tests take each edge, by the name of its graph or machine and its position there.
func EdgeCounts(ctx context.Context, a *app.Analysis, tests []suite.Test) (map[string]map[int]int, error) {
	counts := map[string]map[int]int{}
	for _, t := range tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, move := range a.Moves(t) {
			if counts[move.Model] == nil {
				counts[move.Model] = map[int]int{}
			}
			if move.Edge >= 0 {
				counts[move.Model][move.Edge]++
			}
		}
	}
	return counts, nil
}
