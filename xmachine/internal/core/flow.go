package core

import (
	"slices"

	"eventour/xmachine/expr"
)

// Cases returns those of the guard, and those of the result and the updates at a step where the guard holds.
func (f *Function) Cases() []expr.Case {
	var cases []expr.Case
	for _, x := range f.Expressions() {
		for _, c := range x.Cases() {
			if x != f.Guard {
				c.Deciding = append(slices.Clip(c.Deciding), f.Enabled())
			}
			cases = append(cases, c)
		}
	}
	return cases
}

// Update returns the expression that the function gives a variable, or nil.
func (f *Function) Update(variable int) *expr.Expr {
	for _, u := range f.Updates {
		if u.Variable == variable {
			return u.Value
		}
	}
	return nil
}

// Writes reports whether the function updates any of the variables.
func (f *Function) Writes(variables []int) bool {
	return slices.ContainsFunc(f.Updates, func(u Update) bool { return slices.Contains(variables, u.Variable) })
}

// Reads reports whether any of the function's expressions reads any of the variables.
func (f *Function) Reads(variables []int) bool {
	return reads(f.Guard, variables) || reads(f.Returns, variables) ||
		slices.ContainsFunc(f.Updates, func(u Update) bool { return reads(u.Value, variables) })
}

func reads(x *expr.Expr, variables []int) bool {
	return x != nil && slices.ContainsFunc(x.Memory, func(v int) bool { return slices.Contains(variables, v) })
}

// include adds the variables that an expression reads to a set.
func include(set []int, x *expr.Expr) []int {
	if x != nil {
		for _, v := range x.Memory {
			if !slices.Contains(set, v) {
				set = append(set, v)
			}
		}
	}
	return set
}

// Steering returns the variables that a search must tell apart to give some variables new values: those, the ones
// that guard a change of state, and all that their updates and the guards of these read.
func (m *Machine) Steering(variables []int) []int {
	set := slices.Compact(slices.Sorted(slices.Values(variables)))
	for _, arc := range m.Arcs {
		if arc.From != arc.To {
			set = include(set, arc.Does.Guard)
		}
	}
	for i := 0; i < len(set); i++ {
		for _, f := range m.Functions {
			if update := f.Update(set[i]); update != nil {
				set = include(include(set, update), f.Guard)
			}
		}
	}
	return set
}

// Spread returns the variables that a wrong value in the given ones can pass to, and the [Machine.Steering] of the
// expressions that could show it.
func (m *Machine) Spread(variables []int) (reached, steering []int) {
	reached = slices.Clone(variables)
	for i := 0; i < len(reached); i++ {
		one := []int{reached[i]}
		for _, f := range m.Functions {
			if f.Reads(one) {
				steering = include(steering, f.Guard)
			}
			if reads(f.Returns, one) {
				steering = include(steering, f.Returns)
			}
			for _, u := range f.Updates {
				if reads(u.Value, one) && !slices.Contains(reached, u.Variable) {
					reached = append(reached, u.Variable)
				}
			}
		}
	}
	return reached, m.Steering(append(steering, reached...))
}

// ReadDistances returns for each state and variable the fewest steps of the diagram after which the variable's value
// has reached a guard or a result. It is 0 where none do, so that no test can see the variable.
func (m *Machine) ReadDistances() [][]int32 {
	distances := make([][]int32, len(m.Out))
	for state := range distances {
		distances[state] = make([]int32, len(m.Scope))
	}
	for changed := len(m.Scope) > 0; changed; {
		changed = false
		for _, arc := range slices.Backward(m.Arcs) {
			lower := func(to int32, variables ...int) {
				for _, v := range variables {
					if known := &distances[arc.From][v]; *known == 0 || to < *known {
						*known, changed = to, true
					}
				}
			}
			lower(1, include(include(nil, arc.Does.Guard), arc.Does.Returns)...)
			for v, later := range distances[arc.To] {
				if update := arc.Does.Update(v); later > 0 && update != nil {
					lower(later+1, update.Memory...)
				} else if later > 0 {
					lower(later+1, v)
				}
			}
		}
	}
	// Any id will do as a new one, so no test sees their counters.
	for _, distance := range distances {
		clear(distance[m.Declared():])
	}
	return distances
}

// Variable returns the expression that reads a variable.
func (m *Machine) Variable(variable int) *expr.Expr {
	return expr.Variable(m.Scope, variable)
}
