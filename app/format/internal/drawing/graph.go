package drawing

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventour/app/internal/names"
	"eventour/app/project"
	"eventour/esg"
)

// addGraphs adds the graph of a page, and that of each container on it.
func (b *builder) addGraphs(p *Page) error {
	b.nameSteps(p, "step")
	if !p.Formal {
		p.markEnds()
	}
	p.flatten(b.report)
	b.project.Variables = append(b.project.Variables, p.Variables...)
	doubts := map[*Node][]doubt{}
	for _, d := range p.doubts {
		var container *Node
		if d.node != nil && d.node.Parent != nil && len(d.node.Parent.children) > 0 {
			container = d.node.Parent
		}
		doubts[container] = append(doubts[container], d)
	}
	for _, container := range slices.Concat([]*Node{nil}, p.Nodes) {
		if container == nil || len(container.children) > 0 {
			g := graphBuilder{builder: b, scope: scope{p, container}, nodes: p.inside(container), ids: map[*visit]string{}, eventIDs: names.Set{}}
			if err := g.build(doubts[container]); err != nil {
				return err
			}
		}
	}
	return nil
}

type graphBuilder struct {
	*builder
	scope
	nodes []*Node
	graph esg.Graph
	// entry and exit are the shapes whose places they take, and may be nil.
	entry, exit *Node
	ids         map[*visit]string
	eventIDs    names.Set
	doubts      []project.Doubt
}

func (g *graphBuilder) build(doubts []doubt) error {
	name, id := g.page.Name, g.page.ID
	if g.container != nil {
		name, id = g.container.Name, g.page.ID+"/"+g.container.ID
	} else {
		g.graph.Notes = g.page.Notes
	}
	g.graph.Name = g.taken.Unique(cmp.Or(name, g.page.Name), " ")
	g.graphs[g.scope] = g.graph.Name
	f, err := g.follow(g.starts(), g.nodes)
	if err != nil {
		return err
	}
	g.placeEnds()
	eventOf := g.addEvents(f.visits)
	g.addArcs(f.visits)
	g.closeDeadEnds(f.visits)
	g.explain(f)
	for _, d := range doubts {
		g.doubts = append(g.doubts, project.Doubt{From: eventOf[d.node], Message: d.message})
	}
	g.project.Graphs = append(g.project.Graphs, g.graph)
	g.record(g.graph.Name, id, g.doubts)
	return nil
}

// starts returns the nodes at which tests begin.
func (g *graphBuilder) starts() []*Node {
	starts := slices.DeleteFunc(ofKind(g.nodes, Start), func(n *Node) bool { return len(n.out) == 0 })
	if len(starts) > 0 {
		return starts
	}
	if starts = sources(g.nodes); !slices.ContainsFunc(starts, func(n *Node) bool { return n.Kind == Step || len(n.out) > 0 }) {
		if starts = nil; first(g.nodes) != nil {
			starts = []*Node{first(g.nodes)}
		}
	}
	for _, n := range starts {
		if !g.page.Formal {
			g.report.Add("no shape is marked as the start, so tests begin at", n.String())
		}
	}
	return starts
}

// placeEnds puts the entry at the first start, and the exit at the end that most arrows reach.
func (g *graphBuilder) placeEnds() {
	if starts := ofKind(g.nodes, Start); len(starts) > 0 {
		g.entry, g.graph.Entry = starts[0], starts[0].At
	}
	if ends := ofKind(g.nodes, End); len(ends) > 0 {
		g.exit = slices.MaxFunc(ends, func(a, b *Node) int { return len(a.in) - len(b.in) })
		g.graph.Exit = g.exit.At
	}
}

// addEvents adds one for each visit, in the drawing's order, and returns the id of each step's first.
func (g *graphBuilder) addEvents(visits []*visit) map[*Node]string {
	g.ids[visits[0]], g.ids[nil] = esg.Entry, esg.Exit
	eventOf := map[*Node]string{}
	for _, v := range slices.SortedStableFunc(slices.Values(visits[1:]), func(a, b *visit) int { return a.node.index - b.node.index }) {
		n := v.node
		e := esg.Event{ID: g.eventIDs.Unique(idOf(n), "-"), Name: n.Name, Notes: n.Notes, Update: n.Update}
		if g.ids[v] = e.ID; eventOf[n] == "" {
			eventOf[n] = e.ID
			e.X, e.Y = coordinates(n.At)
		} else {
			g.report.Add("these steps are events more than once, since what follows them depends on the branches that have run", n.String())
		}
		if len(n.children) > 0 || n.Calls != "" {
			g.calls = append(g.calls, call{len(g.project.Graphs), len(g.graph.Events), g.page, n})
		}
		g.graph.Events = append(g.graph.Events, e)
	}
	return eventOf
}

func labelOf(edges []*Edge) string {
	var parts []string
	for _, e := range edges {
		if text := answer(e); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "; ")
}

func (g *graphBuilder) addArcs(visits []*visit) {
	known := map[[4]string]bool{}
	for _, v := range visits {
		for _, m := range v.moves {
			from, to := cmp.Or(v.node, g.entry), g.exit
			if m.to != nil {
				to = m.to.node
			}
			a := esg.Arc{From: g.ids[v], To: g.ids[m.to], Label: labelOf(m.edges), Notes: notesOf(m.edges), Via: waypoints(from, m.edges, to)}
			if len(m.edges) > 0 {
				a.Guard = m.edges[0].Guard
			}
			key := [4]string{a.From, a.To, a.Label, a.Guard}
			if a.From == esg.Entry && a.To == esg.Exit {
				if !known[key] {
					g.addShortcut(a)
				}
				known[key] = true
				continue
			}
			for _, e := range m.edges {
				if e.Doubt != "" {
					g.doubts = append(g.doubts, project.Doubt{From: a.From, To: a.To, Message: e.Doubt})
				}
			}
			if !known[key] {
				known[key], g.graph.Arcs = true, append(g.graph.Arcs, a)
				g.questionEnd(v, m, a)
			}
		}
	}
}

// addShortcut makes a step of the answers that lead straight from the start to the end, since a test needs one.
func (g *graphBuilder) addShortcut(a esg.Arc) {
	if a.Label == "" {
		g.report.Add("a way from the start to the end without a step is no test, and is left out of", fmt.Sprintf("%q", g.graph.Name))
		return
	}
	e := esg.Event{ID: g.eventIDs.Unique("to-the-end", "-"), Name: a.Label, Notes: a.Notes}
	g.graph.Events = append(g.graph.Events, e)
	g.graph.Arcs = append(g.graph.Arcs, esg.Arc{From: esg.Entry, To: e.ID}, esg.Arc{From: e.ID, To: esg.Exit})
	g.report.Add("these answers lead from the start to the end without a step, and became steps themselves", fmt.Sprintf("%.80q", a.Label))
}

// questionEnd tells of an arc to the exit from a shape that merely has no arrow out.
func (g *graphBuilder) questionEnd(v *visit, m move, a esg.Arc) {
	last := v.node
	if len(m.edges) > 0 {
		last = m.edges[len(m.edges)-1].To
	}
	switch {
	case m.to != nil || last == nil || last.Kind == End || len(last.out) > 0 || g.page.Formal && last.Kind == Step:
	case last.Kind == Step && (g.exit == nil || last.Round):
		g.report.Add("no arrow leaves these steps, so tests end there", last.String())
	default:
		g.doubts = append(g.doubts, project.Doubt{From: a.From, To: a.To, Message: fmt.Sprintf("No arrow leaves %s, so tests end there.", last)})
	}
}

// closeDeadEnds lets tests end in each loop that has no way out, at the step furthest from the start.
func (g *graphBuilder) closeDeadEnds(visits []*visit) {
	before, ends := map[string][]string{}, map[string]bool{}
	for _, a := range g.graph.Arcs {
		before[a.To] = append(before[a.To], a.From)
	}
	var mark func(string)
	mark = func(id string) {
		if !ends[id] {
			ends[id] = true
			for _, earlier := range before[id] {
				mark(earlier)
			}
		}
	}
	mark(esg.Exit)
	for _, v := range slices.Backward(visits[1:]) {
		if id := g.ids[v]; !ends[id] {
			mark(id)
			g.graph.Arcs = append(g.graph.Arcs, esg.Arc{From: id, To: esg.Exit})
			g.doubts = append(g.doubts, project.Doubt{From: id, To: esg.Exit,
				Message: fmt.Sprintf("No way leads from %s to an end, so tests end there.", v.node)})
		}
	}
}

// explain says how the parallel parts were read, and names what no arc stands for.
func (g *graphBuilder) explain(f *flow) {
	passed := map[*Node]bool{}
	for _, v := range f.visits {
		for _, m := range v.moves {
			for _, e := range m.edges {
				passed[e.From], passed[e.To] = true, true
			}
		}
	}
	for _, n := range g.nodes {
		switch {
		case n.Kind != Step && !passed[n] && (n.Name != "" || len(n.out) > 0):
			g.doubts = append(g.doubts, project.Doubt{Message: fmt.Sprintf("No way between two steps leads through %s, so it is left out.", n)})
			AddNote(&g.graph.Notes, n.Name)
		case isFork(n) && f.forksChoose:
			g.doubts = append(g.doubts, project.Doubt{Message: "The parallel branches can multiply, or mix in too many ways, so a test takes only one of each fork."})
		case isFork(n):
			var branches []string
			for _, e := range n.out {
				branches = append(branches, cmp.Or(e.To.Name, e.Label, "a branch without a name"))
			}
			g.report.Add("parallel branches are run one after another, in this order", fmt.Sprintf("%.200q", strings.Join(branches, ", then ")))
		}
	}
	for _, join := range f.stuck {
		g.doubts = append(g.doubts, project.Doubt{Message: fmt.Sprintf("The join at %s waits for a branch that does not always come; tests go on without it.", join)})
	}
	for _, n := range f.loops {
		g.report.Add("a loop without a step in it is left out at", n.String())
	}
}
