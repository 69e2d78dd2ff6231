package dot

import (
	"cmp"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/esg"
)

// graph reads each node as an event and each edge as an arc.
func (d *drawing) graph(name, notes string) esg.Graph {
	g := esg.Graph{Name: name, Notes: notes}
	ids := map[*node]string{}
	var starts, ends []*node
	g.Entry, starts = d.markEnd(ids, entry)
	g.Exit, ends = d.markEnd(ids, exit)
	taken := names.Set{esg.Entry: 1, esg.Exit: 1}
	for _, n := range d.nodes {
		if ids[n] == "" {
			e := plainEvent(n, taken)
			ids[n], g.Events = e.ID, append(g.Events, e)
		}
	}
	index := map[[2]string]int{}
	var repeated []string
	for _, e := range d.edges {
		arc := plainArc(e, ids)
		if i, ok := index[[2]string{arc.From, arc.To}]; ok {
			repeated = append(repeated, e.String())
			if old := g.Arcs[i].Notes; !strings.HasSuffix(old, arc.Notes) {
				g.Arcs[i].Notes = names.Paragraphs(old, arc.Notes)
			}
			continue
		}
		index[[2]string{arc.From, arc.To}] = len(g.Arcs)
		g.Arcs = append(g.Arcs, arc)
	}
	if repeated != nil {
		d.warn("edges with the same ends are one arc: %s", names.Few(repeated))
	}
	var first []esg.Arc
	for _, n := range starts {
		if ids[n] != esg.Exit {
			first = append(first, esg.Arc{From: esg.Entry, To: ids[n]})
		}
	}
	g.Arcs = slices.Insert(g.Arcs, 0, first...)
	for _, n := range ends {
		g.Arcs = append(g.Arcs, esg.Arc{From: ids[n], To: esg.Exit})
	}
	return g
}

func plainEvent(n *node, taken names.Set) esg.Event {
	e := esg.Event{ID: taken.Unique(cmp.Or(strings.ReplaceAll(n.name, "/", "_"), "event"), "_"), Name: n.title(), Notes: n.notes()}
	if e.Name == "" && e.ID != n.name {
		e.Name = n.name
	}
	if at := n.centre(); at != nil {
		e.X, e.Y = &at.X, &at.Y
	}
	return e
}

func plainArc(e edge, ids map[*node]string) esg.Arc {
	return esg.Arc{From: ids[e.from], To: ids[e.to], Notes: names.Paragraphs(e.label(), e.notes())}
}

// A terminal describes how a drawing may show the entry or the exit.
type terminal struct {
	id, role, word, verb, edgeVerb string
	// inner returns the end of an edge that cannot be the terminal.
	inner func(edge) *node
}

var (
	entry = terminal{esg.Entry, "entry", "start", "begin", "arrives", func(e edge) *node { return e.to }}
	exit  = terminal{esg.Exit, "exit", "end", "end", "leaves", func(e edge) *node { return e.from }}
)

// markEnd gives the id of the entry or exit to the nodes that stand for it, and returns the place of the first.
// When no node does, it returns the events that tests begin or end with.
func (d *drawing) markEnd(ids map[*node]string, t terminal) (*esg.Point, []*node) {
	// inner has each node at that end of an edge, with false when only its own loops are.
	inner := map[*node]bool{}
	for _, e := range d.edges {
		inner[t.inner(e)] = inner[t.inner(e)] || e.from != e.to
	}
	find := func(matches func(*node) bool) []*node {
		return slices.DeleteFunc(slices.Clone(d.nodes), func(n *node) bool { return ids[n] != "" || !matches(n) })
	}
	called := func(n *node, name string) bool {
		return strings.EqualFold(strings.TrimSpace(n.name), name) || strings.EqualFold(n.title(), name)
	}
	outer := func(n *node) bool {
		_, isInner := inner[n]
		return !isInner
	}
	allBlank := !slices.ContainsFunc(d.nodes, func(n *node) bool { return !n.blank() })
	for i, matches := range []func(*node) bool{
		func(n *node) bool { return called(n, t.id) || t.id == esg.Entry && n.isStartMark() },
		func(n *node) bool { return outer(n) && names.HasUnmatched(n.label(), t.id) },
		func(n *node) bool { return outer(n) && called(n, t.word) },
		func(n *node) bool { return outer(n) && n.blank() && !allBlank && n.arrives+n.leaves > 0 },
	} {
		found := find(matches)
		if len(found) == 0 {
			continue
		}
		for _, n := range found {
			ids[n] = t.id
		}
		if i > 0 {
			d.warn("no node is named %s, so the node %q is the %s", t.id, found[0].name, t.role)
		}
		return found[0].centre(), nil
	}
	// In "stop -> start", start is something that the user does.
	if events := find(func(n *node) bool { return called(n, t.word) }); len(events) > 0 {
		d.warn("no node is named %s, so tests %s with the event %q", t.id, t.verb, events[0].name)
		return nil, events
	}
	events := find(func(n *node) bool { return !inner[n] })
	var listed []string
	for _, n := range events {
		listed = append(listed, n.name)
	}
	d.warn("no node is named %s or %s, so tests %s where no edge %s: %s", t.id, t.word, t.verb, t.edgeVerb,
		cmp.Or(names.Few(listed), "there is no such node"))
	return nil, events
}
