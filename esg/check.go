package esg

import (
	"fmt"
	"slices"
	"strings"

	"eventour/xmachine/data"
)

// Check lists the problems of all the graphs, graph by graph, with causes before their effects.
// It takes time linear in their size and resolves nothing.
func Check(graphs []Graph, variables ...data.Variable) []Problem {
	h := newHierarchy(graphs, variables)
	var problems []Problem
	if len(graphs) > 0 {
		problems = h.variableProblems(graphs[0].Name)
	}
	all := make([]int, len(graphs))
	for i := range graphs {
		all[i], problems = i, append(problems, h.check(i)...)
	}
	if slices.ContainsFunc(problems, func(p Problem) bool { return p.Severity == Error }) {
		return problems
	}
	// Size is only a warning, since the parts of a large graph can still be tested.
	sizes := h.sizes(all)
	for _, root := range Roots(graphs) {
		if past := sizes[h.byName[root]].pastLimit(); past != nil {
			problems = append(problems, Problem{Severity: Warning, Code: "too-large", Graph: root,
				Message: "No suite can be made for the whole, since " + past.excess() + ".",
				Remedy:  "Use refinements in fewer places, or test each part on its own."})
		}
	}
	return problems
}

// A checker gathers the problems of one graph.
type checker struct {
	graph    *Graph
	problems []Problem
}

func (c *checker) add(p Problem) {
	if p.Graph = c.graph.Name; p.Severity == "" {
		p.Severity = Error
	}
	c.problems = append(c.problems, p)
}

// events checks the ids, and numbers the nodes as a [local] graph does.
func (c *checker) events() map[string]int32 {
	n := int32(len(c.graph.Events))
	nodes := make(map[string]int32, n+2)
	nodes[Entry], nodes[Exit] = n, n+1
	for i, e := range c.graph.Events {
		_, taken := nodes[e.ID]
		switch {
		case e.ID == "":
			c.add(Problem{Code: "bad-id", Message: fmt.Sprintf("Event number %d has no id.", i+1), Remedy: "Give it one."})
		case e.ID == Entry || e.ID == Exit:
			c.add(Problem{Code: "bad-id", Event: e.ID, Message: fmt.Sprintf("The id %q is kept for the graph's entry or exit.", e.ID),
				Remedy: "Give the event another id, or leave it out: arcs can use [ and ] without listing them."})
		case strings.Contains(e.ID, "/"):
			c.add(Problem{Code: "bad-id", Event: e.ID, Message: fmt.Sprintf("The id %q holds a slash.", e.ID),
				Remedy: "Take the slash out of the id; the name may keep it."})
		case taken:
			c.add(Problem{Code: "repeated-id", Event: e.ID, Message: fmt.Sprintf("Two events have the id %q.", e.ID),
				Remedy: "Give one of them another id."})
		}
		c.planning(e)
		if !taken {
			nodes[e.ID] = int32(i)
		}
	}
	if n == 0 {
		c.add(Problem{Code: "empty", Message: fmt.Sprintf("The graph %q has no events.", c.graph.Name),
			Remedy: "Add an event and connect it from the entry and to the exit, or delete the graph."})
	}
	return nodes
}

// arcs checks the arcs, and returns the graph and the positions of the sound ones. In that graph an event that ends the
// test leads to the exit.
func (c *checker) arcs(nodes map[string]int32) (l local, sound []int) {
	l = local{next: make([][]int32, len(c.graph.Events)+2), previous: make([][]int32, len(c.graph.Events)+2)}
	name := func(id string) string {
		if v, ok := nodes[id]; ok && v < l.entry() {
			return quote(c.graph.Events[v])
		}
		return fmt.Sprintf("%q", id)
	}
	joined := make(map[[2]int32]bool, len(c.graph.Arcs))
	join := func(from, to int32) {
		if !joined[[2]int32{from, to}] {
			joined[[2]int32{from, to}] = true
			l.next[from], l.previous[to] = append(l.next[from], to), append(l.previous[to], from)
		}
	}
	type identity struct {
		from, to     int32
		guard, label string
	}
	seen := make(map[identity]bool, len(c.graph.Arcs))
	for i, a := range c.graph.Arcs {
		from, knownFrom := nodes[a.From]
		to, knownTo := nodes[a.To]
		report := func(severity Severity, code, fault, remedy string) {
			c.add(Problem{Severity: severity, Code: code, Arc: &c.graph.Arcs[i], Remedy: remedy,
				Message: fmt.Sprintf("The arc from %s to %s %s.", name(a.From), name(a.To), fault)})
		}
		id := identity{from, to, oneLine(a.Guard), oneLine(a.Label)}
		switch {
		case !knownFrom:
			report(Error, "unknown-event", "starts at an event that does not exist", "Use an event's id, or delete the arc.")
		case !knownTo:
			report(Error, "unknown-event", "ends at an event that does not exist", "Use an event's id, or delete the arc.")
		case a.To == Entry:
			report(Error, "into-entry", "leads into the entry", "Lead it to the first event instead, or delete it.")
		case a.From == Exit:
			report(Error, "out-of-exit", "leaves the exit", "Start it at the last event instead, or delete it.")
		case a.From == Entry && a.To == Exit:
			report(Error, "entry-to-exit", "runs straight from the entry to the exit",
				"Delete it. To make a refinement optional, draw an arc around its compound event.")
		case from < l.entry() && c.graph.Events[from].Ends:
			if to != l.exit() || id.guard+id.label != "" {
				report(Warning, "after-the-end", "is never taken, since the test ends before it", "Delete it, or let the event not end the test.")
			}
		case seen[id]:
			report(Warning, "repeated-arc", "is there twice and counts once", "Delete one of them.")
		default:
			seen[id], sound = true, append(sound, i)
			join(from, to)
		}
	}
	for v, e := range c.graph.Events {
		if e.Ends {
			join(int32(v), l.exit())
		}
	}
	return l, sound
}

// paths checks that every event lies between the entry and the exit.
func (c *checker) paths(l local, nodes map[string]int32) {
	fromEntry, toExit := distances(l.next, l.entry()), distances(l.previous, l.exit())
	// An event with no arc in or out is the cause; those that hang on it come later.
	for _, cause := range []bool{true, false} {
		for i, e := range c.graph.Events {
			if nodes[e.ID] != int32(i) {
				continue
			}
			if fromEntry[i] < 0 && cause == (len(l.previous[i]) == 0) {
				c.add(Problem{Code: "unreachable", Event: e.ID, Message: quote(e) + " cannot be reached from the entry.",
					Remedy: "Draw an arc to it from the entry or from an event that can be reached."})
			}
			if toExit[i] < 0 && cause == (len(l.next[i]) == 0) {
				c.add(Problem{Code: "dead-end", Event: e.ID, Message: quote(e) + " has no way to the exit.",
					Remedy: "Draw an arc from it to the exit or to an event that leads there."})
			}
		}
	}
}

// quote names an event in a message, on one line.
func quote(e Event) string { return `"` + oneLine(e.Label()) + `"` }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// A local graph is one graph on its own. Its nodes are its events by position, then the entry, then the exit.
type local struct{ next, previous [][]int32 }

func (l local) entry() int32 { return int32(len(l.next) - 2) }
func (l local) exit() int32  { return int32(len(l.next) - 1) }

// distances returns the fewest arcs from start to each node, or -1.
func distances(next [][]int32, start int32) []int32 {
	dist := slices.Repeat([]int32{-1}, len(next))
	dist[start] = 0
	for queue := []int32{start}; len(queue) > 0; queue = queue[1:] {
		for _, w := range next[queue[0]] {
			if dist[w] < 0 {
				dist[w] = dist[queue[0]] + 1
				queue = append(queue, w)
			}
		}
	}
	return dist
}
