package order

import (
	"cmp"
	"container/heap"
	"context"
	"slices"

	"eventour/prioritize/suite"
)

const (
	// exactWork bounds the work, in items looked at, after which new rounds look at a shortlist. Each round can
	// touch every test, so a large suite with few items would otherwise take quadratic time.
	exactWork = 150_000_000
	// heapWork is what handling a test costs beside its items.
	heapWork = 40
	// A shortlist has shortlistFactor times as many tests as the last round took, and at least minShortlist.
	shortlistFactor, minShortlist = 8, 48
)

// A candidate is a test with an upper bound on its rate: the weight it would add per unit of cost.
type candidate struct {
	rate      float64
	tie, test int32
}

func (a candidate) compare(b candidate) int {
	if a.rate != b.rate {
		return cmp.Compare(b.rate, a.rate)
	}
	return int(a.tie - b.tie)
}

// candidates is a heap with the best first. It grows and shrinks in place, since heap.Push would allocate.
type candidates []candidate

func (h *candidates) Len() int           { return len(*h) }
func (h *candidates) Less(i, j int) bool { return (*h)[i].compare((*h)[j]) < 0 }
func (h *candidates) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *candidates) Push(any)           {}
func (h *candidates) Pop() any           { *h = (*h)[:len(*h)-1]; return nil }

func (h *candidates) push(c candidate) {
	*h = append(*h, c)
	heap.Push(h, nil)
}

func (h *candidates) pop() candidate {
	best := (*h)[0]
	heap.Pop(h)
	return best
}

// greedy covers items with tests, in rounds that each start with nothing covered. Within a round a rate
// can only fall, so a test is looked at again only when its old rate is the best (Minoux's lazy greedy).
type greedy struct {
	sets [][]int32
	// waiting is sorted by the rate at the start of a round.
	waiting []candidate
	taken   []bool
	// uncovered is 1 for an item, or 0 while it is covered.
	uncovered []uint8
	// holders counts the waiting tests with each item, and live the items that have any.
	holders []int32
	live    int
	budget  int
	ranking Ranking
}

func newGreedy(s *suite.Suite, sets [][]int32, items int) *greedy {
	g := &greedy{sets: sets, budget: exactWork,
		taken: make([]bool, len(sets)), uncovered: slices.Repeat([]uint8{1}, items), holders: make([]int32, items)}
	for tie, test := range tieOrder(s) {
		g.waiting = append(g.waiting, candidate{g.rate(int32(test)), int32(tie), int32(test)})
		for _, item := range sets[test] {
			if g.holders[item]++; g.holders[item] == 1 {
				g.live++
			}
		}
	}
	slices.SortFunc(g.waiting, candidate.compare)
	return g
}

func (g *greedy) rate(test int32) float64 {
	g.budget -= len(g.sets[test]) + heapWork
	return float64(marked(g.uncovered, g.sets[test]))
}

func (g *greedy) run(ctx context.Context, o Options) (Ranking, error) {
	last := 0
	for len(g.waiting) > 0 && g.waiting[0].rate > 0 {
		shortlist, before := len(g.waiting), len(g.ranking.Positions)
		if g.budget < 0 && last > 0 {
			shortlist = min(shortlist, max(minShortlist, shortlistFactor*last))
		}
		if err := g.round(ctx, shortlist, o); err != nil {
			return Ranking{}, err
		}
		last = len(g.ranking.Positions) - before
	}
	for _, c := range g.waiting {
		g.ranking.add(int(c.test), 0)
	}
	return g.ranking, o.report(ctx, len(g.sets), len(g.sets))
}

// round takes tests from the first of those waiting until none of them adds anything.
func (g *greedy) round(ctx context.Context, shortlist int, o Options) error {
	var fallen candidates
	seen, before := 0, len(g.ranking.Positions)
	for uncovered := g.live; uncovered > 0 && (seen < shortlist || len(fallen) > 0); {
		var c candidate
		if len(fallen) == 0 || seen < shortlist && g.waiting[seen].compare(fallen[0]) < 0 {
			c = g.waiting[seen]
			seen++
		} else {
			c = fallen.pop()
		}
		switch rate := g.rate(c.test); {
		case rate == 0:
		case rate < c.rate:
			c.rate = rate
			fallen.push(c)
		default:
			uncovered -= g.take(c)
			if err := o.report(ctx, len(g.ranking.Positions), len(g.sets)); err != nil {
				return err
			}
		}
	}
	for _, test := range g.ranking.Positions[before:] {
		mark(g.uncovered, g.sets[test], 1)
	}
	// Closing the gaps towards the back costs only as much as the round has seen.
	front := seen
	for _, c := range slices.Backward(g.waiting[:seen]) {
		if !g.taken[c.test] {
			front--
			g.waiting[front] = c
		}
	}
	g.waiting = g.waiting[front:]
	return nil
}

// take ranks a test next and returns the number of items it newly covers.
func (g *greedy) take(c candidate) (covered int) {
	g.taken[c.test] = true
	g.ranking.add(int(c.test), c.rate)
	for _, item := range g.sets[c.test] {
		if g.uncovered[item] > 0 {
			g.uncovered[item] = 0
			covered++
		}
		if g.holders[item]--; g.holders[item] == 0 {
			g.live--
		}
	}
	return covered
}
