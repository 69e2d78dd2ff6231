package graph

import (
	"context"
	"slices"

	"eventour/app/internal/await"
	"eventour/app/internal/subset"
	"eventour/app/model"
	"eventour/app/task"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// missingSort returns the sort of test that is made for a mutant, if the suite has none of it, or else "".
func missingSort(u esg.Mutant, complete, faulty bool) string {
	switch {
	case u.Kind == esg.ExtraArc && !faulty:
		return model.NeedsFaulty
	case u.Kind != esg.ExtraArc && !complete:
		return model.NeedsComplete
	}
	return ""
}

// Mutate implements [model.Mutable].
func (g *Model) Mutate(ctx context.Context, s *suite.Suite, most int, seed uint64, progress task.Progress) (model.Mutants, error) {
	report := progress.Begin("Running the mutants")
	all, err := await.Result(ctx, func() ([]esg.Mutant, error) { return g.compiled.Mutants(seed), nil })
	if err != nil {
		return model.Mutants{}, err
	}
	mutants, b := subset.Draw(all, most, seed), model.Mutants{Made: len(all)}
	for _, u := range mutants {
		b.Kinds = append(b.Kinds, string(u.Kind))
	}
	v, err := g.View(s)
	if err != nil {
		return b, err
	}
	// The tests go in batches, between which the work can stop.
	const batchSteps = 200_000
	var batch []esg.Test
	var steps int
	var complete, faulty bool
	for i, t := range s.Tests {
		walk := v.Test(t)
		walk.Faulty = s.EndsRefused(t)
		complete, faulty = complete || !walk.Faulty, faulty || walk.Faulty
		if batch, steps = append(batch, walk), steps+len(t.Steps); steps < batchSteps && i < len(s.Tests)-1 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return b, err
		}
		if b.Kills, batch, steps = append(b.Kills, esg.Kills(mutants, batch)...), batch[:0], 0; report != nil {
			report(i+1, len(s.Tests))
		}
	}
	b.Survivors = func(alive []int) ([]model.Survivor, error) {
		survivors := make([]model.Survivor, len(alive))
		for i, u := range subset.Pick(mutants, alive) {
			survivors[i] = g.survivor(u)
			survivors[i].Needs = missingSort(u, complete, faulty)
		}
		return survivors, nil
	}
	return b, nil
}

// survivor places a mutant at its events, in the innermost graph that holds both.
func (g *Model) survivor(u esg.Mutant) model.Survivor {
	s := model.Survivor{Kind: string(u.Kind), Description: g.compiled.Describe(u)}
	from, to := u.From, u.To
	if from < 0 || to < 0 {
		from, to = max(from, to), max(from, to)
	}
	rows, first, second := g.compiled.Rows(), g.compiled.Path(from), g.compiled.Path(to)
	for len(first) > 1 && len(second) > 1 && first[0] == second[0] {
		s.Within, first, second = append(s.Within, rows[first[0]].Event.ID), first[1:], second[1:]
	}
	s.Model, s.Nodes = rows[first[0]].Graph, slices.Compact([]string{rows[first[0]].Event.ID, rows[second[0]].Event.ID})
	return s
}
