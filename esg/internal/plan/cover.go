package plan

import (
	"cmp"
	"slices"
)

// A Task says what [Planner.Cover] must do.
type Task struct {
	// Demand is how often each goal must be met. Only a goal that the survey found a walk for may have any.
	Demand []int32
	// Bound is the most steps in a walk, or 0. A goal whose [Planner.Steps] are more gets a walk of that many.
	Bound int
	// Routes are walks of the outline, as its arcs, that would do well if the graph had them all.
	Routes [][]int32
	// Least is a number of steps at which the search for shorter walks can stop. Past Limit steps it gives up.
	Least, Limit int
}

// A cover is a set of walks in the making.
type cover struct {
	*Planner
	Task
	// most is the most edges in a walk.
	most  int32
	walks []Walk
	// lack is the demand less what the walks meet. Short lists the goals with some lack, and perhaps others.
	lack  []int32
	short []int32
	// lure is the distance in the outline from each place to one with a lacking goal. It may be too low, and lureAt is
	// the work at which it was computed.
	lure   []int32
	lureAt int
	// noise is the chance that a walk passes over a goal.
	noise float64
}

// Cover returns walks that meet the demand, and their steps. It follows the routes as far as it can, adds greedily what
// they miss, and then again and again takes some walks apart and rebuilds them, keeping what is no longer. Once past
// the limit it returns at once. The only error is the context's.
func (p *Planner) Cover(t Task) ([]Walk, int, error) {
	c := &cover{Planner: p, Task: t, most: far - 1, lack: slices.Clone(t.Demand), lure: make([]int32, len(p.previous))}
	if t.Bound > 0 && t.Bound < far {
		c.most = int32(t.Bound) + 1
	}
	for g, lack := range c.lack {
		if lack > 0 {
			c.short = append(c.short, int32(g))
		}
	}
	// The last is taken first, and the goals that are hardest to reach leave most to pick up on the way.
	slices.SortStableFunc(c.short, func(a, b int32) int { return cmp.Compare(p.goals[a].length, p.goals[b].length) })
	for _, route := range t.Routes {
		if p.ctx.Err() == nil {
			c.walks = append(c.walks, c.follow(route))
		}
	}
	c.aim()
	for i, w := range c.walks {
		c.walks[i] = c.grow(c.cutSurplus(w))
	}
	c.walks = append(c.walks, c.coverRest(t.Limit)...)
	if c.steps(c.walks) <= t.Limit {
		c.shortenAll()
		c.improve()
		c.shortenAll()
	}
	return c.walks, c.steps(c.walks), p.ctx.Err()
}

func (c *cover) steps(walks []Walk) (steps int) {
	for _, w := range walks {
		steps += max(0, len(w)-1)
	}
	return steps
}

// gain counts the lacking goals of an edge.
func (c *cover) gain(e *Edge) (gain int) {
	for _, g := range e.Goals {
		if c.lack[g] > 0 {
			gain++
		}
	}
	return gain
}

func (c *cover) take(edges ...*Edge) {
	c.work += len(edges)
	for _, e := range edges {
		for _, g := range e.Goals {
			c.lack[g]--
		}
	}
}

func (c *cover) release(edges ...*Edge) {
	for _, e := range edges {
		for _, g := range e.Goals {
			if c.lack[g]++; c.lack[g] == 1 {
				c.short = append(c.short, g)
			}
		}
	}
}

// surplus reports whether the demand would be met no less without an edge that is taken.
func (c *cover) surplus(e *Edge) bool {
	return !slices.ContainsFunc(e.Goals, func(g int32) bool { return c.lack[g] >= 0 })
}

// cutSurplus releases a walk's end, back to the last edge that is needed.
func (c *cover) cutSurplus(w Walk) Walk {
	for len(w) > 0 && c.surplus(w[len(w)-1]) {
		c.release(w[len(w)-1])
		w = w[:len(w)-1]
	}
	return slices.Clip(w)
}

func (c *cover) head(w Walk) *Node {
	if len(w) == 0 {
		return c.start
	}
	return w[len(w)-1].To
}

// extend takes a path, each edge replaced by the best of those that join the same nodes.
func (c *cover) extend(w, path Walk) Walk {
	for _, e := range path {
		best, most := e, c.gain(e)
		if most == 0 {
			for _, other := range c.edges(e.From) {
				if other.To == e.To && c.gain(other) > most {
					best, most = other, c.gain(other)
				}
			}
		}
		c.take(best)
		w = append(w, best)
	}
	return w
}

// complete takes the shortest known way to the end, after giving up as much of the walk as it must. It returns nil if
// nothing is left.
func (c *cover) complete(w Walk) Walk {
	for len(w) > 0 && int32(len(w))+c.finish(c.head(w)) > c.most {
		c.release(w[len(w)-1])
		w = slices.Clip(w[:len(w)-1])
	}
	for len(w) > 0 && c.head(w) != c.end {
		w = c.extend(w, Walk{c.head(w).onward})
	}
	return w
}

// aim computes the lure.
func (c *cover) aim() {
	c.short = slices.DeleteFunc(c.short, func(g int32) bool { return c.lack[g] <= 0 })
	var places []int32
	for _, g := range c.short {
		places = append(places, c.goals[g].places...)
	}
	c.distancesTo(places, c.lure)
	c.work += len(places)
	c.lureAt = c.work
}

// grow goes on to the nearest lacking goal for as long as that is cheaper than a new walk, and then completes the walk.
func (c *cover) grow(w Walk) Walk {
	for c.head(w) != c.end && c.ctx.Err() == nil {
		if c.work-c.lureAt > 4*(len(c.lure)+len(c.short)) {
			c.aim()
		}
		path := c.nearest(c.head(w), c.most-int32(len(w)))
		if path == nil {
			break
		}
		w = c.extend(w, path)
	}
	return c.complete(w)
}

// nearest returns a path whose last edge has a lacking goal, and after which the end is within room edges in all.
func (c *cover) nearest(from *Node, room int32) Walk {
	s := &c.searches[0]
	instead := c.leastToEnd(from)
	var best *Edge
	lure := func(n *Node) int32 {
		if c.leastToEnd(n) >= far {
			return far
		}
		return c.lure[n.Place]
	}
	budget := 1000
	if s.room = room; !c.Whole {
		budget = 40
	}
	found := s.run(from, budget, lure, func(n *Node) bool {
		if cost := n.marks[0].cost; c.lure[n.Place] == 0 && cost < room {
			best = c.bestEdge(n, room-cost-1, instead-cost)
		}
		return best != nil
	})
	if found == nil {
		return nil
	}
	return append(s.path(found), best)
}

// bestEdge returns an edge with lacking goals, after which the end is within room. Spare is how far the end may be from
// there before a walk of its own for the goal is cheaper, less that walk's steps.
func (c *cover) bestEdge(n *Node, room, spare int32) (best *Edge) {
	most := 0.0
	edges := c.edges(n)
	c.work += len(edges)
	for _, e := range edges {
		gain, alone := 0, int32(0)
		for _, g := range e.Goals {
			if c.lack[g] > 0 {
				gain, alone = gain+1, max(alone, c.goals[g].length)
			}
		}
		if gain == 0 || c.noise > 0 && c.random.Float64() < c.noise {
			continue
		}
		// An edge that ends the walk is best kept for last.
		score := float64(gain) + c.random.Float64()*(1+20*c.noise) + 2/float64(1+c.lure[e.To.Place])
		if limit := min(room, spare+alone); score > most && c.leastToEnd(e.To) <= limit && c.finish(e.To) <= limit {
			best, most = e, score
		}
	}
	return best
}

// coverRest returns new walks for all lacking goals, or stops once they have more steps than limit.
func (c *cover) coverRest(limit int) (walks []Walk) {
	for steps := 0; len(c.short) > 0 && steps <= limit && c.ctx.Err() == nil; {
		g := c.short[len(c.short)-1]
		if c.lack[g] <= 0 {
			c.short = c.short[:len(c.short)-1]
			continue
		}
		var w Walk
		if c.noise > 0 && c.random.IntN(3) > 0 {
			w = c.grow(nil)
		}
		if len(w) == 0 {
			witness := c.goals[g].witness
			w = c.extend(nil, c.PathTo(witness.From))
			c.take(witness)
			w = append(w, witness)
			if c.goals[g].length <= c.most {
				w = c.grow(w)
			}
			for c.head(w) != c.end {
				w = c.extend(w, Walk{c.head(w).onward})
			}
		}
		walks, steps = append(walks, w), steps+len(w)-1
	}
	return walks
}

// follow takes a route's arcs where it can. Where it cannot, it looks for a short way to one of the next few.
func (c *cover) follow(route []int32) (w Walk) {
	const lookahead, detourNodes = 8, 60
	s := &c.searches[0]
	for len(route) > 0 && c.head(w) != c.end {
		if e := c.along(c.head(w), route[0]); e != nil {
			c.take(e)
			w, route = append(w, e), route[1:]
			continue
		}
		var resumed *Edge
		var skipped int
		found := s.run(c.head(w), detourNodes, func(*Node) int32 { return 0 }, func(n *Node) bool {
			for skipped = 0; skipped < min(lookahead, len(route)); skipped++ {
				if resumed = c.along(n, route[skipped]); resumed != nil {
					return true
				}
			}
			return false
		})
		if found == nil {
			break
		}
		w, route = c.extend(w, append(s.path(found), resumed)), route[skipped+1:]
	}
	return c.complete(w)
}

// along returns the edge over an arc that gains most and is not known to lead nowhere, or nil.
func (c *cover) along(n *Node, arc int32) (best *Edge) {
	most := -1
	for _, e := range c.edges(n) {
		if e.Arc == arc && c.gain(e) > most && c.leastToEnd(e.To) < far {
			best, most = e, c.gain(e)
		}
	}
	return best
}
