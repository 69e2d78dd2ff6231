package mutate

import (
	"context"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// Equivalent reports whether the mutant is proved to show what the machine shows on every sequence of calls.
// Dead says for each transition and each state of the machine whether it is known never to be met.
func (u *Mutant) Equivalent(ctx context.Context, deadArcs, deadStates []bool) bool {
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
	p := proof{u, ctx, core.Influences(functions, shown...), deadArcs}
	return p.byStructure(deadStates) || !u.machine.Mealy() && p.byRunning()
}

type proof struct {
	*Mutant
	ctx context.Context
	// visible are the variables that can ever affect what is shown.
	visible  []int
	deadArcs []bool
}

// byStructure pairs the transitions of the two, state by state, with functions that do the same. While both are in
// the same state they can part only at a site, so it starts there.
func (p proof) byStructure(deadStates []bool) bool {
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
		if int(s.state) < len(deadStates) && !deadStates[s.state] && !matches(s.state, s.state, s.input) {
			return false
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for input := range int32(len(p.machine.Inputs)) {
			if p.ctx.Err() != nil || !matches(queue[0][0], queue[0][1], input) {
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
func (p proof) byRunning() bool {
	budget := 200_000.0
	var calls []core.Call
	for i, input := range p.machine.Inputs {
		if input.Count()+float64(len(calls)) > budget/2 {
			return false
		}
		for args := range input.All() {
			calls = append(calls, core.Call{Input: int32(i), Args: args})
		}
	}
	var e expr.Env
	var key []byte
	seen := map[string]bool{}
	queue := [][2]core.Config{{p.machine.Start, p.machine.Start}}
	for i := 0; i < len(queue); i++ {
		for _, call := range calls {
			want, fault := p.machine.Step(&e, queue[i][0], call)
			got, ok := p.step(&e, queue[i][1], call)
			if fault != nil || !ok || !got.Shows(want) || p.ctx.Err() != nil {
				return false
			}
			if key = got.Next.AppendKey(want.Next.AppendKey(key[:0], p.visible), p.visible); !seen[string(key)] {
				seen[string(key)], queue = true, append(queue, [2]core.Config{want.Next, got.Next})
				budget -= float64(len(key))
			}
		}
		if budget -= float64(len(calls)); budget < 0 {
			return false
		}
	}
	return true
}
