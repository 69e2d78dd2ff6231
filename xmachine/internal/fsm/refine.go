package fsm

import (
	"context"
	"slices"
)

// refinement is the partition of a table's states into equivalence classes, with its history. Round r splits the
// states whose shortest separating sequence has r inputs. The largest part of a block keeps the block's number, so a
// state moves at most log n times and the chain of parents is as short.
type refinement struct {
	*table
	block        []int32 // by state
	parent, born []int32 // by block: the block it left, and in which round
}

// refine is Moore's algorithm, looking in each round only at the states with a successor that has just moved.
func refine(ctx context.Context, t *table) (*refinement, error) {
	r := &refinement{table: t, block: make([]int32, t.states), parent: []int32{none}, born: []int32{0}}
	predecessors := make([][]int32, t.states)
	for i, next := range t.next {
		if next != none {
			predecessors[next] = append(predecessors[next], int32(i/t.inputs))
		}
	}
	members := [][]int32{upTo(t.states)}
	place, dirty, dirtyIn := upTo(t.states), upTo(t.states), make([]int32, t.states)
	for round := int32(1); len(dirty) > 0; round++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, s := range dirty {
			m := members[r.block[s]]
			last := m[len(m)-1]
			m[place[s]], place[last] = last, place[s]
			members[r.block[s]] = m[:len(m)-1]
		}
		firstNew := len(members)
		for _, part := range groups(dirty, r.compare) {
			b := r.block[part[0]]
			if len(part) > len(members[b]) {
				part, members[b] = members[b], part
				renumber(place, members[b])
			}
			if len(part) > 0 {
				renumber(place, part)
				members, r.parent, r.born = append(members, part), append(r.parent, b), append(r.born, round)
			}
		}
		dirty = nil
		for b := firstNew; b < len(members); b++ {
			for _, s := range members[b] {
				r.block[s] = int32(b)
				for _, p := range predecessors[s] {
					if dirtyIn[p] != round {
						dirtyIn[p], dirty = round, append(dirty, p)
					}
				}
			}
		}
	}
	return r, nil
}

// compare orders states by their block, their outputs and the blocks of their successors.
func (r *refinement) compare(p, q int32) int {
	if d := r.block[p] - r.block[q]; d != 0 {
		return int(d)
	}
	for x := range int32(r.inputs) {
		np, a := r.step(p, x)
		nq, b := r.step(q, x)
		if a != b {
			return int(a) - int(b)
		}
		if np != nq && r.block[np] != r.block[nq] {
			return int(r.block[np] - r.block[nq])
		}
	}
	return 0
}

// distance is the length of a shortest sequence that separates p and q, or 0 if they are equivalent.
func (r *refinement) distance(p, q int32) int32 {
	var round int32
	for a, b := r.block[p], r.block[q]; a != b; a = r.parent[a] {
		if r.born[a] < r.born[b] {
			a, b = b, a
		}
		round = r.born[a]
	}
	return round
}

// separate returns a shortest sequence that separates p and q, or nil. Among inputs that serve equally it takes the
// first at or after from, going round, so that callers can ask for several.
func (r *refinement) separate(p, q, from int32) []int32 {
	var seq []int32
	for left := r.distance(p, q); left > 0; left-- {
		for x := from; ; x = (x + 1) % int32(r.inputs) {
			np, a := r.step(p, x)
			nq, b := r.step(q, x)
			if a != b || left > 1 && np != nq && r.distance(np, nq) == left-1 {
				seq, p, q = append(seq, x), np, nq
				break
			}
		}
	}
	return seq
}

// groups sorts items in place and returns the runs that compare equal, each in its original order.
func groups[T any](items []T, compare func(a, b T) int) [][]T {
	slices.SortStableFunc(items, compare)
	var runs [][]T
	for start, i := 0, 1; i <= len(items); i++ {
		if i == len(items) || compare(items[start], items[i]) != 0 {
			runs, start = append(runs, items[start:i:i]), i
		}
	}
	return runs
}

func renumber(place, states []int32) {
	for i, s := range states {
		place[s] = int32(i)
	}
}

func upTo(n int) []int32 {
	all := make([]int32, n)
	for i := range all {
		all[i] = int32(i)
	}
	return all
}
