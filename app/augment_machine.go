package app

import (
	"context"
	"errors"
)

// A Target is a function of a machine that the added tests aim at.
type Target struct {
	Function string `json:"function"`
	// Why is "new", "changed", "failed" or "uncovered".
	Why string `json:"why"`
	// Probability is the posterior, as a share among the targets.
	Probability float64 `json:"probability"`
	// Passed and Failed count the old tests through the function by their results.
	Passed int `json:"passed"`
	Failed int `json:"failed"`
	// Goals counts its transitions, conditions and boundary values. The old tests met MetBefore of them and the
	// augmented suite meets Met; Impossible more are proved out of reach.
	Goals      int `json:"goals"`
	MetBefore  int `json:"metBefore"`
	Met        int `json:"met"`
	Impossible int `json:"impossible"`
}

func (g *Augmentation) augmentMachine(context.Context, Baseline, Progress) ([]draft, error) {
	return nil, errors.New("only a graph's suite can be augmented")
}
