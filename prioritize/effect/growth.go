package effect

import (
	"context"

	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

// Covered is what some tests cover together, and what they cost.
type Covered struct {
	// Steps counts different steps, where those that differ only in their values are one.
	Steps int `json:"steps"`
	// Pairs counts different pairs of consecutive steps, those with the entry and the exit too.
	Pairs        int     `json:"pairs"`
	Requirements int     `json:"requirements"`
	Cost         float64 `json:"cost"`
}

// Growth returns what the first n tests of s cover, for n from 0 to all of them.
func Growth(ctx context.Context, s *suite.Suite, cost order.Cost) ([]Covered, error) {
	kindOf, _ := s.Kinds()
	const edge = -1
	steps, pairs, requirements := map[int32]bool{}, map[[2]int32]bool{}, map[string]bool{}
	seen, growth := make([]bool, len(s.Steps)), make([]Covered, len(s.Tests)+1)
	for i, t := range s.Tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		previous := int32(edge)
		for _, index := range t.Steps {
			kind := kindOf[index]
			pairs[[2]int32{previous, kind}], previous = true, kind
			if !seen[index] {
				seen[index], steps[kind] = true, true
				for _, name := range s.Requirements(suite.Test{Steps: []int32{index}}) {
					requirements[name] = true
				}
			}
		}
		// Nothing follows a refused step, not even the exit.
		if previous != edge && !s.Steps[t.Steps[len(t.Steps)-1]].Refused {
			pairs[[2]int32{previous, edge}] = true
		}
		growth[i+1] = Covered{len(steps), len(pairs), len(requirements), growth[i].Cost + cost.Of(t)}
	}
	return growth, nil
}
