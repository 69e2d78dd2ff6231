package xmachine

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/mutate"
	"eventour/xmachine/internal/search"
)

// A MutantKind is a way in which a system can differ from its machine.
type MutantKind string

// The faults in the diagram, which the complete methods are made for, and then those inside functions.
const (
	WrongOutput       MutantKind = "wrong output"
	WrongTarget       MutantKind = "wrong target"
	MissingTransition MutantKind = "missing transition"
	ExtraTransition   MutantKind = "extra transition"
	MissingState      MutantKind = "missing state"
	ExtraState        MutantKind = "extra state"
	ChangedGuard      MutantKind = "changed guard"
	ChangedUpdate     MutantKind = "changed update"
	ChangedResult     MutantKind = "changed result"
)

// A Mutant is the machine with one fault. Where its guards hold together the changed transition wins, as the first
// test in a program would; where an expression cannot be evaluated, the step fails.
type Mutant struct {
	Kind MutantKind
	// Place is the transition, state or function that differs, and Description says how.
	Place       Place
	Description string

	machine *mutate.Mutant
}

// Mutants returns, for each transition that the diagram can reach: a wrong output, a wrong target, its absence, and an
// extra state behind it. It returns as many extra transitions, where there is room, and each state missing. For each
// guard, result and update it replaces each operator, negates each condition and raises each int by one, and it deletes
// each update. The seed chooses outputs and targets. The only error is the context's.
func (m *Model) Mutants(ctx context.Context, seed uint64) ([]Mutant, error) {
	g := &mutator{Model: m, ctx: ctx, random: rand.New(rand.NewPCG(seed, 0))}
	distances := m.core.Distances(nil)
	into := make([][]core.Arc, len(m.core.Out))
	for state, distance := range distances {
		if distance >= 0 {
			g.reachable = append(g.reachable, int32(state))
		}
	}
	arcs := slices.DeleteFunc(m.core.Distinct(), func(arc core.Arc) bool { return distances[arc.From] < 0 })
	for _, arc := range arcs {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		g.transition(arc)
		into[arc.To] = append(into[arc.To], arc)
	}
	g.extraTransitions(len(arcs))
	for _, state := range g.reachable {
		if state != m.core.Start.State && ctx.Err() == nil {
			u := g.add(MissingState, m.statePlace(state), "the state %s is missing, with the transitions to it", m.stateName(state))
			for _, arc := range into[state] {
				u.Replace(arc)
			}
		}
	}
	mutants := append(g.mutants, m.functionMutants(ctx)...)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return mutants, nil
}

// functionMutants returns the mutants of the guards, results and updates that the diagram can reach.
func (m *Model) functionMutants(ctx context.Context) []Mutant {
	g, distances := &mutator{Model: m, ctx: ctx}, m.core.Distances(nil)
	uses := make([][]core.Arc, len(m.core.Functions))
	for _, arc := range m.core.Distinct() {
		if distances[arc.From] >= 0 {
			uses[arc.Function] = append(uses[arc.Function], arc)
		}
	}
	for _, arcs := range uses {
		if len(arcs) > 0 && ctx.Err() == nil {
			g.function(arcs)
		}
	}
	return g.mutants
}

type mutator struct {
	*Model
	ctx       context.Context
	random    *rand.Rand
	reachable []int32
	mutants   []Mutant
}

func (g *mutator) add(kind MutantKind, at Place, format string, args ...any) *mutate.Mutant {
	u := mutate.New(g.core)
	g.mutants = append(g.mutants, Mutant{kind, at, fmt.Sprintf(format, args...), u})
	return u
}

// redirected returns the arc with another target, and false if there is no other state.
func (g *mutator) redirected(arc core.Arc) (core.Arc, bool) {
	last := len(g.reachable) - 1
	if last == 0 {
		return arc, false
	}
	to := g.reachable[g.random.IntN(last)]
	if to == arc.To {
		to = g.reachable[last]
	}
	arc.To = to
	return arc, true
}

func (g *mutator) transition(arc core.Arc) {
	at, name := g.transitionPlace(arc.ID), g.transitionName(arc.ID)
	wrong, changed := *arc.Does, arc
	if wrong.Output = g.core.Functions[g.random.IntN(len(g.core.Functions))].Output; wrong.Output == arc.Does.Output || slices.Contains(wrong.Also, wrong.Output) {
		wrong.Output = "not " + wrong.Output
	}
	wrong.Also = nil
	changed.Does = &wrong
	g.add(WrongOutput, at, "the %s outputs %s", name, quote(wrong.Output)).Replace(arc, changed)
	if astray, ok := g.redirected(arc); ok {
		g.add(WrongTarget, at, "the %s leads to %s", name, g.stateName(astray.To)).Replace(arc, astray)
	}
	g.add(MissingTransition, at, "the %s is missing", name).Replace(arc)
	if out := g.core.Out[arc.To]; len(out) > 0 {
		flawed := out[g.random.IntN(len(out))]
		astray, ok := g.redirected(flawed)
		flaw, instead := "is missing", []core.Arc(nil)
		if ok {
			flaw, instead = "leads to "+g.stateName(astray.To), []core.Arc{astray}
		}
		u := g.add(ExtraState, at, "the %s leads to a copy of its target, where %s %s", name, g.functionName(flawed.Function), flaw)
		detour := arc
		detour.To = u.Copy(arc.To)
		flawed.From = detour.To
		u.Replace(flawed, instead...).Replace(arc, detour)
	}
}

// extraTransitions gives states functions that they lack, on an input that they may refuse. It adds at most count.
func (g *mutator) extraTransitions(count int) {
	drawn := map[[2]int32]bool{}
	for tries := 20 * count; tries > 0 && len(drawn) < count && g.ctx.Err() == nil; tries-- {
		from, function := g.reachable[g.random.IntN(len(g.reachable))], g.random.Int32N(int32(len(g.core.Functions)))
		does := g.core.Functions[function]
		taken := slices.ContainsFunc(g.core.On(from, does.Input), func(arc core.Arc) bool { return arc.Function == function || arc.Does.Guard == nil })
		if taken || drawn[[2]int32{from, function}] {
			continue
		}
		drawn[[2]int32{from, function}] = true
		arc := core.Arc{ID: -1, From: from, Input: does.Input, Function: function, To: g.reachable[g.random.IntN(len(g.reachable))], Does: does}
		g.add(ExtraTransition, g.statePlace(from), "there is an extra transition %s from %s to %s",
			g.functionName(function), g.stateName(from), g.stateName(arc.To)).Replace(arc, arc)
	}
}

// function changes the expressions of the function that these transitions have.
func (g *mutator) function(arcs []core.Arc) {
	f, at, name := *arcs[0].Does, g.functionPlace(arcs[0].Function), g.functionName(arcs[0].Function)
	install := func(u *mutate.Mutant, changed core.Function) {
		for _, arc := range arcs {
			arc.Does = &changed
			u.Replace(arc, arc)
		}
	}
	vary := func(kind MutantKind, at Place, x *expr.Expr, want expr.Type, set func(*core.Function, *expr.Expr)) {
		if x == nil {
			return
		}
		for _, source := range x.Variants() {
			if g.ctx.Err() != nil {
				return
			}
			if variant, err := expr.Compile(source, g.scope(&g.source.Functions[at.Index]), want); err == nil {
				changed := f
				changed.Updates = slices.Clone(f.Updates)
				set(&changed, variant)
				install(g.add(kind, at, "the %s is %s", describeField(at), source), changed)
			}
		}
	}
	vary(ChangedGuard, at.in("guard"), f.Guard, expr.Type{Kind: expr.Bool}, func(f *core.Function, x *expr.Expr) { f.Guard = x })
	vary(ChangedResult, at.in("returns"), f.Returns, expr.Type{}, func(f *core.Function, x *expr.Expr) { f.Returns = x })
	for i, update := range f.Updates {
		if update.Variable >= g.core.Declared() {
			continue
		}
		variable := g.core.Scope[update.Variable]
		at.Key = variable.Name
		vary(ChangedUpdate, at.in("update"), update.Value, variable.Type, func(f *core.Function, x *expr.Expr) { f.Updates[i].Value = x })
		changed := f
		changed.Updates = slices.Concat(f.Updates[:i], f.Updates[i+1:])
		install(g.add(ChangedUpdate, at.in("update"), "%s does not update %s", name, quote(variable.Name)), changed)
	}
}

// Kills returns for each test the positions of the mutants that it fails on, in rising order. A test is a list of
// positions in calls, and expects what the machine does. The mutants must be this model's.
func (m *Model) Kills(ctx context.Context, mutants []Mutant, calls []Call, tests [][]int32, progress func(done, total int)) ([][]int32, error) {
	compiled := make([]core.Call, len(calls))
	for i, call := range calls {
		var err error
		if compiled[i], err = m.compileCall(call); err != nil {
			return nil, err
		}
	}
	machines := make([]*mutate.Mutant, len(mutants))
	for i, u := range mutants {
		machines[i] = u.machine
	}
	return mutate.Kills(ctx, m.core, machines, compiled, tests, progress)
}

// Equivalent reports for each mutant whether it is proved to behave as the machine does, overflow aside, so that no
// test can kill it. False means that it differs or that no proof was found. A proof can take some hundredths of a
// second, so ask only about the mutants that survived.
func (m *Model) Equivalent(ctx context.Context, mutants []Mutant) ([]bool, error) {
	prover := mutate.NewProver(search.Glance(search.NewSolver(ctx, m.core, 1)))
	proved := make([]bool, len(mutants))
	for i, u := range mutants {
		if proved[i] = prover.Equivalent(u.machine); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return proved, nil
}
