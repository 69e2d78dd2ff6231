package search

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// findShapes bounds what each variable can hold in any state, by applying the functions until no shape grows. It
// returns nil where intervals already know as much, where a type is left open, and when cancelled.
func (s *Solver) findShapes() []*expr.Shape {
	m := s.Machine
	if !slices.ContainsFunc(m.Scope, func(name expr.Name) bool { return name.Type.Kind >= expr.String }) {
		return nil
	}
	memory := make([]*expr.Shape, len(m.Scope))
	for v, value := range m.Start.Memory {
		memory[v] = expr.ShapeOf(value)
	}
	for round, again := 0, true; again; round++ {
		again = false
		for _, f := range m.Functions {
			if s.Cancelled() {
				return nil
			}
			for _, u := range f.Updates {
				if !m.Scope[u.Variable].Type.Holds(u.Value.Type()) {
					return nil
				}
				next := expr.Shapes{Memory: memory, Args: shapesOf(m.Inputs[f.Input])}.Of(u.Value, f.Enabled())
				var grew bool
				memory[u.Variable], grew = memory[u.Variable].Widen(next, round >= exactGrowth)
				again = again || grew
			}
		}
	}
	return memory
}

func shapesOf(in core.Input) []*expr.Shape {
	args := make([]*expr.Shape, len(in.Params))
	for i, p := range in.Params {
		args[i] = expr.ShapeOf(append(slices.Clip(p.Values), p.Min, p.Max)...)
	}
	return args
}

// misshapen reports whether the shapes of the variables rule out claims about some arguments.
func (s *Space) misshapen(args []*expr.Shape, claims ...expr.Claim) bool {
	return s.shapes() != nil && expr.Shapes{Memory: s.shapes(), Args: args}.Exclude(claims...)
}
