package drawing

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

// A chart runs a state diagram with composite states, regions, forks and choices.
type chart struct {
	*builder
	page *Page
	// regions marks the containers that stand for the parts of a state that are active together.
	regions map[*Node]bool
	passing map[string]bool
	// entrances has the nodes at which each container may be entered.
	entrances map[*Node][]*Node
}

// A configuration holds the innermost nodes that are active, in the page's order. It is never changed in place.
type configuration []*Node

func (c configuration) key() string {
	var key []byte
	for _, n := range c {
		key = binary.AppendVarint(key, int64(n.index))
	}
	return string(key)
}

func (c configuration) has(container *Node) bool {
	return slices.ContainsFunc(c, func(n *Node) bool { return n.Within(container) })
}

// An outcome is where a transition comes to rest, and the edges that it took.
type outcome struct {
	configuration
	edges []*Edge
}

// newChart takes the frames and lanes off the page, and finds the regions.
func newChart(b *builder, p *Page) *chart {
	c := &chart{builder: b, page: p, regions: map[*Node]bool{}, passing: map[string]bool{}, entrances: map[*Node][]*Node{}}
	started := slices.ContainsFunc(p.inside(nil), func(n *Node) bool { return n.Kind == Start })
	gone := map[*Node]bool{}
	for _, n := range p.Nodes {
		if len(n.children) > 0 && len(n.in)+len(n.out) == 0 && (len(ofKind(n.children, Start)) == 0 || !started && n.Parent == nil) {
			gone[n] = true
		}
	}
	p.dissolve(gone)
	p.joinEnds()
	for _, n := range slices.Clone(p.Nodes) {
		if len(ofKind(n.children, Start)) > 1 {
			c.split(n)
		}
	}
	return c
}

// joinEnds makes the ends without a name in one container a single state, since no test could tell them apart.
func (p *Page) joinEnds() {
	ends := map[*Node]*Node{}
	for _, n := range ofKind(p.Nodes, End) {
		if n.Name != "" || len(n.out) > 0 || n.Parent != nil && len(ofKind(n.Parent.children, Start)) > 1 {
			continue
		}
		if ends[n.Parent] = cmp.Or(ends[n.Parent], n); ends[n.Parent] != n {
			for _, e := range n.in {
				e.SetTo(ends[n.Parent])
				e.Via = nil
			}
		}
	}
}

// split gives a state a region for each start whose arrows stay apart from the others'.
func (c *chart) split(state *Node) {
	next := map[*Node][]*Node{}
	for _, e := range c.page.Edges {
		if from, to := childHolding(state, e.From), childHolding(state, e.To); from != nil && to != nil {
			next[from], next[to] = append(next[from], to), append(next[to], from)
		}
	}
	regionOf := map[*Node]*Node{}
	var regions []*Node
	var fill func(n, region *Node)
	fill = func(n, region *Node) {
		if regionOf[n] == nil {
			regionOf[n], region.children = region, append(region.children, n)
			for _, other := range next[n] {
				fill(other, region)
			}
		}
	}
	for _, n := range ofKind(state.children, Start) {
		if regionOf[n] == nil {
			regions = append(regions, &Node{Parent: state})
			fill(n, regions[len(regions)-1])
		}
	}
	if len(regions) < 2 {
		return
	}
	for _, n := range state.children {
		fill(n, regions[0])
		n.Parent = regionOf[n]
	}
	for _, region := range regions {
		c.regions[c.page.Add(region)] = true
	}
	state.children = regions
}

// childHolding returns the child of a container that n is or lies in, or nil.
func childHolding(container, n *Node) *Node {
	for n != nil && n.Parent != container {
		n = n.Parent
	}
	return n
}

// take leaves the edge's source and enters its target.
func (c *chart) take(from configuration, e *Edge) configuration {
	common := commonContainer(e.From, e.To)
	left := childHolding(common, e.From)
	if e.From.Kind == Parallel {
		left = e.From
	}
	return c.enter(slices.DeleteFunc(slices.Clone(from), func(n *Node) bool { return n.Within(left) }), e.To)
}

// enter adds a node, and the other regions of the states around it.
func (c *chart) enter(into configuration, target *Node) configuration {
	next := slices.DeleteFunc(slices.Clone(into), func(n *Node) bool { return target.Within(n) || n.Within(target) })
	next = append(next, target)
	for n := target; n != nil; n = n.Parent {
		for i := 0; c.regions[n] && i < len(n.Parent.children); i++ {
			if other := n.Parent.children[i]; !next.has(other) {
				next = append(next, other)
			}
		}
	}
	slices.SortFunc(next, func(a, b *Node) int { return a.index - b.index })
	return next
}

// initial returns the nodes at which a container may be entered. Where no start is marked, those are its first state,
// and the first of each part that neither this nor an arrow from outside leads to.
func (c *chart) initial(container *Node) []*Node {
	inner := container.children
	if c.entrances[container] != nil {
		return c.entrances[container]
	} else if starts := ofKind(inner, Start); len(starts) > 0 || c.regions[inner[0]] || first(inner) == nil {
		c.entrances[container] = append(starts, inner[0])[:1]
		return c.entrances[container]
	}
	reached := map[*Node]bool{}
	var reach func(*Node)
	reach = func(n *Node) {
		if !reached[n] && n.Within(container) && n != container {
			reached[n] = true
			for _, e := range n.out {
				reach(e.To)
			}
			reach(n.Parent)
		}
	}
	for _, n := range slices.Concat(inOrder(sources(inner)), inOrder(inner)) {
		if !reached[n] {
			reach(n)
			c.entrances[container] = append(c.entrances[container], n)
			c.report.Add("these states mark no start inside, and are entered where their arrows begin", fmt.Sprint(container, " at ", n))
		}
		for i := 0; len(c.entrances[container]) == 1 && n == c.entrances[container][0] && i < len(inner); i++ {
			if slices.ContainsFunc(inner[i].in, func(e *Edge) bool { return !e.From.Within(container) }) {
				reach(inner[i])
			}
		}
	}
	return c.entrances[container]
}

// completions returns the edges without a label that leave a state whose inside has come to its end at n.
func (c *chart) completions(now configuration, n *Node) []*Edge {
	state := n.Parent
	if c.regions[state] {
		state = state.Parent
	}
	if n.Kind != End || state == nil || slices.ContainsFunc(now, func(other *Node) bool {
		return other.Within(state) && (other.Kind != End || other.Parent != state && !c.regions[other.Parent])
	}) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(state.out), func(e *Edge) bool { return e.Label != "" })
}

// settle goes on until only states are active, in each way that the choices allow.
func (c *chart) settle(now configuration, t *trail, found *[]outcome) error {
	if err := c.spend(1 + len(now)); err != nil {
		return err
	}
	key := now.key()
	if c.passing[key] {
		c.report.Add("a loop without a state in it is left out at", now[0].String())
		return nil
	}
	c.passing[key] = true
	defer delete(c.passing, key)
	for _, n := range now {
		ways := c.completions(now, n)
		switch {
		case len(n.children) > 0:
			for _, entrance := range c.initial(n) {
				if err := c.settle(c.enter(now, entrance), t, found); err != nil {
					return err
				}
			}
			return nil
		case n.Kind == Parallel && len(n.out) > 0:
			for _, e := range n.out {
				now, t = c.take(now, e), t.then(e)
			}
			return c.settle(now, t, found)
		case n.Kind == Connector && len(n.out) == 0 && n.Parent != nil && c.initial(n.Parent)[0] != n:
			return c.settle(c.enter(slices.DeleteFunc(slices.Clone(now), func(other *Node) bool { return other == n }), n.Parent), t, found)
		case n.Kind != Step && len(n.out) > 0:
			ways = n.out
		case len(ways) == 0:
			continue
		}
		for _, e := range ways {
			if err := c.settle(c.take(now, e), t.then(e), found); err != nil {
				return err
			}
		}
		return nil
	}
	edges := t.edges()
	*found = append(*found, outcome{now, edges})
	return c.spend(cost(edges))
}

// outcomes returns the transitions that can fire. An inner state's arrow overrides an outer one of the same label.
func (c *chart) outcomes(now configuration) (found []outcome, err error) {
	tried := map[*Edge]bool{}
	for _, leaf := range now {
		inner := map[string]bool{}
		for n := leaf; n != nil; n = n.Parent {
			for _, e := range n.out {
				if tried[e] || e.Label != "" && inner[e.Label] || e.Label == "" && c.hasEnd(n) {
					continue
				}
				tried[e] = true
				if err := c.fire(now, e, &found); err != nil {
					return nil, err
				}
			}
			for _, e := range n.out {
				inner[e.Label] = true
			}
		}
	}
	return found, nil
}

func (c *chart) hasEnd(state *Node) bool {
	return slices.ContainsFunc(state.children, func(n *Node) bool { return n.Kind == End || c.regions[n] && c.hasEnd(n) })
}

// fire takes an edge together with those that must fire with it: the others into its join, or those of the same label
// in other regions. The first of them stands for all.
func (c *chart) fire(now configuration, e *Edge, found *[]outcome) error {
	together := []*Edge{e}
	if e.To.Kind == Parallel && len(now) > 1 {
		together = e.To.in
		if slices.ContainsFunc(together, func(other *Edge) bool { return !now.has(other.From) }) {
			return nil
		}
	} else if len(now) > 1 && e.Label != "" && slices.Contains(now, e.From) {
		together = nil
		for _, n := range now {
			if n == e.From {
				together = append(together, e)
			} else if i := slices.IndexFunc(n.out, func(other *Edge) bool { return other.Label == e.Label }); i >= 0 {
				together = append(together, n.out[i])
			}
		}
	}
	if err := c.spend(len(now) * len(together)); err != nil || together[0] != e {
		return err
	}
	var t *trail
	for _, e := range together {
		if now.has(e.From) {
			now, t = c.take(now, e), t.then(e)
		}
	}
	return c.settle(now, t, found)
}
