package xmachine

import (
	"context"

	"eventour/xmachine/internal/augment"
)

// A Score counts mutants, and those that fail a test: Before an old one, and After an old or an added one.
// Mutants of the targets that are proved equivalent are left out.
type Score struct {
	Mutants int `json:"mutants"`
	Before  int `json:"killedBefore"`
	After   int `json:"killedAfter"`
}

func (s *Score) add(before, after bool) {
	s.Mutants++
	if before {
		s.Before++
	}
	if after {
		s.After++
	}
}

// aimedAt returns whether a mutant is one of a target.
func aimedAt(targets []*augment.Target) func(Mutant) bool {
	type element struct {
		part  Part
		index int
	}
	aimed := map[element]bool{}
	for _, t := range targets {
		aimed[element{FunctionPart, int(t.Function)}] = t.Why != augment.Uncovered
		for _, g := range t.Goals {
			if g.Arc != nil && !g.Restores {
				aimed[element{TransitionPart, int(g.Arc.ID)}] = true
			}
		}
	}
	return func(u Mutant) bool { return aimed[element{u.Place.Part, u.Place.Index}] }
}

// killed reports for each mutant whether any test fails on it.
func (m *Model) killed(ctx context.Context, mutants []Mutant, calls []Call, tests [][]int32) ([]bool, error) {
	kills, err := m.Kills(ctx, mutants, calls, tests, nil)
	dead := make([]bool, len(mutants))
	for _, killed := range kills {
		for _, i := range killed {
			dead[i] = true
		}
	}
	return dead, err
}

// numbered gives tests the form that [Model.Kills] takes.
func numbered(tests [][]Step) (calls []Call, positions [][]int32) {
	for _, steps := range tests {
		var test []int32
		for _, step := range steps {
			test, calls = append(test, int32(len(calls))), append(calls, step.Call)
		}
		positions = append(positions, test)
	}
	return calls, positions
}

// score sets a's scores from its tests. Before says which mutants the old tests kill.
func (m *Model) score(ctx context.Context, a *Augmented, mutants []Mutant, before []bool, aimed func(Mutant) bool) error {
	calls, tests := numbered(a.Tests)
	after, err := m.killed(ctx, mutants, calls, tests)
	if err != nil {
		return err
	}
	var alive []Mutant
	for i, u := range mutants {
		dead := before[i] || after[i]
		if aimed(u) && !dead {
			alive = append(alive, u)
			continue
		}
		if a.Score.add(before[i], dead); aimed(u) {
			a.TargetScore.add(before[i], dead)
		}
	}
	if len(alive) == 0 {
		return nil
	}
	equivalent, err := m.Equivalent(ctx, alive)
	for i, proved := range equivalent {
		if !proved {
			a.Score.add(false, false)
			a.TargetScore.add(false, false)
			a.Survivors = append(a.Survivors, alive[i].Description)
		}
	}
	return err
}
