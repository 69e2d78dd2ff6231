package core

import (
	"slices"

	"eventour/xmachine/expr"
)

// Distances returns the fewest transitions from the initial state to each state, or -1, whatever the guards say.
// It takes only the transitions that open allows, or all if it is nil.
func (m *Machine) Distances(open func(Arc) bool) []int32 {
	dist := slices.Repeat([]int32{-1}, len(m.Out))
	dist[m.Start.State] = 0
	for queue := []int32{m.Start.State}; len(queue) > 0; queue = queue[1:] {
		for _, arc := range m.Out[queue[0]] {
			if dist[arc.To] < 0 && (open == nil || open(arc)) {
				dist[arc.To] = dist[arc.From] + 1
				queue = append(queue, arc.To)
			}
		}
	}
	return dist
}

// Distinct returns the transitions in the model's order, without those that repeat an earlier one.
func (m *Machine) Distinct() []Arc {
	listed := make([]bool, len(m.Arcs))
	for _, out := range m.Out {
		for _, arc := range out {
			listed[arc.ID] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(m.Arcs), func(arc Arc) bool { return !listed[arc.ID] })
}

// Mealy reports whether the machine has no memory, no guards, and one right answer to each step.
func (m *Machine) Mealy() bool {
	return len(m.Scope) == 0 && !slices.ContainsFunc(m.Arcs, func(a Arc) bool { return a.Does.Guard != nil || a.Does.lenient() })
}

// Plain reports whether the machine is a Mealy machine whose inputs have no parameters.
func (m *Machine) Plain() bool {
	return m.Mealy() && !slices.ContainsFunc(m.Inputs, func(in Input) bool { return len(in.Params) > 0 })
}

// MayRefuse reports whether some state has no unguarded transition for some input.
func (m *Machine) MayRefuse() bool {
	for state := range int32(len(m.Out)) {
		for input := range int32(len(m.Inputs)) {
			if !slices.ContainsFunc(m.On(state, input), func(a Arc) bool { return a.Does.Guard == nil }) {
				return true
			}
		}
	}
	return false
}

// Expressions returns the function's guard, result and updates, as far as it has them.
func (f *Function) Expressions() []*expr.Expr {
	all := []*expr.Expr{f.Guard, f.Returns}
	for _, u := range f.Updates {
		all = append(all, u.Value)
	}
	return slices.DeleteFunc(all, func(x *expr.Expr) bool { return x == nil })
}

// Influences returns the [Sources] of the given variables and of those that guards read.
// Two memories that agree on these enable the same transitions for ever.
func Influences(functions []*Function, variables ...int) []int {
	variables = slices.Clip(variables)
	for _, f := range functions {
		if f.Guard != nil {
			variables = append(variables, f.Guard.Memory...)
		}
	}
	return Sources(functions, variables)
}

// Sources returns, in order, the variables and all that they depend on through any number of updates.
func Sources(functions []*Function, variables []int) []int {
	sources := map[int][]int{}
	todo := slices.Clone(variables)
	for _, f := range functions {
		for _, u := range f.Updates {
			sources[u.Variable] = append(sources[u.Variable], u.Value.Memory...)
		}
	}
	for i := 0; i < len(todo); i++ {
		todo = append(todo, sources[todo[i]]...)
		delete(sources, todo[i])
	}
	slices.Sort(todo)
	return slices.Compact(todo)
}

func (f *Function) lenient() bool { return f.Partial || len(f.Also) > 0 }

// Twins returns for each function, in order, the functions of its input whose answer can look the same. Each is among
// its own twins.
func (m *Machine) Twins() [][]int32 {
	type look struct {
		input   int32
		output  string
		returns bool
	}
	groups, lenient := map[look][]int32{}, slices.ContainsFunc(m.Functions, (*Function).lenient)
	lookOf := func(f *Function) look {
		if lenient {
			return look{input: f.Input}
		}
		return look{f.Input, f.Output, f.Returns != nil}
	}
	for i, f := range m.Functions {
		groups[lookOf(f)] = append(groups[lookOf(f)], int32(i))
	}
	twins := make([][]int32, len(m.Functions))
	for i, f := range m.Functions {
		if twins[i] = groups[lookOf(f)]; lenient {
			twins[i] = slices.DeleteFunc(slices.Clone(twins[i]), func(other int32) bool {
				g := m.Functions[other]
				return !f.sharesOutput(g) || (f.Returns == nil) != (g.Returns == nil) && !f.takesAnyResult() && !g.takesAnyResult()
			})
		}
	}
	return twins
}

// Mimics is the condition under which f is enabled and shows what its twin shows; nil stands for always.
func (f *Function) Mimics(twin *Function) *expr.Expr {
	if f.Returns == nil || twin.Returns == nil {
		return f.Guard
	}
	return expr.Both(f.Guard, expr.Same(f.Returns, twin.Returns))
}
