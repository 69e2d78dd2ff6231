package sample

import (
	"cmp"
	"container/heap"
	"slices"
)

// A queue hands out units to groups, each to the one that comes first given what the groups have so far.
type queue struct {
	groups  []int
	compare func(a, b int) int
}

func (q *queue) Len() int { return len(q.groups) }
func (q *queue) Less(i, j int) bool {
	return cmp.Or(q.compare(q.groups[i], q.groups[j]), q.groups[i]-q.groups[j]) < 0
}
func (q *queue) Swap(i, j int) { q.groups[i], q.groups[j] = q.groups[j], q.groups[i] }
func (q *queue) Push(any)      {}
func (q *queue) Pop() any      { q.groups = q.groups[:len(q.groups)-1]; return nil }

// deal gives out units until the groups are full, and yields who gets each. compare is told what both have.
func deal(groups []Group, compare func(a Group, hasA int, b Group, hasB int) int) func(yield func(group, had int) bool) {
	return func(yield func(int, int) bool) {
		has := make([]int, len(groups))
		q := &queue{compare: func(a, b int) int { return compare(groups[a], has[a], groups[b], has[b]) }}
		for g := range groups {
			q.groups = append(q.groups, g)
		}
		heap.Init(q)
		for q.Len() > 0 {
			g := q.groups[0]
			if !yield(g, has[g]) {
				return
			}
			if has[g]++; has[g] == groups[g].Size {
				heap.Pop(q)
			} else {
				heap.Fix(q, 0)
			}
		}
	}
}

// maximin returns the group of each of n tests by the Basic Maximin Algorithm: each goes to the group with the lowest
// sampling rate so far. Ties go to the larger group, whose rate rises least.
func maximin(groups []Group, n int) []int {
	var turns []int
	for g := range deal(groups, func(a Group, hasA int, b Group, hasB int) int {
		return cmp.Or(hasA*b.Size-hasB*a.Size, b.Size-a.Size)
	}) {
		if len(turns) == n {
			break
		}
		turns = append(turns, g)
	}
	return turns
}

func byRate(a, b Group) int { return a.Drawn*b.Size - b.Drawn*a.Size }

// Proportional reports whether every group is sampled at the same rate. The sample's P-measure is then at least that
// of random sampling, wherever the failing tests lie.
func (s *Sample) Proportional() bool {
	return byRate(slices.MinFunc(s.Groups, byRate), slices.MaxFunc(s.Groups, byRate)) == 0
}

// NearlyProportional reports whether the generalised condition of Chen, Tse and Yu holds: moving one test from any
// group to one with a lower rate would reverse the order of their rates.
func (s *Sample) NearlyProportional() bool {
	// (n − 1) ÷ d < (n' + 1) ÷ d' holds anyway unless the first rate is the higher, so only the extremes matter.
	var less, more []Group
	for _, g := range s.Groups {
		less, more = append(less, Group{Size: g.Size, Drawn: g.Drawn - 1}), append(more, Group{Size: g.Size, Drawn: g.Drawn + 1})
	}
	return byRate(slices.MaxFunc(less, byRate), slices.MinFunc(more, byRate)) < 0
}
