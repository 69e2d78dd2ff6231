package app

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/await"
	"eventour/app/internal/words"
	"eventour/app/project"
	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// SuiteOptions returns the options that a suite was made with. Where it does not record them they are o, unless its
// tests are plainly those of faulty pairs.
func SuiteOptions(s *suite.Suite, o project.GenerateOptions) project.GenerateOptions {
	if made := (project.GenerateOptions{Limit: o.Limit}); json.Unmarshal(s.Options, &made) == nil {
		return made
	}
	if len(s.Tests) > 0 && !slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return !isFaulty(s, t) }) {
		o.Faulty, o.Length, o.MaxLength, o.Layered = true, 0, 0, false
	}
	return o
}

func isFaulty(s *suite.Suite, t suite.Test) bool {
	return len(t.Steps) > 0 && s.Steps[t.Steps[len(t.Steps)-1]].Refused
}

func (g *Augmentation) augmentGraph(ctx context.Context, old Baseline) ([]draft, error) {
	model, err := compileGraph(ctx, g.Project, g.Model)
	if err != nil {
		return nil, err
	}
	before, err := compileGraph(ctx, old.Project, g.Diff.Old)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), brokenOldVersion(err))
	}
	r := newGraphReplay(before, model, g.Diff, old.Suite)
	if err := checkBelongs(old.Suite, r.known, g.Model); err != nil {
		return nil, err
	}
	var drafts []draft
	var tests []esg.Test
	add := func(t suite.Test, walk esg.Test) {
		if t.Steps = slices.Clone(walk.Events); walk.Faulty {
			t.Steps[len(t.Steps)-1] += int32(model.Events())
		}
		drafts, tests = append(drafts, draft{t, t.Status == statusUpdated || r.touches(walk)}), append(tests, walk)
	}
	// A suite that mixes complete and faulty tests is kept up on both counts.
	o := graphOptions(g.Options.Generate)
	faulty, complete := o.Faulty, !o.Faulty
	for _, t := range old.Suite.Tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		walk, status, reason := r.replay(t)
		if faulty, complete = faulty || walk.Faulty, complete || !walk.Faulty; reason != "" {
			g.Obsolete = append(g.Obsolete, Obsolete{t.ID, reason})
			continue
		}
		t.Status = status
		add(t, walk)
	}
	have := len(tests)
	var claims []string
	for _, o := range coverages(o, complete, faulty) {
		made, err := missingTests(ctx, model, o, tests[:have])
		if err != nil {
			return nil, err
		}
		for _, walk := range made.Tests {
			add(suite.Test{Status: statusNew}, walk)
		}
		claims = append(claims, coverageClaim(made, o, tests[:have]))
	}
	g.Kind, g.source = KindGraph, graphSource{model, newArcIndex(g.Project)}
	g.Suite = &suite.Suite{Steps: graphSteps(model, faulty)}
	steps := 0
	for _, t := range tests {
		steps += len(t.Events)
	}
	g.Suite.Guarantee = sizeOf(len(tests), steps) + ", " + strings.Join(claims, " Also ")
	g.Mutation, err = await.Result(ctx, func() (MutationScore, error) {
		return graphScore(model, tests, have, complete, faulty, g.Options.SeedOrDefault()), nil
	})
	return drafts, err
}

func coverages(o esg.Options, complete, faulty bool) (all []esg.Options) {
	if o.Faulty = false; complete {
		all = append(all, o)
	}
	if faulty {
		all = append(all, esg.Options{Faulty: true, MaxLength: o.MaxLength, Limit: o.Limit})
	}
	return all
}

// missingTests returns what must be added to the tests that there are.
func missingTests(ctx context.Context, model *esg.Model, o esg.Options, have []esg.Test) (*esg.Suite, error) {
	if !o.Layered || o.Length <= 2 {
		o.Have = have
		return model.Generate(ctx, o)
	}
	// Long layered sequences cannot be solved for in part, so whole tests of a fresh suite are taken.
	fresh, err := model.Generate(ctx, o)
	if err != nil {
		return nil, err
	}
	had := map[string]bool{}
	for _, t := range have {
		had[fmt.Sprint(t)] = true
	}
	missing := &esg.Suite{Covers: fresh.Covers}
	for _, t := range fresh.Tests {
		if !had[fmt.Sprint(t)] {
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
	if o.Layered {
		claim += " within each graph"
	}
	if o.MaxLength > 0 {
		claim = fmt.Sprintf("none longer than %d, %s", o.MaxLength, claim)
		if slices.ContainsFunc(have, func(t esg.Test) bool { return len(t.Events) > o.MaxLength }) {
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

// graphScore counts the mutants that tests of the suite's kind can kill: only faulty tests show an extra arc.
func graphScore(model *esg.Model, tests []esg.Test, have int, complete, faulty bool, seed uint64) MutationScore {
	mutants := slices.DeleteFunc(model.Mutants(seed), func(u esg.Mutant) bool { return missingSort(u, complete, faulty) != "" })
	kills := esg.Kills(mutants, tests)
	_, before := killedBy(kills[:have], len(mutants))
	_, after := killedBy(kills, len(mutants))
	score := xmachine.Score{Mutants: len(mutants), Before: before, After: after}
	return MutationScore{Score: score}
}
