package plan

import "slices"

const (
	// wholeNodes is how many nodes a survey takes as they come, before it keeps only those with something new.
	wholeNodes = 1000
	// triesPerGoal is how many of a goal's edges are searched on from, where none is known to lead to the end.
	triesPerGoal = 6
	// slack is by how many edges a walk may be longer than the outline's before it counts as roundabout.
	slack = 8
)

// Survey goes through the graph breadth first, and finds for each of so many goals a short complete walk. It must be
// repeated once nodes have gained edges. A thorough survey takes thirty times the nodes as they come.
func (p *Planner) Survey(goals int, thorough bool) {
	p.survey++
	// The lists of the last survey are used again.
	p.goals, p.Whole = append(p.goals, make([]goal, goals-len(p.goals))...), true
	for i, g := range p.goals {
		p.goals[i] = goal{places: g.places[:0], seen: g.seen[:0]}
	}
	whole := wholeNodes
	if thorough {
		whole *= 30
	}
	seen := &p.searches[0].novelty
	seen.reset()
	p.current(p.start).depth, p.current(p.end).toEnd = 0, 0
	p.Nodes = append(p.Nodes[:0], p.start)
	all := p.surveyed[:0]
	for i := 0; i < len(p.Nodes) && (i%256 > 0 || p.ctx.Err() == nil); i++ {
		for _, e := range p.edges(p.Nodes[i]) {
			all = append(all, e)
			n := p.current(e.To)
			if n.depth != unknown || n == p.end {
				continue
			}
			if len(p.Nodes) < whole && len(all) < 40*whole {
				seen.note(n)
			} else if !seen.admit(n) && !n.pinned {
				p.Whole = false
				continue
			}
			n.depth, n.in, p.Nodes = e.From.depth+1, e, append(p.Nodes, n)
		}
	}
	p.surveyed = all
	p.findWaysOut(all)
	for _, e := range all {
		for _, id := range e.Goals {
			g := &p.goals[id]
			if !slices.Contains(g.places[max(0, len(g.places)-8):], e.From.Place) {
				g.places = append(g.places, e.From.Place)
			}
			if len(g.seen) < triesPerGoal {
				g.seen = append(g.seen, e)
			} else {
				g.seen[triesPerGoal-1] = e
			}
			g.consider(e)
		}
	}
	for i := range p.goals {
		// A way out through the surveyed nodes can be roundabout, so the first edge is searched on from in any case.
		g := &p.goals[i]
		for k, e := range g.seen {
			if (g.witness == nil || k == 0 && g.length > e.From.depth+p.outlineToEnd[e.To.Place]+slack) && p.finish(e.To) < far {
				p.witness(e)
			}
		}
	}
}

// Focus goes breadth first through up to budget nodes that differ in their place or their key. It pins the way to each
// edge that is wanted, until done, and reports whether it found any.
func (p *Planner) Focus(budget int, key func(*Node) uint32, wanted func(*Edge) bool, done func() bool) (found bool) {
	s := &p.searches[0]
	s.stamp++
	p.start.marks[0] = mark{stamp: s.stamp}
	seen := map[[2]uint32]bool{}
	for queue, i := []*Node{p.start}, 0; i < min(len(queue), budget) && !done(); i++ {
		for _, e := range p.edges(queue[i]) {
			if wanted(e) {
				found = true
				for _, step := range s.path(e.From) {
					step.To.pinned = true
				}
			}
			if id := [2]uint32{uint32(e.To.Place), key(e.To)}; !seen[id] {
				seen[id], queue = true, append(queue, e.To)
				e.To.marks[0] = mark{stamp: s.stamp, cost: e.From.marks[0].cost + 1, via: e}
			}
		}
	}
	return found
}

func (p *Planner) witness(e *Edge) {
	for _, id := range e.Goals {
		p.goals[id].consider(e)
	}
}

func (g *goal) consider(e *Edge) {
	if length := e.From.depth + 1 + e.To.toEnd; e.To.toEnd != unknown && length < far && (g.witness == nil || length < g.length) {
		g.witness, g.length = e, length
	}
}

// findWaysOut gives the nodes their distances to the end along the edges.
func (p *Planner) findWaysOut(edges []*Edge) {
	// The edges into a node form a list, whose head the node's mark holds.
	s := &p.searches[0]
	s.stamp++
	next := make([]int32, len(edges))
	for i, e := range slices.Backward(edges) {
		m := &e.To.marks[0]
		if m.stamp != s.stamp {
			*m = mark{stamp: s.stamp, cost: -1}
		}
		next[i], m.cost = m.cost, int32(i)
	}
	for queue := []*Node{p.end}; len(queue) > 0; queue = queue[1:] {
		m := queue[0].marks[0]
		for i := m.cost; m.stamp == s.stamp && i >= 0; i = next[i] {
			if n := edges[i].From; n.toEnd == unknown {
				n.toEnd, n.onward, queue = queue[0].toEnd+1, edges[i], append(queue, n)
			}
		}
	}
	for _, n := range p.Nodes {
		if p.Whole && n.toEnd == unknown {
			n.toEnd = far
		}
	}
}

// finish returns the edges on the shortest way that it finds from a node to the end, or far.
func (p *Planner) finish(from *Node) int32 {
	if p.current(from).toEnd != unknown {
		return from.toEnd
	}
	budget := 2000
	if p.work > 2_000_000 {
		budget = 200
	}
	s := &p.searches[1]
	found := s.run(from, budget, p.leastToEnd, func(n *Node) bool { return n.toEnd != unknown })
	if found == nil {
		from.toEnd = far
		for _, n := range s.visited {
			if s.exhausted {
				n.toEnd = far
			}
		}
		return far
	}
	for n := found; n != from; {
		e := n.marks[1].via
		e.From.toEnd, e.From.onward, n = n.toEnd+1, e, e.From
	}
	return from.toEnd
}

// leastToEnd is the distance to the end as far as it is known without a search.
func (p *Planner) leastToEnd(n *Node) int32 {
	if p.current(n).toEnd != unknown {
		return n.toEnd
	}
	return p.outlineToEnd[n.Place]
}
