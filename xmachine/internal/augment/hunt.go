package augment

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/mutate"
	"eventour/xmachine/internal/search"
)

// Hunt adds a test that kills the mutant, unless an added one does. It searches for a step at which the mutant parts
// from the machine, and then for steps that make that show: meeting a goal alone shows no wrong update or target.
func (w *Work) Hunt(u *mutate.Mutant) {
	nowhere := func(_, _ core.Config) []core.Call { return nil }
	infections := u.Infections()
	for _, at := range infections {
		if slices.ContainsFunc(w.through[[2]int32{at.State, at.Input}], func(r *search.Run) bool { return u.Expose(w.Space, r, nowhere) != nil }) {
			return
		}
	}
	const mostTried = 8
	tried := 0
	for _, infection := range infections {
		if w.dead[infection.State] || w.Machine.Inputs[infection.Input].Refute(nil, infection.Claims...) {
			continue
		}
		states, n := []int32{infection.State}, w.needOf(infection.Input, infection.Claims)
		r, _ := w.evolve(states, n)
		if r == nil && len(n.variables) == 0 {
			r, _ = w.reach(states, n)
		}
		if r != nil {
			if r = u.Expose(w.Space, r, w.onward); r != nil {
				w.Add(r)
				return
			}
		}
		if tried++; tried == mostTried {
			return
		}
	}
}

// onward offers calls that may tell two configurations apart: those that fire a transition in either and, where their
// memories differ, those on the boundaries of the guards.
func (w *Work) onward(ours, theirs core.Config) (calls []core.Call) {
	offer := func(g *search.Goal, memory []expr.Value) {
		if args, verdict := w.Args(g, memory); verdict == search.Found {
			calls = append(calls, core.Call{Input: g.Input, Args: args})
		}
	}
	for _, at := range []core.Config{ours, theirs} {
		for _, arc := range w.Machine.Out[at.State] {
			offer(w.Enabling(arc.Function), at.Memory)
		}
	}
	if !slices.EqualFunc(ours.Memory, theirs.Memory, expr.Equal) {
		for _, arc := range w.Machine.Out[ours.State] {
			for _, g := range w.borders(arc.Function) {
				offer(g, ours.Memory)
			}
		}
	}
	return calls
}

// borders returns a goal for each case of a function's guard that weighs an argument against the memory.
func (w *Work) borders(function int32) []*search.Goal {
	goals, ok := w.bordering[function]
	if f := w.Machine.Functions[function]; !ok && f.Guard != nil {
		for _, c := range f.Guard.Cases() {
			if len(c.Expr.Memory) > 0 && len(c.Expr.Params) > 0 {
				goals = append(goals, w.NewGoal(f.Input, append(slices.Clip(c.Deciding), c.Claim)...))
			}
		}
		w.bordering[function] = goals
	}
	return goals
}
