package app

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/esg"
)

// Models returns the names of what a suite can be made for: the root graphs, then the machines.
func Models(p *project.Project) []string {
	names := esg.Roots(p.Graphs)
	for _, m := range p.Machines {
		names = append(names, m.Name)
	}
	return names
}

// ChosenModel returns the graph or machine that the project's options name, in any letter case, or else the first
// of [Models]. A refinement can be named too, to be tested on its own.
func ChosenModel(p *project.Project) (string, error) {
	names := Models(p)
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
