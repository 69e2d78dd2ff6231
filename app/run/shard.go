package run

import (
	"cmp"
	"container/heap"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

// A Shard is part Index, counted from 1, of a suite that is split into Count parts. The zero Shard is the whole suite.
type Shard struct{ Index, Count int }

// ParseShard reads a shard such as "2/4". Blank text is the whole suite.
func ParseShard(text string) (Shard, error) {
	if strings.TrimSpace(text) == "" {
		return Shard{}, nil
	}
	before, after, _ := strings.Cut(text, "/")
	index, err1 := strconv.Atoi(strings.TrimSpace(before))
	count, err2 := strconv.Atoi(strings.TrimSpace(after))
	if err1 != nil || err2 != nil || index < 1 || index > count {
		return Shard{}, fmt.Errorf("%q is not a shard; give I/N with I from 1 to N, such as 2/4", text)
	}
	return Shard{index, count}, nil
}

// Of returns the shard's tests, in the suite's order. The shards of a suite hold each test exactly once, and their
// costs differ by no more than one test's: each test, the dearest first, goes to the shard that is cheapest so far.
func (shard Shard) Of(s *suite.Suite, cost order.Cost) *suite.Suite {
	if shard == (Shard{}) {
		return s
	}
	dearest := make([]int, len(s.Tests))
	for position := range dearest {
		dearest[position] = position
	}
	// Ties go by id, since shards that have seen different runs rank the tests differently.
	slices.SortStableFunc(dearest, func(a, b int) int {
		x, y := s.Tests[a], s.Tests[b]
		return cmp.Or(cmp.Compare(cost.Of(y), cost.Of(x)), len(x.ID)-len(y.ID), strings.Compare(x.ID, y.ID))
	})
	cheapest := make(loads, max(1, min(shard.Count, len(s.Tests))))
	for i := range cheapest {
		cheapest[i].index = i + 1
	}
	var mine []int
	for _, position := range dearest {
		if cheapest[0].index == shard.Index {
			mine = append(mine, position)
		}
		cheapest[0].cost += cost.Of(s.Tests[position])
		heap.Fix(&cheapest, 0)
	}
	slices.Sort(mine)
	part := s.Pick(mine)
	if len(mine) < len(s.Tests) && s.Guarantee != "" {
		part.Guarantee = fmt.Sprintf("Shard %d of %d. All the shards together: %s", shard.Index, shard.Count, s.Guarantee)
	}
	return part
}

type load struct {
	index int
	cost  float64
}

// loads is a heap with the cheapest shard first.
type loads []load

func (l loads) Len() int      { return len(l) }
func (l loads) Swap(i, j int) { l[i], l[j] = l[j], l[i] }
func (l loads) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(l[i].cost, l[j].cost), l[i].index-l[j].index) < 0
}
func (l *loads) Push(x any) { *l = append(*l, x.(load)) }
func (l *loads) Pop() any {
	last := (*l)[len(*l)-1]
	*l = (*l)[:len(*l)-1]
	return last
}
