package xmachine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"eventour/esg"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// Verify lists the problems that show only by running the machine: guards that hold together, faults in expressions, broken invariants,
// states and transitions that guards shut off, states that behave alike, and functions that are not input-complete or
// not output-distinguishable. A condition for which it lists nothing is proved to hold, except that faults are only
// searched for. It does not repeat what [Check] finds. The only error is the context's.
func (m *Model) Verify(ctx context.Context, progress func(done, total int)) ([]Problem, error) {
	v := &verifier{Model: m, ctx: ctx}
	checks := []func(){
		func() { v.space = search.Glance(search.NewSolver(ctx, m.core, 1)) },
		v.determinism, func() { v.space.SeekFaults() }, v.invariants, v.reachability, v.minimality, v.inputCompleteness, v.outputDistinguishability,
	}
	for i, check := range checks {
		if check(); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if progress != nil {
			progress(i+1, len(checks))
		}
	}
	var failures []Problem
	for _, failure := range v.space.Failures {
		failures = append(failures, m.failureProblem(failure))
	}
	return append(failures, v.problems...), nil
}

type verifier struct {
	*Model
	ctx      context.Context
	space    *search.Space
	problems []Problem
}

// shown adds a warning, with its witness if there is one.
func (v *verifier) shown(at Place, code string, witness *search.Run, remedy, format string, args ...any) {
	p := Problem{Severity: esg.Warning, Code: code, Place: at, Message: fmt.Sprintf(format, args...), Remedy: remedy}
	if witness != nil {
		p.Witness = v.steps(witness)
	}
	v.problems = append(v.problems, p)
}

// unknown adds a warning about a question that the search could not settle.
func (v *verifier) unknown(at Place, code, remedy, whether string, args ...any) {
	v.shown(at, code, nil, remedy, "It is unknown whether "+whether+": the search was cut short.", args...)
	v.problems[len(v.problems)-1].Unknown = true
}

// overlaps looks for calls that enable two transitions of a state, which the space records as failures.
// It returns the pairs that it could not settle.
func (m *Model) overlaps(space *search.Space) (unknown [][2]core.Arc) {
	goals := map[[2]int32]*search.Goal{}
	dead := sync.OnceValue(func() []bool { _, states := space.Dead(); return states })
	for _, out := range m.core.Out {
		for i, a := range out {
			for _, b := range out[i+1:] {
				if b.Input != a.Input || dead()[a.From] || space.Cancelled() {
					break
				}
				pair := [2]int32{a.Function, b.Function}
				if goals[pair] == nil {
					goals[pair] = space.NewGoal(a.Input, a.Does.Enabled(), b.Does.Enabled())
				}
				if found := space.Reach(a.From, goals[pair]); found.Verdict == search.Found {
					space.Try(found.Run, found.Call)
				} else if found.Verdict == search.Unknown {
					unknown = append(unknown, [2]core.Arc{a, b})
				}
			}
		}
	}
	return unknown
}

func (v *verifier) determinism() {
	for _, pair := range v.overlaps(v.space) {
		remedy := exclusiveGuards
		if a, b := pair[0].Does.Guard, pair[1].Does.Guard; a != nil && b != nil {
			remedy = fmt.Sprintf("If they cannot, ignore this. To make sure, write the guard of %s as (%s) && !(%s).", v.functionName(pair[1].Function), b.Source, a.Source)
		}
		v.unknown(v.transitionPlace(pair[1].ID), "nondeterministic", remedy,
			"%s and %s can be enabled together in %s", v.functionName(pair[0].Function), v.functionName(pair[1].Function), v.stateName(pair[0].From))
	}
}

// reachability reports the causes only: a transition from a state that is never reached is left out.
func (v *verifier) reachability() {
	deadArcs, deadStates := v.space.Dead()
	failed := map[int32]bool{}
	for _, f := range v.space.Failures {
		if failed[f.Arc.Function] = true; f.Err == nil {
			failed[f.Rival.Function] = true
		}
	}
	for _, arc := range v.core.Distinct() {
		runs, at := v.space.At[arc.From], v.transitionPlace(arc.ID)
		switch {
		case v.space.Fired[arc.ID] != nil || len(runs) == 0 || failed[arc.Function]:
		case deadArcs[arc.ID]:
			v.shown(at, "never-fires", runs[0], "Loosen the guard, widen the input's values, or delete the transition.",
				"The %s can never fire: its guard never holds there.", v.transitionName(arc.ID))
		default:
			v.unknown(at, "never-fires", "Check that its guard can hold there. If that takes many steps, use smaller numbers in the model.",
				"the %s can fire", v.transitionName(arc.ID))
		}
	}
	const remedy = "Mend the guards of the transitions that lead to it."
	for i, distance := range v.core.Distances(nil) {
		switch state := int32(i); {
		case distance < 0 || len(v.space.At[state]) > 0:
		case deadStates[state]:
			v.shown(v.statePlace(state), "unreachable", nil, remedy, "The state %s is never reached: no transition to it can fire.", v.stateName(state))
		default:
			v.unknown(v.statePlace(state), "unreachable", remedy, "the state %s can be reached", v.stateName(state))
		}
	}
}

func (v *verifier) minimality() {
	a, err := v.automaton(v.ctx, v.space.Solver)
	if _, large := errors.AsType[*LimitError](err); large {
		v.unknown(Place{Part: MachinePart, Name: v.source.Name}, "not-minimal", "Split the machine, or test it by a tour.", "some states behave alike")
	}
	if err != nil {
		return
	}
	for _, class := range a.Classes() {
		for _, state := range class[1:] {
			var witness *search.Run
			if runs := v.space.At[state]; len(runs) > 0 {
				witness = runs[0]
			}
			v.shown(v.statePlace(state), "not-minimal", witness, "Merge them, or add a transition that only one of them has.",
				"No sequence of %ss tells the state %s from %s, so the guarantee counts them as one.", a.noun, v.stateName(state), v.stateName(class[0]))
		}
	}
}

// inputCompleteness looks for a reachable memory at which no arguments enable a function.
func (v *verifier) inputCompleteness() {
	const code = "not-input-complete"
	const remedy = "That is usual for a guard on the memory, and needs no change: a suite lists any sequence that it cannot drive."
	for i, f := range v.core.Functions {
		if f.Guard == nil || v.space.Cancelled() || v.core.Inputs[f.Input].Refute(nil, expr.Claim{Expr: f.Guard}) {
			continue
		}
		function := int32(i)
		at, name := v.functionPlace(function).in("guard"), v.functionName(function)
		switch found := v.space.Disabling(function); found.Verdict {
		case search.Found:
			v.shown(at, code, found.Run, remedy, "No input enables the function %s%s, so it is not input-complete.", name, v.when(found.Run, f.Guard))
		case search.Unknown:
			v.unknown(at, code, remedy, "some input enables %s at every memory, which would make it input-complete", name)
		default:
			continue
		}
		v.problems[len(v.problems)-1].Severity = esg.Note
	}
}

// when describes the variables that an expression reads after a run.
func (m *Model) when(r *search.Run, x *expr.Expr) string {
	text, link := "", " when"
	for _, i := range x.Memory {
		text += fmt.Sprintf("%s %s is %.80s", link, m.source.Memory[i].Name, r.Next.Memory[i])
		link = " and"
	}
	return text
}

// outputDistinguishability looks for a memory and a call for which two functions show the same. It names each
// function once, beside the first that it can be taken for.
func (v *verifier) outputDistinguishability() {
	if v.Mealy() {
		return
	}
	const code, remedy = "not-output-distinguishable", "Give them different outputs or results, or use one function for both."
	for i, twins := range v.core.Twins() {
		function, f, unsettled := int32(i), v.core.Functions[i], int32(-1)
		at, name := v.functionPlace(function).in("output"), v.functionName(function)
		for _, twin := range twins[:slices.Index(twins, function)] {
			if v.space.Cancelled() {
				return
			}
			found := v.space.Reach(search.Anywhere, v.space.NewGoal(f.Input, f.Enabled(), expr.Claim{Expr: v.core.Functions[twin].Mimics(f), Want: true}))
			if found.Verdict == search.Unknown {
				unsettled = twin
			} else if found.Verdict == search.Found {
				call := v.step(found.Run.Next, found.Call, core.Result{}).Call
				v.shown(at, code, cmp.Or(v.space.Try(found.Run, found.Call), found.Run), remedy,
					"The functions %s and %s can answer %s alike, so a test cannot see which fired: they are not output-distinguishable.", v.functionName(twin), name, call)
				unsettled = -1
				break
			}
		}
		if unsettled >= 0 {
			v.unknown(at, code, remedy, "%s and %s always answer differently", v.functionName(unsettled), name)
		}
	}
}
