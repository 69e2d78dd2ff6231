package mutate

import (
	"cmp"
	"fmt"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// An Exposer searches for the steps that make a wrong state or memory show in an answer.
type Exposer struct {
	// Distances are the machine's [core.Machine.ReadDistances].
	Distances [][]int32

	space *search.Space
	// refusals says whether a test may have a step that the machine refuses.
	refusals bool
	// spreads holds [core.Machine.Spread] for each set of wrong variables.
	spreads map[string][2][]int
	env     expr.Env
}

// NewExposer returns an exposer whose steps the machine accepts, unless refusals is set.
func NewExposer(s *search.Space, refusals bool) *Exposer {
	return &Exposer{Distances: s.Machine.ReadDistances(), space: s, refusals: refusals, spreads: map[string][2][]int{}}
}

// Follow gives a mutant in a configuration the call of a step, and reports whether it fails that step.
func (x *Exposer) Follow(u *Mutant, theirs core.Config, step *search.Run) (next core.Config, fails bool) {
	x.space.Spent++
	result, ok := u.step(&x.env, theirs, step.Call)
	return result.Next, !ok || !result.Shows(step.Result)
}

// Replay returns the first step of a run that the mutant fails, or else nil and the configuration that it ends in.
func (x *Exposer) Replay(u *Mutant, r *search.Run) (failed *search.Run, theirs core.Config) {
	theirs = u.machine.Start
	for _, step := range r.Steps() {
		var fails bool
		if theirs, fails = x.Follow(u, theirs, step); fails {
			return step, theirs
		}
	}
	return nil, theirs
}

// Expose returns the start of a run, or a continuation of it, whose last step the mutant fails. It returns nil if a
// short search finds none.
func (x *Exposer) Expose(u *Mutant, r *search.Run) *search.Run {
	const most, budget = 200, 20_000
	failed, theirs := x.Replay(u, r)
	if failed != nil {
		return failed
	}
	return x.Continue(u, r, theirs, most, budget)
}

// Continue is [Exposer.Expose] for a mutant that is in the configuration theirs after the run. It adds at most most
// steps, and evaluates about budget.
func (x *Exposer) Continue(u *Mutant, r *search.Run, theirs core.Config, most, budget int) *search.Run {
	if r.Next.Equal(theirs) {
		return nil
	}
	wrong, steering := x.spread(r.Next, theirs)
	var key []byte
	return search.Extension[core.Config]{
		Most: most, Budget: budget,
		Calls: func(r *search.Run, theirs core.Config) []core.Call {
			if int(theirs.State) == len(u.machine.Out) {
				theirs.State = u.copied
				return x.apart(r.Next, theirs)
			} else if theirs.State != r.Next.State {
				return x.apart(r.Next, theirs)
			}
			return x.together(r.Next, wrong, steering)
		},
		Visit: func(step *search.Run, theirs core.Config) (core.Config, []byte, bool) {
			if step.Arc == nil && !x.refusals {
				return theirs, nil, false
			}
			next, fails := x.Follow(u, theirs, step)
			if next.Equal(step.Next) {
				return next, nil, fails
			}
			key = next.AppendKey(step.Next.AppendKey(key[:0], steering), steering)
			return next, key, fails
		},
		Least: x.least,
	}.From(x.space, r, theirs)
}

// least returns the fewest steps that could tell two configurations apart.
func (x *Exposer) least(r *search.Run, theirs core.Config) int {
	if r.Next.State != theirs.State {
		return 1
	}
	least := 0
	for v, distance := range x.Distances[theirs.State] {
		if distance > 0 && (least == 0 || int(distance) < least) && !expr.Equal(r.Next.Memory[v], theirs.Memory[v]) {
			least = int(distance)
		}
	}
	// A mutant may yet part from the machine again.
	return cmp.Or(least, len(x.Distances))
}

func (x *Exposer) spread(ours, theirs core.Config) (wrong, steering []int) {
	for v := range ours.Memory {
		if ours.State != theirs.State || !expr.Equal(ours.Memory[v], theirs.Memory[v]) {
			wrong = append(wrong, v)
		}
	}
	key := fmt.Sprint(wrong)
	spread, ok := x.spreads[key]
	if !ok {
		spread[0], spread[1] = x.space.Machine.Spread(wrong)
		x.spreads[key] = spread
	}
	return spread[0], spread[1]
}

// apart offers the calls that fire a transition in either of two states.
func (x *Exposer) apart(ours, theirs core.Config) []core.Call {
	all := func(*core.Arc) bool { return true }
	return append(x.space.Calls(ours, all), x.space.Calls(theirs, all)...)
}

// together offers the calls that read a wrong variable, at the boundaries of their conditions too, and those that lead
// to another state or to other values of the steering variables.
func (x *Exposer) together(ours core.Config, wrong, steering []int) []core.Call {
	s := x.space
	calls := s.Calls(ours, func(arc *core.Arc) bool {
		return arc.From != arc.To || arc.Does.Reads(wrong) || arc.Does.Writes(steering)
	})
	for _, arc := range s.Machine.Out[ours.State] {
		if !s.Sampled(arc.Input) || !arc.Does.Reads(wrong) {
			continue
		}
		for _, g := range s.Borders(arc.Function) {
			if args, ok := s.Meet(g, ours.Memory); ok {
				calls = append(calls, core.Call{Input: g.Input, Args: args})
			}
		}
	}
	return calls
}
