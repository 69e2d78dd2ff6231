package mutate

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// An Infection is a kind of step at which a mutant parts from its machine, though that may not show at once.
type Infection struct {
	State, Input int32
	Claims       []expr.Claim
}

// Infections lists the ways in which the mutant can part from the machine.
func (u *Mutant) Infections() (all []Infection) {
	for _, s := range u.sites {
		if int(s.state) == len(u.machine.Out) {
			continue
		}
		add := func(claims ...expr.Claim) { all = append(all, Infection{s.state, s.input, claims}) }
		ours := u.machine.On(s.state, s.input)
		for _, arc := range ours {
			i := slices.IndexFunc(s.arcs, func(other core.Arc) bool { return other.ID == arc.ID })
			if i < 0 || s.arcs[i].To != arc.To || s.arcs[i].Does.Output != arc.Does.Output {
				add(arc.Does.Enabled())
				continue
			}
			f, g := arc.Does, s.arcs[i].Does
			if f.Guard != g.Guard {
				add(f.Enabled(), expr.Claim{Expr: g.Guard})
				add(g.Enabled(), expr.Claim{Expr: f.Guard})
				if g.Guard.Partial() {
					add(g.Guard.Fails())
				}
			}
			if f.Returns != g.Returns {
				add(f.Enabled(), expr.Claim{Expr: expr.Same(f.Returns, g.Returns)})
			}
			for _, update := range f.Updates {
				if other := u.valueOf(g, update.Variable); other != update.Value {
					add(f.Enabled(), expr.Claim{Expr: expr.Same(update.Value, other)})
				}
			}
		}
		for _, arc := range s.arcs {
			if arc.ID < 0 {
				add(arc.Does.Enabled())
			}
		}
	}
	return all
}

// valueOf returns what a function leaves in a variable.
func (u *Mutant) valueOf(f *core.Function, variable int) *expr.Expr {
	for _, update := range f.Updates {
		if update.Variable == variable {
			return update.Value
		}
	}
	same, _ := expr.Compile(u.machine.Scope[variable].Name, expr.Scope{Memory: u.machine.Scope}, expr.Type{}) // A variable's name compiles.
	return same
}

// Expose returns the run, or the shortest continuation of it that a short search finds, on which the mutant fails.
// It tries the calls that onward offers for the machine's configuration and the mutant's, and returns nil if none do.
func (u *Mutant) Expose(s *search.Space, r *search.Run, onward func(ours, theirs core.Config) []core.Call) *search.Run {
	type pair struct {
		run    *search.Run
		theirs core.Config
	}
	var e expr.Env
	follow := func(theirs core.Config, step *search.Run) (next core.Config, fails bool) {
		result, ok := u.step(&e, theirs, step.Call)
		return result.Next, !ok || !result.Shows(step.Result)
	}
	theirs := u.machine.Start
	for _, step := range r.Steps() {
		var fails bool
		if theirs, fails = follow(theirs, step); fails {
			return step
		}
	}
	const mostPairs = 200
	seen, queue := map[string]bool{}, []pair{{r, theirs}}
	for i := 0; i < min(len(queue), mostPairs) && !s.Cancelled(); i++ {
		ours, theirs := queue[i].run.Next, queue[i].theirs
		if ours.State == theirs.State && slices.EqualFunc(ours.Memory, theirs.Memory, expr.Equal) {
			continue
		}
		known := theirs
		if int(known.State) == len(u.machine.Out) {
			known.State = u.copied
		}
		for _, call := range onward(ours, known) {
			step := s.Try(queue[i].run, call)
			if step == nil {
				continue
			}
			next, fails := follow(theirs, step)
			if fails {
				return step
			}
			key := expr.AppendKey(expr.AppendKey(next.AppendKey(step.Next.AppendKey(nil, nil), nil), step.Next.Memory...), next.Memory...)
			if !seen[string(key)] {
				seen[string(key)], queue = true, append(queue, pair{step, next})
			}
		}
	}
	return nil
}
