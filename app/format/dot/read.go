// Package dot reads graphs and Mealy machines from Graphviz DOT, and writes any project as DOT that reads back whole.
package dot

import (
	"cmp"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/project"
)

// A Kind says what to read a file as.
type Kind string

// Auto reads a machine when every edge is labelled input/output, and a graph otherwise.
const (
	Auto    Kind = ""
	Graph   Kind = "graph"
	Machine Kind = "machine"
)

// Read returns the models in a DOT file, and warnings about what it left out or had to choose.
// A model that [Write] did not write takes the given name.
func Read(data []byte, name string, as Kind) (*project.Project, []string, error) {
	tree, err := parse(data)
	if err != nil {
		return nil, nil, err
	}
	d, err := flatten(tree)
	if err != nil {
		return nil, nil, err
	}
	d.dropInvisible()
	if plain(d.attrs.eventour, "") != "" {
		p, err := d.restore()
		if err != nil || as == Auto || as == Graph && p.Graphs != nil || as == Machine && p.Machines != nil {
			return p, d.warnings, err
		}
		d.warn("the file was written from another kind of model, so only its labels are read")
	}
	if len(d.clusters) > 0 {
		d.warn("clusters only frame nodes, so their nodes are read into one model: %s", names.Few(d.clusters))
	}
	if as == Auto {
		as = d.kind()
	}
	p := &project.Project{Format: project.Format, Name: name}
	notes := names.Paragraphs(plain(d.attrs.label, ""), d.attrs.notes())
	if as == Machine {
		p.Machines = append(p.Machines, d.machine(name, notes))
	} else {
		p.Graphs = append(p.Graphs, d.graph(name, notes))
	}
	return p, d.warnings, nil
}

// dropInvisible removes the edges that are there only to steer the layout.
func (d *drawing) dropInvisible() {
	var dropped []string
	d.edges = slices.DeleteFunc(d.edges, func(e edge) bool {
		if !strings.Contains(string(e.style), "invis") || e.from.isStartMark() {
			return false
		}
		if plain(e.eventour, "") != decoration {
			dropped = append(dropped, e.String())
		}
		return true
	})
	if dropped != nil {
		d.warn("invisible edges are left out: %s", names.Few(dropped))
	}
}

func (d *drawing) kind() Kind {
	labelled := 0
	var odd *edge
	for i, e := range d.edges {
		if e.from.isStartMark() {
			continue
		}
		if _, _, ok := mealyLabel(e.label); ok {
			labelled++
		} else {
			odd = cmp.Or(odd, &d.edges[i])
		}
	}
	switch {
	case labelled == 0:
		return Graph
	case odd == nil:
		return Machine
	}
	d.warn("read as a graph, since the edge %s is not labelled input/output as some are; mend its label, or use --as machine", odd)
	return Graph
}

func (e edge) String() string { return e.from.name + " -> " + e.to.name }
