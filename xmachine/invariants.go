package xmachine

import (
	"fmt"

	"eventour/esg"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/search"
)

func (m *Model) invariantPlace(i int) Place {
	return Place{Part: MachinePart, Index: i, Name: m.source.Name, Field: "invariants"}
}

func (c *compiler) invariants() {
	c.core.Invariants = make([]*expr.Expr, len(c.source.Invariants))
	for i, source := range c.source.Invariants {
		if !blank(source) {
			c.core.Invariants[i] = c.expression(c.invariantPlace(i), source, expr.Scope{Memory: c.core.Scope[:c.core.Declared()]}, expr.Type{Kind: expr.Bool})
		}
	}
}

// breakInvariants looks with seek for a run after which an invariant is false or cannot be evaluated. It also returns
// the positions of those that it could neither break nor prove.
func (m *Model) breakInvariants(space *search.Space, seek func(state int32, g *search.Goal) search.Approach) (broken []Problem, unproved []int) {
	for i, x := range m.core.Invariants {
		if x == nil {
			continue
		}
		found := search.Approach{Run: search.Start(m.core), Verdict: search.Found}
		if (expr.Claim{Expr: x, Want: true}).Holds(&expr.Env{Memory: m.core.Start.Memory}) {
			found = m.seekBreach(space, x, seek)
		}
		switch found.Verdict {
		case search.Found:
			broken = append(broken, m.breach(i, found.Run))
		case search.Unknown:
			unproved = append(unproved, i)
		}
	}
	return broken, unproved
}

func (m *Model) seekBreach(space *search.Space, x *expr.Expr, seek func(int32, *search.Goal) search.Approach) search.Approach {
	if len(m.core.Inputs) == 0 {
		return search.Approach{Verdict: search.Impossible}
	}
	// A goal is about a call, though these read only the memory before it.
	found := seek(search.Anywhere, space.NewGoal(0, expr.Claim{Expr: x}))
	if found.Verdict != search.Found && x.Partial() {
		if failed := seek(search.Anywhere, space.NewGoal(0, x.Fails())); failed.Verdict == search.Found {
			return failed
		}
	}
	return found
}

// breach reports the first step of a run after which an invariant does not hold.
func (m *Model) breach(i int, r *search.Run) Problem {
	x := m.core.Invariants[i]
	for before := r.Before; before != nil; before = before.Before {
		if !(expr.Claim{Expr: x, Want: true}).Holds(&expr.Env{Memory: before.Next.Memory}) {
			r = before
		}
	}
	p := Problem{Severity: esg.Error, Code: "broken-invariant", Place: m.invariantPlace(i), Witness: m.steps(r),
		Remedy: "Mend the guard or the update that lets this happen, or the invariant."}
	fault, when := "does not hold", "at the start"
	if _, err := x.Eval(&expr.Env{Memory: r.Next.Memory}); err != nil {
		fault = "cannot be evaluated (" + err.Message + ")"
	}
	if r.Length > 0 {
		when = "after " + m.functionName(r.Arc.Function)
	}
	p.Message = fmt.Sprintf("The invariant %s %s %s%s.", x.Source, fault, when, m.when(r, x))
	return p
}

func (v *verifier) invariants() {
	broken, unproved := v.breakInvariants(v.space, v.space.Reach)
	v.problems = append(v.problems, broken...)
	for _, i := range unproved {
		v.problems = append(v.problems, Problem{Severity: esg.Note, Code: "broken-invariant", Place: v.invariantPlace(i), Unknown: true,
			Message: fmt.Sprintf("No run was found that breaks the invariant %s, and no proof that none can.", v.source.Invariants[i])})
	}
}
