// Package shrink makes a failing sequence of steps short and simple. The model says what each candidate should do, and
// only the real system says whether it fails, so the result is a true failure however the search went.
package shrink

import (
	"cmp"
	"context"
	"slices"

	"eventour/app/model"
	"eventour/app/walk"
	"eventour/prioritize/suite"
	"eventour/xmachine/data"
)

// exhaustive is the length up to which the passes try every pair of steps.
const exhaustive = 16

// A Trial runs steps on the system. It returns how many it took to fail as the original did, or 0.
type Trial func(steps []suite.Step) (failsAfter int)

// A Shrinker shrinks the failures of one model, one at a time.
type Shrinker struct {
	start  model.Position
	params map[string][]data.Param
	// routes are by the place and the memory that they start from.
	routes map[[2]string]routes

	ctx   context.Context
	trial Trial
	// refusals is what [walk.Refusals] gives for the failure.
	refusals map[bool]bool
	// best is the simplest failing sequence so far, and before the position before each of its steps.
	best   []suite.Step
	before []model.Position
}

// New returns a shrinker for a model.
func New(m model.Walkable) *Shrinker {
	return &Shrinker{start: m.Start(), params: walk.Params(m.Operations()), routes: map[[2]string]routes{}}
}

// Shrink returns the simplest sequence that it finds to fail, given one that fails at its last step. When ctx ends it
// returns the simplest so far. The result is a local minimum: no shorter sequence is proved to pass.
func (s *Shrinker) Shrink(ctx context.Context, steps []suite.Step, trial Trial) []suite.Step {
	s.ctx, s.trial, s.refusals = ctx, trial, walk.Refusals(s.params, steps)
	if s.best, s.before = s.follow(steps); len(s.best) != len(steps) {
		return steps
	}
	// Cheap passes that gain much come first, for a slow system. After a gain in a later one, they have their turn again.
	passes := []func(){s.shortenStart, s.deleteBlocks, s.simplifyValues, s.deleteRanges, s.takeShortcuts, s.mergeSteps, s.shiftPairs, s.sortSteps, s.trySmallNumbers}
	const cheap = 3
	for i, unchanged := 0, 0; unchanged < len(passes) && ctx.Err() == nil; {
		was := s.best
		passes[i]()
		gained := s.compare(s.best, was) < 0
		if unchanged++; gained {
			unchanged = 0
		}
		if i = (i + 1) % len(passes); gained && i > cheap {
			i = 0
		}
	}
	return s.best
}

// follow returns what the model expects of some steps' requests. It drops each that the model does not take, or
// would newly refuse, since the suite may not want refusals tested. It returns nil if that is the last one.
func (s *Shrinker) follow(candidate []suite.Step) (steps []suite.Step, before []model.Position) {
	at, ids := s.start, renaming{}
	for i := range candidate {
		step, next, err := at.Take(ids.request(&candidate[i]))
		switch {
		case err == nil && (!step.Refused || s.refusedAlike(&candidate[i], &step)):
			steps, before, at = append(steps, step), append(before, at), next
			ids.learn(&candidate[i], &step)
		case i == len(candidate)-1:
			return nil, nil
		}
	}
	return steps, before
}

// refusedAlike reports whether a candidate's step was refused before, and still is for a reason that the failure had.
func (s *Shrinker) refusedAlike(was, now *suite.Step) bool {
	return was.Refused && s.refusals[walk.HasInvalid(s.params, now)]
}

// try makes a candidate the best if it is simpler and fails too.
func (s *Shrinker) try(parts ...[]suite.Step) bool {
	if s.ctx.Err() != nil {
		return false
	}
	steps, before := s.follow(slices.Concat(parts...))
	if steps == nil || s.compare(steps, s.best) >= 0 {
		return false
	}
	n := s.trial(steps)
	if n > 0 {
		s.best, s.before = steps[:n], before[:n]
	}
	return n > 0
}

// compare orders sequences by length, then by their operations, then by their values. The order is total, so that
// failures with one cause tend to end in one form.
func (s *Shrinker) compare(a, b []suite.Step) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	for i := range a {
		if c := cmp.Compare(walk.Key(&a[i]), walk.Key(&b[i])); c != 0 {
			return c
		}
	}
	for i := range a {
		for _, p := range s.params[walk.Key(&a[i])] {
			if c := compareValues(p, a[i].Args[p.Name], b[i].Args[p.Name]); c != 0 {
				return c
			}
		}
	}
	return 0
}

// routes are the shortest known from one position: to each place, and to where each operation is accepted.
type routes struct{ toPlace, toOperation map[string]*walk.Route }

func (s *Shrinker) routesFrom(from model.Position) routes {
	key := [2]string{from.Place(), from.Memory()}
	if known, ok := s.routes[key]; ok {
		return known
	}
	found := routes{map[string]*walk.Route{}, map[string]*walk.Route{}}
	for route := range walk.Routes(s.ctx, from) {
		place, operation := route.End.Place(), walk.Key(&route.Last)
		found.toPlace[place], found.toOperation[operation] = cmp.Or(found.toPlace[place], route), cmp.Or(found.toOperation[operation], route.Before)
	}
	if s.ctx.Err() == nil {
		s.routes[key] = found
	}
	return found
}

// shortcut tries the model's shortest routes in place of the steps from i up to j.
func (s *Shrinker) shortcut(i, j int) bool {
	found := s.routesFrom(s.before[i])
	return slices.ContainsFunc([]*walk.Route{found.toOperation[walk.Key(&s.best[j])], found.toPlace[s.before[j].Place()]}, func(route *walk.Route) bool {
		return route != nil && route.Length <= j-i && s.try(s.best[:i], route.Steps(), s.best[j:])
	})
}

// shortenStart goes straight to the last step, or to the last 2, 4, 8….
func (s *Shrinker) shortenStart() {
	for kept := 1; kept < len(s.best) && !s.shortcut(0, len(s.best)-kept); kept *= 2 {
	}
}

// deleteBlocks deletes halves, quarters and so on down to single steps, as delta debugging does, and then loops.
func (s *Shrinker) deleteBlocks() {
	for size := len(s.best) / 2; size > 0; size /= 2 {
		for i := 0; i+size < len(s.best); {
			if !s.try(s.best[:i], s.best[i+size:]) {
				i += size
			}
		}
	}
	for i := 0; i < len(s.best)-1; i++ {
		back := slices.IndexFunc(s.before[i+1:], func(p model.Position) bool { return p.Place() == s.before[i].Place() })
		if back >= 0 && s.try(s.best[:i], s.best[i+1+back:]) {
			i--
		}
	}
}

// eachSpan calls f for the spans from i up to j that leave the last step, the longest first.
func (s *Shrinker) eachSpan(f func(i, j int)) {
	for size := min(len(s.best)-1, exhaustive); size > 0; size-- {
		for i := 0; i+size < len(s.best) && s.ctx.Err() == nil; i++ {
			f(i, i+size)
		}
	}
}

// deleteRanges also deletes two steps that lie apart, such as a push and its pop.
func (s *Shrinker) deleteRanges() {
	s.eachSpan(func(i, j int) {
		if !s.try(s.best[:i], s.best[j:]) && j-i > 2 {
			s.try(s.best[:i], s.best[i+1:j-1], s.best[j:])
		}
	})
}

func (s *Shrinker) takeShortcuts() { s.eachSpan(func(i, j int) { s.shortcut(i, j) }) }

// sortSteps swaps neighbours, which gives steps whose order does not matter one order.
func (s *Shrinker) sortSteps() {
	for i := 0; i+2 < len(s.best); i++ {
		s.try(s.best[:i], s.best[i+1:i+2], s.best[i:i+1], s.best[i+2:])
	}
}
