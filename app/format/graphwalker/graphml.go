package graphwalker

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/internal/xmltree"
	"eventour/esg"
)

func readGraphMLModels(data []byte, r *report) ([]*model, error) {
	root, err := xmltree.Parse(data)
	if err != nil {
		return nil, err
	}
	if root.Name != "graphml" || root.First("graph") == nil {
		return nil, fmt.Errorf("line %d: a GraphML file starts with <graphml> and holds a <graph>; this one does not", root.Line)
	}
	y := yEd{keys: map[string]string{}, attached: map[string]bool{}, report: r}
	for _, key := range root.All("key") {
		y.keys[key.Attr("id")] = strings.ToLower(key.Attr("attr.name"))
	}
	var models []*model
	for _, graph := range root.All("graph") {
		m := &model{notes: y.field(graph, "description")}
		y.read(graph, m)
		m.detachStart()
		models = append(models, m)
	}
	return models, nil
}

type yEd struct {
	// keys gives the name of each data key.
	keys map[string]string
	// attached holds the nodes that the edges read so far touch.
	attached map[string]bool
	*report
}

// read adds a graph's nodes and edges to m, with those inside its groups.
func (y *yEd) read(graph *xmltree.Element, m *model) {
	for _, e := range graph.All("edge") {
		l := y.label(e, "EdgeLabel", m)
		if l.shared != "" {
			l.notes = names.Paragraphs(l.notes, note("SHARED", l.shared))
		}
		read := &edge{element: l.element, guard: l.guard, source: e.Attr("source"), target: e.Attr("target")}
		read.steer(l.weight, l.dependency, y.report)
		m.edges = append(m.edges, read)
		y.attached[e.Attr("source")], y.attached[e.Attr("target")] = true, true
	}
	for _, node := range graph.All("node") {
		inner := node.First("graph")
		if inner != nil {
			y.read(inner, m)
		}
		switch {
		case drawn(node, "UMLNoteNode") != nil:
			m.notes = names.Paragraphs(m.notes, y.text(node, "NodeLabel"))
		case inner != nil && !y.attached[node.Attr("id")]:
			y.add("groups only frame vertices, so their vertices are read into one machine", cmp.Or(y.text(node, "NodeLabel"), node.Attr("id")))
		default:
			y.vertex(node, m)
		}
	}
}

func (y *yEd) vertex(node *xmltree.Element, m *model) {
	l := y.label(node, "NodeLabel", m)
	v := &vertex{element: l.element, shared: l.shared}
	if l.guard != "" {
		v.notes = names.Paragraphs(v.notes, note("Guard", l.guard))
		y.add("only an edge can have a guard, so those of vertices are kept as notes", v.label())
	}
	if boxes := drawn(node, "Geometry"); boxes != nil {
		box := boxes[0]
		v.at = &esg.Point{X: box.Number("x") + box.Number("width")/2, Y: box.Number("y") + box.Number("height")/2}
	}
	if strings.EqualFold(v.name, "Start") {
		if m.start != "" {
			y.add("several vertices are labelled Start; the first is the initial state")
		}
		m.start = cmp.Or(m.start, v.id)
	}
	m.vertices = append(m.vertices, v)
}

// detachStart makes the edges from Start the model's start edges. A Start that edges lead back to stays a vertex.
func (m *model) detachStart() {
	i := slices.IndexFunc(m.vertices, func(v *vertex) bool { return v.id == m.start })
	if i < 0 || m.start == "" || slices.ContainsFunc(m.edges, func(e *edge) bool { return e.target == m.start }) {
		return
	}
	origin := m.vertices[i]
	if origin.blocked || origin.shared != "" || origin.actions != nil {
		return
	}
	for _, e := range m.edges {
		if e.source == origin.id {
			e.starts, origin.model, m.origin = true, m, origin
		}
	}
	if m.origin != nil {
		m.vertices = slices.Delete(m.vertices, i, i+1)
	}
}

func (y *yEd) label(e *xmltree.Element, tag string, m *model) label {
	l := parseLabel(y.text(e, tag))
	l.id, l.notes = e.Attr("id"), names.Paragraphs(y.field(e, "description"), y.field(e, "url"), l.notes)
	m.actions = append(m.actions, l.init...)
	return l
}

// text returns a node's or an edge's labels. GraphML from other tools has a data field for that.
func (y *yEd) text(e *xmltree.Element, tag string) string {
	var texts []string
	for _, l := range drawn(e, tag) {
		texts = append(texts, string(l.Text))
	}
	return cmp.Or(strings.Join(distinct(texts), "\n"), y.field(e, "label"), y.field(e, "name"))
}

func (y *yEd) field(e *xmltree.Element, name string) string {
	for _, data := range e.All("data") {
		if y.keys[data.Attr("key")] == name {
			return strings.TrimSpace(string(data.Text))
		}
	}
	return ""
}

// drawn returns the elements of that name in the data of a node or an edge, whatever its shape.
func drawn(e *xmltree.Element, name string) []*xmltree.Element {
	var found []*xmltree.Element
	for queue := e.All("data"); len(queue) > 0; queue = queue[1:] {
		found, queue = append(found, queue[0].All(name)...), append(queue, queue[0].Children...)
	}
	return found
}
