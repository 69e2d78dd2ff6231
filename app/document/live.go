package document

import (
	"context"
	"reflect"
	"slices"

	"eventour/app"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/esg"
	"eventour/xmachine"
)

// Analyze returns the work of ranking the document as it is now, for the graph or machine named model. The work may
// run on any goroutine. It keeps the suite of last, which may be nil, where only the options for ranking differ.
func (d *Document) Analyze(model string, last *app.Analysis) func(context.Context, task.Progress) (*app.Analysis, error) {
	p, file := *d.Project(), d.Suite
	p.Options.Model = model
	return func(ctx context.Context, progress task.Progress) (*app.Analysis, error) {
		switch {
		case last != nil && (file != nil || sameTests(last, &p)):
			next := last.With(p.Options)
			if file == nil {
				next.Project = &p
			}
			return next.Complete(ctx, progress)
		case file != nil:
			return app.FromSuite(file.Suite, p.Options).Complete(ctx, progress)
		}
		return app.Analyze(ctx, &p, progress)
	}
}

// sameTests reports whether p differs from what a was made from only in its drawing, its notes and its later options.
func sameTests(a *app.Analysis, p *project.Project) bool {
	return a.Project != nil && a.Model.Name() == p.Options.Model && a.Options.SeedOrDefault() == p.Options.SeedOrDefault() &&
		reflect.DeepEqual(a.Options.Generate, p.Options.Generate) &&
		sameModels(a.Project.Graphs, p.Graphs, strippedGraph) && sameModels(a.Project.Machines, p.Machines, strippedMachine)
}

// sameModels is quick for the models that an edit has left alone, since they share their lists.
func sameModels[Model any](a, b []Model, strip func(Model) Model) bool {
	return slices.EqualFunc(a, b, func(x, y Model) bool { return reflect.DeepEqual(x, y) || reflect.DeepEqual(strip(x), strip(y)) })
}

// strippedGraph and strippedMachine clear what no test depends on.
func strippedGraph(g esg.Graph) esg.Graph {
	g.Entry, g.Exit, g.Events, g.Arcs = nil, nil, slices.Clone(g.Events), slices.Clone(g.Arcs)
	g.Notes = ""
	for i := range g.Events {
		g.Events[i].X, g.Events[i].Y, g.Events[i].Notes = nil, nil, ""
	}
	for i := range g.Arcs {
		g.Arcs[i].Bend, g.Arcs[i].Notes = 0, ""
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
		m.Transitions[i].Bend = 0
	}
	return m
}
