package plan

import "slices"

const (
	// improvingWork bounds the search for shorter walks, in edges looked at.
	improvingWork = 600_000
	// patience is the most rebuildings in a row that may bring nothing.
	patience = 1500
)

// improve is a ruin-and-recreate search that also accepts what is just as good.
func (c *cover) improve() {
	steps, end := c.steps(c.walks), c.work+improvingWork
	if !c.Whole {
		// Most of the work would go into making nodes.
		end = c.work + improvingWork/5
	}
	for idle := 0; steps > c.Least && idle < patience && c.work < end && len(c.walks) > 0 && c.ctx.Err() == nil; idle++ {
		picked := min(len(c.walks), 1+c.random.IntN(3))
		last := len(c.walks) - picked
		for i := len(c.walks) - 1; i >= last; i-- {
			k := c.random.IntN(i + 1)
			c.walks[i], c.walks[k] = c.walks[k], c.walks[i]
		}
		old := c.walks[last:]
		if picked > 1 {
			c.swapEnds(&old[0], &old[1])
		}
		rebuilt := c.rebuild(old)
		saved := c.steps(old) - c.steps(rebuilt)
		if saved < 0 || saved == 0 && len(rebuilt) > picked && c.random.IntN(4) > 0 || slices.ContainsFunc(c.short, c.lacks) {
			c.release(slices.Concat(rebuilt...)...)
			c.take(slices.Concat(old...)...)
			continue
		}
		c.walks, steps = append(c.walks[:last], rebuilt...), steps-saved
		if saved > 0 {
			idle = 0
		}
	}
	c.noise = 0
}

func (c *cover) lacks(goal int32) bool { return c.lack[goal] > 0 }

// swapEnds lets two walks that meet at a node each go on as the other did, which costs nothing.
func (c *cover) swapEnds(a, b *Walk) {
	i, offset := c.random.IntN(len(*a)), c.random.IntN(len(*b))
	for k := range *b {
		k = (k + offset) % len(*b)
		if (*a)[i].From == (*b)[k].From && int32(max(i+len(*b)-k, k+len(*a)-i)) <= c.most {
			*a, *b = slices.Concat((*a)[:i], (*b)[k:]), slices.Concat((*b)[:k], (*a)[i:])
			return
		}
	}
}

// rebuild releases the walks from some point on, and returns others in their place. It stops early once they are longer.
func (c *cover) rebuild(old []Walk) (rebuilt []Walk) {
	c.short, c.noise = c.short[:0], []float64{0.001, 0.05, 0.2}[c.random.IntN(3)]
	for _, w := range old {
		keep := c.random.IntN(len(w))
		if c.random.IntN(3) == 0 {
			keep = 0
		}
		c.release(w[keep:]...)
		if keep > 0 {
			rebuilt = append(rebuilt, slices.Clip(w[:keep]))
		}
	}
	c.aim()
	for i, w := range rebuilt {
		rebuilt[i] = c.grow(w)
	}
	c.random.Shuffle(len(c.short), func(i, k int) { c.short[i], c.short[k] = c.short[k], c.short[i] })
	rebuilt = append(rebuilt, c.coverRest(2*c.steps(old)-c.steps(rebuilt))...)
	for i, w := range rebuilt {
		rebuilt[i] = c.shorten(w)
	}
	return slices.DeleteFunc(rebuilt, func(w Walk) bool { return len(w) == 0 })
}

func (c *cover) shortenAll() {
	for i, w := range c.walks {
		if c.ctx.Err() == nil {
			c.walks[i] = c.shorten(w)
		}
	}
	c.walks = slices.DeleteFunc(c.walks, func(w Walk) bool { return len(w) == 0 })
}

// shorten replaces each stretch of edges that are not needed by the shortest way between its ends. It returns nil for a
// walk that is not needed at all.
func (c *cover) shorten(w Walk) Walk {
	shorter := make(Walk, 0, len(w))
	for i := 0; i < len(w); {
		end := i
		for ; end < len(w) && c.surplus(w[end]); end++ {
			c.release(w[end])
		}
		switch {
		case end-i == len(w):
			return nil
		case end == i:
			shorter, i = append(shorter, w[i]), i+1
		default:
			path := c.shortcut(w[i:end])
			c.take(path...)
			shorter, i = append(shorter, path...), end
		}
	}
	return shorter
}

// shortcut returns the path, or a shorter one between its ends.
func (c *cover) shortcut(path Walk) Walk {
	budget := 30
	if !c.Whole {
		budget = 8
	}
	from, to := path[0].From, path[len(path)-1].To
	switch {
	case from == to:
		return nil
	case len(path) == 1:
		return path
	case from == c.start && c.Surveyed(to):
		if int(to.depth) < len(path) {
			return c.PathTo(to)
		}
	case to == c.end:
		if int(c.finish(from)) < len(path) {
			path = nil
			for ; from != to; from = from.onward.To {
				path = append(path, from.onward)
			}
		}
	default:
		s := &c.searches[0]
		found := s.run(from, budget, func(*Node) int32 { return 0 }, func(n *Node) bool { return n == to || int(n.marks[0].cost) >= len(path) })
		if found == to && int(to.marks[0].cost) < len(path) {
			return s.path(to)
		}
	}
	return path
}
