package dot

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// An eventour attribute holds an element as JSON, or the number of a cluster's model. Or it holds bareNode and the
// id of a node that is no event or state: an entry, an exit, or the missing end of an arc.
const bareNode = "id="

// storedArc and storedTransition give all the fields of an element but its ends, which the edge shows.
// Their own empty fields hide those.
type (
	storedArc struct {
		esg.Arc
		From string `json:"from,omitempty"`
		To   string `json:"to,omitempty"`
	}
	storedTransition struct {
		xmachine.Transition
		From string `json:"from,omitempty"`
		To   string `json:"to,omitempty"`
	}
)

// Write draws every model of p, each in a cluster when there are several. What Graphviz has no attribute for goes
// into attributes named eventour, which it ignores, so that [Read] returns the same project, even an unfinished one.
func Write(out io.Writer, p *project.Project) error {
	outline, err := outlineOf(p)
	if err != nil {
		return err
	}
	w := &writer{Writer: bufio.NewWriter(out), taken: names.Set{}, framed: len(p.Graphs)+len(p.Machines) > 1, indent: "  "}
	fmt.Fprintf(w, "digraph %s {\n", quote(p.Name))
	direction := "LR"
	if len(p.Machines) > 0 {
		direction = "TB" // sideways, Graphviz lets the labels of loops run into each other
	}
	w.line(`graph [rankdir=%s, fontname="Helvetica", labelloc=t, labeljust=l, nodesep=0.3]`, direction)
	w.line(`node [fontname="Helvetica", fontsize=11, style="rounded,filled", color="#5b6676", fillcolor="#f3f5f9", shape=box]`)
	w.line(`edge [fontname="Helvetica", fontsize=10, color="#5b6676", arrowsize=0.7]`)
	for i := range p.Graphs {
		if direction == "LR" {
			i = len(p.Graphs) - 1 - i // the last cluster is drawn at the top
		}
		g := &p.Graphs[i]
		w.model(i+1, g.Name, func() { w.graph(g) })
	}
	for i := range p.Machines {
		m := &p.Machines[i]
		w.model(len(p.Graphs)+i+1, machineTitle(m), func() { w.machine(m) })
	}
	w.line("eventour=%s", quote(outline))
	w.WriteString("}\n")
	return cmp.Or(w.err, w.Flush())
}

// outlineOf returns p as JSON, without the elements that are drawn.
func outlineOf(p *project.Project) (string, error) {
	outline := *p
	outline.Graphs, outline.Machines = slices.Clone(p.Graphs), slices.Clone(p.Machines)
	for i := range outline.Graphs {
		outline.Graphs[i].Events, outline.Graphs[i].Arcs = nil, nil
	}
	for i := range outline.Machines {
		outline.Machines[i].States, outline.Machines[i].Transitions = nil, nil
	}
	data, err := project.Marshal(&outline)
	if err != nil {
		return "", err
	}
	var text bytes.Buffer
	err = json.Compact(&text, data)
	return text.String(), err
}

type writer struct {
	*bufio.Writer
	err    error
	framed bool
	indent string
	number int               // of the model being written, from 1
	nodes  map[string]string // its ids, with their nodes' quoted names
	taken  names.Set
}

func (w *writer) line(format string, args ...any) {
	w.WriteString(w.indent)
	fmt.Fprintf(w, format, args...)
	w.WriteString(";\n")
}

func (w *writer) json(v any) string {
	data, err := jsonfile.Compact(v)
	w.err = cmp.Or(w.err, err)
	return string(data)
}

func (w *writer) model(number int, title string, body func()) {
	w.number, w.nodes = number, map[string]string{}
	if !w.framed {
		w.line("label=%s", quote(title))
		body()
		return
	}
	fmt.Fprintf(w, "  subgraph cluster_%d {\n", w.number)
	w.indent = "    "
	w.line(`graph [label=%s, style=rounded, color="#b8c0cc", eventour=%d]`, quote(title), w.number)
	body()
	w.indent = "  "
	w.WriteString("  }\n")
}

// node draws a node. Of several with one id, the first gets the edges.
func (w *writer) node(id, label, look, stored string) {
	name := drawable(id)
	if w.framed {
		name = fmt.Sprintf("%d/%s", w.number, name)
	}
	if (&node{name: name}).isStartMark() {
		name = "node " + name
	}
	name = quote(w.taken.Unique(name, " "))
	w.nodes[id] = cmp.Or(w.nodes[id], name)
	w.line("%s [label=%s%s, eventour=%s]", name, quote(label), look, quote(stored))
}

// end returns the node at one end of an edge, and draws one in red when the model lacks it.
func (w *writer) end(id string) string {
	if w.nodes[id] == "" {
		w.node(id, id, `, style=dashed, color="#c0392b"`, bareNode+w.json(id))
	}
	return w.nodes[id]
}

func (w *writer) graph(g *esg.Graph) {
	for _, id := range []string{esg.Entry, esg.Exit} {
		w.node(id, id, `, shape=circle, width=0.3, fixedsize=true, fillcolor="#5b6676", fontcolor=white`, bareNode+w.json(id))
	}
	for _, e := range g.Events {
		look := ""
		if e.Refinement != "" {
			look = `, peripheries=2, fillcolor="#dce7fb"`
		}
		w.node(e.ID, e.Label()+pointer(&e), look, w.json(e))
	}
	for _, arc := range g.Arcs {
		extra := ""
		if stored := w.json(storedArc{Arc: arc}); stored != "{}" {
			extra = "eventour=" + quote(stored)
			if text := caption(arc); text != "" {
				extra = "label=" + quote(text) + ", " + extra
			}
			extra = " [" + extra + "]"
		}
		w.line("%s -> %s%s", w.end(arc.From), w.end(arc.To), extra)
	}
}

// caption returns an arc's label, and its guard in brackets.
func caption(arc esg.Arc) string {
	if guard := names.OneLine(arc.Guard); guard != "" {
		return names.OneLine(arc.Label + " [" + guard + "]")
	}
	return names.OneLine(arc.Label)
}

// pointer returns the line under a compound event's name that leads to a refinement of another name.
func pointer(e *esg.Event) string {
	if e.Refinement == "" || e.Refinement == e.Label() {
		return ""
	}
	return "\n(see " + e.Refinement + ")"
}

func (w *writer) machine(m *xmachine.Machine) {
	for _, s := range m.States {
		w.node(s.ID, s.Label(), ", shape=ellipse", w.json(s))
	}
	if initial := w.nodes[m.Initial]; initial != "" {
		w.line(`__start%d [label="", shape=point, width=0.12, fillcolor="#5b6676"]`, w.number-1)
		w.line("__start%d -> %s", w.number-1, initial)
	}
	labels := functionLabels(m)
	for _, t := range m.Transitions {
		w.line("%s -> %s [label=%s, eventour=%s]", w.end(t.From), w.end(t.To),
			quote(cmp.Or(labels[t.Function], t.Function)), quote(w.json(storedTransition{Transition: t})))
	}
}

func machineTitle(m *xmachine.Machine) string {
	var cells []string
	for _, v := range m.Memory {
		cells = append(cells, v.Name+" = "+string(v.Initial))
	}
	if cells == nil {
		return m.Name
	}
	return m.Name + "\nmemory: " + strings.Join(cells, ", ")
}

// functionLabels gives each function its "input / output", as other tools expect of a Mealy machine,
// with any parameters, guard, result and updates.
func functionLabels(m *xmachine.Machine) map[string]string {
	params := map[string][]string{}
	for _, input := range m.Inputs {
		for _, p := range input.Params {
			params[input.Name] = append(params[input.Name], p.Name)
		}
	}
	labels := map[string]string{}
	for _, f := range m.Functions {
		label := f.Input
		if list := params[f.Input]; list != nil {
			label += "(" + strings.Join(list, ", ") + ")"
		}
		if f.Guard != "" {
			label += " [" + f.Guard + "]\n/ " + f.Output
		} else {
			label += " / " + f.Output
		}
		if f.Returns != "" {
			label += "(" + f.Returns + ")"
		}
		for _, variable := range slices.Sorted(maps.Keys(f.Update)) {
			label += "\n" + variable + " := " + f.Update[variable]
		}
		labels[f.Name] = label
	}
	return labels
}
