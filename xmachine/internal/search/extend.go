package search

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// An Extension is a search among the continuations of a run. T is what the search carries along each.
type Extension[T any] struct {
	// Most bounds the steps added, and Budget the steps evaluated.
	Most, Budget int
	// Calls offers what to try after a run.
	Calls func(r *Run, carried T) []core.Call
	// Visit judges a step. The search goes on from it only if the key is neither nil nor seen before.
	Visit func(step *Run, carried T) (next T, key []byte, found bool)
	// Least, unless nil, estimates the steps that are still needed after a run.
	Least func(r *Run, carried T) int
}

// From returns the first continuation that is found, or nil. Short ones come first, but repeating a call counts for
// a quarter of a step, so that a counter's limit is reached within a small budget.
func (x Extension[T]) From(s *Space, from *Run, carried T) *Run {
	type node struct {
		run     *Run
		carried T
		cost    int
	}
	const stepCost = 4
	seen, end := map[string]bool{}, s.Spent+x.Budget
	byCost := [][]node{{{from, carried, 0}}}
	for cost := 0; cost < len(byCost); cost++ {
		for i := 0; i < len(byCost[cost]); i++ {
			n := byCost[cost][i]
			if s.Spent > end || s.Cancelled() {
				return nil
			}
			for _, call := range x.Calls(n.run, n.carried) {
				step := s.Try(n.run, call)
				if step == nil {
					continue
				}
				next, key, found := x.Visit(step, n.carried)
				if found {
					return step
				} else if key == nil || seen[string(key)] || step.Length-from.Length >= x.Most {
					continue
				}
				seen[string(key)] = true
				spent := n.cost + stepCost
				if n.run != from && call.Input == n.run.Call.Input && slices.Equal(call.Args, n.run.Call.Args) {
					spent = n.cost + 1
				}
				later := spent
				if x.Least != nil {
					later = max(cost, spent+2*stepCost*x.Least(step, next))
				}
				for len(byCost) <= later {
					byCost = append(byCost, nil)
				}
				byCost[later] = append(byCost[later], node{step, next, spent})
			}
		}
	}
	return nil
}

// Calls returns a few calls for each input that has a wanted transition in a configuration's state: a sample of its
// arguments, and some that enable the transition.
func (s *Space) Calls(at core.Config, wanted func(*core.Arc) bool) []core.Call {
	var calls []core.Call
	last := int32(-1)
	for i := range s.Machine.Out[at.State] {
		arc := &s.Machine.Out[at.State][i]
		if !wanted(arc) {
			continue
		}
		if arc.Input != last {
			calls, last = append(calls, s.sample(arc.Input)...), arc.Input
		}
		if arc.Does.Guard != nil && s.Sampled(arc.Input) {
			if args, ok := s.Meet(s.Enabling(arc.Function), at.Memory); ok {
				calls = append(calls, core.Call{Input: arc.Input, Args: args})
			}
		}
	}
	return calls
}

// Sampled reports whether [Space.Calls] offers only some of an input's arguments.
func (s *Space) Sampled(input int32) bool { return s.Machine.Inputs[input].Count() > fewArgs }

// sample returns all the calls of an input if they are few. Otherwise its calls go through the first listed values,
// with random numbers and both ends of each range.
func (s *Space) sample(input int32) []core.Call {
	if s.samples[input] != nil {
		return s.samples[input]
	}
	var calls []core.Call
	in := s.Machine.Inputs[input]
	if !s.Sampled(input) {
		for args := range in.All() {
			calls = append(calls, core.Call{Input: input, Args: args})
		}
	} else {
		listed := 1
		for _, p := range in.Params {
			listed = max(listed, len(p.Values))
		}
		for row := range min(4*listed, fewArgs) {
			args := in.Draw(s.random)
			for i, p := range in.Params {
				if p.Values != nil {
					args[i] = p.Values[(row+i*(row/listed))%len(p.Values)]
				} else if round := row / listed; round >= 2 {
					args[i] = []expr.Value{p.Min, p.Max}[round%2]
				}
			}
			calls = append(calls, core.Call{Input: input, Args: args})
		}
	}
	s.samples[input] = calls
	return calls
}

// Meet is [Solver.Args] for a caller that needs no proof. It is quick where the memory alone rules the goal out.
func (s *Solver) Meet(g *Goal, memory []expr.Value) ([]expr.Value, bool) {
	s.env.Memory = memory
	for _, claim := range g.Claims {
		if claim.Expr != nil && len(claim.Expr.Params) == 0 && !claim.Holds(&s.env) {
			return nil, false
		}
	}
	args, verdict := s.Args(g, memory)
	return args, verdict == Found
}

// Borders returns a goal for each case of a function's expressions that weighs an argument against the memory.
func (s *Space) Borders(function int32) []*Goal {
	goals, ok := s.borders[function]
	if ok {
		return goals
	}
	f := s.Machine.Functions[function]
	for _, c := range f.Cases() {
		if len(c.Expr.Memory) > 0 && len(c.Expr.Params) > 0 {
			goals = append(goals, s.NewGoal(f.Input, append(slices.Clip(c.Deciding), c.Claim)...))
		}
	}
	s.borders[function] = goals
	return goals
}

// Towards looks briefly for at most most steps after a run, after which a call in one of the states meets the goal.
func (s *Space) Towards(from *Run, states []int32, g *Goal, most, budget int) Approach {
	var found Approach
	arrived := func(r *Run) bool {
		if !slices.Contains(states, r.Next.State) {
			return false
		}
		args, ok := s.Meet(g, r.Next.Memory)
		if ok {
			found = Approach{r, core.Call{Input: g.Input, Args: args}, Found}
		}
		return ok
	}
	if arrived(from) || most <= 0 {
		return found
	}
	variables := s.Machine.Steering(g.reads)
	useful := func(arc *core.Arc) bool { return arc.From != arc.To || arc.Does.Writes(variables) }
	var key []byte
	Extension[struct{}]{
		Most: most, Budget: budget,
		Calls: func(r *Run, _ struct{}) []core.Call { return s.Calls(r.Next, useful) },
		Visit: func(step *Run, none struct{}) (struct{}, []byte, bool) {
			if step.Arc == nil {
				return none, nil, false
			}
			key = step.Next.AppendKey(key[:0], variables)
			return none, key, arrived(step)
		},
	}.From(s, from, struct{}{})
	return found
}
