package app

import (
	"context"
	"fmt"
	"slices"

	"eventour/app/compare"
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
	changed := changedTransitions(m, revision)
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
		d.touches = d.touches || slices.ContainsFunc(d.Steps, func(i int32) bool { return changed[r.table.steps[i].Transition] })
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
			d.touches = d.touches || changed[step.Transition] || step.Refused() && probed(revision, step)
		}
		drafts = append(drafts, d)
	}
	g.Kind, g.source = KindMachine, newMachineSource(model, func(context.Context) (xmachine.Basis, error) { return xmachine.Basis{}, nil })
	g.Targets = added.Targets
	g.Mutation = MutationScore{added.Score, added.TargetScore, added.Survivors}
	g.Suite = &suite.Suite{Steps: MachineSteps(m, r.table.steps), Guarantee: augmentedGuarantee(drafts, added), Gaps: augmentedGaps(added)}
	return drafts, nil
}

// revisionOf says what the search should aim at.
func revisionOf(d *compare.Diff, before, after *xmachine.Machine) xmachine.Revision {
	r := xmachine.Revision{Passed: map[string]int{}, Failed: map[string]int{}}
	fresh := map[[2]string]bool{}
	for _, c := range d.Changes {
		switch added := c.Kind == compare.Added; {
		case !added && c.Kind != compare.Changed:
		case c.Element == "function" && added:
			r.New = append(r.New, c.Name)
		case c.Element == "function":
			r.Changed = append(r.Changed, c.Name)
		case c.Element == "variable":
			r.Variables = append(r.Variables, c.Name)
		case c.Element == "transition":
			r.Transitions = append(r.Transitions, c.Edges...)
		case c.Element == "state":
			fresh[[2]string{"state", c.Nodes[0]}] = true
		case c.Element == "input" && added:
			fresh[[2]string{"input", c.Name}] = true
		case c.Element == "input":
			for _, f := range after.Functions {
				if f.Input == c.Name {
					r.Changed = append(r.Changed, f.Name)
				}
			}
		}
	}
	drawn, inputOf := map[[2]string]bool{}, inputsOfFunctions(before)
	for _, t := range after.Transitions {
		drawn[[2]string{t.From, t.Function}] = true
	}
	for _, t := range before.Transitions {
		p := xmachine.Probe{State: d.States[t.From], Input: d.Inputs[inputOf[t.Function]], Function: d.Functions[t.Function]}
		if p.State != "" && p.Input != "" && !drawn[[2]string{p.State, p.Function}] {
			r.Probes = append(r.Probes, p)
		}
	}
	for _, s := range after.States {
		for _, in := range after.Inputs {
			if fresh[[2]string{"state", s.ID}] || fresh[[2]string{"input", in.Name}] {
				r.Probes = append(r.Probes, xmachine.Probe{State: s.ID, Input: in.Name})
			}
		}
	}
	return r
}

func inputsOfFunctions(m *xmachine.Machine) map[string]string {
	inputs := map[string]string{}
	for _, f := range m.Functions {
		inputs[f.Name] = f.Input
	}
	return inputs
}

func probed(r xmachine.Revision, step xmachine.Step) bool {
	return slices.ContainsFunc(r.Probes, func(p xmachine.Probe) bool { return p.State == step.From && p.Input == step.Call.Input })
}

// changedTransitions holds those that are new or changed, or whose function is.
func changedTransitions(m *xmachine.Machine, r xmachine.Revision) map[int]bool {
	changed, functions := map[int]bool{}, map[string]bool{}
	for _, name := range slices.Concat(r.New, r.Changed) {
		functions[name] = true
	}
	for i, t := range m.Transitions {
		changed[i] = functions[t.Function]
	}
	for _, i := range r.Transitions {
		changed[i] = true
	}
	return changed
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
	var steps, possible, met int
	for _, d := range drafts {
		steps += len(d.Steps)
	}
	for _, t := range added.Targets {
		possible, met = possible+t.Goals-impossible(t), met+t.Met
	}
	text := fmt.Sprintf("%s, firing %s", sizeOf(len(drafts), steps), share(added.Fired, added.Transitions, "transition"))
	if possible > 0 {
		text += fmt.Sprintf(" and meeting %s of %s", share(met, possible, "goal"), words.Count(len(added.Targets), "target"))
	}
	return text + ". A system that passes may still differ from the machine; only a suite generated afresh can rule that out."
}

// augmentedGaps names what the search did not reach and could not prove impossible.
func augmentedGaps(added *xmachine.Augmented) (gaps []string) {
	for _, t := range added.Targets {
		for _, u := range t.Unmet {
			if !u.Impossible {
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
	switch {
	case u.Impossible:
		return "no test can have " + u.Goal + "."
	case u.Closest == 0:
		return "no test was found with " + u.Goal + "; the search did not get there."
	}
	return fmt.Sprintf("no test was found with %s; the closest distance was %.4g.", u.Goal, u.Closest)
}
