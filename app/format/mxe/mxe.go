// Package mxe imports the event sequence graphs of Test Suite Designer, which saves them as mxGraph XML.
package mxe

import (
	"cmp"
	"fmt"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/internal/xmltree"
	"eventour/app/project"
	"eventour/esg"
)

const maxLevels = 32

// Read returns the file's graphs, the root first and under the given name, and warnings about what it left out.
func Read(data []byte, name string) (*project.Project, []string, error) {
	root, err := xmltree.Parse(data)
	if err != nil {
		return nil, nil, err
	}
	if root.Name != "mxGraphModel" {
		return nil, nil, fmt.Errorf("line %d: a Test Suite Designer file starts with <mxGraphModel>, not <%s>", root.Line, root.Name)
	}
	r := reader{taken: names.Set{}}
	r.queue = []nested{{root, r.taken.Unique(name, " "), 1}}
	p := &project.Project{Format: project.Format, Name: name}
	for i := 0; i < len(r.queue); i++ {
		g, err := r.graph(r.queue[i])
		if err != nil {
			return nil, nil, err
		}
		p.Graphs = append(p.Graphs, g)
	}
	return p, r.warnings, nil
}

type reader struct {
	queue    []nested
	taken    names.Set
	warnings []string
}

// nested is an mxGraphModel that waits to be read.
type nested struct {
	model *xmltree.Element
	name  string
	level int
}

func (r *reader) warn(at *xmltree.Element, g *esg.Graph, format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf("line %d: in %q, ", at.Line, g.Name)+fmt.Sprintf(format, args...))
}

func (r *reader) graph(n nested) (esg.Graph, error) {
	g := esg.Graph{Name: n.name}
	if n.level > maxLevels {
		return g, fmt.Errorf("line %d: refinements are %d levels deep here, and the limit is %d; merge some into the graphs above them",
			n.model.Line, n.level, maxLevels)
	}
	cells := n.model.First("root").All("mxCell")
	ids := map[string]string{}        // cell id to the id that arcs use
	corners := map[string]esg.Point{} // a cell in a group is placed from the group's corner
	roles := r.roles(&g, cells)
	var decisions []decision // one for each event
	for _, cell := range cells {
		if !isSet(cell, "vertex") {
			continue
		}
		id := cell.Attr("id")
		if _, repeated := ids[id]; repeated {
			return g, fmt.Errorf("line %d: two vertices of %q have the id %q, so their edges cannot be told apart", cell.Line, g.Name, id)
		}
		var centre *esg.Point
		if box := cell.First("mxGeometry"); box != nil {
			group := corners[cell.Attr("parent")]
			corner := esg.Point{X: group.X + box.Number("x"), Y: group.Y + box.Number("y")}
			corners[id] = corner
			centre = &esg.Point{X: corner.X + box.Number("width")/2, Y: corner.Y + box.Number("height")/2}
		}
		if roles[id] == annotation {
			ids[id], g.Notes = "", names.Paragraphs(g.Notes, cell.Attr("value"))
			continue
		}
		if ids[id] = r.vertex(&g, cell, roles[id], centre, n.level); len(g.Events) > len(decisions) {
			decisions = append(decisions, newDecision(cell.First("EventNode").First("DecisionTable")))
		}
	}
	r.arcs(&g, cells, ids)
	for i, d := range decisions {
		r.attach(&g, i, d)
	}
	return g, nil
}

// vertex adds an event, or the entry or exit, and returns its id.
func (r *reader) vertex(g *esg.Graph, cell *xmltree.Element, role string, centre *esg.Point, level int) string {
	node := cell.First("EventNode")
	notes := node.Attr("description")
	if code := strings.TrimSpace(node.Attr("code")); code != "" {
		notes = names.Paragraphs(notes, "Code:\n"+code)
	}
	inner := node.First("mxGraphModel")

	if role == esg.Entry || role == esg.Exit {
		if role == esg.Entry {
			g.Entry = cmp.Or(g.Entry, centre)
		} else {
			g.Exit = cmp.Or(g.Exit, centre)
		}
		g.Notes = names.Paragraphs(g.Notes, notes, newDecision(node.First("DecisionTable")).describe())
		if inner != nil {
			r.warn(cell, g, "the graph inside %s is left out, since only an event can be refined", role)
		}
		return role
	}
	e := esg.Event{ID: "e" + strings.ReplaceAll(cell.Attr("id"), "/", "_"), Name: vertexName(cell), Notes: notes}
	if centre != nil {
		e.X, e.Y = &centre.X, &centre.Y
	}
	if inner != nil {
		e.Refinement = names.OneLine(e.Label())
		if r.taken[e.Refinement] > 0 && level > 1 {
			e.Refinement = fmt.Sprintf("%s (%.40s)", e.Refinement, g.Name)
		}
		e.Refinement = r.taken.Unique(e.Refinement, " ")
		r.queue = append(r.queue, nested{inner, e.Refinement, level + 1})
	}
	g.Events = append(g.Events, e)
	return e.ID
}

func (r *reader) arcs(g *esg.Graph, cells []*xmltree.Element, ids map[string]string) {
	index := map[[2]string]int{}
	for _, cell := range cells {
		if !isSet(cell, "edge") {
			continue
		}
		arc := esg.Arc{From: ids[cell.Attr("source")], To: ids[cell.Attr("target")], Notes: strings.TrimSpace(cell.Attr("value"))}
		ends := [2]string{arc.From, arc.To}
		if arc.From == "" || arc.To == "" {
			r.warn(cell, g, "edge %s is left out, since it is not attached to a vertex at both ends", cell.Attr("id"))
		} else if i, repeated := index[ends]; repeated {
			r.warn(cell, g, "edge %s repeats the arc from %s to %s; the two are one arc", cell.Attr("id"), arc.From, arc.To)
			g.Arcs[i].Notes = names.Paragraphs(g.Arcs[i].Notes, arc.Notes)
		} else {
			index[ends] = len(g.Arcs)
			g.Arcs = append(g.Arcs, arc)
		}
	}
}

func isSet(cell *xmltree.Element, flag string) bool {
	value := strings.TrimSpace(cell.Attr(flag))
	return value == "1" || strings.EqualFold(value, "true")
}
