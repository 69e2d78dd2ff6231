package esg

import (
	"slices"

	"eventour/xmachine/expr"
)

// A varSet has a bit for each variable. Those from the 64th on share the last, which is never cleared.
type varSet uint64

const lastBit = 63

func bit(variable int) varSet { return 1 << min(variable, lastBit) }

// reads returns the variables that an expression, which may be nil, reads.
func (l *layout) reads(x *expr.Expr) (set varSet) {
	if x == nil {
		return 0
	}
	for _, v := range x.Memory {
		if v < l.variables {
			set |= bit(v)
		}
	}
	return set
}

// liveBefore returns the variables that are live before a source's updates, given those that are live after them.
// An update that can fail keeps what it reads alive.
func (l *layout) liveBefore(s *source, after varSet) varSet {
	var read, written varSet
	for _, u := range s.updates {
		if after&bit(u.Variable) != 0 || u.Value.Partial() {
			read |= l.reads(u.Value)
		}
		if u.Variable < lastBit {
			written |= bit(u.Variable)
		}
	}
	if s.takesInvalid() {
		// An invalid step makes no update.
		written = 0
	}
	return after&^written | read
}

// liveness returns for each plain event and the entry the variables whose values, before it and after it, can still
// decide which steps are open. Memories that agree on those are one state to a search.
func (m *Model) liveness() (before, after []varSet) {
	l := m.layout
	before, after = make([]varSet, m.exit()+1), make([]varSet, m.exit())
	previous := make([][]int32, m.exit()+1)
	for _, w := range m.allWays {
		previous[w.to] = append(previous[w.to], w.from)
	}
	var todo []int32
	waiting := slices.Repeat([]bool{true}, int(m.exit()))
	for v := range m.exit() {
		todo = append(todo, v)
	}
	for len(todo) > 0 {
		v, s := todo[len(todo)-1], m.sourceOf(todo[len(todo)-1])
		todo, waiting[v] = todo[:len(todo)-1], false
		for _, w := range m.ways[v] {
			live := before[w.to]
			for k, h := range slices.Backward(w.hops) {
				if live |= l.reads(h.guard); k > 0 {
					live = l.liveBefore(h.source, live)
				}
			}
			after[v] |= live
		}
		for _, c := range s.conditions {
			after[v] |= l.reads(c.holds)
		}
		live := l.liveBefore(s, after[v])
		for _, x := range s.constraints {
			live |= l.reads(x)
		}
		if live == before[v] {
			continue
		}
		before[v] = live
		for _, u := range previous[v] {
			if !waiting[u] {
				waiting[u], todo = true, append(todo, u)
			}
		}
	}
	return before, after
}

// steering returns the positions of the parameters that can decide which steps are open, given the variables that are
// live after the event.
func (s *source) steering(live varSet) (params []int) {
	for i, slot := range s.slots {
		if slot >= 0 {
			params = append(params, i)
		}
	}
	for _, u := range s.updates {
		if live&bit(u.Variable) != 0 || u.Value.Partial() {
			params = append(params, u.Value.Params...)
		}
	}
	for _, c := range s.limits {
		params = append(params, c.Expr.Params...)
	}
	slices.Sort(params)
	return slices.Compact(params)
}
