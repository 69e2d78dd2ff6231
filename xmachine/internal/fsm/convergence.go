package fsm

import "slices"

// convergence holds the tests made so far, and their prefix tree with all the sequences merged that are proved to reach
// one state of any implementation that passes. What was run after one such sequence counts for all of them, and a test
// that ends in a proved state can be continued in place of a new one.
type convergence struct {
	*table
	cover *spanningTree
	tests [][]int32
	// bound is the length past which no test is continued.
	bound int

	// The first nodes are the states themselves. A transition is proved when it leads from one of these to another.
	nodes    []node
	fromHome []int32 // the children of those nodes, by transition
	sameEnd  []int32 // by test: the next test that ends at the same node
	proved   [][]hop // by state: one proved transition from each state that has any to it
	route    []hop   // by state: its step towards the target of the last search
	visited  []int   // by state: the last search that saw it
	searches int
	queue    []int32
}

type node struct {
	input, child, sibling int32
	ending                int32 // a test that ends here
}

type hop struct{ state, input int32 }

// maxTransferSearch bounds the states looked at for a test to continue, which keeps the method linear.
const maxTransferSearch = 128

// newConvergence starts with the state cover, whose transitions need no proof.
func newConvergence(t *table, cover *spanningTree, bound int) *convergence {
	c := &convergence{
		table: t, cover: cover, bound: bound,
		nodes:    slices.Repeat([]node{{child: none, sibling: none, ending: none}}, t.states),
		fromHome: slices.Repeat([]int32{none}, len(t.next)),
		proved:   make([][]hop, t.states), route: make([]hop, t.states), visited: make([]int, t.states),
	}
	c.nodes = slices.Grow(c.nodes, 4*len(t.next))
	inner := make([]bool, t.states)
	for _, s := range cover.order[1:] {
		c.link(cover.parent[s], cover.input[s], s)
		inner[cover.parent[s]] = true
	}
	for _, s := range cover.order[1:] {
		if !inner[s] {
			c.park(c.start(s), s)
		}
	}
	return c
}

func (c *convergence) isState(n int32) bool { return int(n) < c.states }

func (c *convergence) child(n, x int32) int32 {
	if c.isState(n) {
		return c.fromHome[int(n)*c.inputs+int(x)]
	}
	child := c.nodes[n].child
	for child != none && c.nodes[child].input != x {
		child = c.nodes[child].sibling
	}
	return child
}

func (c *convergence) link(n, x, child int32) {
	if !c.isState(n) {
		c.nodes[child].sibling, c.nodes[n].child = c.nodes[n].child, child
		return
	}
	c.fromHome[int(n)*c.inputs+int(x)] = child
	if c.isState(child) && child != n && !slices.ContainsFunc(c.proved[child], func(h hop) bool { return h.state == n }) {
		c.proved[child] = append(c.proved[child], hop{n, x})
	}
}

// start begins a test that leads to the state.
func (c *convergence) start(state int32) (test int32) {
	c.tests, c.sameEnd = append(c.tests, c.cover.path(state)), append(c.sameEnd, none)
	return int32(len(c.tests) - 1)
}

func (c *convergence) park(test, n int32) {
	c.sameEnd[test], c.nodes[n].ending = c.nodes[n].ending, test
}

func (c *convergence) resume(n int32) (test int32) {
	test = c.nodes[n].ending
	c.nodes[n].ending = c.sameEnd[test]
	return test
}

// require makes sure, with as few new inputs as it can, that seq is run from the state.
func (c *convergence) require(state int32, seq []int32) {
	// The last state, and the last end of a test from there on, that the known part of seq passes through.
	at, rest := state, seq
	end, afterEnd := int32(none), seq
	for n, i := state, 0; n != none; n, i = c.child(n, seq[i]), i+1 {
		if i == len(seq) {
			return
		}
		if c.isState(n) {
			at, rest, end = n, seq[i:], none
		}
		if c.resumable(n, len(seq)-i) {
			end, afterEnd = n, seq[i:]
		}
	}
	var test int32
	if end != none {
		test, at, rest = c.resume(end), end, afterEnd
	} else {
		test = c.bring(at, len(rest))
	}
	c.tests[test] = append(c.tests[test], rest...)
	at = c.record(at, rest)
	if len(c.tests[test]) < c.bound {
		c.park(test, at)
	}
}

// resumable reports whether the first test that ends at a node has room for more steps.
func (c *convergence) resumable(n int32, more int) bool {
	test := c.nodes[n].ending
	return test != none && len(c.tests[test])+more <= c.bound
}

// record notes that seq is run from a node, and returns the node that it ends at.
func (c *convergence) record(at int32, seq []int32) int32 {
	for _, x := range seq {
		child := c.child(at, x)
		if child == none {
			child = int32(len(c.nodes))
			c.nodes = append(c.nodes, node{input: x, child: none, sibling: none, ending: none})
			c.link(at, x, child)
		}
		at = child
	}
	return at
}

// bring returns a test that ends in the state and has room for more steps: the nearest one led there over proved
// transitions, or else a new one.
func (c *convergence) bring(state int32, more int) (test int32) {
	c.searches++
	c.visited[state], c.queue = c.searches, append(c.queue[:0], state)
	for i, distance := 0, int32(1); i < len(c.queue) && distance < c.cover.depth[state]; distance++ {
		for level := len(c.queue); i < level; i++ {
			for _, h := range c.proved[c.queue[i]] {
				if c.visited[h.state] == c.searches {
					continue
				}
				c.visited[h.state], c.route[h.state] = c.searches, hop{c.queue[i], h.input}
				if c.resumable(h.state, int(distance)+more) {
					test = c.resume(h.state)
					for s := h.state; s != state; s = c.route[s].state {
						c.tests[test] = append(c.tests[test], c.route[s].input)
					}
					return test
				}
				if c.queue = append(c.queue, h.state); len(c.queue) > maxTransferSearch {
					return c.start(state)
				}
			}
		}
	}
	return c.start(state)
}

// prove records that the transition, which some test has taken, reaches the same state as the cover's way to next.
func (c *convergence) prove(state, x, next int32) {
	n := c.child(state, x)
	c.link(state, x, next)
	c.merge(n, next)
}

// merge moves what follows n, which is not a state, to into.
func (c *convergence) merge(n, into int32) {
	for c.nodes[n].ending != none {
		c.park(c.resume(n), into)
	}
	for child := c.nodes[n].child; child != none; {
		x, sibling := c.nodes[child].input, c.nodes[child].sibling
		if twin := c.child(into, x); twin == none {
			c.link(into, x, child)
		} else {
			c.merge(child, twin)
		}
		child = sibling
	}
}
