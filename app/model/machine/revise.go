package machine

import (
	"context"
	"fmt"
	"slices"

	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// Revise implements [model.Revisable].
func (m *Model) Revise(ctx context.Context, old model.Baseline, options project.Options, progress task.Progress) (*model.Revised, error) {
	before, machine, revised := old.Model.(*Model).compiled, m.compiled.Machine(), &model.Revised{}
	o, err := libraryOptions(options)
	if err != nil {
		return nil, err
	}
	r := newReplayer(before, m.compiled, old.Diff, old.Suite)
	r.noRefusals = machine.NoRefusals && !o.Refusals
	if err := model.CheckBelongs(old.Suite, r.known, m.Name()); err != nil {
		return nil, err
	}
	revision := revisionOf(old.Diff, before.Machine(), machine)
	changed := changedParts(machine, revision)
	var tests []model.RevisedTest
	for _, t := range old.Suite.Tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		was := r.runOld(t)
		r.count(was, old.Results[t.ID], &revision)
		d, reason := r.replay(t, was)
		if reason != "" {
			revised.Obsolete = append(revised.Obsolete, model.Obsolete{ID: t.ID, Reason: reason})
			continue
		}
		d.Touches = d.Touches || slices.ContainsFunc(d.Steps, func(i int32) bool {
			step := &r.table.steps[i]
			return changed.transitions[step.Transition] || step.Refused() && changed.weighs(step)
		})
		tests, revision.Tests = append(tests, d), append(revision.Tests, d.Steps)
	}
	if old.Complete || m.quick {
		revised.Tests, revised.Suite = tests, &suite.Suite{Steps: Steps(machine, r.table.steps)}
		if m.quick {
			revised.Suite.Guarantee = quickGuarantee
		}
		return revised, nil
	}
	for _, step := range r.table.steps {
		revision.Calls = append(revision.Calls, step.Call)
	}
	revision.Seed, revision.Progress = options.SeedOrDefault(), progress.Begin("Searching")
	o.Progress, revision.Restore, revision.Unscored = revision.Progress, &o, old.Unscored
	added, err := m.compiled.Augment(ctx, revision)
	if err != nil {
		return nil, projectError(machine, err)
	}
	for _, steps := range added.Tests {
		touches := slices.ContainsFunc(steps, func(step xmachine.Step) bool { return changed.weighs(&step) })
		tests = append(tests, model.RevisedTest{Test: suite.Test{Status: model.StatusNew, Steps: r.table.positionsOf(steps)}, Touches: touches})
	}
	scenarios, gaps := m.missingScenarios(&r.table, tests)
	revised.Tests, revised.Targets = append(tests, scenarios...), added.Targets
	revised.Mutation = model.MutationScore{Score: added.Score, OfTargets: added.TargetScore, Survivors: added.Survivors}
	steps := 0
	for _, d := range revised.Tests {
		steps += len(d.Steps)
	}
	revised.Suite = &suite.Suite{Steps: Steps(machine, r.table.steps), Guarantee: guarantee(m.compiled, added.Restored, o, len(revised.Tests), steps),
		Gaps: slices.Concat(gapsOf(machine, added.Restored), augmentedGaps(added, r.noRefusals), gaps)}
	revised.Conditions = conditionsOf(m.compiled, added.Restored, o)
	return revised, nil
}

// Impossible counts the goals of a target that are proved out of reach.
func Impossible(t xmachine.Target) (n int) {
	for _, u := range t.Unmet {
		if u.Impossible {
			n++
		}
	}
	return n
}

// augmentedGaps names what the search around the change did not reach and could not prove impossible. Without
// refusals, that is mostly what only a refused step could meet.
func augmentedGaps(added *xmachine.Augmented, noRefusals bool) (gaps []string) {
	if noRefusals {
		return nil
	}
	for _, t := range added.Targets {
		for _, u := range t.Unmet {
			if !u.Impossible && !u.Transition {
				gaps = append(gaps, t.Function+": "+UnmetText(u))
			}
		}
	}
	for _, p := range added.Unprobed {
		gaps = append(gaps, fmt.Sprintf("No test was found that sends %s in %s.", p.Input, p.State))
	}
	return gaps
}

// UnmetText says in a sentence why no test meets a goal, and how near the search came.
func UnmetText(u xmachine.Unmet) string {
	can, does := "have", "with"
	if u.Transition {
		can, does = "fire", "that fires"
	}
	switch {
	case u.Impossible:
		return fmt.Sprintf("no test can %s %s.", can, u.Goal)
	case u.Closest == 0:
		return fmt.Sprintf("no test was found %s %s; the search did not get there.", does, u.Goal)
	}
	return fmt.Sprintf("no test was found %s %s; the closest distance was %.4g.", does, u.Goal, u.Closest)
}
