// Package catalog finds, checks and compiles the models of a project. It is the one place that asks which kind a name
// stands for.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/model"
	"eventour/app/model/graph"
	"eventour/app/model/machine"
	"eventour/app/project"
	"eventour/esg"
)

// Names returns the names of what a suite can be made for: the root graphs, then the machines.
func Names(p *project.Project) []string {
	names := esg.Roots(p.Graphs)
	for _, m := range p.Machines {
		names = append(names, m.Name)
	}
	return names
}

// Chosen returns the graph or machine that the project's options name, in any letter case, or else the first
// of [Names]. A refinement can be named too, to be tested on its own.
func Chosen(p *project.Project) (string, error) {
	names := Names(p)
	for _, g := range p.Graphs {
		if !slices.Contains(names, g.Name) {
			names = append(names, g.Name)
		}
	}
	want := p.Options.Model
	switch {
	case len(names) == 0:
		return "", errors.New("the project has no graph and no machine; add one")
	case want == "":
		return names[0], nil
	case slices.Contains(names, want):
		return want, nil
	}
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, want) }); i >= 0 {
		return names[i], nil
	}
	return "", fmt.Errorf("there is no model named %q; the project has %q", want, names[:min(len(names), 20)])
}

// Only returns the project with nothing but the named graph and the graphs beneath it, or the named machine.
func Only(p *project.Project, name string) *project.Project {
	only := *p
	only.Graphs, only.Machines = nil, nil
	if p.Graph(name) == nil {
		if m := p.Machine(name); m != nil {
			only.Machines = append(only.Machines, *m)
		}
		return &only
	}
	refinements := map[string][]string{}
	for _, g := range p.Graphs {
		for _, e := range g.Events {
			if e.Refinement != "" {
				refinements[g.Name] = append(refinements[g.Name], e.Refinement)
			}
		}
	}
	needed := map[string]bool{}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		if !needed[queue[0]] {
			needed[queue[0]] = true
			queue = append(queue, refinements[queue[0]]...)
		}
	}
	only.Graphs = slices.DeleteFunc(slices.Clone(p.Graphs), func(g esg.Graph) bool { return !needed[g.Name] })
	return &only
}

// KindOf returns the kind of the named model, even while it has errors.
func KindOf(p *project.Project, name string) model.Kind {
	if p.Machine(name) != nil {
		return model.Machine
	}
	return model.Graph
}

// Compile returns the named model, which must exist. One with errors gives a [*model.InvalidError].
func Compile(ctx context.Context, p *project.Project, name string) (model.Model, error) {
	if m := p.Machine(name); m != nil {
		return machine.Compile(m)
	}
	return graph.Compile(ctx, p, name)
}

// CompileChosen compiles the model that [Chosen] names.
func CompileChosen(ctx context.Context, p *project.Project) (model.Model, error) {
	name, err := Chosen(p)
	if err != nil {
		return nil, err
	}
	return Compile(ctx, p, name)
}

// QuickPart returns a model whose suite is a part of the chosen model's, to show while that is made. It is nil where
// there is no such part, and for a model with errors.
func QuickPart(p *project.Project) model.Model {
	name, _ := Chosen(p)
	if p.Machine(name) == nil {
		return nil
	}
	m, err := machine.Compile(p.Machine(name))
	if err != nil {
		return nil
	}
	return m.QuickPart(p.Options)
}
