package reimport

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/esg"
)

// A difference is what one drawing has changed, as it applies to the tester's model.
type difference struct {
	// base is the drawing as it was, ours the model as it is, and theirs the drawing as it is, under our ids.
	base, ours, theirs project.Source
	// ids has our id for each of theirs.
	ids map[string]string
	// nodes and edges hold those of theirs, in their order, and then those that are gone.
	nodes, edges []change
}

// A change has an element's position in each of the three versions, or -1.
type change struct{ base, ours, theirs int }

func (c change) added() bool   { return c.base < 0 && c.theirs >= 0 }
func (c change) removed() bool { return c.theirs < 0 && c.ours >= 0 }
func (c change) kept() bool    { return min(c.base, c.ours, c.theirs) >= 0 }

// pair finds for each of the wanted the position of its partner among the others, or -1. It tries the keys in turn. An
// empty key pairs nothing, and any but the first only what it tells from all else that is unpaired.
func pair[T any](wanted, others []T, keys ...func(T) string) []int {
	partners, taken := slices.Repeat([]int{-1}, len(wanted)), make([]bool, len(others))
	for round, key := range keys {
		free, seekers := map[string][]int{}, map[string]int{}
		for i, other := range others {
			if !taken[i] {
				free[key(other)] = append(free[key(other)], i)
			}
		}
		for i, w := range wanted {
			seekers[key(w)] += count(partners[i] < 0)
		}
		for i, w := range wanted {
			k := key(w)
			if found := free[k]; partners[i] < 0 && k != "" && len(found) > 0 && (round == 0 || len(found) == 1 && seekers[k] == 1) {
				partners[i], taken[found[0]], free[k] = found[0], true, found[1:]
			}
		}
	}
	return partners
}

// changes joins the pairs of theirs with base, and of base with ours.
func changes(theirsInBase, baseInOurs []int) (all []change) {
	kept := make([]bool, len(baseInOurs))
	for theirs, base := range theirsInBase {
		c := change{base, -1, theirs}
		if base >= 0 {
			c.ours, kept[base] = baseInOurs[base], true
		}
		all = append(all, c)
	}
	for base, ours := range baseInOurs {
		if !kept[base] {
			all = append(all, change{base, ours, -1})
		}
	}
	return all
}

func compare(base, ours, theirs project.Source) *difference {
	d := &difference{base: base, ours: ours, theirs: theirs, ids: map[string]string{esg.Entry: esg.Entry, esg.Exit: esg.Exit}}
	shape := func(n project.SourceNode) string { return cmp.Or(n.Shape, n.ID) }
	name := func(n project.SourceNode) string { return strings.ToLower(n.Name) }
	// A name counts before an id, since a shape that is drawn again has a new one, and people reletter Mermaid's.
	d.nodes = changes(pair(theirs.Nodes, base.Nodes, func(n project.SourceNode) string { return shape(n) + "\x00" + n.Name }, name, shape),
		pair(base.Nodes, ours.Nodes, func(n project.SourceNode) string { return n.ID }, name))
	d.takeOurIDs()

	join := func(parts ...string) string { return strings.Join(parts, "\x00") }
	whole := func(e project.SourceEdge) string { return join(e.From, e.To, e.Label) }
	ends := func(e project.SourceEdge) string { return join(e.From, e.To) }
	labelled := func(end func(project.SourceEdge) string) func(project.SourceEdge) string {
		return func(e project.SourceEdge) string {
			if e.Label == "" {
				return ""
			}
			return join(end(e), cmp.Or(e.Input, e.Label))
		}
	}
	from, to := func(e project.SourceEdge) string { return e.From }, func(e project.SourceEdge) string { return e.To }
	// An arc without a label is the same if it is the only one from its event that has changed.
	plainFrom := func(e project.SourceEdge) string { return strings.Repeat(e.From, count(e.Label == "")) }
	inOurs := pair(d.base.Edges, ours.Edges, whole, ends)
	d.edges = changes(pair(d.theirs.Edges, d.base.Edges, whole, labelled(from), ends, labelled(to), plainFrom), inOurs)
	d.findDrawnByBoth(inOurs, whole)
	return d
}

// takeOurIDs gives the nodes of base and theirs the ids that they have, or will have, in our model.
func (d *difference) takeOurIDs() {
	taken, baseIDs, inBase := names.Set{}, map[string]string{}, map[int]bool{}
	for _, n := range slices.Concat(d.ours.Nodes, d.base.Nodes) {
		taken[n.ID] = 1
	}
	for _, c := range d.nodes {
		inBase[c.ours] = true
	}
	// The tester may have added what the drawing now has too.
	own := map[string]int{}
	for i, n := range d.ours.Nodes {
		if !inBase[i] {
			own[strings.ToLower(n.Name)] = i + 1
		}
	}
	d.theirs.Nodes = slices.Clone(d.theirs.Nodes)
	for i, c := range d.nodes {
		if c.added() {
			name := strings.ToLower(d.theirs.Nodes[c.theirs].Name)
			c.ours, d.nodes[i].ours, own[name] = own[name]-1, own[name]-1, 0
		}
		var id string
		switch {
		case c.ours >= 0:
			id = d.ours.Nodes[c.ours].ID
		case c.base >= 0:
			id = d.base.Nodes[c.base].ID
		default:
			id = taken.Unique(d.theirs.Nodes[c.theirs].ID, "-")
		}
		if c.base >= 0 {
			baseIDs[d.base.Nodes[c.base].ID] = id
		}
		if c.theirs >= 0 {
			n := &d.theirs.Nodes[c.theirs]
			if d.ids[n.ID] = id; n.ID != id {
				n.ID, n.Shape = id, cmp.Or(n.Shape, n.ID)
			}
		}
	}
	d.base.Edges, d.theirs.Edges = withIDs(d.base.Edges, baseIDs), withIDs(d.theirs.Edges, d.ids)
}

func withIDs(edges []project.SourceEdge, ids map[string]string) []project.SourceEdge {
	edges = slices.Clone(edges)
	for i, e := range edges {
		edges[i].From, edges[i].To = cmp.Or(ids[e.From], e.From), cmp.Or(ids[e.To], e.To)
	}
	return edges
}

// findDrawnByBoth keeps a new edge from being added where the tester has drawn it already.
func (d *difference) findDrawnByBoth(inOurs []int, key func(project.SourceEdge) string) {
	own := map[string]int{}
	for i, e := range d.ours.Edges {
		own[key(e)] = i + 1
	}
	for _, i := range inOurs {
		if i >= 0 {
			delete(own, key(d.ours.Edges[i]))
		}
	}
	for i, c := range d.edges {
		if c.theirs < 0 || c.base >= 0 && d.base.Edges[c.base] == d.theirs.Edges[c.theirs] {
			continue
		}
		// What the drawing has changed is new again, even if the tester had removed or redrawn the old one.
		if drawn := own[key(d.theirs.Edges[c.theirs])] - 1; c.ours < 0 {
			d.edges[i] = change{-1, drawn, c.theirs}
		} else if drawn >= 0 {
			d.edges[i], d.edges = change{-1, drawn, c.theirs}, append(d.edges, change{c.base, c.ours, -1})
		}
	}
}

// drawable reports whether both ends of one of their edges will be in our model.
func (d *difference) drawable() func(project.SourceEdge) bool {
	there := map[string]bool{esg.Entry: true, esg.Exit: true}
	for _, c := range d.nodes {
		if c.theirs >= 0 && (c.base < 0 || c.ours >= 0) {
			there[d.theirs.Nodes[c.theirs].ID] = true
		}
	}
	return func(e project.SourceEdge) bool { return there[e.From] && there[e.To] }
}

// follow returns their text if they have changed it, and otherwise ours.
func follow(base, ours, theirs string) string {
	if theirs != base {
		return theirs
	}
	return ours
}

// followNotes replaces the drawing's part of some notes, and leaves the tester's.
func followNotes(base, ours, theirs string) string {
	if before, after, found := strings.Cut(ours, base); theirs != base && found && base != "" {
		return strings.TrimSpace(before + theirs + after)
	} else if theirs != base {
		return names.Paragraphs(theirs, ours)
	}
	return ours
}

// nameOf names a node of any version.
func (d *difference) nameOf(id string) string {
	for _, version := range [][]project.SourceNode{d.theirs.Nodes, d.ours.Nodes, d.base.Nodes} {
		if i := slices.IndexFunc(version, func(n project.SourceNode) bool { return n.ID == id }); i >= 0 {
			return fmt.Sprintf("%q", version[i].Name)
		}
	}
	return map[string]string{esg.Entry: "the entry", esg.Exit: "the exit"}[id]
}

func (d *difference) edgeName(e project.SourceEdge) string {
	label := ""
	if e.Label != "" {
		label = fmt.Sprintf(" %q", e.Label)
	}
	return fmt.Sprintf("the arrow%s from %s to %s", label, d.nameOf(e.From), d.nameOf(e.To))
}

func (d *difference) describe(say func(format string, args ...any)) {
	for _, c := range d.nodes {
		switch {
		case c.added() && c.ours < 0:
			say("%q is new.", d.theirs.Nodes[c.theirs].Name)
		case c.removed():
			say("%q is gone.", d.ours.Nodes[c.ours].Name)
		case c.kept() && d.base.Nodes[c.base].Name != d.theirs.Nodes[c.theirs].Name:
			say("%q is now %q.", d.ours.Nodes[c.ours].Name, d.theirs.Nodes[c.theirs].Name)
		}
	}
	drawable := d.drawable()
	for _, c := range d.edges {
		switch {
		case c.removed():
			say("%s is gone.", d.edgeName(d.ours.Edges[c.ours]))
		case c.theirs < 0 || c.base >= 0 && d.base.Edges[c.base] == d.theirs.Edges[c.theirs]:
		case !drawable(d.theirs.Edges[c.theirs]):
			say("%s is left out, since you have removed or moved one of its ends.", d.edgeName(d.theirs.Edges[c.theirs]))
		case c.kept():
			say("%s is now %s.", d.edgeName(d.ours.Edges[c.ours]), d.edgeName(d.theirs.Edges[c.theirs]))
		case c.ours < 0:
			say("%s is new.", d.edgeName(d.theirs.Edges[c.theirs]))
		}
	}
}

// record returns the drawing as the next version will be compared with it. What the tester has confirmed stays so.
func (d *difference) record() project.Source {
	s := d.theirs
	s.Model, s.Doubts = d.base.Model, nil
	for _, doubt := range d.theirs.Doubts {
		doubt.From, doubt.To = d.ids[doubt.From], d.ids[doubt.To]
		doubt.Confirmed = slices.ContainsFunc(d.base.Doubts, func(old project.Doubt) bool { return old.Confirmed && old.Message == doubt.Message })
		s.Doubts = append(s.Doubts, doubt)
	}
	return s
}
