package machine

import (
	"context"

	"eventour/app/internal/subset"
	"eventour/app/model"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// Mutate implements [model.Mutable].
func (m *Model) Mutate(ctx context.Context, s *suite.Suite, most int, seed uint64, progress task.Progress) (b model.Mutants, err error) {
	report := progress.Begin("Running the mutants")
	all, err := m.compiled.Mutants(ctx, seed)
	if err != nil {
		return b, err
	}
	mutants := subset.Draw(all, most, seed)
	b.Made = len(all)
	for _, u := range mutants {
		b.Kinds = append(b.Kinds, string(u.Kind))
	}
	calls, tests := make([]xmachine.Call, len(s.Steps)), make([][]int32, len(s.Tests))
	for i, step := range s.Steps {
		calls[i] = Call(step)
	}
	for i, t := range s.Tests {
		tests[i] = t.Steps
	}
	b.Kills, err = m.compiled.Kills(ctx, mutants, calls, tests, report)
	b.Survivors = func(alive []int) ([]model.Survivor, error) {
		survivors, left := make([]model.Survivor, len(alive)), subset.Pick(mutants, alive)
		if len(alive) == 0 {
			return survivors, nil
		}
		progress.Begin("Looking for equivalent mutants")
		equivalent, err := m.compiled.Equivalent(ctx, left)
		for i, proved := range equivalent {
			survivors[i] = m.survivor(left[i])
			survivors[i].Equivalent = proved
		}
		return survivors, err
	}
	return b, err
}

func (m *Model) survivor(u xmachine.Mutant) model.Survivor {
	machine := m.compiled.Machine()
	s := model.Survivor{Kind: string(u.Kind), Description: u.Description, Model: machine.Name}
	switch u.Place.Part {
	case xmachine.TransitionPart:
		s.Edges = []int{u.Place.Index}
	case xmachine.StatePart:
		s.Nodes = []string{machine.States[u.Place.Index].ID}
	default:
		for i, t := range machine.Transitions {
			if t.Function == u.Place.Name {
				s.Edges = append(s.Edges, i)
			}
		}
	}
	return s
}
