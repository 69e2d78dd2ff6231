package app

import (
	"context"

	"eventour/prioritize/suite"
	"eventour/xmachine"
)

func (m machineSource) mutate(ctx context.Context, s *suite.Suite, most int, seed uint64, progress Progress) (b brood, err error) {
	report := progress.begin("Running the mutants")
	all, err := m.model.Mutants(ctx, seed)
	if err != nil {
		return b, err
	}
	mutants := drawn(all, most, seed)
	b.made = len(all)
	for _, u := range mutants {
		b.kinds = append(b.kinds, string(u.Kind))
	}
	calls, tests := make([]xmachine.Call, len(s.Steps)), make([][]int32, len(s.Tests))
	for i, step := range s.Steps {
		calls[i] = MachineCall(step)
	}
	for i, t := range s.Tests {
		tests[i] = t.Steps
	}
	b.kills, err = m.model.Kills(ctx, mutants, calls, tests, report)
	b.survivors = func(alive []int) ([]Survivor, error) {
		survivors, left := make([]Survivor, len(alive)), pick(mutants, alive)
		if len(alive) == 0 {
			return survivors, nil
		}
		progress.begin("Looking for equivalent mutants")
		equivalent, err := m.model.Equivalent(ctx, left)
		for i, proved := range equivalent {
			survivors[i] = m.survivor(left[i])
			survivors[i].Equivalent = proved
		}
		return survivors, err
	}
	return b, err
}

func (m machineSource) survivor(u xmachine.Mutant) Survivor {
	machine := m.model.Machine()
	s := Survivor{Kind: string(u.Kind), Description: u.Description, Model: machine.Name}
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
