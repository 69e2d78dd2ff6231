package esg

import (
	"maps"
	"slices"

	"eventour/esg/internal/plan"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// focusNodes bounds one pass through the states, beyond a few for each event.
const focusNodes = 1000

// focus looks for the targets that a survey misses because they need several variables to have certain values at once. For
// each set of variables that some of them read, it goes through the states that differ in those. It reports whether it
// found any.
func (s *space) focus(targets []target) (found bool) {
	if s.planner.Whole {
		return false
	}
	byReads, at := map[varSet][]int32{}, s.surveyedAt()
	for _, t := range targets {
		if g := &s.goals[t.goal]; g.verdict == data.Unknown && !g.focused {
			var reads varSet
			aims := t.aims()
			for _, a := range aims {
				for _, move := range a.moves {
					reads |= s.layout.reads(s.search.program.Moves[move].Guard)
				}
				for _, c := range a.Claims {
					reads |= s.layout.reads(c.Expr)
				}
			}
			// One whose event is not reached yet may be found along with that.
			if slices.ContainsFunc(aims, func(a aim) bool { return len(at[a.event]) > 0 }) {
				g.focused, byReads[reads] = true, append(byReads[reads], t.goal)
			}
		}
	}
	for _, reads := range slices.Sorted(maps.Keys(byReads)) {
		if s.ctx.Err() != nil || s.search.focusing > focusingWork {
			break
		}
		wanted := byReads[reads]
		key := func(n *plan.Node) uint32 {
			s.key = s.key[:0]
			s.search.focusing++
			for i, value := range s.states[n.ID].memory {
				if i < s.layout.variables && reads&s.live[n.Place]&bit(i) != 0 {
					s.key = expr.AppendKey(s.key, value)
				}
			}
			return hash(0, s.key)
		}
		meets := func(e *plan.Edge) bool {
			before := len(wanted)
			wanted = slices.DeleteFunc(wanted, func(g int32) bool { return slices.Contains(e.Goals, g) })
			return len(wanted) < before
		}
		found = s.planner.Focus(focusNodes+6*s.Events(), key, meets, func() bool { return len(wanted) == 0 }) || found
	}
	return found
}
