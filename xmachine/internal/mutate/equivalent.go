package mutate

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// A Prover shows that mutants behave as their machine does, overflow aside.
type Prover struct {
	space *search.Space
	// deadArcs and deadStates mark what is proved never to be met.
	deadArcs, deadStates []bool
}

// NewProver returns a prover for the mutants of a space's machine.
func NewProver(s *search.Space) *Prover {
	p := &Prover{space: s}
	p.deadArcs, p.deadStates = s.Dead()
	return p
}

// Equivalent reports whether the mutant is proved to show what the machine shows on every sequence of calls.
func (p *Prover) Equivalent(u *Mutant) bool {
	if p.Evident(u) {
		return true
	} else if u.machine.Plain() {
		return false
	}
	proved, _ := p.Compare(u)
	return proved
}

// Evident is the quick part of [Prover.Equivalent], which runs nothing.
func (p *Prover) Evident(u *Mutant) bool {
	return p.begin(u).byStructure() || !slices.ContainsFunc(u.Infections(), func(at Infection) bool {
		return !p.deadStates[at.State] && !p.space.Refuted(at.State, p.space.NewGoal(at.Input, at.Claims...))
	})
}

// Compare is the slow part of [Prover.Equivalent]. If it comes upon calls that the mutant fails, it returns them.
func (p *Prover) Compare(u *Mutant) (equivalent bool, fails []core.Call) {
	equivalent, fails = p.begin(u).byRunning()
	if equivalent || fails != nil {
		return equivalent, fails
	}
	return !slices.ContainsFunc(u.Infections(), func(at Infection) bool {
		return !p.deadStates[at.State] && p.space.Seek(at.State, p.space.NewGoal(at.Input, at.Claims...)).Verdict != search.Impossible
	}), nil
}

func (p *Prover) begin(u *Mutant) proof {
	functions := slices.Clone(u.machine.Functions)
	for _, s := range u.sites {
		for _, arc := range s.arcs {
			functions = append(functions, arc.Does)
		}
	}
	var shown []int
	for _, f := range functions {
		if f.Returns != nil {
			shown = append(shown, f.Returns.Memory...)
		}
		// A variable that can make an update fail shows in that way.
		for _, update := range f.Updates {
			if update.Value.Partial() {
				shown = append(shown, update.Value.Memory...)
			}
		}
	}
	return proof{u, p, core.Influences(functions, shown...)}
}

type proof struct {
	*Mutant
	*Prover
	// visible are the variables that can ever affect what is shown.
	visible []int
}

// byStructure pairs the transitions of the two, state by state, with functions that do the same. While both are in
// the same state they can part only at a site, so it starts there.
func (p proof) byStructure() bool {
	seen := map[[2]int32]bool{}
	var queue [][2]int32
	matches := func(state, other, input int32) bool {
		impossible := func(arc core.Arc) bool {
			return state == other && arc.ID >= 0 && p.deadArcs[arc.ID] && arc.Does.Guard == p.machine.Arcs[arc.ID].Does.Guard ||
				arc.Does.Guard != nil && p.machine.Inputs[input].Refute(nil, arc.Does.Enabled())
		}
		ours := slices.DeleteFunc(slices.Clone(p.machine.On(state, input)), impossible)
		theirs := slices.DeleteFunc(slices.Clone(p.on(other, input)), impossible)
		for _, arc := range ours {
			i := slices.IndexFunc(theirs, func(rival core.Arc) bool { return p.alike(arc.Does, rival.Does) })
			if i < 0 {
				return false
			}
			if pair := [2]int32{arc.To, theirs[i].To}; pair[0] != pair[1] && !seen[pair] {
				seen[pair], queue = true, append(queue, pair)
			}
			theirs = slices.Delete(theirs, i, i+1)
		}
		return len(theirs) == 0
	}
	for _, s := range p.sites {
		if int(s.state) < len(p.deadStates) && !p.deadStates[s.state] && !matches(s.state, s.state, s.input) {
			return false
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for input := range int32(len(p.machine.Inputs)) {
			if p.space.Cancelled() || !matches(queue[0][0], queue[0][1], input) {
				return false
			}
		}
	}
	return true
}

// alike reports whether two functions of one input are proved to do the same, as far as can ever be seen.
func (p proof) alike(f, g *core.Function) bool {
	same := func(a, b *expr.Expr) bool { return a == b || a != nil && b != nil && a.Source == b.Source }
	if f.Output != g.Output || !same(f.Returns, g.Returns) {
		return false
	}
	updates := func(f *core.Function) []core.Update {
		return slices.DeleteFunc(slices.Clone(f.Updates), func(u core.Update) bool {
			return !slices.Contains(p.visible, u.Variable) && !u.Value.Partial()
		})
	}
	if !slices.EqualFunc(updates(f), updates(g), func(a, b core.Update) bool { return a.Variable == b.Variable && same(a.Value, b.Value) }) {
		return false
	}
	input := p.machine.Inputs[f.Input]
	return same(f.Guard, g.Guard) || (g.Guard == nil || !g.Guard.Partial()) &&
		input.Refute(nil, f.Enabled(), expr.Claim{Expr: g.Guard}) && input.Refute(nil, g.Enabled(), expr.Claim{Expr: f.Guard})
}

// byRunning sends every call to the two in every pair of configurations that they reach, if there are few enough.
func (p proof) byRunning() (equivalent bool, fails []core.Call) {
	budget := 200_000.0
	var calls []core.Call
	for i, input := range p.machine.Inputs {
		if input.Count()+float64(len(calls)) > budget/2 {
			return false, nil
		}
		for args := range input.All() {
			calls = append(calls, core.Call{Input: int32(i), Args: args})
		}
	}
	type pair struct {
		ours, theirs core.Config
		// before is the position of the pair that call leads here from.
		before int
		call   core.Call
	}
	var e expr.Env
	var key []byte
	seen := map[string]bool{}
	queue := []pair{{ours: p.machine.Start, theirs: p.machine.Start}}
	for i := 0; i < len(queue); i++ {
		for _, call := range calls {
			call = p.machine.Sendable(queue[i].ours.Memory, call)
			want, fault := p.machine.Step(&e, queue[i].ours, call)
			got, ok := p.step(&e, queue[i].theirs, call)
			if fault != nil {
				return false, nil
			} else if !ok || !got.Shows(want) {
				for fails = []core.Call{call}; i > 0; i = queue[i].before {
					fails = append(fails, queue[i].call)
				}
				slices.Reverse(fails)
				return false, fails
			}
			if key = got.Next.AppendKey(want.Next.AppendKey(key[:0], p.visible), p.visible); !seen[string(key)] {
				seen[string(key)], queue = true, append(queue, pair{want.Next, got.Next, i, call})
				budget -= float64(len(key))
			}
		}
		p.space.Spent += len(calls)
		if budget -= float64(len(calls)); budget < 0 || p.space.Cancelled() {
			return false, nil
		}
	}
	return true, nil
}
