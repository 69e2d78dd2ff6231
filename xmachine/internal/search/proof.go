package search

import (
	"cmp"
	"math"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// findOrders returns the claims a <= b that hold at every memory, among the variables that some expression compares.
func (v *invariants) findOrders(m *core.Machine) (orders []expr.Claim) {
	seen := map[[2]int]bool{}
	for _, f := range m.Functions {
		for _, x := range f.Expressions() {
			for _, pair := range x.Compared() {
				for _, pair := range [][2]int{pair, {pair[1], pair[0]}} {
					if !seen[pair] && v.ordered(m, pair[0], pair[1]) {
						order, _ := expr.Compile(m.Scope[pair[0]].Name+" <= "+m.Scope[pair[1]].Name, expr.Scope{Memory: m.Scope}, expr.Type{}) // Both are ints.
						orders = append(orders, expr.Claim{Expr: order, Want: true})
					}
					seen[pair] = true
				}
			}
		}
	}
	return orders
}

// ordered proves a <= b by induction: each transition makes it so, or leaves the gap between them no smaller.
func (v *invariants) ordered(m *core.Machine, a, b int) bool {
	oldA, oldB := m.Variable(a), m.Variable(b)
	return expr.Compare(m.Start.Memory[a], m.Start.Memory[b]) <= 0 && !slices.ContainsFunc(m.Arcs, func(arc core.Arc) bool {
		newA, newB := cmp.Or(arc.Does.Update(a), oldA), cmp.Or(arc.Does.Update(b), oldB)
		return !v.throughout(arc.From, arc.Input, func(box expr.Box) bool {
			box, possible := box.Narrow(arc.Does.Enabled())
			return !possible || box.AtMost([]*expr.Expr{newA}, []*expr.Expr{newB}) || box.AtMost([]*expr.Expr{newA, oldB}, []*expr.Expr{newB, oldA})
		})
	})
}

// contradict reports whether a goal's logic contradicts what is known of the variables that it reads in a state.
func (v *invariants) contradict(m *core.Machine, state int32, in core.Input, g *Goal) bool {
	if v == nil || state == Anywhere || v.memory[state] == nil {
		return false
	}
	hidden := func(variable int) bool {
		return slices.ContainsFunc(in.Params, func(p core.Param) bool { return p.Name.Name == m.Scope[variable].Name })
	}
	claims, ranges := slices.Clip(g.Claims), in.Ranges()
	for _, order := range v.orders {
		if !slices.ContainsFunc(order.Expr.Memory, hidden) {
			claims = append(claims, order)
		}
	}
	for _, variable := range g.reads {
		if at := v.memory[state][variable]; m.Scope[variable].Type.Kind == expr.Int && !hidden(variable) {
			r := expr.Range{Name: m.Scope[variable].Name, Min: expr.OfInt(math.MinInt64), Max: expr.OfInt(math.MaxInt64)}
			if !math.IsInf(at.Low, 0) {
				r.Min = expr.OfInt(int64(math.Floor(at.Low)))
			}
			if !math.IsInf(at.High, 0) {
				r.Max = expr.OfInt(int64(math.Ceil(at.High)))
			}
			ranges = append(ranges, r)
		}
	}
	return expr.Refute(claims, ranges, nil)
}

// blocked reports whether intervals prove that no arguments take a path from the start.
func (s *Solver) blocked(legs []Leg) bool {
	memory := points(s.Machine.Start.Memory)
	for _, leg := range legs {
		box, possible := expr.Box{Memory: memory, Args: intervals(s.domain(leg))}.Narrow(leg.Claims...)
		if !possible {
			return true
		}
		if memory = slices.Clone(box.Memory); leg.Then != nil {
			for _, u := range leg.Then.Updates {
				memory[u.Variable] = u.Value.Interval(box)
			}
		}
	}
	return false
}
