package dot

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// A part is the share of a drawing that one model has.
type part struct {
	nodes []*node
	edges []edge
}

// restore rebuilds the project that [Write] wrote. The nodes and edges are the file's, so that those added, removed
// or relabelled by hand count; their eventour attributes give what the picture does not show.
func (d *drawing) restore() (*project.Project, error) {
	p, err := project.Parse([]byte(d.attrs.get("eventour")))
	if err != nil {
		return nil, fmt.Errorf("the graph's eventour attribute is damaged; remove it to read the labels alone: %w", err)
	}
	parts, err := d.split(len(p.Graphs) + len(p.Machines))
	if err != nil {
		return nil, err
	}
	for i := range p.Graphs {
		if err := restoreGraph(&p.Graphs[i], parts[i]); err != nil {
			return nil, err
		}
	}
	for i := range p.Machines {
		if err := d.restoreMachine(&p.Machines[i], parts[len(p.Graphs)+i]); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// split shares the drawing among the models, by the number that each cluster carries.
func (d *drawing) split(models int) ([]part, error) {
	parts := make([]part, models)
	owner := map[*node]int{}
	for _, n := range d.nodes {
		number := 1
		if models != 1 {
			number, _ = strconv.Atoi(cmp.Or(n.cluster, &subgraph{}).attrs.get("eventour"))
		}
		if number < 1 || number > models {
			return nil, fmt.Errorf("the node %q is in no model; move it into the cluster of one", n.name)
		}
		owner[n], parts[number-1].nodes = number, append(parts[number-1].nodes, n)
	}
	for _, e := range d.edges {
		number := owner[e.from]
		if number != owner[e.to] {
			return nil, fmt.Errorf("the edge %s leaves its model; keep both ends in one cluster", e)
		}
		parts[number-1].edges = append(parts[number-1].edges, e)
	}
	return parts, nil
}

// stored decodes the element in an eventour attribute into v, and reports whether there was one.
func (a attrs) stored(v any, owner string) (bool, error) {
	text := a.get("eventour")
	if text == "" {
		return false, nil
	}
	if err := jsonfile.DecodeStrict([]byte(text), v); err != nil {
		return false, fmt.Errorf("the eventour attribute of %q is damaged; remove it to read the label alone: %w", owner, err)
	}
	return true, nil
}

// storedNodes returns the elements that nodes stand for, and the id of each node. A node added by hand is made by
// fresh, and one whose label was changed by hand is renamed.
func storedNodes[T any](nodes []*node, fresh func(*node, names.Set) T,
	view func(*T) (id, label, footer string, name *string),
) ([]T, map[*node]string, error) {
	ids, taken := map[*node]string{}, names.Set{esg.Entry: 1, esg.Exit: 1}
	var elements []T
	var added []*node
	for _, n := range nodes {
		if id, ok := strings.CutPrefix(n.get("eventour"), bareNode); ok {
			if jsonfile.Decode([]byte(id), &id) != nil {
				return nil, nil, fmt.Errorf("the eventour attribute of %q is damaged; remove it to read the label alone", n.name)
			}
			ids[n] = id
			continue
		}
		var element T
		if ok, err := n.stored(&element, n.name); err != nil {
			return nil, nil, err
		} else if !ok {
			if !n.isStartMark() {
				added = append(added, n)
			}
			continue
		}
		id, label, footer, name := view(&element)
		if drawn := strings.TrimSuffix(n.label(), drawable(footer)); drawn != drawable(label) {
			*name = drawn
		}
		ids[n], taken[id], elements = id, 1, append(elements, element)
	}
	for _, n := range added {
		element := fresh(n, taken)
		ids[n], _, _, _ = view(&element)
		elements = append(elements, element)
	}
	return elements, ids, nil
}

func restoreGraph(g *esg.Graph, own part) error {
	events, ids, err := storedNodes(own.nodes, plainEvent,
		func(e *esg.Event) (string, string, string, *string) { return e.ID, e.Label(), pointer(e), &e.Name })
	if err != nil {
		return err
	}
	g.Events = events
	for _, e := range own.edges {
		var arc esg.Arc
		if _, err := e.stored(&arc, e.String()); err != nil {
			return err
		}
		drawn := plainArc(e, ids)
		arc.From, arc.To = drawn.From, drawn.To
		if e.label() == drawable(caption(arc)) {
			drawn.Notes = e.notes()
		}
		if drawn.Notes != "" {
			arc.Notes = names.Paragraphs(arc.Notes, drawn.Notes)
		}
		g.Arcs = append(g.Arcs, arc)
	}
	return nil
}

func (d *drawing) restoreMachine(m *xmachine.Machine, own part) error {
	states, ids, err := storedNodes(own.nodes,
		func(n *node, taken names.Set) xmachine.State { return plainState(n, taken.Unique(n.name, "_")) },
		func(s *xmachine.State) (string, string, string, *string) { return s.ID, s.Label(), "", &s.Name })
	if err != nil {
		return err
	}
	m.States = states
	var edges []edge
	var transitions []xmachine.Transition
	var edited []bool
	labels, inUse := functionLabels(m), map[string]bool{}
	for _, e := range own.edges {
		if _, isState := ids[e.from]; !isState {
			m.Initial = ids[e.to]
			continue
		}
		var t xmachine.Transition
		ok, err := e.stored(&t, e.String())
		if err != nil {
			return err
		}
		t.From, t.To = ids[e.from], ids[e.to]
		unchanged := ok && e.label() == drawable(cmp.Or(labels[t.Function], t.Function))
		inUse[t.Function] = inUse[t.Function] || unchanged
		if !unchanged {
			edges = append(edges, e)
		}
		transitions, edited = append(transitions, t), append(edited, !unchanged)
	}
	r := newRelabeller(m, edges, labels, inUse)
	for i, t := range transitions {
		if edited[i] {
			r.relabel(edges[0], t)
			edges = edges[1:]
		} else {
			m.Transitions = append(m.Transitions, t)
		}
	}
	r.finish(d)
	return nil
}
