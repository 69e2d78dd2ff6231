package search

import (
	"fmt"
	"iter"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// always reports whether the search for a goal's arguments is proved to end with the verdict at every memory that the
// machine can reach. It needs only the goal's own variables to take few values, however many the others take.
func (s *Space) always(g *Goal, verdict Verdict) bool {
	proved, ok := g.settled[verdict]
	if !ok {
		if proved = s.proveAlways(g, verdict); g.settled == nil {
			g.settled = map[Verdict]bool{}
		}
		g.settled[verdict] = proved
	}
	return proved
}

func (s *Space) proveAlways(g *Goal, verdict Verdict) bool {
	variables := core.Sources(s.Machine.Functions, g.reads)
	key := fmt.Sprint(variables)
	memories, ok := s.bounds[key]
	if !ok {
		memories = s.bound(variables)
		s.bounds[key] = memories
	}
	end := s.allowance()
	return memories != nil && !slices.ContainsFunc(memories, func(memory []expr.Value) bool {
		_, got := s.Args(g, memory)
		return got != verdict || s.Spent > end || s.Cancelled()
	})
}

// A projection is a function cut down to some variables: its updates of them, and the parts of its guard that read
// no others. It can do all that the function can, and perhaps more.
type projection struct {
	core.Function
	claims []expr.Claim
	// args are all that it takes, or one list if it reads none.
	args iter.Seq[[]expr.Value]
	// The outcome depends on the variables in reads, and done holds the values of those that it has been applied to.
	reads []int
	done  map[string]bool
}

// project returns nil for a function that leaves the variables alone, and false if it has too many arguments to try.
func (s *Space) project(function int32, variables []int) (*projection, bool) {
	f, p := s.Machine.Functions[function], &projection{done: map[string]bool{}}
	kept, stores := slices.Clone(variables), false
	for _, u := range f.Updates {
		if slices.Contains(variables, u.Variable) {
			p.Updates, p.reads = append(p.Updates, u), append(p.reads, u.Value.Memory...)
			kept, stores = slices.DeleteFunc(kept, func(v int) bool { return v == u.Variable }), stores || len(u.Value.Params) > 0
		}
	}
	if len(p.Updates) == 0 {
		return nil, true
	}
	p.reads = append(p.reads, kept...)
	for _, claim := range s.Enabling(function).Claims {
		foreign := slices.ContainsFunc(claim.Expr.Memory, func(v int) bool { return !slices.Contains(variables, v) })
		if !foreign && (stores || len(claim.Expr.Params) == 0) {
			p.claims, p.reads = append(p.claims, claim), append(p.reads, claim.Expr.Memory...)
		}
	}
	var input core.Input
	if stores {
		input = s.Machine.Inputs[f.Input]
	}
	p.args = input.All()
	return p, input.Count() <= tryAllLast
}

// bound returns memories among which the variables, which depend on no others, take every combination of values that
// they can. It applies the functions' projections in any order, whatever the state. It returns nil if there are too many.
func (s *Space) bound(variables []int) [][]expr.Value {
	var projections []*projection
	for function := range s.Machine.Functions {
		if p, ok := s.project(int32(function), variables); !ok {
			return nil
		} else if p != nil {
			projections = append(projections, p)
		}
	}
	start, end := s.Machine.Start.Memory, s.allowance()
	memories, seen := [][]expr.Value{start}, map[string]bool{}
	s.novel(seen, core.Config{Memory: start}, variables)
	for i := 0; i < len(memories); i++ {
		for _, p := range projections {
			if !s.novel(p.done, core.Config{Memory: memories[i]}, p.reads) {
				continue
			}
			for args := range p.args {
				if s.Spent++; s.Spent > end || len(memories) > tryAllLast || s.Cancelled() {
					return nil
				}
				s.env.Memory, s.env.Args = memories[i], args
				if slices.ContainsFunc(p.claims, func(c expr.Claim) bool { return c.Distance(&s.env) > 0 }) {
					continue
				}
				if _, next, fault := p.Apply(&s.env); fault == nil && s.novel(seen, core.Config{Memory: next}, variables) {
					memories = append(memories, next)
				}
			}
		}
	}
	return memories
}
