// Package plan covers goals with short walks through a graph that is too large to build, such as that of every event
// with every value of the variables. Nodes are made as they are asked for.
//
// [Planner.Survey] finds a complete walk over each goal, and [Planner.Cover] packs the goals into walks. All budgets
// count edges looked at, never time, so the same graph gives the same walks.
package plan

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// far is the distance of what cannot be reached, and unknown that of what has not been searched for.
const (
	far     = math.MaxInt32 / 4
	unknown = -1
)

// A Node is one state of the graph.
type Node struct {
	// ID is the caller's own.
	ID int32
	// Place is the node of the outline that this one is a state of.
	Place int32
	// Facts are hashes of what sets it apart from other states. A search of many states keeps only those with a new fact.
	Facts []uint32
	// Origin is the edge by which it was first found.
	Origin *Edge

	// traced says that the nodes by which it was found are pinned too.
	pinned, traced bool
	// survey numbers the survey that the next four fields are from.
	survey       int32
	depth, toEnd int32
	in, onward   *Edge
	// marks has an entry for each of the two searches that can be under way.
	marks [2]mark
}

// An Edge is one step. A walk's first edge, which leaves the start, is free.
type Edge struct {
	From, To *Node
	// Arc is the arc of the outline that it takes. Choice is the caller's own.
	Arc    int32
	Choice [2]int32
	Goals  []int32
}

// A Walk is edges from the start to the end.
type Walk []*Edge

// A Planner serves one goroutine.
type Planner struct {
	ctx        context.Context
	start, end *Node
	edges      func(*Node) []*Edge
	// previous is the outline, backwards, and outlineToEnd the distances in it.
	previous     [][]int32
	outlineToEnd []int32
	random       *rand.Rand
	searches     [2]search
	work         int

	survey int32
	// Nodes are those that the survey went through, nearest first. Whole says that the start leads to no others.
	Nodes []*Node
	Whole bool
	goals []goal
	// surveyed holds the edges from the nodes.
	surveyed []*Edge
}

// A goal is what a survey knows of it.
type goal struct {
	// witness is the edge on the shortest complete walk that is known to have the goal, and length that walk's edges.
	witness *Edge
	length  int32
	places  []int32
	seen    []*Edge
}

// New returns a planner for the graph that edges gives. The outline lists for each place those that an edge can lead to.
func New(ctx context.Context, outline [][]int32, start, end *Node, edges func(*Node) []*Edge) *Planner {
	p := &Planner{ctx: ctx, start: start, end: end, edges: edges, previous: make([][]int32, len(outline)),
		outlineToEnd: make([]int32, len(outline)), random: rand.New(rand.NewPCG(1, 0))}
	for v, heads := range outline {
		for _, w := range heads {
			p.previous[w] = append(p.previous[w], int32(v))
		}
	}
	p.distancesTo([]int32{end.Place}, p.outlineToEnd)
	for i := range p.searches {
		p.searches[i] = search{Planner: p, level: i, room: far, novelty: newNovelty(len(outline))}
	}
	return p
}

// distancesTo fills in the fewest arcs of the outline from each place to any of the targets.
func (p *Planner) distancesTo(targets, dist []int32) {
	for v := range dist {
		dist[v] = far
	}
	for _, v := range targets {
		dist[v] = 0
	}
	for i := 0; i < len(targets); i++ {
		p.work += len(p.previous[targets[i]]) / 2
		for _, v := range p.previous[targets[i]] {
			if dist[v] == far {
				dist[v], targets = dist[targets[i]]+1, append(targets, v)
			}
		}
	}
	p.work += len(dist) / 2
}

// Charge counts the work of making so many edges, which is more than that of looking at them.
func (p *Planner) Charge(edges int) { p.work += 12 * edges }

// Pin makes every later survey go through a node and the nodes by which it was found. It reports whether that is new.
func (p *Planner) Pin(n *Node) bool {
	fresh := !n.pinned && !p.Surveyed(n)
	for ; !n.traced && n != p.start; n = n.Origin.From {
		n.pinned, n.traced = true, true
	}
	return fresh
}

// Surveyed reports whether a node is among [Planner.Nodes].
func (p *Planner) Surveyed(n *Node) bool { return n.survey == p.survey && n.depth != unknown }

// current forgets what an earlier survey found for a node.
func (p *Planner) current(n *Node) *Node {
	if n.survey != p.survey {
		n.survey, n.depth, n.toEnd, n.in, n.onward = p.survey, unknown, unknown, nil, nil
	}
	return n
}

// PathTo returns the shortest known way from the start to a surveyed node.
func (p *Planner) PathTo(n *Node) Walk {
	path := make(Walk, n.depth)
	for i := range slices.Backward(path) {
		path[i], n = n.in, n.in.From
	}
	return path
}

// Seen reports whether the survey met an edge with the goal, whether or not it leads to the end.
func (p *Planner) Seen(goal int32) bool {
	return int(goal) < len(p.goals) && len(p.goals[goal].seen) > 0
}

// Steps returns the steps of the shortest known complete walk with the goal, or 0 if none is known.
func (p *Planner) Steps(goal int32) int {
	if !p.Seen(goal) {
		return 0
	}
	return max(0, int(p.goals[goal].length)-1)
}
