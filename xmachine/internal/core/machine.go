// Package core is the compiled, immutable form of a stream X-machine, with dense ids, and what one step of it does.
package core

import (
	"slices"

	"eventour/xmachine/expr"
)

// A Machine refers to its states, inputs, functions and transitions by their positions in the editable model.
type Machine struct {
	Start     Config
	Scope     []expr.Name
	Inputs    []Input
	Functions []*Function
	// Arcs are the transitions in the model's order. Out has those of each state, sorted by input, without repeats.
	Arcs []Arc
	Out  [][]Arc
	// IDs are the kinds of id that the functions make. Invariants has nil for a blank one.
	IDs        []string
	Invariants []*expr.Expr
}

// A Config is a state and a memory. The memory is shared and never changed.
type Config struct {
	State  int32
	Memory []expr.Value
}

// Equal reports whether the states and all variables are the same.
func (c Config) Equal(other Config) bool {
	return c.State == other.State && slices.EqualFunc(c.Memory, other.Memory, expr.Equal)
}

// An Arc is a transition. Does is the function with the id Function, or a mutant's version of it.
type Arc struct {
	ID, From, Input, Function, To int32
	Does                          *Function
}

// A Function handles an input. Guard and Returns may be nil.
type Function struct {
	Input   int32
	Output  string
	Guard   *expr.Expr
	Returns *expr.Expr
	Updates []Update
	// Also are the other outputs that it may give, and Partial lets its answer hold more than Returns.
	Also    []string
	Partial bool
	// Shown are the variables that its wording shows.
	Shown []int
	// Weight is the sum of its expressions' [expr.Expr.Weight], which searches add to what they have spent.
	Weight int
}

// sharesOutput reports whether some output is allowed to both functions.
func (f *Function) sharesOutput(g *Function) bool {
	return f.Output == g.Output || slices.Contains(f.Also, g.Output) ||
		slices.ContainsFunc(g.Also, func(output string) bool { return output == f.Output || slices.Contains(f.Also, output) })
}

// takesAnyResult reports whether the function's answer is judged by its output alone.
func (f *Function) takesAnyResult() bool { return f.Partial && f.Returns == nil }

// An Update gives a variable its next value.
type Update struct {
	Variable int
	Value    *expr.Expr
}

// A Call is an input with its arguments.
type Call struct {
	Input int32
	Args  []expr.Value
}

// A Result is what a step did. Arc is nil when the input was refused.
type Result struct {
	Arc     *Arc
	Returns expr.Value
	Next    Config
}

// A Fault is an expression that could not be evaluated or, when Err is nil, two guards that held together.
type Fault struct {
	Expr *expr.Expr
	Err  *expr.Error
	// Arc is the transition that was tried, and Rival the other whose guard held.
	Arc, Rival Arc
}

// Enabled is the claim that the function's guard holds.
func (f *Function) Enabled() expr.Claim { return expr.Claim{Expr: f.Guard, Want: true} }

// Apply computes the function's result and the next memory from e, without looking at the guard.
// The fault names only the expression and its error.
func (f *Function) Apply(e *expr.Env) (returns expr.Value, memory []expr.Value, fault *Fault) {
	var err *expr.Error
	if f.Returns != nil {
		if returns, err = f.Returns.Eval(e); err != nil {
			return returns, nil, &Fault{Expr: f.Returns, Err: err}
		}
	}
	if len(f.Updates) == 0 {
		return returns, e.Memory, nil
	}
	memory = slices.Clone(e.Memory)
	for _, u := range f.Updates {
		if memory[u.Variable], err = u.Value.Eval(e); err != nil {
			return returns, nil, &Fault{Expr: u.Value, Err: err}
		}
	}
	return returns, memory, nil
}

// On returns the transitions of a state that handle an input.
func (m *Machine) On(state, input int32) []Arc {
	out := m.Out[state]
	from := int(input)
	// In a complete Mealy machine the input is its own position.
	if from >= len(out) || out[from].Input != input || from > 0 && out[from-1].Input == input {
		from, _ = slices.BinarySearchFunc(out, input, func(a Arc, input int32) int { return int(a.Input - input) })
	}
	to := from
	for to < len(out) && out[to].Input == input {
		to++
	}
	return out[from:to]
}

// Step fires the one function that has a transition in the state and whose guard holds; if there is none, or an
// argument is invalid, the configuration stays. It uses e as scratch space.
func (m *Machine) Step(e *expr.Env, at Config, call Call) (Result, *Fault) {
	if m.Inputs[call.Input].Rejects(call.Args) {
		return Result{Next: at}, nil
	}
	return Fire(e, at, m.On(at.State, call.Input), call.Args, false)
}

// Fire is a step that chooses among the given transitions. With firstWins, guards that hold together are settled by
// their order, as in a program, where in a model they are a fault.
func Fire(e *expr.Env, at Config, arcs []Arc, args []expr.Value, firstWins bool) (Result, *Fault) {
	e.Memory, e.Args = at.Memory, args
	var fired *Arc
	for i, arc := range arcs {
		if guard := arc.Does.Guard; guard != nil {
			holds, err := guard.Eval(e)
			if err != nil {
				return Result{Next: at}, &Fault{Expr: guard, Err: err, Arc: arc}
			} else if !holds.Bool() {
				continue
			}
		}
		if fired != nil {
			return Result{Next: at}, &Fault{Arc: *fired, Rival: arc}
		}
		if fired = &arcs[i]; firstWins {
			break
		}
	}
	if fired == nil {
		return Result{Next: at}, nil
	}
	returns, memory, fault := fired.Does.Apply(e)
	if fault != nil {
		fault.Arc = *fired
		return Result{Next: at}, fault
	}
	return Result{fired, returns, Config{fired.To, memory}}, nil
}

// Shows reports whether one answer could pass for both results.
func (r Result) Shows(other Result) bool {
	if r.Arc == nil || other.Arc == nil {
		return r.Arc == other.Arc
	}
	f, g := r.Arc.Does, other.Arc.Does
	return f.sharesOutput(g) && (expr.Equal(r.Returns, other.Returns) || f.takesAnyResult() || g.takesAnyResult() ||
		f.Partial && expr.Within(r.Returns, other.Returns) || g.Partial && expr.Within(other.Returns, r.Returns))
}

// AppendKey appends bytes that identify the state and the given variables.
func (c Config) AppendKey(key []byte, variables []int) []byte {
	key = expr.AppendKey(key, expr.OfInt(int64(c.State)))
	for _, v := range variables {
		key = expr.AppendKey(key, c.Memory[v])
	}
	return key
}
