package search

import (
	"slices"
	"sync"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// The budgets of an exploration, in configurations kept and in steps evaluated.
const (
	wholeRuns, wholeWork   = 30_000, 250_000
	sampleRuns, sampleWork = 2000, 200_000
	// A glance has this many times less.
	glanceRatio = 32
	// Past its budget an exploration still keeps this many runs to each state.
	runsPerState = 4
	// An input with this many lists of arguments, or fewer, is never sampled.
	fewArgs = 16
)

// A Space holds the configurations that a machine is known to reach, each by a run. Memories that differ only in
// variables that cannot affect a guard, an invariant or a [expr.Expr.Partial] expression count as one.
type Space struct {
	*Solver
	// Complete says that the machine reaches no others, so that what is not here is proved unreachable.
	Complete bool
	// At lists the runs to each state, and Fired has for each transition a run that ends with it, or nil.
	At    [][]*Run
	Fired []*Run
	// Failures has one for each expression that failed and each two transitions that were enabled together.
	Failures []*Failure

	// deep says that the full budget has been spent.
	deep       bool
	invariants func() *invariants
	shapes     func() []*expr.Shape
	matters    []int
	// stores says for each function whether its arguments reach a variable that matters.
	stores  []bool
	seen    map[string]bool
	failed  map[core.Fault]bool
	extreme map[int32][]*Goal
	// bounds holds what [Space.bound] found for each set of variables.
	bounds map[string][][]expr.Value
	// samples is keyed by input, and borders by function.
	samples map[int32][]core.Call
	borders map[int32][]*Goal
}

// Explore goes through every configuration, breadth first, if there are few enough. Otherwise it goes through those
// that a few arguments lead to, and then searches for each transition that has not fired.
func Explore(s *Solver) *Space {
	space := newSpace(s)
	space.deepen()
	return space
}

// Glance is [Explore] on a small budget, which settles most questions about most machines. The space is explored in
// full once a question is left open, so its fields can change at any call of [Space.Reach] or [Space.Disabling].
func Glance(s *Solver) *Space {
	space := newSpace(s)
	if !space.survey() {
		space.deepen()
	}
	return space
}

func newSpace(s *Solver) *Space {
	m := s.Machine
	var risky []int
	for _, f := range m.Functions {
		for _, x := range f.Expressions() {
			if x.Partial() {
				risky = append(risky, x.Memory...)
			}
		}
	}
	for _, x := range m.Invariants {
		if x != nil {
			risky = append(risky, x.Memory...)
		}
	}
	for counter := m.Declared(); counter < len(m.Scope); counter++ {
		risky = append(risky, counter)
	}
	space := &Space{Solver: s, matters: core.Influences(m.Functions, risky...), invariants: sync.OnceValue(s.findInvariants),
		shapes: sync.OnceValue(s.findShapes),
		failed: map[core.Fault]bool{}, extreme: map[int32][]*Goal{}, bounds: map[string][][]expr.Value{},
		samples: map[int32][]core.Call{}, borders: map[int32][]*Goal{}}
	for _, f := range m.Functions {
		space.stores = append(space.stores, slices.ContainsFunc(f.Updates, func(u core.Update) bool {
			return len(u.Value.Params) > 0 && slices.Contains(space.matters, u.Variable)
		}))
	}
	return space
}

// deepen explores on the full budget, and reports whether that was still to do. What has fired stays so.
func (s *Space) deepen() bool {
	if s.deep || s.Complete {
		return false
	}
	known := s.Fired
	s.deep = true
	s.survey(known...)
	return true
}

// survey explores from the start, keeps the known runs, and reports whether each transition's fate is settled.
func (s *Space) survey(known ...*Run) bool {
	m := s.Machine
	for _, whole := range []bool{true, false} {
		s.At, s.Fired, s.seen = make([][]*Run, len(m.Out)), make([]*Run, len(m.Arcs)), map[string]bool{}
		start := Start(m)
		s.admit(start)
		if s.Complete = s.spread([]*Run{start}, whole); s.Complete {
			return true
		}
	}
	for id, r := range known {
		if r != nil && s.Fired[id] == nil {
			s.admitAll(r)
		}
	}
	return s.pursue()
}

// admitAll admits each step of a run.
func (s *Space) admitAll(r *Run) {
	for _, step := range r.Steps() {
		s.admit(step)
	}
}

// admit records a run, and reports whether it ends in a new configuration.
func (s *Space) admit(r *Run) bool {
	if r.Arc != nil && s.Fired[r.Arc.ID] == nil {
		s.Fired[r.Arc.ID] = r
	}
	if !s.novel(s.seen, r.Next, s.matters) {
		return false
	}
	s.At[r.Next.State] = append(s.At[r.Next.State], r)
	return true
}

// novel adds a configuration's state and some of its variables to a set, and reports whether they were new to it.
func (s *Space) novel(seen map[string]bool, c core.Config, variables []int) bool {
	s.key = c.AppendKey(s.key[:0], variables)
	if seen[string(s.key)] {
		return false
	}
	seen[string(s.key)] = true
	for _, v := range c.Memory {
		s.Spent += v.Size() / 4
	}
	s.Spent += len(c.Memory) / 4
	return true
}

// spread explores from the runs and reports whether it left nothing out. If whole, it gives up once it would have to.
func (s *Space) spread(queue []*Run, whole bool) bool {
	runs, work := sampleRuns, sampleWork
	if whole {
		runs, work = wholeRuns, wholeWork
	}
	if !s.deep {
		runs, work = runs/glanceRatio, work/glanceRatio
	}
	runs, work = runs+len(s.At), s.Spent+work+4*len(s.Fired)
	exact := true
	for i := 0; i < len(queue) && (exact || !whole); i++ {
		if s.Cancelled() {
			return false
		}
		spent := len(queue) > runs || s.Spent > work
		if spent && (whole || !s.early(queue[i])) {
			exact = false
			continue
		}
		exact = s.successors(queue[i], whole, func(next *Run) {
			if s.admit(next) {
				queue = append(queue, next)
			}
		}) && exact
	}
	return exact
}

// early reports whether a run is the first to fire its transition, or among the first to reach its state.
func (s *Space) early(r *Run) bool {
	at := s.At[r.Next.State]
	return r.Arc != nil && s.Fired[r.Arc.ID] == r || slices.Contains(at[:min(len(at), runsPerState)], r)
}

// successors visits runs that are one transition longer, and reports whether they stand for all there are.
// Unless whole, it tries only a few arguments.
func (s *Space) successors(r *Run, whole bool, visit func(*Run)) bool {
	exact := true
	for _, arc := range s.Machine.Out[r.Next.State] {
		fire := func(args []expr.Value) {
			if next := s.Try(r, core.Call{Input: arc.Input, Args: args}); next == nil {
				// With other arguments the step might succeed.
				exact = exact && len(args) == 0
			} else if next.Arc != nil && next.Arc.ID == arc.ID {
				visit(next)
			}
		}
		input := s.Machine.Inputs[arc.Input]
		if s.stores[arc.Function] && (input.Count() <= fewArgs || whole && input.Count() <= tryAllLast) {
			for args := range input.All() {
				if s.Cancelled() {
					return false
				}
				fire(args)
			}
			continue
		}
		args, verdict := s.Args(s.Enabling(arc.Function), r.Next.Memory)
		if exact = exact && verdict != Unknown; verdict != Found {
			continue
		}
		if fire(args); s.stores[arc.Function] {
			exact = false
			for _, g := range s.extremes(arc.Function) {
				if args, verdict = s.Args(g, r.Next.Memory); verdict == Found {
					fire(args)
				}
			}
		}
	}
	return exact
}

// extremes returns a function's enabling goal twice more, to be sought from its least and its greatest arguments.
func (s *Space) extremes(function int32) []*Goal {
	if s.extreme[function] == nil {
		f := s.Machine.Functions[function]
		low, high := s.NewGoal(f.Input, f.Enabled()), s.NewGoal(f.Input, f.Enabled())
		for i, p := range s.Machine.Inputs[f.Input].Params {
			low.Args[i], high.Args[i] = p.Min, p.Max
		}
		s.extreme[function] = []*Goal{low, high}
	}
	return s.extreme[function]
}

// Try is [Solver.Fire], but records a failure and returns nil for it.
func (s *Space) Try(r *Run, call core.Call) *Run {
	next, failure := s.Fire(r, call)
	if failure != nil {
		key := core.Fault{Expr: failure.Expr}
		if failure.Err == nil {
			key = *failure.Fault
		}
		if !s.failed[key] {
			s.failed[key] = true
			s.Failures = append(s.Failures, failure)
		}
	}
	return next
}

// pursue searches for each transition that has not fired, and explores on from where that leads. At a glance it gives
// up, and returns false, at the first that it can neither fire nor rule out.
func (s *Space) pursue() bool {
	// tried holds how many runs led to a transition's state when it was last sought.
	tried := make([]int, len(s.Fired))
	for again := true; again && !s.Cancelled(); {
		again = false
		for _, arc := range s.Machine.Distinct() {
			if s.Fired[arc.ID] != nil || len(s.At[arc.From]) <= 2*tried[arc.ID] || s.Cancelled() {
				continue
			}
			tried[arc.ID] = len(s.At[arc.From])
			if a := s.Seek(arc.From, s.Enabling(arc.Function)); a.Verdict == Unknown && !s.deep {
				return false
			} else if a.Verdict != Found {
				continue
			} else if r := s.Try(a.Run, a.Call); r != nil {
				s.admitAll(r)
				s.spread([]*Run{r}, false)
				again = true
			}
		}
	}
	return true
}

// Dead returns for each transition whether it is proved never to fire, and for each state whether it is proved
// never to be reached.
func (s *Space) Dead() (transitions, states []bool) {
	m := s.Machine
	blocked := func(arc core.Arc) bool {
		if s.Fired[arc.ID] != nil {
			return false
		}
		if s.Complete {
			return true
		}
		g := s.Enabling(arc.Function)
		return s.Refuted(arc.From, g) || s.always(g, Impossible)
	}
	for _, distance := range m.Distances(func(arc core.Arc) bool { return !blocked(arc) }) {
		states = append(states, distance < 0)
	}
	for _, arc := range m.Arcs {
		transitions = append(transitions, states[arc.From] || blocked(arc))
	}
	return transitions, states
}
