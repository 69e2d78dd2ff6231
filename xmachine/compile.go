package xmachine

import (
	"cmp"
	"fmt"
	"slices"

	"eventour/esg"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// A Model is a valid machine, compiled. It is immutable and safe for concurrent use. It reads the machine that it
// was compiled from, which must not change.
type Model struct {
	source *Machine
	core   *core.Machine
	// The positions of the elements, by id or name.
	states, variables, inputs, functions map[string]int32
}

// Check lists the problems that show without running the machine, causes before their effects. It takes time linear
// in the machine's size, so it suits every edit. [Model.Verify] finds the rest.
func Check(m *Machine) []Problem { return compile(m).problems }

// Compile returns an [*InvalidError] if [Check] finds errors.
func Compile(m *Machine) (*Model, error) {
	c := compile(m)
	if errs := slices.DeleteFunc(c.problems, func(p Problem) bool { return p.Severity != esg.Error }); len(errs) > 0 {
		return nil, &InvalidError{errs}
	}
	return c.Model, nil
}

// Machine returns what the model was compiled from.
func (m *Model) Machine() *Machine { return m.source }

// Mealy reports whether the machine has no memory and no guards, so that the test methods run over its inputs.
func (m *Model) Mealy() bool { return m.core.Mealy() }

// A compiler builds as much of a model as it can, and gathers the problems.
type compiler struct {
	*Model
	problems []Problem
	// started says that the machine has its initial state.
	started bool
}

// Scope returns the variables with the types that their updates give them, and the counters that newId needs.
func Scope(m *Machine) []expr.Name { return declare(m).core.Scope }

// declare compiles all that expressions can refer to.
func declare(m *Machine) *compiler {
	c := &compiler{Model: &Model{source: m, core: &core.Machine{Out: make([][]core.Arc, len(m.States))}}}
	c.states = c.index(StatePart, "id", len(m.States), func(i int) string { return m.States[i].ID })
	c.variables = c.index(VariablePart, "name", len(m.Memory), func(i int) string { return m.Memory[i].Name })
	c.inputs = c.index(InputPart, "name", len(m.Inputs), func(i int) string { return m.Inputs[i].Name })
	c.functions = c.index(FunctionPart, "name", len(m.Functions), func(i int) string { return m.Functions[i].Name })
	c.started = c.initial()
	c.memory()
	c.counters()
	c.parameters()
	c.inferTypes()
	return c
}

func compile(m *Machine) *compiler {
	c := declare(m)
	for i := range m.Functions {
		c.core.Functions = append(c.core.Functions, c.function(i))
	}
	c.invariants()
	c.transitions()
	if c.started {
		c.unreachable()
	}
	c.unused()
	return c
}

func (c *compiler) fail(at Place, code, remedy, format string, args ...any) {
	c.problems = append(c.problems, Problem{Severity: esg.Error, Code: code, Place: at, Message: fmt.Sprintf(format, args...), Remedy: remedy})
}

func (c *compiler) warn(at Place, code, remedy, format string, args ...any) {
	c.fail(at, code, remedy, format, args...)
	c.problems[len(c.problems)-1].Severity = esg.Warning
}

// index checks that the elements of a list have names of their own, and returns their positions.
func (c *compiler) index(part Part, field string, count int, name func(int) string) map[string]int32 {
	positions := make(map[string]int32, count)
	for i := range count {
		at := Place{Part: part, Index: i, Name: name(i), Field: field}
		if _, taken := positions[at.Name]; taken {
			c.fail(at, "repeated-"+field, "Give one of them another "+field+".", "Two %ss have the %s %s.", part, field, quote(at.Name))
		} else if at.Name == "" {
			c.fail(at, "bad-"+field, "Give it one.", "The %s at position %d has no %s.", part, i+1, field)
		} else {
			positions[at.Name] = int32(i)
		}
	}
	return positions
}

// initial reports whether the machine has its initial state.
func (c *compiler) initial() bool {
	m := c.source
	start, ok := c.states[m.Initial]
	c.core.Start.State = start
	at := Place{Part: MachinePart, Name: m.Name, Field: "initial"}
	switch {
	case len(m.States) == 0:
		c.fail(at.in("states"), "empty", "Add a state, or delete the machine.", "The machine %s has no states.", quote(m.Name))
	case m.Initial == "":
		c.fail(at, "no-initial", "Make one of its states the initial one.", "The machine %s has no initial state.", quote(m.Name))
	case !ok:
		c.fail(at, "no-initial", "Use the id of one of its states.", "The initial state %s does not exist.", quote(m.Initial))
	case len(m.Transitions) == 0:
		c.warn(at.in("transitions"), "empty", "Draw a transition and give it a function.", "The machine %s has no transitions.", quote(m.Name))
	}
	return ok
}

func (m *Model) statePlace(state int32) Place {
	return Place{Part: StatePart, Index: int(state), Name: m.source.States[state].ID}
}

func (m *Model) functionPlace(function int32) Place {
	return Place{Part: FunctionPart, Index: int(function), Name: m.source.Functions[function].Name}
}

func (m *Model) transitionPlace(transition int32) Place {
	return Place{Part: TransitionPart, Index: int(transition), Name: m.source.Transitions[transition].Function}
}

func (m *Model) stateName(state int32) string { return quote(m.source.States[state].Label()) }

func (m *Model) functionName(function int32) string { return quote(m.source.Functions[function].Name) }

// transitionName names a transition in a message, even if its parts do not exist.
func (m *Model) transitionName(transition int32) string {
	t := m.source.Transitions[transition]
	state := func(id string) string {
		if s, ok := m.states[id]; ok {
			return m.stateName(s)
		}
		return quote(id)
	}
	if t.Function == "" {
		return fmt.Sprintf("transition from %s to %s", state(t.From), state(t.To))
	}
	return fmt.Sprintf("transition %s from %s to %s", quote(t.Function), state(t.From), state(t.To))
}

func (c *compiler) transitions() {
	targets := make(map[[2]int32]int32, len(c.source.Transitions))
	unguarded := make(map[[2]int32]int32, len(c.source.Transitions))
	c.core.Arcs = make([]core.Arc, len(c.source.Transitions))
	for i, t := range c.source.Transitions {
		id := int32(i)
		at := c.transitionPlace(id)
		from, knownFrom := c.states[t.From]
		to, knownTo := c.states[t.To]
		function, knownFunction := c.functions[t.Function]
		switch {
		case !knownFrom:
			c.fail(at.in("from"), "unknown-state", "Use a state's id, or delete the transition.", "The %s starts at a state that does not exist.", c.transitionName(id))
			continue
		case !knownTo:
			c.fail(at.in("to"), "unknown-state", "Use a state's id, or delete the transition.", "The %s ends at a state that does not exist.", c.transitionName(id))
			continue
		case !knownFunction:
			fault := "names a function that does not exist"
			if t.Function == "" {
				fault = "has no function"
			}
			c.fail(at.in("function"), "unknown-function", "Choose one of the machine's functions, or add one.", "The %s %s.", c.transitionName(id), fault)
			// It still leads somewhere, so its target is not called unreachable as well.
			c.core.Out[from] = append(c.core.Out[from], core.Arc{ID: id, From: from, To: to})
			continue
		}
		does := c.core.Functions[function]
		arc := core.Arc{ID: id, From: from, Input: does.Input, Function: function, To: to, Does: does}
		c.core.Arcs[i] = arc
		earlier, repeated := targets[[2]int32{from, function}]
		if repeated && earlier == to {
			c.warn(at, "repeated-transition", "Delete one of them.", "The %s is there twice and counts once.", c.transitionName(id))
			continue
		}
		targets[[2]int32{from, function}] = to
		c.core.Out[from] = append(c.core.Out[from], arc)
		if repeated {
			c.fail(at, "nondeterministic", "Delete one transition, or give it a function with another guard.",
				"From %s, %s leads both to %s and to %s.", c.stateName(from), c.functionName(function), c.stateName(earlier), c.stateName(to))
		} else if arc.Input >= 0 && blank(c.source.Functions[function].Guard) {
			if rival, ok := unguarded[[2]int32{from, arc.Input}]; ok {
				c.fail(at, "nondeterministic", exclusiveGuards, "In %s, %s and %s both handle the input %s, and neither has a guard.",
					c.stateName(from), c.functionName(rival), c.functionName(function), quote(c.source.Inputs[arc.Input].Name))
			}
			unguarded[[2]int32{from, arc.Input}] = function
		}
	}
	for _, out := range c.core.Out {
		slices.SortStableFunc(out, func(a, b core.Arc) int { return cmp.Compare(a.Input, b.Input) })
	}
}

const exclusiveGuards = "Give them guards that never hold together."

func (c *compiler) unreachable() {
	for state, distance := range c.core.Distances(nil) {
		at := c.statePlace(int32(state))
		if first, ok := c.states[at.Name]; distance < 0 && ok && int(first) == state {
			c.warn(at, "unreachable", "Draw a transition to it from a state that can be reached, or delete it.",
				"The state %s cannot be reached from the initial state, so no test visits it.", c.stateName(first))
		}
	}
}

func (c *compiler) unused() {
	drawn, handled := map[string]bool{}, map[string]bool{}
	for _, t := range c.source.Transitions {
		drawn[t.Function] = true
	}
	for i, f := range c.source.Functions {
		if handled[f.Input] = true; !drawn[f.Name] && f.Name != "" {
			c.warn(c.functionPlace(int32(i)), "unused-function", "Put it on a transition, or delete it.", "No transition has the function %s.", quote(f.Name))
		}
	}
	for i, in := range c.source.Inputs {
		if !handled[in.Name] && in.Name != "" {
			c.warn(Place{Part: InputPart, Index: i, Name: in.Name}, "unused-input", "Add a function for it, or delete it.",
				"No function handles the input %s, so it is always refused.", quote(in.Name))
		}
	}
}
