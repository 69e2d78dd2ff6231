package dot

import (
	"cmp"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/xmachine"
)

// initialMarks returns the nodes that are no states, but point at the initial one: those named __start…, or else a
// blank node or one named start, whose only edge leaves it and is no transition.
func (d *drawing) initialMarks() map[*node]bool {
	marks := map[*node]bool{}
	for _, n := range d.nodes {
		if n.isStartMark() {
			marks[n] = true
		}
	}
	if len(marks) > 0 {
		return marks
	}
	for _, e := range d.edges {
		n := e.from
		if n.arrives > 0 || n.leaves > 1 || e.hasOutput() {
			continue
		}
		named := slices.Contains([]string{"start", "init", "initial"}, strings.ToLower(strings.TrimSpace(n.label())))
		if n.blank() && !e.to.blank() || (named || strings.TrimSpace(n.label()) == "") && e.label() == "" {
			marks[n] = true
		}
	}
	return marks
}

// machine reads each node as a state, with one function for each distinct pair of input and output.
func (d *drawing) machine(name, notes string, marks map[*node]bool) xmachine.Machine {
	m := xmachine.Machine{Name: name, Notes: notes, Transitions: slices.Grow([]xmachine.Transition(nil), len(d.edges))}
	for _, n := range d.nodes {
		if !marks[n] {
			m.States = append(m.States, plainState(n, n.name))
		}
	}
	b := newMealyBuilder(&m, d.edges)
	for _, e := range d.edges {
		switch {
		case marks[e.to]:
			d.warn("the edge %s is left out, since it ends at the mark of the initial state", e)
		case !marks[e.from]:
			b.add(e, xmachine.Transition{From: e.from.name, To: e.to.name})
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
	b.finish(d)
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
	known     map[string]bool   // the inputs that are in no doubt
	functions map[[2]string]int // by input and output
	notes     map[int][]string  // by function
	added     map[[3]string]bool

	noInput, noOutput, ambiguous []string
}

func newMealyBuilder(m *xmachine.Machine, edges []edge) *mealyBuilder {
	b := &mealyBuilder{machine: m, taken: names.Set{}, inputs: map[string]bool{}, known: map[string]bool{},
		functions: map[[2]string]int{}, notes: map[int][]string{}, added: map[[3]string]bool{}}
	for _, input := range m.Inputs {
		b.inputs[input.Name], b.known[input.Name] = true, true
	}
	for i, f := range m.Functions {
		b.taken[f.Name] = 1
		if isMealy(f) {
			b.functions[[2]string{f.Input, f.Output}] = i
		}
	}
	// Only a label with several pieces asks which inputs are known.
	if slices.ContainsFunc(edges, func(e edge) bool { return strings.ContainsAny(e.label(), ",;\n") }) {
		for _, e := range edges {
			for _, move := range e.moves(nil) {
				b.known[move.input] = move.input != ""
			}
		}
	}
	return b
}

func isMealy(f xmachine.Function) bool { return f.Guard == "" && f.Returns == "" && len(f.Update) == 0 }

// add adds a transition like t for each input in the edge's label.
func (b *mealyBuilder) add(e edge, t xmachine.Transition) {
	m := b.machine
	for _, move := range e.moves(b.known) {
		switch {
		case move.input == "":
			b.noInput = append(b.noInput, e.String())
			continue
		case !move.hasOutput:
			b.noOutput = append(b.noOutput, e.String())
		case move.ambiguous:
			b.ambiguous = append(b.ambiguous, e.String())
		}
		f := b.function(move.input, cmp.Or(move.output, "-"))
		if notes := e.notes(); notes != "" {
			b.notes[f] = append(b.notes[f], e.String()+": "+notes)
		}
		t.Function = m.Functions[f].Name
		if key := [3]string{t.From, t.Function, t.To}; !b.added[key] {
			b.added[key] = true
			m.Transitions = append(m.Transitions, t)
		}
	}
}

// function returns the index of the function for an input and output.
func (b *mealyBuilder) function(input, output string) int {
	m := b.machine
	i, ok := b.functions[[2]string{input, output}]
	if !ok {
		i = len(m.Functions)
		b.functions[[2]string{input, output}] = i
		m.Functions = append(m.Functions, xmachine.Function{Name: b.taken.Unique(input+"/"+output, " "), Input: input, Output: output})
		b.declareInput(input)
	}
	return i
}

func (b *mealyBuilder) declareInput(name string) {
	if !b.inputs[name] {
		b.inputs[name] = true
		b.machine.Inputs = append(b.machine.Inputs, xmachine.Input{Name: name})
	}
}

// finish gives the functions their notes, and the drawing its warnings.
func (b *mealyBuilder) finish(d *drawing) {
	for i, notes := range b.notes {
		f := &b.machine.Functions[i]
		f.Notes = names.Paragraphs(append([]string{f.Notes}, notes...)...)
	}
	if b.noInput != nil {
		d.warn("edges whose label names no input are left out: %s", names.Few(b.noInput))
	}
	if b.noOutput != nil {
		d.warn(`edges whose label names no output have the output "-": %s`, names.Few(b.noOutput))
	}
	if b.ambiguous != nil {
		d.warn("labels with several slashes are read as one transition, whose input ends at the first; "+
			"put spaces around only the slash that ends it, and give each transition a line: %s",
			names.Few(b.ambiguous))
	}
}
