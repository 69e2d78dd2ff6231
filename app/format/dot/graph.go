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
	entry, exit := d.markEnd(ids, esg.Entry, "entry", "start"), d.markEnd(ids, esg.Exit, "exit", "end")
	if entry != nil {
		g.Entry = entry.centre()
	}
	if exit != nil {
		g.Exit = exit.centre()
	}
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
	d.joinLooseEnds(&g, entry == nil, exit == nil)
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
	return esg.Arc{From: ids[e.from], To: ids[e.to], Notes: names.Paragraphs(plain(e.label, ""), e.notes())}
}

// markEnd gives the id of the entry or exit to the nodes that have it as name or label, or else to those called word.
// It returns the first of them, or nil.
func (d *drawing) markEnd(ids map[*node]string, id, role, word string) *node {
	for _, wanted := range []string{id, word} {
		var found []*node
		for _, n := range d.nodes {
			named := strings.EqualFold(strings.TrimSpace(n.name), wanted) || strings.EqualFold(n.title(), wanted)
			if ids[n] == "" && (named || id == esg.Entry && n.isStartMark()) {
				ids[n], found = id, append(found, n)
			}
		}
		if found != nil {
			if wanted == word {
				d.warn("no node is named %s, so the node %q is the %s", id, found[0].name, role)
			}
			return found[0]
		}
	}
	return nil
}

// joinLooseEnds starts a graph that has no entry at its sources, and ends one that has no exit at its sinks.
func (d *drawing) joinLooseEnds(g *esg.Graph, noEntry, noExit bool) {
	entered, left := map[string]bool{}, map[string]bool{}
	for _, arc := range g.Arcs {
		if arc.From != arc.To {
			left[arc.From], entered[arc.To] = true, true
		}
	}
	var sources, sinks []string
	var starts []esg.Arc
	for _, e := range g.Events {
		if noEntry && !entered[e.ID] {
			sources, starts = append(sources, e.ID), append(starts, esg.Arc{From: esg.Entry, To: e.ID})
		}
		if noExit && !left[e.ID] {
			sinks, g.Arcs = append(sinks, e.ID), append(g.Arcs, esg.Arc{From: e.ID, To: esg.Exit})
		}
	}
	g.Arcs = slices.Insert(g.Arcs, 0, starts...)
	if noEntry {
		d.warn("no node is named [ or start, so tests begin where no edge arrives: %s", cmp.Or(names.Few(sources), "there is no such node"))
	}
	if noExit {
		d.warn("no node is named ] or end, so tests end where no edge leaves: %s", cmp.Or(names.Few(sinks), "there is no such node"))
	}
}
