package edit

import (
	"reflect"
	"slices"

	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// A patch is a project stored as its difference from another, so that an undo step costs what it changed and not a
// copy of a graph of many thousand events.
type patch struct {
	// rest is the project without the long lists, which the splices hold for each graph and machine.
	rest        project.Project
	events      []splice[esg.Event]
	arcs        []splice[esg.Arc]
	states      []splice[xmachine.State]
	transitions []splice[xmachine.Transition]
}

// A splice is a list as the items between the head and the tail that it shares with another.
type splice[T any] struct {
	head, tail int
	middle     []T
}

func spliceOf[T any](list, base []T) splice[T] {
	shared, s := min(len(list), len(base)), splice[T]{}
	if shared > 0 && &list[0] == &base[0] {
		s.head = shared
	}
	for s.head < shared && reflect.DeepEqual(&list[s.head], &base[s.head]) {
		s.head++
	}
	for s.head+s.tail < shared && reflect.DeepEqual(&list[len(list)-1-s.tail], &base[len(base)-1-s.tail]) {
		s.tail++
	}
	// Copied even when empty, since any slice of the list would keep all of it alive.
	s.middle = append(s.middle, list[s.head:len(list)-s.tail]...)
	return s
}

func (s splice[T]) on(base []T) []T {
	if s.head == len(base) && len(s.middle) == 0 {
		return base
	}
	return slices.Concat(base[:s.head], s.middle, base[len(base)-s.tail:])
}

// counterpart returns what a pointer leads to, or nothing.
func counterpart[T any](model *T) (found T) {
	if model != nil {
		found = *model
	}
	return found
}

// diff returns p as its difference from base.
func diff(p, base *project.Project) patch {
	d := patch{rest: *p}
	d.rest.Graphs, d.rest.Machines = slices.Clone(p.Graphs), slices.Clone(p.Machines)
	for i, g := range p.Graphs {
		other := counterpart(base.Graph(g.Name))
		d.events, d.arcs = append(d.events, spliceOf(g.Events, other.Events)), append(d.arcs, spliceOf(g.Arcs, other.Arcs))
		d.rest.Graphs[i].Events, d.rest.Graphs[i].Arcs = nil, nil
	}
	for i, m := range p.Machines {
		other := counterpart(base.Machine(m.Name))
		d.states, d.transitions = append(d.states, spliceOf(m.States, other.States)), append(d.transitions, spliceOf(m.Transitions, other.Transitions))
		d.rest.Machines[i].States, d.rest.Machines[i].Transitions = nil, nil
	}
	return d
}

// on returns the project that diff was given, from a base equal to the one it was given.
func (d patch) on(base *project.Project) *project.Project {
	p := d.rest
	p.Graphs, p.Machines = slices.Clone(p.Graphs), slices.Clone(p.Machines)
	for i := range p.Graphs {
		g := &p.Graphs[i]
		other := counterpart(base.Graph(g.Name))
		g.Events, g.Arcs = d.events[i].on(other.Events), d.arcs[i].on(other.Arcs)
	}
	for i := range p.Machines {
		m := &p.Machines[i]
		other := counterpart(base.Machine(m.Name))
		m.States, m.Transitions = d.states[i].on(other.States), d.transitions[i].on(other.Transitions)
	}
	return &p
}
