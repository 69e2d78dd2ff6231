package project

import (
	"reflect"
	"slices"

	"eventour/esg"
	"eventour/xmachine"
)

// Stripped returns the project without what no test depends on: its models' drawings, usage and notes.
func (p *Project) Stripped() *Project {
	bare := *p
	bare.Graphs, bare.Machines, bare.Sources = nil, nil, nil
	for _, g := range p.Graphs {
		bare.Graphs = append(bare.Graphs, strippedGraph(g))
	}
	for _, m := range p.Machines {
		bare.Machines = append(bare.Machines, strippedMachine(m))
	}
	return &bare
}

// sameModels is quick for the models that an edit has left alone, since they share their lists.
func sameModels[Model any](a, b []Model, strip func(Model) Model) bool {
	return slices.EqualFunc(a, b, func(x, y Model) bool { return reflect.DeepEqual(x, y) || reflect.DeepEqual(strip(x), strip(y)) })
}

// SameModels reports whether two projects have the same models, apart from their drawings and notes.
func SameModels(a, b *Project) bool {
	return sameModels(a.Graphs, b.Graphs, strippedGraph) && sameModels(a.Machines, b.Machines, strippedMachine)
}

func strippedGraph(g esg.Graph) esg.Graph {
	g.Entry, g.Exit, g.Events, g.Arcs = nil, nil, slices.Clone(g.Events), slices.Clone(g.Arcs)
	g.Notes = ""
	for i := range g.Events {
		g.Events[i].X, g.Events[i].Y, g.Events[i].Notes = nil, nil, ""
	}
	for i := range g.Arcs {
		g.Arcs[i].Bend, g.Arcs[i].Via, g.Arcs[i].Usage, g.Arcs[i].Notes = 0, nil, 0, ""
	}
	return g
}

func strippedMachine(m xmachine.Machine) xmachine.Machine {
	m.States, m.Transitions, m.Functions = slices.Clone(m.States), slices.Clone(m.Transitions), slices.Clone(m.Functions)
	m.Notes = ""
	for i := range m.States {
		m.States[i].X, m.States[i].Y, m.States[i].Notes = nil, nil, ""
	}
	for i := range m.Functions {
		m.Functions[i].Notes = ""
	}
	for i := range m.Transitions {
		m.Transitions[i].Bend, m.Transitions[i].Via = 0, nil
	}
	return m
}
