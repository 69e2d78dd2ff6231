package esg

import (
	"slices"

	"eventour/esg/internal/plan"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

type goalKind uint8

// The goals of the first kinds are numbered like the ways, the hops, the plain events or rows, the arcs of the window,
// and the nodes of the window at which a sequence one shorter than the window is complete.
const (
	wayGoal goalKind = iota
	hopGoal
	eventGoal
	sequenceGoal
	shortGoal
	numberedKinds
	// A ruleGoal is a rule with one of the events that it chooses, a caseGoal a case of a condition, and a classGoal a step
	// with a class of arguments.
	ruleGoal
	caseGoal
	classGoal
)

// A goal is something that an edge of the space can cover.
type goal struct {
	kind goalKind
	// optional marks a rule with an event that tells it from no other rule.
	optional bool
	// first is the first edge that was found with it.
	first *plan.Edge
	// had counts how often the tests that exist already cover it.
	had int32
	// verdict is that of the search for it, and tried how many states led to it when that last looked.
	verdict data.Verdict
	tried   int
	// sought and steeredOut say that any path to it, and arguments that lead on to the exit, have been searched for.
	sought, steeredOut bool
	// focused says that the states which differ in what it reads have been gone through.
	focused bool
}

// A boundary is one case of a condition: true, false, or at or beside the point where it turns.
type boundary struct {
	goal   int32
	claims []expr.Claim
	text   string
	// hop is the arc whose guard has the condition. It is nil for one in the table or, if before is set, in the constraint.
	hop    *hop
	before bool
}

func (s *space) addGoals(kind goalKind, count int) (first int32) {
	first = int32(len(s.goals))
	s.goals = append(s.goals, slices.Repeat([]goal{{kind: kind}}, count)...)
	return first
}

func (s *space) numberGoals() {
	counts := [numberedKinds]int{wayGoal: len(s.allWays), hopGoal: len(s.hops)}
	if s.options.Length == 1 {
		counts[eventGoal] = max(s.Events(), len(s.rows))
	}
	if s.window != nil {
		counts[sequenceGoal], counts[shortGoal] = len(s.window.Arcs), s.window.Nodes
	}
	for kind, count := range counts {
		s.firstOf[kind] = s.addGoals(goalKind(kind), count)
	}
}

// addBoundaries lists the cases of a site's conditions.
func (s *space) addBoundaries(at *site) {
	add := func(x *expr.Expr, h *hop, before bool) {
		for _, c := range x.Cases() {
			at.boundaries = append(at.boundaries, boundary{s.addGoals(caseGoal, 1), append([]expr.Claim{c.Claim}, c.Deciding...), c.Text, h, before})
		}
	}
	for _, h := range at.hops {
		if h.guard != nil {
			add(h.guard, h, false)
		}
	}
	for _, c := range at.conditions {
		if c.holds != nil {
			add(c.holds, nil, false)
		}
	}
	for _, c := range at.limits {
		add(c.Expr, nil, true)
	}
}

// met reports whether the boundary's claims hold.
func (b *boundary) met(env *expr.Env) bool {
	for _, c := range b.claims {
		if !data.Holds(c, env) {
			return false
		}
	}
	return true
}

// boundariesMet appends those of a site that a step meets, given the memory before and after it.
func (s *space) boundariesMet(met []*boundary, at *site, before, args, after []expr.Value) []*boundary {
	for i := range at.boundaries {
		b := &at.boundaries[i]
		if s.env.Memory, s.env.Args = after, args; b.before {
			s.env.Memory = before
		}
		if b.met(&s.env) {
			met = append(met, b)
		}
	}
	return met
}

// usualGoals returns those that every edge with a class and a way has. Appending to them makes a copy.
func (s *space) usualGoals(c *class, w *way) []int32 {
	if goals, ok := c.usual[w.id]; ok {
		return goals
	}
	goals := []int32{s.firstOf[wayGoal] + w.id, c.goal}
	for _, id := range w.covers {
		goals = append(goals, s.firstOf[hopGoal]+id)
	}
	if event := w.from; s.options.Length == 1 && event != s.entry() {
		if s.options.Layered {
			event = s.Row(event)
		}
		goals = append(goals, s.firstOf[eventGoal]+event)
	}
	c.usual[w.id] = slices.Clip(goals)
	return c.usual[w.id]
}

// goalsOf returns those of the edge that takes an open way.
func (s *space) goalsOf(from *state, c *class, after []expr.Value, rule int32, w *way) []int32 {
	goals := s.usualGoals(c, w)
	if s.window != nil {
		goals = append(goals, s.firstOf[sequenceGoal]+s.windowArc(from, w))
		if w.to == s.exit() && int(from.steps) == s.options.Length-1 {
			goals = append(goals, s.firstOf[shortGoal]+from.window)
		}
	}
	first := w.hops[0]
	if first.byTable {
		at := s.siteAt[w.from]
		goals = append(goals, at.ruleGoals[rule]+int32(slices.Index(at.rules[rule].then, first.to)))
	}
	add := func(met []*boundary, taken *hop, memory []expr.Value) {
		for _, b := range met {
			if s.shows(b, taken, memory) && !slices.Contains(goals, b.goal) {
				goals = append(goals, b.goal)
			}
		}
	}
	if add(s.met, first, after); len(w.hops) > 1 && s.triesBoundaries() {
		s.travel(w, after, rule, func(taken *hop, memory []expr.Value) {
			if taken != first {
				add(s.boundariesMet(nil, s.siteOf[taken.source], nil, nil, memory), taken, memory)
			}
		})
	}
	return goals
}

// shows reports whether a test that takes a hop would notice a fault at a boundary that is met there. Where the guard
// holds, its own arc must be taken.
func (s *space) shows(b *boundary, taken *hop, memory []expr.Value) bool {
	switch {
	case b.before:
		return s.valid(memory)
	case b.hop == nil:
		return taken.byTable
	case b.hop == taken:
		return true
	}
	return (s.valid(memory) || b.hop.namesValid) && s.holds(b.hop.source, b.hop.guard, memory, false)
}

// triesBoundaries reports whether the cases of conditions are goals. A graph without test data gets the shortest suite
// for its arcs, unless a strength asks for more.
func (s *space) triesBoundaries() bool { return s.options.Strength > 0 && !s.options.ArcsAlone }
