package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/await"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// Revise implements [model.Revisable].
func (g *Model) Revise(ctx context.Context, old model.Baseline, options project.Options, _ task.Progress) (*model.Revised, error) {
	compiled, revised := g.compiled, &model.Revised{Suite: &suite.Suite{}}
	r := newReplayer(ctx, old.Model.(*Model).compiled, compiled, old.Diff, old.Suite)
	if err := model.CheckBelongs(old.Suite, r.known, g.Name()); err != nil {
		return nil, err
	}
	var tests []esg.Test
	add := func(t suite.Test, walk esg.Test, touches bool) (err error) {
		t.Steps, err = r.after.add(walk)
		revised.Tests, revised.Suite.Steps = append(revised.Tests, model.RevisedTest{Test: t, Touches: touches}), r.after.steps
		tests = append(tests, walk)
		return projectError(g.project, err)
	}
	// A suite that mixes complete and faulty tests is kept up on both counts.
	o := libraryOptions(options.Generate)
	faulty, complete := o.Faulty, !o.Faulty
	for _, t := range old.Suite.Tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		now, err := r.replay(t)
		if err != nil {
			return nil, projectError(g.project, err)
		}
		pair := r.isFaultyPair(t, now)
		if faulty, complete = faulty || pair, complete || !pair; now.reason != "" {
			revised.Obsolete = append(revised.Obsolete, model.Obsolete{ID: t.ID, Reason: now.reason})
			continue
		}
		t.Status = now.status
		if err := add(t, now.walk, now.touches); err != nil {
			return nil, err
		}
	}
	if old.Complete {
		return revised, nil
	}
	have := len(tests)
	var claims []string
	for _, o := range coverages(o, complete, faulty) {
		made, err := missingTests(ctx, compiled, o, tests[:have])
		if err != nil {
			return nil, projectError(g.project, err)
		}
		for _, walk := range made.Tests {
			if err := add(suite.Test{Status: model.StatusNew}, walk, r.touches(walk)); err != nil {
				return nil, err
			}
		}
		if revised.Suite.Gaps == nil {
			revised.Suite.Gaps = gaps(made)
		}
		claims = append(claims, coverageClaim(made, o, tests[:have]))
	}
	steps := 0
	for _, t := range tests {
		steps += len(t.Events)
	}
	revised.Suite.Guarantee = model.Size(len(tests), steps) + ", " + strings.Join(claims, " Also ")
	if old.Unscored {
		return revised, nil
	}
	var err error
	revised.Mutation, err = await.Result(ctx, func() (model.MutationScore, error) {
		return mutationScore(compiled, tests, have, complete, faulty, options.SeedOrDefault()), nil
	})
	return revised, err
}

func coverages(o esg.Options, complete, faulty bool) (all []esg.Options) {
	if o.Faulty = false; complete {
		all = append(all, o)
	}
	if faulty {
		all = append(all, esg.Options{Faulty: true, MaxLength: o.MaxLength, Stretch: o.Stretch, Limit: o.Limit})
	}
	return all
}

// missingTests returns what must be added to the tests that there are.
func missingTests(ctx context.Context, compiled *esg.Model, o esg.Options, have []esg.Test) (*esg.Suite, error) {
	if !o.Layered || o.Length <= 2 || compiled.Ruled() {
		o.Have = have
		return compiled.Generate(ctx, o)
	}
	// Long layered sequences cannot be solved for in part, so whole tests of a fresh suite are taken.
	fresh, err := compiled.Generate(ctx, o)
	if err != nil {
		return nil, err
	}
	had := map[string]bool{}
	for _, t := range have {
		had[fmt.Sprint(t.Events, t.Faulty)] = true
	}
	missing := &esg.Suite{Covers: fresh.Covers, MaxLength: fresh.MaxLength, Unbounded: fresh.Unbounded}
	for _, t := range fresh.Tests {
		if !had[fmt.Sprint(t.Events, t.Faulty)] {
			missing.Tests, missing.Steps = append(missing.Tests, t), missing.Steps+len(t.Events)
		}
	}
	return missing, nil
}

// coverageClaim continues a guarantee after the suite's size.
func coverageClaim(added *esg.Suite, o esg.Options, have []esg.Test) string {
	goal := words.Count(added.Covers, "pair")
	switch length := cmp.Or(o.Length, 2); {
	case o.Faulty:
		goal = words.Count(added.Covers, "faulty pair")
	case length == 1:
		goal = words.Count(added.Covers, "event")
	case length > 2:
		goal = fmt.Sprintf("%s of %d events", words.Count(added.Covers, "sequence"), length)
	}
	claim := "covering all " + goal
	switch {
	case added.Ruled != nil && o.Faulty:
		claim = "trying " + faultyGoal(added)
	case added.Ruled != nil:
		claim = "covering " + ruledGoal("all "+goal, added, o)
	case o.Layered:
		claim += " within each graph"
	}
	if bound := boundClaim(added, o); bound != "" {
		claim = bound + ", " + claim
		if slices.ContainsFunc(have, func(t esg.Test) bool { return len(t.Events) > max(o.MaxLength, added.MaxLength) }) {
			claim = "of the new ones " + claim
		}
	}
	switch {
	case added.Steps == 0:
		return claim + " with nothing added."
	case added.Steps == added.Least:
		return fmt.Sprintf("%s with %s added, the fewest that do.", claim, words.Count(added.Steps, "step"))
	case added.Least > 0:
		return fmt.Sprintf("%s with %s added; at least %s were needed.", claim, words.Count(added.Steps, "step"), words.Number(added.Least))
	}
	return fmt.Sprintf("%s with %s added.", claim, words.Count(added.Steps, "step"))
}

// mutationScore counts the mutants that tests of the suite's kind can kill: only faulty tests show an extra arc.
func mutationScore(compiled *esg.Model, tests []esg.Test, have int, complete, faulty bool, seed uint64) model.MutationScore {
	mutants := slices.DeleteFunc(compiled.Mutants(seed), func(u esg.Mutant) bool { return missingSort(u, complete, faulty) != "" })
	kills := compiled.Kills(mutants, tests)
	_, before := model.Killed(kills[:have], len(mutants))
	_, after := model.Killed(kills, len(mutants))
	score := xmachine.Score{Mutants: len(mutants), Before: before, After: after}
	return model.MutationScore{Score: score}
}
