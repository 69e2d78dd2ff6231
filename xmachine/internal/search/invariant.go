package search

import (
	"math"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

const (
	// A state's intervals grow exactly at first, then to the next number that the model names, and at last without end.
	exactGrowth, namedGrowth = 3, 40
	// mostIntervals bounds the transitions times the variables of a machine whose invariants are sought.
	mostIntervals = 2_000_000
)

// invariants bound each variable in each state, over every run of any length.
type invariants struct {
	// memory is nil for a state that is proved never to be reached.
	memory [][]expr.Interval
	args   [][]expr.Interval
	// orders hold in every state.
	orders []expr.Claim
}

// findInvariants applies the transitions to intervals until none grows. It returns nil for a machine without memory,
// for one that is too large, and when cancelled.
func (s *Solver) findInvariants() *invariants {
	m := s.Machine
	if len(m.Scope) == 0 || len(m.Scope)*len(m.Arcs) > mostIntervals {
		return nil
	}
	v := &invariants{memory: make([][]expr.Interval, len(m.Out)), args: make([][]expr.Interval, len(m.Inputs))}
	for i, input := range m.Inputs {
		v.args[i] = intervals(input)
	}
	v.memory[m.Start.State] = points(m.Start.Memory)
	marks, grown, waiting := landmarks(m), make([]int, len(m.Out)), make([]bool, len(m.Out))
	for queue := []int32{m.Start.State}; len(queue) > 0; queue = queue[1:] {
		waiting[queue[0]] = false
		for _, arc := range m.Out[queue[0]] {
			if s.Cancelled() {
				return nil
			}
			if v.pass(arc, grown[arc.To], marks) {
				if grown[arc.To]++; !waiting[arc.To] {
					waiting[arc.To], queue = true, append(queue, arc.To)
				}
			}
		}
	}
	v.orders = v.findOrders(m)
	return v
}

func intervals(in core.Input) (args []expr.Interval) {
	for _, p := range in.Params {
		args = append(args, expr.Around(append(slices.Clip(p.Values), p.Min, p.Max)...))
	}
	return args
}

func points(values []expr.Value) []expr.Interval {
	intervals := make([]expr.Interval, len(values))
	for i, v := range values {
		intervals[i] = expr.Around(v)
	}
	return intervals
}

// landmarks returns, in order, the numbers at which a variable is likely to stop.
func landmarks(m *core.Machine) []float64 {
	marks := []float64{math.Inf(-1), 0, 1, math.Inf(1)}
	add := func(values ...expr.Value) {
		for _, v := range values {
			at := expr.Around(v).High
			marks = append(marks, at-1, at, at+1)
		}
	}
	for _, f := range m.Functions {
		if f.Guard != nil {
			add(f.Guard.Constants...)
		}
	}
	for _, input := range m.Inputs {
		for _, p := range input.Params {
			add(p.Min, p.Max)
		}
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}

// pass widens the intervals of a transition's target to what it can leave there, and reports whether they grew.
func (v *invariants) pass(arc core.Arc, grown int, marks []float64) bool {
	box, possible := v.box(arc.From, arc.Input).Narrow(arc.Does.Enabled())
	if !possible {
		return false
	}
	next := slices.Clone(box.Memory)
	for _, u := range arc.Does.Updates {
		next[u.Variable] = u.Value.Interval(box)
	}
	if grown >= namedGrowth {
		marks = []float64{math.Inf(-1), 0, math.Inf(1)}
	}
	before := v.memory[arc.To]
	for i, old := range before {
		next[i] = next[i].Union(old)
		if at, _ := slices.BinarySearch(marks, next[i].High); grown >= exactGrowth && next[i].High > old.High {
			next[i].High = marks[at]
		}
		if at, exact := slices.BinarySearch(marks, next[i].Low); grown >= exactGrowth && next[i].Low < old.Low && !exact {
			next[i].Low = marks[at-1]
		}
	}
	v.memory[arc.To] = next
	return !slices.Equal(next, before)
}

func (v *invariants) box(state, input int32) expr.Box {
	return expr.Box{Memory: v.memory[state], Args: v.args[input]}
}

// throughout reports whether a test holds for the box of a state, or of each for [Anywhere], unless it is never reached.
func (v *invariants) throughout(state, input int32, holds func(expr.Box) bool) bool {
	if v == nil {
		return false
	} else if state != Anywhere {
		return v.memory[state] == nil || holds(v.box(state, input))
	}
	for state := range int32(len(v.memory)) {
		if !v.throughout(state, input, holds) {
			return false
		}
	}
	return true
}

// exclude reports whether the claims are proved never to hold together in a state, or [Anywhere].
func (v *invariants) exclude(state, input int32, claims ...expr.Claim) bool {
	return v.throughout(state, input, func(b expr.Box) bool {
		_, possible := b.Narrow(claims...)
		return !possible
	})
}

// enable reports whether the arguments are proved to enable a function at every memory.
func (v *invariants) enable(f *core.Function, args []expr.Value) bool {
	return v.throughout(Anywhere, f.Input, func(b expr.Box) bool {
		b.Args = points(args)
		_, possible := b.Narrow(expr.Claim{Expr: f.Guard})
		return !possible && f.Guard.Safe(b)
	})
}

// safe reports whether an expression of a transition is proved to fail by overflow at most.
func (v *invariants) safe(arc core.Arc, x *expr.Expr) bool {
	return v.throughout(arc.From, arc.Input, func(b expr.Box) bool {
		possible := true
		if x != arc.Does.Guard {
			b, possible = b.Narrow(arc.Does.Enabled())
		}
		return !possible || x.Safe(b)
	})
}
