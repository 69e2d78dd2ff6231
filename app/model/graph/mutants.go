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
	matcher := newMatcher(ctx, g.compiled)
	// The tests go in batches, between which the work can stop.
	batchSteps := 200_000
	if matcher != nil {
		batchSteps = 2000
	}
	var batch []esg.Test
	var steps int
	var complete, faulty bool
	for i, t := range s.Tests {
		walk := g.walk(matcher, s, t)
		complete, faulty = complete || !walk.FaultyPair(), faulty || walk.FaultyPair()
		if batch, steps = append(batch, walk), steps+len(t.Steps); steps < batchSteps && i < len(s.Tests)-1 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return b, err
		}
		if b.Kills, batch, steps = append(b.Kills, g.compiled.Kills(mutants, batch)...), batch[:0], 0; report != nil {
			report(i+1, len(s.Tests))
		}
	}
	b.Survivors = func(alive []int) ([]model.Survivor, error) {
		return g.survivors(ctx, subset.Pick(mutants, alive), complete, faulty)
	}
	return b, nil
}

// survivors describes mutants that pass a suite, which has complete tests or faulty pairs.
func (g *Model) survivors(ctx context.Context, alive []esg.Mutant, complete, faulty bool) ([]model.Survivor, error) {
	equivalent, err := g.compiled.Equivalent(ctx, alive)
	if err != nil {
		return nil, err
	}
	survivors := make([]model.Survivor, len(alive))
	for i, u := range alive {
		if survivors[i] = g.survivor(u); equivalent[i] {
			survivors[i].Equivalent = true
		} else {
			survivors[i].Needs = missingSort(u, complete, faulty)
		}
	}
	// A guard that allows too much, or an update that makes it, shows only when its arc is tried while closed.
	ofRules := func(u esg.Mutant) bool {
		return u.Kind == esg.ChangedGuard || u.Kind == esg.ChangedUpdate || u.Kind == esg.MissingUpdate
	}
	if faulty || !slices.ContainsFunc(alive, ofRules) {
		return survivors, nil
	}
	made, err := g.compiled.Generate(ctx, esg.Options{Faulty: true})
	if err != nil {
		// Without a faulty suite, as past a limit, nothing more can be said.
		return survivors, ctx.Err()
	}
	closed := slices.DeleteFunc(made.Tests, func(t esg.Test) bool {
		before := append([]int32{-1}, t.Events...)[len(t.Events)-1]
		return !g.compiled.Follows(before, t.Events[len(t.Events)-1])
	})
	for _, killed := range g.compiled.Kills(alive, closed) {
		for _, i := range killed {
			if ofRules(alive[i]) {
				survivors[i].Needs = model.NeedsFaulty
			}
		}
	}
	return survivors, nil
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
