package app

import (
	"context"
	"slices"

	"eventour/app/internal/await"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// The sorts of a graph's tests, for [Survivor.Needs].
const (
	needsFaulty   = "faulty pairs"
	needsComplete = "complete sequences"
)

// missingSort returns the sort of test that is made for a mutant, if the suite has none of it, or else "".
func missingSort(u esg.Mutant, complete, faulty bool) string {
	switch {
	case u.Kind == esg.ExtraArc && !faulty:
		return needsFaulty
	case u.Kind != esg.ExtraArc && !complete:
		return needsComplete
	}
	return ""
}

func (g graphSource) mutate(ctx context.Context, s *suite.Suite, most int, seed uint64, progress Progress) (brood, error) {
	report := progress.begin("Running the mutants")
	all, err := await.Result(ctx, func() ([]esg.Mutant, error) { return g.model.Mutants(seed), nil })
	if err != nil {
		return brood{}, err
	}
	mutants, b := drawn(all, most, seed), brood{made: len(all)}
	for _, u := range mutants {
		b.kinds = append(b.kinds, string(u.Kind))
	}
	v, err := g.view(s)
	if err != nil {
		return b, err
	}
	// The tests go in batches, between which the work can stop.
	const batchSteps = 200_000
	var batch []esg.Test
	var steps int
	var complete, faulty bool
	for i, t := range s.Tests {
		walk := v.test(t)
		walk.Faulty = isFaulty(s, t)
		complete, faulty = complete || !walk.Faulty, faulty || walk.Faulty
		if batch, steps = append(batch, walk), steps+len(t.Steps); steps < batchSteps && i < len(s.Tests)-1 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return b, err
		}
		if b.kills, batch, steps = append(b.kills, esg.Kills(mutants, batch)...), batch[:0], 0; report != nil {
			report(i+1, len(s.Tests))
		}
	}
	b.survivors = func(alive []int) ([]Survivor, error) {
		survivors := make([]Survivor, len(alive))
		for i, u := range pick(mutants, alive) {
			survivors[i] = g.survivor(u)
			survivors[i].Needs = missingSort(u, complete, faulty)
		}
		return survivors, nil
	}
	return b, nil
}

// survivor places a mutant at its events, in the innermost graph that holds both.
func (g graphSource) survivor(u esg.Mutant) Survivor {
	s := Survivor{Kind: string(u.Kind), Description: g.model.Describe(u)}
	from, to := u.From, u.To
	if from < 0 || to < 0 {
		from, to = max(from, to), max(from, to)
	}
	rows, first, second := g.model.Rows(), g.model.Path(from), g.model.Path(to)
	for len(first) > 1 && len(second) > 1 && first[0] == second[0] {
		s.Within, first, second = append(s.Within, rows[first[0]].Event.ID), first[1:], second[1:]
	}
	s.Model, s.Nodes = rows[first[0]].Graph, slices.Compact([]string{rows[first[0]].Event.ID, rows[second[0]].Event.ID})
	return s
}
