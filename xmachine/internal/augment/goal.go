package augment

import (
	"math"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// An Outcome is how a goal stands.
type Outcome uint8

// A Masked goal is met only at steps where other conditions decide the guard. Impossible is proved.
const (
	Missed Outcome = iota
	Impossible
	Masked
	Met
)

// A Goal asks for a step in one of some states, at which some claims hold.
type Goal struct {
	// Text describes a condition's goal. Otherwise Arc is the transition to fire, or nil for a probe.
	Text string
	Arc  *core.Arc
	// Restores marks a transition that has not changed, and that the old tests do not fire.
	Restores bool
	// Before is the outcome with the old tests alone.
	Before, Outcome Outcome
	// Closest is the least approach level plus normalised branch distance that was seen for a missed goal.
	Closest float64

	States []int32
	Input  int32
	// Claim is what the goal asks, and Deciding what keeps it from being masked.
	Claim    expr.Claim
	Deciding []expr.Claim
}

func newGoal(input int32, claim expr.Claim, states ...int32) *Goal {
	return &Goal{Closest: math.Inf(1), States: states, Input: input, Claim: claim}
}

func (w *Work) firing(arc core.Arc) *Goal {
	g := newGoal(arc.Input, arc.Does.Enabled(), arc.From)
	g.Arc = &arc
	return g
}

func (w *Work) probing(p Probe) *Goal {
	claim := expr.Claim{Want: true}
	if p.Function >= 0 {
		claim = w.Machine.Functions[p.Function].Enabled()
	}
	return newGoal(p.Input, claim, p.State)
}

// goalsOf returns a goal for each of a target's transitions, and for each case of its guard in any of their states.
func (w *Work) goalsOf(t *Target) (goals []*Goal) {
	var states []int32
	for _, arc := range t.Arcs {
		goals, states = append(goals, w.firing(arc)), append(states, arc.From)
	}
	f := w.Machine.Functions[t.Function]
	if f.Guard == nil || len(states) == 0 {
		return goals
	}
	// Boundaries go first, since they meet the plain cases too.
	for _, c := range slices.Backward(f.Guard.Cases()) {
		g := newGoal(f.Input, c.Claim, states...)
		g.Text, g.Deciding = c.Text, c.Deciding
		goals = append(goals, g)
	}
	return goals
}

// claims are all that meet the goal in full.
func (g *Goal) claims() []expr.Claim { return append(slices.Clip(g.Deciding), g.Claim) }

func distance(e *expr.Env, claims ...expr.Claim) (total float64) {
	for _, claim := range claims {
		total += claim.Distance(e)
	}
	return min(total, math.MaxFloat64)
}

// credit marks the goals that the last step of a run meets.
func (w *Work) credit(r *search.Run) {
	key, e := [2]int32{r.Before.Next.State, r.Call.Input}, &expr.Env{Memory: r.Before.Next.Memory, Args: r.Call.Args}
	if len(w.open[key]) == 0 {
		return
	}
	w.open[key] = slices.DeleteFunc(w.open[key], func(g *Goal) bool {
		if g.Outcome != Met && distance(e, g.Claim) == 0 {
			if g.Outcome = Masked; distance(e, g.Deciding...) == 0 {
				g.Outcome = Met
			}
		}
		return g.Outcome == Met
	})
}
