package dot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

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
	p, err := project.Parse([]byte(plain(d.attrs.eventour, "")))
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
		if plain(n.eventour, "") == decoration {
			continue
		}
		number := 1
		if models != 1 {
			number, _ = strconv.Atoi(plain(cmp.Or(n.cluster, &attrs{}).eventour, ""))
		}
		if number < 1 || number > models {
			return nil, fmt.Errorf("the node %q is in no model; move it into the cluster of one", n.name)
		}
		owner[n], parts[number-1].nodes = number, append(parts[number-1].nodes, n)
	}
	for _, e := range d.edges {
		if plain(e.eventour, "") == decoration {
			continue
		}
		number := owner[e.from]
		if number == 0 || number != owner[e.to] {
			return nil, fmt.Errorf("the edge %s leaves its model; keep both ends in one cluster", e)
		}
		parts[number-1].edges = append(parts[number-1].edges, e)
	}
	return parts, nil
}

// stored decodes the element in an eventour attribute into v, and reports whether there was one.
func (a *attrs) stored(v any, owner string) (bool, error) {
	text := plain(a.eventour, "")
	if text == "" {
		return false, nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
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
		if id, ok := strings.CutPrefix(plain(n.eventour, ""), bareNode); ok {
			if json.Unmarshal([]byte(id), &id) != nil {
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
		if drawn := strings.TrimSuffix(plain(n.label, n.name), drawable(footer)); drawn != drawable(label) {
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
		arc := plainArc(e, ids)
		extra := edgeExtra{Notes: arc.Notes}
		if _, err := e.stored(&extra, e.String()); err != nil {
			return err
		}
		arc.Bend, arc.Notes = extra.Bend, extra.Notes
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
	labels, b := functionLabels(m), newMealyBuilder(m)
	for _, e := range own.edges {
		if _, isState := ids[e.from]; !isState {
			m.Initial = ids[e.to]
			continue
		}
		var extra edgeExtra
		ok, err := e.stored(&extra, e.String())
		if err != nil {
			return err
		}
		if ok && plain(e.label, "") == drawable(cmp.Or(labels[extra.Function], extra.Function)) {
			m.Transitions = append(m.Transitions,
				xmachine.Transition{From: ids[e.from], Function: extra.Function, To: ids[e.to], Bend: extra.Bend})
			continue
		}
		if ok {
			d.warn("the label of %s was changed, so it is read as input/output and no longer as the function %q", e, extra.Function)
		}
		b.add(e, ids[e.from], ids[e.to])
	}
	b.report(d)
	return nil
}
