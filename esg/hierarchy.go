package esg

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"eventour/xmachine/data"
)

// A hierarchy says which graphs refine the events of which.
type hierarchy struct {
	graphs    []Graph
	byName    map[string]int
	children  [][]int32
	component []int32
	// levels counts from a graph down to the deepest beneath it, cycles aside.
	levels []int
	locals []local
	// layout is the memory of all the graphs, and mistakes are those of its variables.
	layout   *layout
	mistakes []Problem
	// sources compiles a checked graph's rules, unless checking has done so.
	sources []func() []*source
}

func newHierarchy(graphs []Graph, variables []data.Variable) *hierarchy {
	n := len(graphs)
	h := &hierarchy{graphs: graphs, byName: make(map[string]int, n), children: make([][]int32, n),
		levels: make([]int, n), locals: make([]local, n), sources: make([]func() []*source, n)}
	h.layout, h.mistakes = newLayout(variables)
	for i, g := range slices.Backward(graphs) {
		h.byName[g.Name] = i
	}
	bottomUp := make([]int, n)
	for i, g := range graphs {
		bottomUp[i] = i
		for _, e := range g.Events {
			if child, ok := h.refinement(e); ok {
				h.children[i] = append(h.children[i], int32(child))
			}
		}
	}
	h.component, _ = components(h.children)
	slices.SortFunc(bottomUp, func(a, b int) int { return int(h.component[a] - h.component[b]) })
	for _, i := range bottomUp {
		h.levels[i] = 1
		for _, child := range h.children[i] {
			if h.component[child] != h.component[i] {
				h.levels[i] = max(h.levels[i], h.levels[child]+1)
			}
		}
	}
	return h
}

func (h *hierarchy) refinement(e Event) (int, bool) {
	if e.Refinement == "" {
		return 0, false
	}
	i, ok := h.byName[e.Refinement]
	return i, ok
}

// check lists the problems of one graph, and records its sound arcs in h.locals.
func (h *hierarchy) check(i int) []Problem {
	g := &h.graphs[i]
	c := checker{graph: g}
	switch {
	case strings.TrimSpace(g.Name) == "":
		c.add(Problem{Code: "unnamed-graph", Message: fmt.Sprintf("Graph number %d has no name.", i+1), Remedy: "Give it one."})
	case h.byName[g.Name] != i:
		c.add(Problem{Code: "repeated-graph", Message: fmt.Sprintf("Two graphs are named %q.", g.Name), Remedy: "Rename one of them."})
	}
	nodes := c.events()
	for _, e := range g.Events {
		switch child, ok := h.refinement(e); {
		case e.Refinement == "":
		case !ok:
			c.add(Problem{Code: "unknown-refinement", Event: e.ID, Remedy: "Add that graph, or choose another refinement.",
				Message: fmt.Sprintf("%s is refined by the graph %q, which does not exist.", quote(e), e.Refinement)})
		case h.component[child] == h.component[i]:
			c.add(Problem{Code: "refinement-cycle", Event: e.ID, Remedy: "Remove that refinement, and draw a loop instead.",
				Message: fmt.Sprintf("%s is refined by %q, so the graph %q contains itself.", quote(e), e.Refinement, g.Name)})
		case h.levels[child] == MaxLevels:
			c.add(Problem{Code: "too-deep", Event: e.ID, Remedy: "Inline some of the refinements beneath it.",
				Message: fmt.Sprintf("With %s there are %d levels of refinement, and the limit is %d.", quote(e), MaxLevels+1, MaxLevels)})
		}
	}
	var sound []int
	h.locals[i], sound = c.arcs(nodes)
	h.sources[i] = sync.OnceValue(func() []*source { return c.declare(h.layout, nodes, sound) })
	if g.hasContext() {
		h.sources[i]()
	}
	c.paths(h.locals[i], nodes)
	return c.problems
}

// variableProblems returns the mistakes in the variables, as problems of the named graph.
func (h *hierarchy) variableProblems(graph string) []Problem {
	problems := slices.Clone(h.mistakes)
	for i := range problems {
		problems[i].Graph = graph
	}
	return problems
}

// under returns the root and the graphs beneath it, breadth first in event order.
func (h *hierarchy) under(root int) []int {
	seen := make([]bool, len(h.graphs))
	seen[root] = true
	order := []int{root}
	for head := 0; head < len(order); head++ {
		for _, child := range h.children[order[head]] {
			if !seen[child] {
				seen[child] = true
				order = append(order, int(child))
			}
		}
	}
	return order
}

// Roots returns the names of the graphs that refine no event, in their order.
func Roots(graphs []Graph) []string {
	used := map[string]bool{}
	for _, g := range graphs {
		for _, e := range g.Events {
			used[e.Refinement] = e.Refinement != ""
		}
	}
	var roots []string
	for _, g := range graphs {
		if !used[g.Name] {
			used[g.Name] = true
			roots = append(roots, g.Name)
		}
	}
	return roots
}
