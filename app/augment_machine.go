package app

import (
	"context"
	"fmt"
	"slices"

	"eventour/app/internal/words"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

func (g *Augmentation) augmentMachine(ctx context.Context, old Baseline, progress Progress) ([]draft, error) {
	m := g.Project.Machine(g.Model)
	model, err := CompileMachine(m)
	if err != nil {
		return nil, err
	}
	before, err := CompileMachine(old.Project.Machine(g.Diff.Old))
	if err != nil {
		return nil, brokenOldVersion(err)
	}
	r := newMachineReplay(before, model, g.Diff, old.Suite)
	if err := checkBelongs(old.Suite, r.known, g.Model); err != nil {
		return nil, err
	}
	revision := revisionOf(g.Diff, before.Machine(), m)
	changed := changedParts(m, revision)
	var drafts []draft
	for _, t := range old.Suite.Tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		was := r.runOld(t)
		r.count(was, g.last[t.ID], &revision)
		d, reason := r.replay(t, was)
		if reason != "" {
			g.Obsolete = append(g.Obsolete, Obsolete{t.ID, reason})
			continue
		}
		d.touches = d.touches || slices.ContainsFunc(d.Steps, func(i int32) bool {
			step := &r.table.steps[i]
			return changed.transitions[step.Transition] || step.Refused() && changed.weighs(step)
		})
		drafts, revision.Tests = append(drafts, d), append(revision.Tests, d.Steps)
	}
	for _, step := range r.table.steps {
		revision.Calls = append(revision.Calls, step.Call)
	}
	revision.Seed, revision.Progress = g.Options.SeedOrDefault(), progress.begin("Searching")
	added, err := model.Augment(ctx, revision)
	if err != nil {
		return nil, machineError(m, err)
	}
	for _, steps := range added.Tests {
		d := draft{Test: suite.Test{Status: statusNew}}
		for _, step := range steps {
			d.Steps = append(d.Steps, r.table.position(step))
			d.touches = d.touches || changed.weighs(&step)
		}
		drafts = append(drafts, d)
	}
	g.Kind, g.source = KindMachine, newMachineSource(model, func(context.Context) (xmachine.Basis, error) { return xmachine.Basis{}, nil })
	g.Targets = added.Targets
	g.Mutation = MutationScore{added.Score, added.TargetScore, added.Survivors}
	g.Suite = &suite.Suite{Steps: MachineSteps(m, r.table.steps), Guarantee: augmentedGuarantee(drafts, added), Gaps: augmentedGaps(added)}
	if !g.Diff.Matters() && len(added.Tests)+len(g.Obsolete) == 0 && old.Suite.Guarantee != "" &&
		!slices.ContainsFunc(drafts, func(d draft) bool { return d.touches }) {
		// The same tests of the same behaviour show what they showed.
		g.Suite.Guarantee, g.Suite.Gaps = old.Suite.Guarantee, old.Suite.Gaps
	}
	return drafts, nil
}

func impossible(t xmachine.Target) (n int) {
	for _, u := range t.Unmet {
		if u.Impossible {
			n++
		}
	}
	return n
}

// augmentedGuarantee claims only what was measured: a complete method's guarantee does not carry over a change.
func augmentedGuarantee(drafts []draft, added *xmachine.Augmented) string {
	var steps, possible, met, masked int
	for _, d := range drafts {
		steps += len(d.Steps)
	}
	for _, t := range added.Targets {
		possible, met, masked = possible+t.Goals-impossible(t), met+t.Met, masked+t.Masked
	}
	text := fmt.Sprintf("%s, firing %s", sizeOf(len(drafts), steps), share(added.Fired, added.Transitions, "transition"))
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
