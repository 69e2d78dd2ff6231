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

// Live returns for each state and variable whether some path of the diagram from there lets the variable's value reach
// a guard or a result. No test can see a variable that is not live.
func (m *Machine) Live() [][]bool {
	live := make([][]bool, len(m.Out))
	for state := range live {
		live[state] = make([]bool, len(m.Scope))
	}
	for changed := len(m.Scope) > 0; changed; {
		changed = false
		for _, arc := range slices.Backward(m.Arcs) {
			needed := include(include(nil, arc.Does.Guard), arc.Does.Returns)
			for v, later := range live[arc.To] {
				if update := arc.Does.Update(v); later && update != nil {
					needed = include(needed, update)
				} else if later {
					needed = append(needed, v)
				}
			}
			for _, v := range needed {
				changed, live[arc.From][v] = changed || !live[arc.From][v], true
			}
		}
	}
	return live
}

// Variable returns the expression that reads a variable.
func (m *Machine) Variable(variable int) *expr.Expr {
	x, _ := expr.Compile(m.Scope[variable].Name, expr.Scope{Memory: m.Scope}, expr.Type{}) // A variable's name compiles.
	return x
}
