package dot

import (
	"cmp"
	"slices"

	"eventour/app/internal/names"
	"eventour/xmachine"
)

// machine reads each node as a state, with one function for each distinct pair of input and output.
func (d *drawing) machine(name, notes string) xmachine.Machine {
	m := xmachine.Machine{Name: name, Notes: notes, Transitions: slices.Grow([]xmachine.Transition(nil), len(d.edges))}
	for _, n := range d.nodes {
		if !n.isStartMark() {
			m.States = append(m.States, plainState(n, n.name))
		}
	}
	b := newMealyBuilder(&m)
	for _, e := range d.edges {
		switch {
		case e.to.isStartMark():
			d.warn("the edge %s is left out, since it ends at the mark of the initial state", e)
		case !e.from.isStartMark():
			b.add(e, e.from.name, e.to.name)
		case m.Initial == "":
			m.Initial = e.to.name
		case m.Initial != e.to.name:
			d.warn("both %q and %q are marked as the initial state; the first is used", m.Initial, e.to.name)
		}
	}
	if m.Initial == "" && len(m.Transitions) > 0 {
		m.Initial = m.Transitions[0].From
		d.warn("no edge comes from a node named __start, so the initial state is %q, where the first edge starts", m.Initial)
	}
	b.report(d)
	return m
}

func plainState(n *node, id string) xmachine.State {
	s := xmachine.State{ID: id, Name: n.title(), Notes: n.notes()}
	if at := n.centre(); at != nil {
		s.X, s.Y = &at.X, &at.Y
	}
	return s
}

// A mealyBuilder adds labelled edges to a machine, with the inputs and functions that they need.
type mealyBuilder struct {
	machine   *xmachine.Machine
	taken     names.Set
	inputs    map[string]bool
	functions map[[2]string]int // by input and output
	added     map[[3]string]bool

	noInput, noOutput []string
}

func newMealyBuilder(m *xmachine.Machine) *mealyBuilder {
	b := &mealyBuilder{machine: m, taken: names.Set{}, inputs: map[string]bool{},
		functions: map[[2]string]int{}, added: map[[3]string]bool{}}
	for _, input := range m.Inputs {
		b.inputs[input.Name] = true
	}
	for i, f := range m.Functions {
		if b.taken[f.Name] = 1; isMealy(f) {
			b.functions[[2]string{f.Input, f.Output}] = i
		}
	}
	return b
}

func isMealy(f xmachine.Function) bool { return f.Guard == "" && f.Returns == "" && len(f.Update) == 0 }

func (b *mealyBuilder) add(e edge, from, to string) {
	m := b.machine
	inputs, output, ok := mealyLabel(e.label)
	for _, input := range inputs {
		if input == "" {
			b.noInput = append(b.noInput, e.String())
			continue
		}
		if !ok {
			b.noOutput = append(b.noOutput, e.String())
		}
		f := b.function(input, cmp.Or(output, "-"))
		if notes := e.notes(); notes != "" {
			f.Notes = names.Paragraphs(f.Notes, e.String()+": "+notes)
		}
		if key := [3]string{from, f.Name, to}; !b.added[key] {
			b.added[key] = true
			m.Transitions = append(m.Transitions, xmachine.Transition{From: from, Function: f.Name, To: to})
		}
	}
}

func (b *mealyBuilder) function(input, output string) *xmachine.Function {
	m := b.machine
	i, ok := b.functions[[2]string{input, output}]
	if !ok {
		i = len(m.Functions)
		b.functions[[2]string{input, output}] = i
		m.Functions = append(m.Functions, xmachine.Function{Name: b.taken.Unique(input+"/"+output, " "), Input: input, Output: output})
		if !b.inputs[input] {
			b.inputs[input] = true
			m.Inputs = append(m.Inputs, xmachine.Input{Name: input})
		}
	}
	return &m.Functions[i]
}

func (b *mealyBuilder) report(d *drawing) {
	if b.noInput != nil {
		d.warn("edges whose label names no input are left out: %s", names.Few(b.noInput))
	}
	if b.noOutput != nil {
		d.warn(`edges whose label names no output have the output "-": %s`, names.Few(b.noOutput))
	}
}
