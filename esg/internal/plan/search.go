package plan

import "slices"

// openNodes is how many nodes a search takes as they come, before it keeps only those with something new.
const openNodes = 48

// A mark is what a search knows of a node: the cheapest way to it so far.
type mark struct {
	stamp, cost int32
	via         *Edge
	done        bool
}

// A search is A* over edges of cost 1. In a graph that is not surveyed whole it prunes by novelty, as the width-1
// search of Lipovetzky and Geffner (2012) does.
type search struct {
	*Planner
	level   int
	stamp   int32
	novelty novelty
	buckets [][]*Node
	visited []*Node
	// room is the most edges from the first node of the next run to the end.
	room int32
	// exhausted says that the last run ended for want of nodes.
	exhausted bool
}

// run visits up to budget nodes by rising cost plus estimate, and returns the first that is wanted, or nil.
// Nodes with an estimate of far are left out.
func (s *search) run(from *Node, budget int, estimate func(*Node) int32, wanted func(*Node) bool) *Node {
	defer func() { s.room = far }()
	s.stamp++
	s.novelty.reset()
	s.visited, s.exhausted = s.visited[:0], false
	least := estimate(from)
	if least >= far {
		return nil
	}
	from.marks[s.level] = mark{stamp: s.stamp}
	s.buckets = append(s.buckets[:0], []*Node{from})
	for at := 0; at < len(s.buckets); {
		bucket := s.buckets[at]
		if len(bucket) == 0 {
			at++
			continue
		}
		n := bucket[len(bucket)-1]
		s.buckets[at] = bucket[:len(bucket)-1]
		m := &n.marks[s.level]
		if m.done {
			continue
		}
		if m.done = true; wanted(n) {
			return n
		}
		if s.visited = append(s.visited, n); len(s.visited) > budget {
			return nil
		}
		edges := s.edges(n)
		s.work += 2 + len(edges)
		for i, first := 0, s.random.IntN(max(1, len(edges))); i < len(edges); i++ {
			e := edges[(first+i)%len(edges)]
			if rest := s.reach(e, m.cost+1, estimate); rest < far {
				s.push(e.To, max(at, int(m.cost+1+rest-least)))
			}
		}
	}
	s.exhausted = true
	return nil
}

// reach marks an edge's head and returns its estimate, or far if it is not to be visited by this edge.
func (s *search) reach(e *Edge, cost int32, estimate func(*Node) int32) int32 {
	m := &e.To.marks[s.level]
	known := m.stamp == s.stamp
	if known && (m.done || m.cost <= cost) {
		return far
	}
	rest := estimate(e.To)
	if rest >= far || s.room < far && cost+s.leastToEnd(e.To) > s.room+1 || !known && !s.Whole && len(s.visited) > openNodes && !e.To.pinned && e.To != s.end && !s.novelty.admit(e.To) {
		return far
	}
	*m = mark{stamp: s.stamp, cost: cost, via: e}
	return rest
}

func (s *search) push(n *Node, bucket int) {
	for len(s.buckets) <= bucket {
		s.buckets = slices.Grow(s.buckets, 1)[:len(s.buckets)+1]
		s.buckets[len(s.buckets)-1] = s.buckets[len(s.buckets)-1][:0]
	}
	s.buckets[bucket] = append(s.buckets[bucket], n)
}

// path returns the edges by which the last run reached a node.
func (s *search) path(n *Node) Walk {
	path := make(Walk, n.marks[s.level].cost)
	for i := range slices.Backward(path) {
		path[i] = n.marks[s.level].via
		n = path[i].From
	}
	return path
}

// novelty remembers the facts that a search has met, in a table that lets two collide now and then.
type novelty struct {
	stamp int32
	facts []int32
	// places counts the nodes admitted at each place, of which there are at most perPlace.
	places   []struct{ stamp, count int32 }
	perPlace int32
}

func newNovelty(places int) novelty {
	size := 1 << 14
	for size < 512*places && size < 1<<24 {
		size *= 2
	}
	return novelty{facts: make([]int32, size), places: make([]struct{ stamp, count int32 }, places), perPlace: int32(max(10, 2000/places))}
}

func (v *novelty) reset() { v.stamp++ }

// note records a node's facts, and reports whether any was new.
func (v *novelty) note(n *Node) (fresh bool) {
	for _, fact := range n.Facts {
		if at := &v.facts[(fact+uint32(n.Place)*2654435761>>7)&uint32(len(v.facts)-1)]; *at != v.stamp {
			*at, fresh = v.stamp, true
		}
	}
	return fresh
}

// admit reports whether a node is the first at its place, or has a new fact while there is room there.
func (v *novelty) admit(n *Node) bool {
	place := &v.places[n.Place]
	if place.stamp != v.stamp {
		place.stamp, place.count = v.stamp, 0
	}
	if place.count >= v.perPlace || !v.note(n) && place.count > 0 {
		return false
	}
	place.count++
	return true
}
