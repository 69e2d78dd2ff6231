package mutate

import (
	"cmp"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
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
			differ := func(ours, theirs *expr.Expr) {
				for _, claims := range expr.Differences(ours, theirs) {
					add(append(claims, f.Enabled())...)
				}
				if theirs.Partial() {
					add(f.Enabled(), theirs.Fails())
				}
			}
			if f.Returns != g.Returns {
				differ(f.Returns, g.Returns)
			}
			for _, update := range f.Updates {
				if other := g.Update(update.Variable); other != update.Value {
					differ(update.Value, cmp.Or(other, u.machine.Variable(update.Variable)))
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
