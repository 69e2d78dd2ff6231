package xmachine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"eventour/esg"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// A Call is an input with an argument for each of its parameters.
type Call struct {
	Input string             `json:"input"`          // an input's name
	Args  map[string]Literal `json:"args,omitempty"` // by the name of the parameter
}

// String writes the call as in tset(minutes=5).
func (c Call) String() string {
	if len(c.Args) == 0 {
		return c.Input
	}
	var args []string
	for _, name := range slices.Sorted(maps.Keys(c.Args)) {
		args = append(args, name+"="+string(c.Args[name]))
	}
	return c.Input + "(" + strings.Join(args, ", ") + ")"
}

// A Step is a call, and what the machine did with it.
type Step struct {
	Call Call
	// Transition is the position of the transition that fired, or -1 if the input was refused.
	Transition       int
	Function, Output string
	Returns          Literal
	// IDs are the placeholders among the arguments and in the result, which stand for ids that the system makes.
	IDs []string
	// Action and Expect are the wording of the input and the function, with the values filled in.
	Action, Expect string
	// From and To are the ids of the states before and after.
	From, To string
}

// Refused reports whether no function fired, so that the state and the memory stayed.
func (s Step) Refused() bool { return s.Transition < 0 }

// A Config is a state and a memory. It never changes, so keeping earlier ones is all it takes to step back.
type Config struct {
	model *Model
	at    core.Config
}

// Start returns the initial state and memory.
func (m *Model) Start() Config { return Config{m, m.core.Start} }

// State returns the id of the state.
func (c Config) State() string { return c.model.source.States[c.at.State].ID }

// Memory returns the values of the variables, in the order of [Machine.Memory].
func (c Config) Memory() []Literal {
	values := make([]Literal, len(c.model.source.Memory))
	for i, v := range c.at.Memory[:len(values)] {
		values[i] = Literal(v.String())
	}
	return values
}

// Fire sends an input. A refusal is a step, not an error. Two guards that hold together, or an expression that cannot
// be evaluated, give an [*InvalidError]; any other error means that the call does not fit the machine's inputs.
// After an error the configuration is as before.
func (c Config) Fire(call Call) (Step, Config, error) {
	m := c.model
	compiled, err := m.compileCall(call)
	if err != nil {
		return Step{}, c, err
	}
	compiled = m.core.Sendable(c.at.Memory, compiled)
	result, fault := m.core.Step(new(expr.Env), c.at, compiled)
	step := m.step(c.at, compiled, result)
	if fault != nil {
		return step, c, &InvalidError{[]Problem{m.faultProblem(fault, step.Call)}}
	}
	return step, Config{m, result.Next}, nil
}

// Enabled returns a step for each transition that can fire now, with example arguments, in the order of the inputs.
// It leaves out a transition whose guard the search could not satisfy. A step that [Config.Fire] would answer with an
// error is offered too, without its result.
func (c Config) Enabled(ctx context.Context) ([]Step, error) {
	m := c.model
	solver := search.NewSolver(ctx, m.core, 1)
	var steps []Step
	for i, arc := range m.core.Out[c.at.State] {
		if args, verdict := solver.Args(solver.Enabling(arc.Function), c.at.Memory); verdict == search.Found {
			call := core.Call{Input: arc.Input, Args: args}
			result, _ := m.core.Step(new(expr.Env), c.at, call)
			result.Arc = &m.core.Out[c.at.State][i]
			steps = append(steps, m.step(c.at, call, result))
		}
	}
	return steps, ctx.Err()
}

func (m *Model) compileCall(call Call) (core.Call, error) {
	input, ok := m.inputs[call.Input]
	if !ok {
		return core.Call{}, fmt.Errorf("the machine %s has no input %s", quote(m.source.Name), quote(call.Input))
	}
	params := m.core.Inputs[input].Params
	for _, name := range slices.Sorted(maps.Keys(call.Args)) {
		if !slices.ContainsFunc(params, func(p core.Param) bool { return p.Name.Name == name }) {
			return core.Call{}, fmt.Errorf("the input %s has no parameter %s", quote(call.Input), quote(name))
		}
	}
	args := make([]expr.Value, len(params))
	for i, p := range params {
		var err error
		args[i], err = argument(&p, call.Args[p.Name.Name])
		if err != nil {
			return core.Call{}, fmt.Errorf("the argument %s of %s: %w", quote(p.Name.Name), quote(call.Input), err)
		}
	}
	return core.Call{Input: input, Args: args}, nil
}

// argument reads a value of a parameter's domain, an invalid one, or the placeholder of any id of its kind.
func argument(p *core.Param, text Literal) (v expr.Value, err error) {
	if p.Of != "" {
		v, err = idValue(text)
	} else {
		v, err = text.As(p.Type)
	}
	switch {
	case err != nil || p.Holds(v) || p.Of != "" && v.Ordinal(p.Of) > 0 || slices.ContainsFunc(p.Invalid, func(w expr.Value) bool { return expr.Equal(v, w) }):
		return v, err
	case p.Values != nil:
		return v, fmt.Errorf("%s is not one of %.200s", v, fmt.Sprint(p.Values))
	}
	return v, fmt.Errorf("%s is not from %s to %s", v, p.Min, p.Max)
}

// literal writes an argument. An id that the model lists as a number stays one.
func literal(p *Param, v expr.Value) Literal {
	if number := Literal(data.Word(v)); p.IsID() && (slices.Contains(p.Values, number) || slices.Contains(p.Invalid, number)) {
		return number
	}
	return Literal(v.String())
}

// step puts names to a step.
func (m *Model) step(from core.Config, call core.Call, result core.Result) Step {
	input, id := &m.source.Inputs[call.Input], m.source.States[from.State].ID
	step := Step{Call: Call{Input: input.Name}, Transition: -1, From: id, To: id, Action: m.instruction(call, from.Memory)}
	if len(m.core.IDs) > 0 {
		step.IDs = expr.Placeholders(m.core.IDs, append(slices.Clip(call.Args), result.Returns)...)
	}
	if len(call.Args) > 0 {
		step.Call.Args = make(map[string]Literal, len(call.Args))
		for i, v := range call.Args {
			step.Call.Args[input.Params[i].Name] = literal(&input.Params[i], v)
		}
	}
	if arc := result.Arc; arc != nil {
		t := &m.source.Transitions[arc.ID]
		step.Transition, step.Function, step.To = int(arc.ID), t.Function, t.To
		step.Output, step.Returns = arc.Does.Output, Literal(result.Returns.String())
		step.Expect = m.fill(m.source.Functions[arc.Function].Expect, call, result.Next.Memory, result.Returns)
	}
	return step
}

// steps puts names to a run.
func (m *Model) steps(r *search.Run) []Step {
	var steps []Step
	for _, s := range r.Steps() {
		steps = append(steps, m.step(s.Before.Next, s.Call, s.Result))
	}
	return steps
}

// faultProblem says why a call could not be carried out.
func (m *Model) faultProblem(fault *core.Fault, call Call) Problem {
	arc := fault.Arc
	if fault.Err == nil {
		return Problem{Severity: esg.Error, Code: "nondeterministic", Place: m.transitionPlace(fault.Rival.ID), Remedy: exclusiveGuards,
			Message: fmt.Sprintf("In %s, %s enables both %s and %s.", m.stateName(arc.From), call, m.functionName(arc.Function), m.functionName(fault.Rival.Function))}
	}
	at := m.functionPlace(arc.Function).in("returns")
	if fault.Expr == arc.Does.Guard {
		at.Field = "guard"
	}
	for _, u := range arc.Does.Updates {
		if u.Value == fault.Expr {
			at.Field, at.Key = "update", m.source.Memory[u.Variable].Name
		}
	}
	at.From, at.To = fault.Err.From, fault.Err.To
	return Problem{Severity: esg.Error, Code: "fault", Place: at, Remedy: "Rule this case out with a guard, or narrow the input's values.",
		Message: fmt.Sprintf("In %s, %s fails in the %s: %s.", m.stateName(arc.From), call, describeExpression(at), fault.Err.Message)}
}

// failureProblem is a fault with the run that meets it.
func (m *Model) failureProblem(f *search.Failure) Problem {
	witness := m.steps(f.Run)
	problem := m.faultProblem(f.Fault, witness[len(witness)-1].Call)
	problem.Witness = witness
	return problem
}
