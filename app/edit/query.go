package edit

import (
	"slices"

	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// Arcs returns the number of arcs or transitions in a model.
func Arcs(p *project.Project, model string) int {
	if g := p.Graph(model); g != nil {
		return len(g.Arcs)
	} else if m := p.Machine(model); m != nil {
		return len(m.Transitions)
	}
	return 0
}

// ArcsKept reports whether each arc or transition of a model has the same position and ends in a later project.
func ArcsKept(before, after *project.Project, model string) bool {
	n := Arcs(before, model)
	if before == after || n > Arcs(after, model) {
		return before == after
	}
	if g, h := before.Graph(model), after.Graph(model); g != nil && h != nil {
		return slices.EqualFunc(g.Arcs, h.Arcs[:n], func(a, b esg.Arc) bool { return a.From == b.From && a.To == b.To })
	}
	m, o := before.Machine(model), after.Machine(model)
	return m != nil && o != nil &&
		slices.EqualFunc(m.Transitions, o.Transitions[:n], func(a, b xmachine.Transition) bool { return a.From == b.From && a.To == b.To })
}

// In returns those parts of the selection that a model has.
func (s Selection) In(p *project.Project, model string) Selection {
	absent := setOf(s.Nodes)
	if g := p.Graph(model); g != nil {
		delete(absent, esg.Entry)
		delete(absent, esg.Exit)
		for _, e := range g.Events {
			delete(absent, e.ID)
		}
	} else if m := p.Machine(model); m != nil {
		for _, state := range m.States {
			delete(absent, state.ID)
		}
	}
	arcs := Arcs(p, model)
	return Selection{
		Nodes: slices.DeleteFunc(slices.Clone(s.Nodes), func(id string) bool { return absent[id] }),
		Arcs:  slices.DeleteFunc(slices.Clone(s.Arcs), func(arc int) bool { return arc < 0 || arc >= arcs }),
	}
}

// Successor returns the name that a model has one step later, which differs if it was renamed and is "" if it is gone.
func Successor(before, after *project.Project, model string) string {
	if after.Graph(model) != nil || after.Machine(model) != nil {
		return model
	}
	if i := slices.IndexFunc(before.Graphs, func(g esg.Graph) bool { return g.Name == model }); i >= 0 && len(after.Graphs) == len(before.Graphs) {
		return after.Graphs[i].Name
	}
	if i := slices.IndexFunc(before.Machines, func(m xmachine.Machine) bool { return m.Name == model }); i >= 0 && len(after.Machines) == len(before.Machines) {
		return after.Machines[i].Name
	}
	return ""
}

// Label names a node of a graph as messages do.
func Label(g *esg.Graph, id string) string { return graphSheet{g}.label(id) }
