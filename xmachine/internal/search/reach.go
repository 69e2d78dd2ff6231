package search

import (
	"cmp"
	"container/heap"
	"slices"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// Anywhere stands for any state.
const Anywhere = -1

// allowance returns the value of [Solver.Spent] at which one stage of a search should end. It shrinks once much has
// been spent, so that a machine with many hopeless goals is still answered soon.
func (s *Space) allowance() int {
	if s.Spent > 10_000_000 {
		return s.Spent + 10_000
	}
	return s.Spent + 100_000
}

// Runs returns the known runs to a state, or to [Anywhere], shortest first.
func (s *Space) Runs(state int32) []*Run {
	var runs []*Run
	if state == Anywhere {
		runs = slices.Concat(s.At...)
	} else {
		runs = slices.Clone(s.At[state])
	}
	slices.SortStableFunc(runs, func(a, b *Run) int { return a.Length - b.Length })
	return runs
}

// Refuted reports whether the goal is proved never to be met in a state, or [Anywhere], without running anything.
func (s *Space) Refuted(state int32, g *Goal) bool {
	in := s.domain(g.Leg)
	if len(g.reads) > 0 {
		return s.invariants().exclude(state, g.Input, g.Claims...) || in.Refute(nil, g.Claims...) ||
			s.invariants().contradict(s.Machine, state, in, g) || s.misshapen(shapesOf(in), g.Claims...)
	}
	_, possible := expr.Box{Args: intervals(in)}.Narrow(g.Claims...)
	return !possible || in.Refute(nil, g.Claims...)
}

// Reach is [Space.Seek], but explores the space in full before it leaves the question open.
func (s *Space) Reach(state int32, g *Goal) Approach {
	a := s.Seek(state, g)
	// More configurations cannot help a goal that reads no memory.
	if a.Verdict == Unknown && len(g.reads) > 0 && s.deepen() {
		return s.Seek(state, g)
	}
	return a
}

// Seek looks for a run to a state, or to [Anywhere], after which a call meets the goal. It tries the known
// configurations, then other arguments along the ways to them, then longer runs that come ever closer.
func (s *Space) Seek(state int32, g *Goal) Approach {
	if s.Refuted(state, g) {
		return Approach{Verdict: Impossible}
	}
	runs := s.Runs(state)
	if len(g.reads) == 0 && len(runs) > 0 {
		return s.After(runs[0], g)
	}
	proved := s.Complete && !slices.ContainsFunc(g.reads, func(v int) bool { return !slices.Contains(s.matters, v) })
	end := s.allowance() + 2*len(runs)
	for _, r := range runs {
		if s.Spent > end || s.Cancelled() {
			proved = false
			break
		}
		a := s.After(r, g)
		if a.Verdict == Found {
			return s.shorten(a, runs, g)
		}
		proved = proved && a.Verdict == Impossible
	}
	if proved || s.always(g, Impossible) {
		return Approach{Verdict: Impossible}
	}
	if a := s.reviseAny(runs, g, s.allowance()); a.Verdict == Found || len(runs) == 0 {
		return a
	}
	a := s.approach(state, g)
	if a.Verdict != Found {
		g.hopeless++
	}
	return a
}

// shorten looks briefly for a shorter run that does as well with other arguments.
func (s *Space) shorten(a Approach, runs []*Run, g *Goal) Approach {
	if s.Complete {
		return a
	}
	shorter := slices.IndexFunc(runs, func(r *Run) bool { return r.Length == a.Run.Length })
	if b := s.reviseAny(runs[:shorter], g, (s.Spent*3+s.allowance())/4); b.Verdict == Found {
		return b
	}
	return a
}

func (s *Space) reviseAny(runs []*Run, g *Goal, end int) Approach {
	for _, r := range runs {
		if s.Spent > end || s.Cancelled() {
			break
		}
		if a := s.Revise(r, g); a.Verdict == Found {
			return a
		}
	}
	return Approach{}
}

// A candidate is a run, and the arguments that come closest to a goal after it.
type candidate struct {
	run      *Run
	args     []expr.Value
	distance float64
}

// candidates is a heap with the closest, and then the shortest, on top.
type candidates []candidate

func (c candidates) Len() int      { return len(c) }
func (c candidates) Swap(i, j int) { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)   { *c = append(*c, x.(candidate)) }

func (c candidates) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(c[i].distance, c[j].distance), c[i].run.Length-c[j].run.Length) < 0
}

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

// approach is a best-first search on the goal's branch distance. It finds the long runs that counters and sums need.
func (s *Space) approach(state int32, g *Goal) Approach {
	variables, seen := core.Influences(s.Machine.Functions, g.reads...), map[string]bool{}
	open, best := candidates{s.closest(Start(s.Machine), g, g.Args)}, candidate{distance: unreached}
	// The search goes on for as long as it keeps coming closer, up to ten allowances. Its patience wanes with a goal
	// that it has missed in several states.
	patience, nearest := (s.allowance()-s.Spent)/8/max(1, g.hopeless-2), unreached
	for end, last := s.Spent+patience, s.Spent+80*patience; len(open) > 0 && s.Spent < min(end, last) && !s.Cancelled(); {
		c := heap.Pop(&open).(candidate)
		if c.distance < nearest {
			nearest, end = c.distance, s.Spent+patience
		}
		if state == Anywhere || c.run.Next.State == state {
			if c.distance == 0 {
				return Approach{c.run, core.Call{Input: g.Input, Args: c.args}, Found}
			} else if c.distance < best.distance {
				best = c
			}
		}
		s.successors(c.run, false, func(next *Run) {
			if s.novel(seen, next.Next, variables) {
				heap.Push(&open, s.closest(next, g, c.args))
			}
		})
	}
	if best.run != nil {
		// The few arguments tried may have stepped over an exact sum.
		if a := s.Revise(best.run, g); a.Verdict == Found {
			return a
		}
	}
	return Approach{}
}

// closest descends from the given arguments to those nearest the goal after a run.
func (s *Solver) closest(r *Run, g *Goal, args []expr.Value) candidate {
	p := s.newPath(r.Next.Memory, []Leg{{Input: g.Input, Claims: g.Claims, Args: args}})
	for i := range args {
		p.genes = append(p.genes, gene{&s.Machine.Inputs[g.Input].Params[i], &p.args[0][i]})
	}
	p.left = 500
	for p.cost = p.measure(); p.descend(); {
	}
	return candidate{r, p.args[0], p.cost}
}

// Onward extends a run by the fewest transitions, no more than most, of which the last is wanted.
// It returns nil if a short search finds none.
func (s *Space) Onward(from *Run, most int, wanted func(*core.Arc) bool) *Run {
	var found *Run
	seen := map[string]bool{}
	end := s.Spent + 20_000 + 2*len(s.Fired)
	for queue := []*Run{from}; found == nil && len(queue) > 0 && s.Spent < end && !s.Cancelled(); queue = queue[1:] {
		if queue[0].Length-from.Length >= most {
			break
		}
		s.successors(queue[0], false, func(next *Run) {
			if found == nil && wanted(next.Arc) {
				found = next
			} else if s.novel(seen, next.Next, s.matters) {
				queue = append(queue, next)
			}
		})
	}
	return found
}

// Disabling looks for a run after which no arguments enable a function that has a guard.
func (s *Space) Disabling(function int32) Approach {
	a := s.disabling(function)
	if a.Verdict == Unknown && len(s.Enabling(function).reads) > 0 && s.deepen() {
		return s.disabling(function)
	}
	return a
}

func (s *Space) disabling(function int32) Approach {
	g, proved, runs := s.Enabling(function), s.Complete, []*Run{Start(s.Machine)}
	if len(g.reads) == 0 {
		proved = true
	} else if s.alwaysEnabled(function) {
		return Approach{Verdict: Impossible}
	} else {
		runs = s.Runs(Anywhere)
	}
	end := s.allowance() + 2*len(runs)
	for _, r := range runs {
		if s.Spent > end || s.Cancelled() {
			proved = false
			break
		}
		verdict := s.After(r, g).Verdict
		if verdict == Impossible {
			return Approach{Run: r, Verdict: Found}
		}
		proved = proved && verdict == Found
	}
	if proved || s.always(g, Found) {
		return Approach{Verdict: Impossible}
	}
	// One part of the guard that fails whatever the arguments is enough.
	for _, part := range g.Claims {
		if len(part.Expr.Params) == 0 {
			if a := s.Seek(Anywhere, s.NewGoal(g.Input, expr.Claim{Expr: part.Expr, Want: !part.Want})); a.Verdict == Found {
				return a
			}
		}
	}
	return Approach{}
}

// alwaysEnabled reports whether the least or the greatest arguments are proved to enable a function at every memory.
func (s *Space) alwaysEnabled(function int32) bool {
	f := s.Machine.Functions[function]
	return slices.ContainsFunc(s.extremes(function), func(g *Goal) bool {
		args := make([]*expr.Shape, len(g.Args))
		for i, v := range g.Args {
			args[i] = expr.ShapeOf(v)
		}
		return s.invariants().enable(f, g.Args) || s.misshapen(args, expr.Claim{Expr: f.Guard}) && s.misshapen(args, f.Guard.Fails())
	})
}
