package machine

import (
	"context"
	"fmt"
	"slices"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// Revise implements [model.Revisable].
func (m *Model) Revise(ctx context.Context, old model.Baseline, options project.Options, progress task.Progress) (*model.Revised, error) {
	before, machine, revised := old.Model.(*Model).compiled, m.compiled.Machine(), &model.Revised{}
	r := newReplayer(before, m.compiled, old.Diff, old.Suite)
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
	if old.Complete {
		revised.Tests, revised.Suite = tests, &suite.Suite{Steps: Steps(machine, r.table.steps)}
		return revised, nil
	}
	for _, step := range r.table.steps {
		revision.Calls = append(revision.Calls, step.Call)
	}
	revision.Seed, revision.Progress = options.SeedOrDefault(), progress.Begin("Searching")
	added, err := m.compiled.Augment(ctx, revision)
	if err != nil {
		return nil, projectError(machine, err)
	}
	for _, steps := range added.Tests {
		d := model.RevisedTest{Test: suite.Test{Status: model.StatusNew}}
		for _, step := range steps {
			d.Steps = append(d.Steps, r.table.position(step))
			d.Touches = d.Touches || changed.weighs(&step)
		}
		tests = append(tests, d)
	}
	revised.Tests, revised.Targets = tests, added.Targets
	revised.Mutation = model.MutationScore{Score: added.Score, OfTargets: added.TargetScore, Survivors: added.Survivors}
	revised.Suite = &suite.Suite{Steps: Steps(machine, r.table.steps), Guarantee: augmentedGuarantee(tests, added), Gaps: augmentedGaps(added)}
	if !old.Diff.Matters() && len(added.Tests)+len(revised.Obsolete) == 0 && old.Suite.Guarantee != "" &&
		!slices.ContainsFunc(tests, func(d model.RevisedTest) bool { return d.Touches }) {
		// The same tests of the same behaviour show what they showed.
		revised.Suite.Guarantee, revised.Suite.Gaps = old.Suite.Guarantee, old.Suite.Gaps
	}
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

// augmentedGuarantee claims only what was measured: a complete method's guarantee does not carry over a change.
func augmentedGuarantee(tests []model.RevisedTest, added *xmachine.Augmented) string {
	var steps, possible, met, masked int
	for _, d := range tests {
		steps += len(d.Steps)
	}
	for _, t := range added.Targets {
		possible, met, masked = possible+t.Goals-Impossible(t), met+t.Met, masked+t.Masked
	}
	text := fmt.Sprintf("%s, firing %s", model.Size(len(tests), steps), share(added.Fired, added.Transitions, "transition"))
	if possible > 0 {
		text += fmt.Sprintf(" and meeting %s of %s", share(met, possible, "goal"), words.Count(len(added.Targets), "target"))
	}
	if masked > 0 {
		text += fmt.Sprintf(" (%s masked)", words.Number(masked))
	}
	return text + ". A system that passes may still differ from the machine: no method's guarantee carries over a change."
}

// augmentedGaps names what the search did not reach and could not prove impossible, and every transition not fired.
func augmentedGaps(added *xmachine.Augmented) (gaps []string) {
	for _, t := range added.Targets {
		for _, u := range t.Unmet {
			if !u.Impossible || u.Transition {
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
