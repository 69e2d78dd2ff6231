package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/esg"
)

// A graphPair is two versions of one graph.
type graphPair struct {
	before, after *esg.Graph
	pairing
	// ids gives the new id of each old event that is still there, and of the entry and exit.
	ids map[string]string
	// params gives the new names of each old event's parameters.
	params map[string]map[string]string
}

func eventID(e esg.Event) string { return e.ID }

// pairGraphs goes by ids, unless names keep more arcs: other tools number their events afresh when they save.
func pairGraphs(before, after *esg.Graph) *graphPair {
	var best *graphPair
	most, arcs := -1, arcSet(after, nil)
	whole := func(e esg.Event) string { return e.ID + "/" + e.Label() }
	for _, keys := range [][]func(esg.Event) string{{eventID, esg.Event.Label}, {whole, esg.Event.Label, eventID}} {
		g := &graphPair{before: before, after: after, pairing: pair(before.Events, after.Events, keys...)}
		g.setIDs()
		if slices.Contains(g.newOf, -1) && slices.Contains(g.oldOf, -1) {
			g.by(surroundings(before, g.ids), surroundings(after, nil))
			g.setIDs()
		}
		if best != nil && slices.Equal(g.newOf, best.newOf) {
			break
		}
		kept := 0
		for arc := range arcSet(before, g.ids) {
			if arcs[arc] {
				kept++
			}
		}
		if kept > most {
			best, most = g, kept
		}
	}
	return best
}

func (g *graphPair) setIDs() {
	g.ids = renames(g.pairing, g.before.Events, g.after.Events, eventID)
	g.ids[esg.Entry], g.ids[esg.Exit] = esg.Entry, esg.Exit
}

// translate returns an old id as the new version has it, or else one that no event has. Without ids it is new already.
func translate(ids map[string]string, id string) string {
	if ids == nil {
		return id
	}
	return cmp.Or(ids[id], "/"+id)
}

func arcSet(g *esg.Graph, ids map[string]string) map[[2]string]bool {
	arcs := make(map[[2]string]bool, len(g.Arcs))
	for _, a := range g.Arcs {
		arcs[[2]string{translate(ids, a.From), translate(ids, a.To)}] = true
	}
	return arcs
}

// surroundings knows an event whose id and name have both changed by its arcs and texts. One that has a name of its
// own and no texts is not known that way, since it may as well be another event in the same place.
func surroundings(g *esg.Graph, ids map[string]string) func(int) string {
	near := map[string][]string{}
	for _, a := range g.Arcs {
		if a.From == a.To {
			near[a.From] = append(near[a.From], "loop")
			continue
		}
		near[a.From] = append(near[a.From], ">"+translate(ids, a.To))
		near[a.To] = append(near[a.To], "<"+translate(ids, a.From))
	}
	return func(i int) string {
		e := g.Events[i]
		if e.Label() != e.ID && e.Action+e.Expect+e.Refinement == "" || len(near[e.ID]) == 0 {
			return ""
		}
		return strings.Join(append(slices.Sorted(slices.Values(near[e.ID])), e.Action, e.Expect, e.Refinement), "\x00")
	}
}

// compareGraphs goes down from the roots. Two refinements are versions of one graph when they refine the same event.
func (d *Diff) compareGraphs(before, after *project.Project) {
	d.graphs = map[[2]string]*graphPair{}
	d.compareVariables(before.Variables, after.Variables)
	for queue := [][2]string{{d.Old, d.New}}; len(queue) > 0; queue = queue[1:] {
		names := queue[0]
		old, now := before.Graph(names[0]), after.Graph(names[1])
		if d.graphs[names] != nil || now == nil || names[1] == "" {
			continue
		}
		g := pairGraphs(cmp.Or(old, &esg.Graph{}), now)
		d.graphs[names] = g
		for j, e := range now.Events {
			if i := g.oldOf[j]; e.Refinement != "" && i >= 0 && old.Events[i].Refinement != "" {
				queue = append(queue, [2]string{old.Events[i].Refinement, e.Refinement})
			} else if e.Refinement != "" {
				queue = append(queue, [2]string{e.Refinement, e.Refinement})
			}
		}
		d.compareEvents(g, after)
		d.compareArcs(g)
	}
}

func (d *Diff) compareEvents(g *graphPair, after *project.Project) {
	g.params = map[string]map[string]string{}
	for j, e := range g.after.Events {
		c := Change{Kind: Added, Element: "event", Model: g.after.Name, Name: e.Label(), Nodes: []string{e.ID}}
		if g.oldOf[j] < 0 {
			d.Changes = append(d.Changes, c)
			continue
		}
		old := g.before.Events[g.oldOf[j]]
		params, found := d.compareParams(g.after.Name, old.Params, e.Params)
		r := renaming{variables: d.Variables, params: params}
		g.params[old.ID], old.Action, old.Expect = r.params, r.inText(old.Action), r.inText(old.Expect)
		old.Combine = r.inCombinations(old.Combine)
		found = append(changedFields(old, e, r), found...)
		found.compareTables(old.Table, e.Table, r, g.ids)
		if renamed := old.Refinement != "" && e.Refinement != "" && after.Graph(old.Refinement) == nil; !renamed {
			found.note("refinement", quoted(old.Refinement), quoted(e.Refinement))
		}
		d.addPaired(c, old.Label(), found)
	}
	for i, e := range g.before.Events {
		if g.newOf[i] < 0 {
			d.Changes = append(d.Changes, Change{Kind: Removed, Element: "event", Model: g.after.Name, Name: e.Label()})
		}
	}
}

// compareArcs pairs arcs by their ends, and those between the same events by their guards and labels.
func (d *Diff) compareArcs(g *graphPair) {
	type key struct{ from, to, guard, label string }
	keysOf := func(graph *esg.Graph, ids map[string]string, r func(from string) renaming) []key {
		keys := make([]key, len(graph.Arcs))
		for i, a := range graph.Arcs {
			keys[i] = key{translate(ids, a.From), translate(ids, a.To), "", strings.TrimSpace(a.Label)}
			if strings.TrimSpace(a.Guard) != "" {
				keys[i].guard = r(a.From).canonical(a.Guard)
			}
		}
		return keys
	}
	old := keysOf(g.before, g.ids, func(from string) renaming { return renaming{variables: d.Variables, params: g.params[from]} })
	now := keysOf(g.after, nil, func(string) renaming { return renaming{} })
	p := newPairing(len(old), len(now))
	// An arc that is there twice counts once.
	same, was := map[key]bool{}, map[key]bool{}
	for _, k := range old {
		was[k] = true
	}
	for _, k := range now {
		same[k] = was[k]
	}
	for _, part := range []func(key) key{
		func(k key) key { return key{k.from, k.to, k.guard, ""} }, func(k key) key { return key{k.from, k.to, "", k.label} },
		func(k key) key { return key{from: k.from, to: k.to} },
	} {
		of := func(keys []key) func(int) string {
			return func(i int) string {
				if same[keys[i]] {
					return ""
				}
				return fmt.Sprintf("%q", part(keys[i]))
			}
		}
		p.by(of(old), of(now))
	}
	name := arcNamer(g.after)
	for k, a := range g.after.Arcs {
		c := Change{Kind: Added, Element: "arc", Model: g.after.Name, Name: name(a), Edges: []int{k}}
		if i := p.oldOf[k]; i >= 0 {
			var found details
			if old[i].guard != now[k].guard {
				found.noteText("guard", g.before.Arcs[i].Guard, a.Guard)
			}
			found.noteText("label", old[i].label, now[k].label)
			d.addPaired(c, c.Name, found)
		} else if !same[now[k]] {
			d.Changes = append(d.Changes, c)
		}
	}
	name = arcNamer(g.before)
	for i, a := range g.before.Arcs {
		if !same[old[i]] && p.newOf[i] < 0 {
			d.Changes = append(d.Changes, Change{Kind: Removed, Element: "arc", Model: g.after.Name, Name: name(a), Nodes: remaining(g.ids, a.From, a.To)})
		}
	}
}

// remaining returns the new ids of those old nodes that are still there.
func remaining(ids map[string]string, old ...string) (nodes []string) {
	for _, id := range old {
		if now, ok := ids[id]; ok && !slices.Contains(nodes, now) {
			nodes = append(nodes, now)
		}
	}
	return nodes
}

func arcNamer(g *esg.Graph) func(esg.Arc) string {
	labels := map[string]string{esg.Entry: "entry", esg.Exit: "exit"}
	for _, e := range g.Events {
		labels[e.ID] = e.Label()
	}
	return func(a esg.Arc) string { return cmp.Or(labels[a.From], a.From) + " → " + cmp.Or(labels[a.To], a.To) }
}

// Events returns the new number of each plain event of the old version, or -1 where it is gone.
// It follows events into and out of refinements. The models must be those that were compared.
func (d *Diff) Events(before, after *esg.Model) []int {
	p := newPairing(before.Events(), after.Events())
	refinements := map[[2]string]string{}
	for _, row := range after.Rows() {
		refinements[[2]string{row.Graph, row.Event.ID}] = row.Event.Refinement
	}
	p.by(func(i int) string {
		var path []string
		graph := d.New
		for _, r := range before.Path(int32(i)) {
			row := before.Rows()[r]
			g := d.graphs[[2]string{row.Graph, graph}]
			if g == nil {
				return ""
			}
			id := translate(g.ids, row.Event.ID)
			path, graph = append(path, id), refinements[[2]string{graph, id}]
		}
		return strings.Join(path, "/")
	}, func(j int) string { return after.ID(int32(j)) })

	own := func(m *esg.Model, v int) [2]string {
		e := m.Rows()[m.Row(int32(v))].Event
		return [2]string{e.ID, e.Label()}
	}
	free := map[[2]string][]int{}
	for j, i := range p.oldOf {
		if i < 0 {
			free[own(after, j)] = append(free[own(after, j)], j)
		}
	}
	for i := range p.newOf {
		if key := own(before, i); len(free[key]) > 0 && p.join(i, free[key][0]) {
			free[key] = free[key][1:]
		}
	}
	return p.newOf
}
