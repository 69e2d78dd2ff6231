package graphwalker

import (
	"cmp"
	"fmt"
	"slices"

	"eventour/app/internal/names"
	"eventour/xmachine"
	"eventour/xmachine/expr"
)

// addTransitions gives each step a transition. Steps that do the same share a function.
func (b *builder) addTransitions(steps []step, inputs []string, translations []translation) {
	m := &b.machine
	m.Inputs, m.Functions, m.Transitions = nil, nil, nil
	indexes := map[string]int{} // of the functions, by their content
	functionOf := make([]int, len(steps))
	uses := map[string]int{} // the number of functions of each input
	for i, e := range steps {
		f := b.function(e.edge, inputs[i], translations[i])
		content := fmt.Sprintf("%#v", f)
		if _, known := indexes[content]; !known {
			indexes[content], m.Functions = len(m.Functions), append(m.Functions, f)
			if uses[f.Input]++; uses[f.Input] == 1 {
				m.Inputs = append(m.Inputs, xmachine.Input{Name: f.Input})
			}
		}
		functionOf[i] = indexes[content]
	}
	taken := names.Set{}
	for i, f := range m.Functions {
		name := f.Input
		if uses[f.Input] > 1 {
			name += " to " + f.Output
		}
		m.Functions[i].Name = taken.Unique(name, " ")
	}
	for i, e := range steps {
		m.Transitions = append(m.Transitions, xmachine.Transition{From: e.source, Function: m.Functions[functionOf[i]].Name, To: b.state(e.to).ID, Weight: e.weight})
	}
}

func (b *builder) function(e *edge, input string, t translation) xmachine.Function {
	f := xmachine.Function{Input: input, Output: e.to.label(), Notes: e.notes, Requirements: e.requirements}
	for v, value := range t.values {
		if f.Update == nil {
			f.Update = map[string]string{}
		}
		f.Update[v.name] = value.source
	}
	guard := t.guard
	if t.failures != nil {
		f.Notes = names.Paragraphs(f.Notes, b.explain(e.String(), t.failures))
		if guard = marker(t.failures); t.guard != nil {
			guard = infix(t.guard, "&&", guard, conjunction, expr.Bool)
		}
	}
	if guard != nil {
		f.Guard = guard.source
	}
	return f
}

// maxSharers bounds the edges of one state that share an input, and so the pairs of guards to compare.
const maxSharers = 32

// inputs returns the input of each step, which is its edge's name. GraphWalker chooses among a state's edges itself,
// but a machine leaves the choice to the input. So edges of one name that leave one state share an input only if
// their guards exclude each other; otherwise the later one gets a number.
func (b *builder) inputs(steps []step, translations []translation) []string {
	type choice struct{ state, name string }
	inputs, taken := make([]string, len(steps)), names.Set{}
	for i, e := range steps {
		if e.jump {
			b.add("a jump to a shared vertex or to a start is a step that only checks it, with an input named after it", "to "+e.to.label())
		} else if e.name == "" {
			b.add("edges without a name have an input named after their target", "to "+e.to.label())
		}
		inputs[i] = cmp.Or(e.name, "to "+e.to.label())
		taken[inputs[i]] = 1
	}
	holds := b.memory.claims()
	sharers, rivals := map[choice][]*term{}, map[choice]int{}
	numbered := map[string][]string{} // each name's further inputs, which all states draw on
	for i, e := range steps {
		c, guard := choice{e.source, inputs[i]}, translations[i].guard
		overlaps := func(other *term) bool { return !expr.Refute([]expr.Claim{holds(guard), holds(other)}, nil, nil) }
		if len(sharers[c]) < maxSharers && !slices.ContainsFunc(sharers[c], overlaps) {
			sharers[c] = append(sharers[c], guard)
			continue
		}
		if rivals[c]++; rivals[c] > len(numbered[c.name]) {
			numbered[c.name] = append(numbered[c.name], taken.Unique(c.name, " #"))
		}
		inputs[i] = numbered[c.name][rivals[c]-1]
		b.add("edges that could fire together with another of the same name get a numbered input", inputs[i]+" from "+e.source)
	}
	return inputs
}
