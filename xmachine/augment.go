package xmachine

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/augment"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// A Revision says how a machine differs from an earlier version, and what tests there are. All names are the new ones.
type Revision struct {
	// New and Changed name functions. Variables names those with another initial value.
	New, Changed, Variables []string
	// Transitions are the positions of those that are new or lead elsewhere.
	Transitions []int
	Probes      []Probe
	// Tests are the old tests that can still run, as positions in Calls.
	Calls []Call
	Tests [][]int32
	// Passed and Failed count by their results the old tests that went through each function.
	Passed, Failed map[string]int
	// Restore, unless nil, asks for all that a suite under these options checks, and so for its guarantee.
	Restore *Options
	// Unscored leaves out the scores.
	Unscored bool
	Seed     uint64
	// Progress, unless nil, is told how far the search has come.
	Progress func(done, total int)
}

// A Probe is an input to send in a state where it has lost a transition or has none.
// Function, if set, is the one whose transition is gone, and the arguments are chosen to enable it.
type Probe struct{ State, Input, Function string }

// A Target is a function that added tests aim at.
type Target struct {
	Function string `json:"function"`
	// Why is "new", "changed", "failed" for one that a failed test went through, or "uncovered" for one with a
	// transition that no old test fires.
	Why string `json:"why"`
	// Probability is the posterior, as a share among the targets.
	Probability float64 `json:"probability"`
	Passed      int     `json:"passed"`
	Failed      int     `json:"failed"`
	// Goals counts its transitions, and the values and boundaries of its guard's conditions. The old tests met
	// MetBefore of them, and all tests meet Met, of which Masked only where other conditions decide the guard.
	Goals     int `json:"goals"`
	MetBefore int `json:"metBefore"`
	Met       int `json:"met"`
	Masked    int `json:"masked"`
	// Unmet lists the other goals.
	Unmet []Unmet `json:"unmet,omitempty"`
}

// An Unmet is a goal that no test meets.
type Unmet struct {
	Goal string `json:"goal"`
	// Transition says that the goal is to fire one.
	Transition bool `json:"transition,omitempty"`
	// Impossible says that no test can; otherwise the search was cut short.
	Impossible bool `json:"impossible"`
	// Closest is the least approach level plus normalised branch distance that the search saw. It is 0 if the search
	// never came to a state where it could measure one.
	Closest float64 `json:"closest,omitempty"`
}

// An Augmented is what must be added to a revision's tests.
type Augmented struct {
	Tests [][]Step
	// Restored is the part of Tests that [Revision.Restore] asked for. What it says of its guarantee holds for all tests
	// together, the old ones included.
	Restored *Suite
	// Targets are in the order of the search.
	Targets []Target
	// Unprobed lists the probes that could not be sent, though they may be possible.
	Unprobed []Probe
	// Transitions counts the distinct transitions, and Fired those that the old or the added tests fire.
	Transitions, Fired int
	// Score is that of all the machine's mutants, and TargetScore that of the targets' alone.
	Score, TargetScore Score
	// Survivors describes the targets' mutants that pass every test. Some may be equivalent, without a proof.
	Survivors []string
}

// Augment searches for tests that fire each transition of the functions that are new, changed or have failed, make
// each condition of their guards true, false and borderline, and kill their mutants. It also restores the firing of
// every other transition. Two guards that are found to hold together give an [*InvalidError].
func (m *Model) Augment(ctx context.Context, r Revision) (*Augmented, error) {
	w, sent, err := m.plan(ctx, r)
	if err != nil {
		return nil, err
	}
	aimed := aimedAt(w.Targets)
	var mutants []Mutant
	if !r.Unscored || slices.ContainsFunc(w.Targets, func(t *augment.Target) bool { return t.Why != augment.Uncovered }) {
		if mutants, err = m.Mutants(ctx, r.Seed); err != nil {
			return nil, err
		}
	}
	if r.Unscored {
		mutants = slices.DeleteFunc(mutants, func(u Mutant) bool { return !aimed(u) })
	}
	before, err := m.killed(ctx, mutants, r.Calls, r.Tests)
	if err != nil {
		return nil, err
	}
	var searches []func()
	for _, g := range append(w.Goals(), sent...) {
		if !g.Restores || r.Restore == nil {
			searches = append(searches, func() { w.Seek(g) })
		}
	}
	for i, u := range mutants {
		if !before[i] && aimed(u) {
			searches = append(searches, func() { w.Hunt(u.machine) })
		}
	}
	for i, run := range searches {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if r.Progress != nil {
			r.Progress(i, len(searches))
		}
		run()
	}
	a := &Augmented{Transitions: len(m.core.Distinct())}
	if i := slices.IndexFunc(w.Failures, func(f *search.Failure) bool { return f.Err == nil }); i >= 0 {
		return nil, &InvalidError{[]Problem{m.failureProblem(w.Failures[i])}}
	}
	if r.Restore != nil {
		if a.Restored, err = m.restore(ctx, w, *r.Restore); err != nil {
			return nil, err
		}
	}
	for _, run := range w.Tests() {
		a.Tests = append(a.Tests, m.steps(run))
	}
	for _, t := range w.Targets {
		a.Targets = append(a.Targets, m.target(t))
	}
	for i, g := range sent {
		if g.Outcome == augment.Missed {
			a.Unprobed = append(a.Unprobed, r.Probes[i])
		}
	}
	a.Fired = a.Transitions - w.Unfired()
	if r.Unscored {
		return a, ctx.Err()
	}
	return a, m.score(ctx, a, mutants, before, aimed)
}

// restore adds what a suite under the options needs beside the old and the added tests.
func (m *Model) restore(ctx context.Context, w *augment.Work, o Options) (*Suite, error) {
	changed := make([]bool, len(m.core.Inputs))
	for _, t := range w.Targets {
		if t.Why != augment.Uncovered {
			changed[m.core.Functions[t.Function].Input] = true
		}
	}
	s, err := m.generate(ctx, o, slices.Concat(w.Old, w.Tests()), changed)
	if err != nil {
		return nil, err
	}
	calls := make([]core.Call, len(s.Steps))
	for i, step := range s.Steps {
		calls[i], _ = m.compileCall(step.Call) // The machine has taken the step.
	}
	err = s.Each(ctx, func(test []int32) bool {
		r := search.Start(m.core)
		for _, i := range test {
			r = w.Try(r, calls[i])
		}
		w.Add(r)
		return true
	})
	for _, g := range w.Goals() {
		if g.Restores {
			w.Seek(g)
		}
	}
	return s, err
}

// plan replays the old tests and sets the goals. It also returns those of the probes.
func (m *Model) plan(ctx context.Context, r Revision) (*augment.Work, []*augment.Goal, error) {
	targets, probes, err := m.aims(r)
	calls := make([]core.Call, len(r.Calls))
	for i := 0; i < len(calls) && err == nil; i++ {
		calls[i], err = m.compileCall(r.Calls[i])
	}
	if err != nil {
		return nil, nil, err
	}
	w := augment.Begin(ctx, m.core, r.Seed, !m.leavesOutRefusals(*cmp.Or(r.Restore, &Options{})))
	for _, test := range r.Tests {
		if failure := w.Replay(calls, test); failure != nil {
			return nil, nil, &InvalidError{[]Problem{m.failureProblem(failure)}}
		} else if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		}
	}
	w.Plan(targets)
	for _, t := range w.Targets {
		name := m.source.Functions[t.Function].Name
		t.Passed, t.Failed = r.Passed[name], r.Failed[name]
	}
	return w, w.Prepare(probes), nil
}

// aims turns a revision into targets, in the order of the functions, and probes.
func (m *Model) aims(r Revision) (targets []*augment.Target, probes []augment.Probe, err error) {
	arcs, moved := make([][]core.Arc, len(m.core.Functions)), map[int32]bool{}
	for _, arc := range m.core.Distinct() {
		arcs[arc.Function] = append(arcs[arc.Function], arc)
	}
	for _, i := range r.Transitions {
		moved[int32(i)] = true
	}
	readsChanged := func(x *expr.Expr) bool {
		return slices.ContainsFunc(x.Memory, func(v int) bool { return slices.Contains(r.Variables, m.core.Scope[v].Name) })
	}
	for i, f := range m.source.Functions {
		t := &augment.Target{Function: int32(i), Why: augment.Changed, Arcs: arcs[i]}
		switch {
		case slices.Contains(r.New, f.Name):
			t.Why = augment.New
		case slices.Contains(r.Changed, f.Name) || slices.ContainsFunc(m.core.Functions[i].Expressions(), readsChanged):
		case r.Failed[f.Name] == 0:
			t.Arcs = slices.DeleteFunc(t.Arcs, func(arc core.Arc) bool { return !moved[arc.ID] })
		case !slices.ContainsFunc(t.Arcs, func(arc core.Arc) bool { return moved[arc.ID] }):
			t.Why = augment.Failed
		}
		if len(t.Arcs) > 0 {
			targets = append(targets, t)
		}
	}
	for _, p := range r.Probes {
		state, isState := m.states[p.State]
		input, isInput := m.inputs[p.Input]
		if !isState || !isInput {
			return nil, nil, fmt.Errorf("the machine %s lacks the state %s or the input %s", quote(m.source.Name), quote(p.State), quote(p.Input))
		}
		function, ok := m.functions[p.Function]
		if !ok || m.core.Functions[function].Input != input {
			function = -1
		}
		probes = append(probes, augment.Probe{State: state, Input: input, Function: function})
	}
	return targets, probes, nil
}

func (m *Model) target(t *augment.Target) Target {
	out := Target{Function: m.source.Functions[t.Function].Name, Why: string(t.Why), Probability: t.Probability,
		Passed: t.Passed, Failed: t.Failed, Goals: len(t.Goals)}
	for _, g := range t.Goals {
		if g.Before >= augment.Masked {
			out.MetBefore++
		}
		if g.Outcome == augment.Masked {
			out.Masked++
		}
		if g.Outcome >= augment.Masked {
			out.Met++
			continue
		}
		unmet := Unmet{Goal: g.Text, Impossible: g.Outcome == augment.Impossible}
		if g.Arc != nil {
			unmet.Transition, unmet.Goal = true, "the "+m.transitionName(g.Arc.ID)
		}
		if !math.IsInf(g.Closest, 0) {
			unmet.Closest = g.Closest
		}
		out.Unmet = append(out.Unmet, unmet)
	}
	return out
}
