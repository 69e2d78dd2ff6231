package search

import (
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// doublings is enough to take any int that is not zero past its limit.
const doublings = 64

// SeekFaults tries to make each expression fail, and adds what it finds to [Space.Failures].
func (s *Space) SeekFaults() {
	// Whether an expression overflows seldom depends on the state, so one transition stands for a function.
	probed := make([]bool, len(s.Machine.Functions))
	for _, arc := range s.Machine.Distinct() {
		if len(s.At[arc.From]) == 0 || s.Cancelled() {
			continue
		}
		for _, x := range arc.Does.Expressions() {
			if partial := x.Partial() && !s.invariants().safe(arc, x); partial || !probed[arc.Function] {
				s.seekFault(arc, x, partial)
			}
		}
		if !probed[arc.Function] && s.Fired[arc.ID] != nil {
			probed[arc.Function] = true
			s.repeat(s.Fired[arc.ID])
		}
	}
}

func (s *Space) seekFault(arc core.Arc, x *expr.Expr, partial bool) {
	claims := []expr.Claim{x.Fails()}
	if x != arc.Does.Guard {
		claims = append(claims, arc.Does.Enabled())
	}
	found, g := Approach{Verdict: Impossible}, s.NewGoal(arc.Input, claims...)
	if partial {
		found = s.Reach(arc.From, g)
	}
	if runs := s.At[arc.From]; found.Verdict == Impossible && len(runs) > 0 {
		// Only an overflow is left, which large arguments or the longest run would show.
		found = s.After(runs[len(runs)-1], g)
	}
	if found.Verdict == Found {
		s.Try(found.Run, found.Call)
	}
}

// repeat fires a run's last function again and again if it multiplies a variable, until that overflows.
func (s *Space) repeat(r *Run) {
	f, end := r.Arc.Does, s.allowance()
	if !slices.ContainsFunc(f.Updates, func(u core.Update) bool { return u.Value.Multiplies() }) {
		return
	}
	for i := 0; i < doublings && r != nil && s.Spent < end; i++ {
		r = s.Onward(r, len(s.At), func(arc *core.Arc) bool { return arc.Does == f })
	}
}
