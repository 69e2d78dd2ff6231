// Package core is the compiled, immutable form of a stream X-machine, with dense ids, and what one step of it does.
package core

import (
	"slices"

	"eventour/xmachine/internal/lang"
)

// A Machine refers to its states, inputs, functions and transitions by their positions in the editable model.
type Machine struct {
	Start     Config
	Scope     []lang.Name
	Inputs    []Input
	Functions []*Function
	// Arcs are the transitions in the model's order, and Out those of each state, sorted by input.
	Arcs []Arc
	Out  [][]Arc
	// FirstWins settles overlapping guards by the order in Out, as a faulty program would, where a model is in error.
	FirstWins bool
}

// A Config is a state and a memory. The memory is shared and never changed.
type Config struct {
	State  int32
	Memory []lang.Value
}

// An Arc is a transition.
type Arc struct{ ID, From, Input, Function, To int32 }

// A Function handles an input. Guard and Returns may be nil.
type Function struct {
	Input   int32
	Output  string
	Guard   *lang.Expr
	Returns *lang.Expr
	Updates []Update
}

// An Update gives a variable its next value.
type Update struct {
	Variable int
	Value    *lang.Expr
}

// A Call is an input with its arguments.
type Call struct {
	Input int32
	Args  []lang.Value
}

// A Result is what a step did. Arc is nil when the input was refused.
type Result struct {
	Arc     *Arc
	Returns lang.Value
	Next    Config
}

// A Fault is an expression that could not be evaluated or, when Err is nil, two guards that held together.
type Fault struct {
	Expr *lang.Expr
	Err  *lang.Error
	// Arc is the transition that was tried, and Rival the other whose guard held.
	Arc, Rival Arc
}

// Enabled is the claim that the function's guard holds.
func (f *Function) Enabled() lang.Claim { return lang.Claim{Expr: f.Guard, Want: true} }

// Apply computes the function's result and the next memory from e, without looking at the guard.
// The fault names only the expression and its error.
func (f *Function) Apply(e *lang.Env) (returns lang.Value, memory []lang.Value, fault *Fault) {
	var err *lang.Error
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

// Step fires the one function that has a transition in the state and whose guard holds; if there is none, the
// configuration stays. It uses e as scratch space.
func (m *Machine) Step(e *lang.Env, at Config, call Call) (Result, *Fault) {
	e.Memory, e.Args = at.Memory, call.Args
	var fired *Arc
	arcs := m.On(at.State, call.Input)
	for i, arc := range arcs {
		if guard := m.Functions[arc.Function].Guard; guard != nil {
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
		if fired = &arcs[i]; m.FirstWins {
			break
		}
	}
	if fired == nil {
		return Result{Next: at}, nil
	}
	returns, memory, fault := m.Functions[fired.Function].Apply(e)
	if fault != nil {
		fault.Arc = *fired
		return Result{Next: at}, fault
	}
	return Result{fired, returns, Config{fired.To, memory}}, nil
}

// Reachable returns, for each state, whether the diagram has a path to it, whatever the guards say.
func (m *Machine) Reachable() []bool {
	seen := make([]bool, len(m.Out))
	seen[m.Start.State] = true
	for queue := []int32{m.Start.State}; len(queue) > 0; queue = queue[1:] {
		for _, arc := range m.Out[queue[0]] {
			if !seen[arc.To] {
				seen[arc.To] = true
				queue = append(queue, arc.To)
			}
		}
	}
	return seen
}

// Guarded reports whether any transition has a guard.
func (m *Machine) Guarded() bool {
	return slices.ContainsFunc(m.Arcs, func(a Arc) bool { return m.Functions[a.Function].Guard != nil })
}

// Mealy reports whether the machine has no memory, parameters or guards.
func (m *Machine) Mealy() bool {
	return len(m.Scope) == 0 && !m.Guarded() && !slices.ContainsFunc(m.Inputs, func(in Input) bool { return len(in.Params) > 0 })
}

// AppendKey appends bytes that identify the configuration.
func (c Config) AppendKey(key []byte) []byte {
	return lang.AppendKey(lang.AppendKey(key, lang.OfInt(int64(c.State))), c.Memory...)
}
