// Package dot reads graphs and Mealy machines from Graphviz DOT, and writes any project as DOT that reads back whole.
package dot

import (
	"cmp"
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
	d, err := readDrawing(data)
	if err != nil {
		return nil, nil, err
	}
	d.dropSpacers()
	if d.attrs.get("eventour") != "" {
		p, err := d.restore()
		if err != nil || as == Auto || as == Graph && p.Graphs != nil || as == Machine && p.Machines != nil {
			return p, d.warnings, err
		}
		d.warn("the file was written from another kind of model, so only its labels are read")
	}
	e := escapes{graph: d.name}
	if d.clusters != nil {
		var titles []string
		for _, c := range d.clusters {
			titles = append(titles, cmp.Or(names.OneLine(escapes{graph: c.name}.draw(c.attrs.raw("label"))), c.name))
		}
		d.warn("clusters only frame nodes, so their nodes are read into one model: %s", names.Few(titles))
	}
	marks := d.initialMarks()
	if as == Auto {
		as = d.kind(marks)
	}
	p := &project.Project{Format: project.Format, Name: name}
	notes := names.Paragraphs(e.draw(d.attrs.raw("label")), d.attrs.notes(e))
	if as == Machine {
		p.Machines = append(p.Machines, d.machine(name, notes, marks))
	} else {
		p.Graphs = append(p.Graphs, d.graph(name, notes))
	}
	return p, d.warnings, nil
}

func readDrawing(data []byte) (*drawing, error) {
	tree, err := parse(data)
	if err != nil {
		return nil, err
	}
	d, err := flatten(tree)
	if err != nil {
		return nil, err
	}
	d.orient()
	return d, nil
}

func (d *drawing) kind(marks map[*node]bool) Kind {
	labelled := 0
	var odd *edge
	for i, e := range d.edges {
		switch {
		case marks[e.from]:
		case e.hasOutput():
			labelled++
		default:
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

func (e edge) hasOutput() bool {
	markup, isHTML := asHTML(e.raw("label"))
	return isHTML && htmlMoves(markup) != nil || strings.Contains(e.label(), "/")
}
