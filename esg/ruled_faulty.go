package esg

import (
	"context"
	"fmt"
	"slices"

	"eventour/esg/internal/plan"
	"eventour/xmachine/expr"
)

// A reason is why a system must refuse an event after another, as far as faulty tests tell reasons apart.
type reason struct {
	from, to int32
	kind     reasonKind
	// which is the goal of a boundary, or the position of a rule.
	which int32
}

type reasonKind uint8

// No arc joins the events, or the arcs are closed: at all, at a boundary, under a rule, or by an invalid argument.
const (
	noArc reasonKind = iota
	closedArc
	closedAtBoundary
	closedByRule
	closedByInvalid
)

// An attempt is a faulty test in the making: the step at a node, and then an event that must be refused.
type attempt struct {
	node    *plan.Node
	choice  Choice
	event   int32
	reasons []reason
}

// faultyUnderRules makes a test for each pair of events with no arc, and tries each arc while it is closed: at each case
// of its guard that closes it, under each rule that does not choose it, and after an invalid argument.
func (m *Model) faultyUnderRules(ctx context.Context, o Options) (*Suite, error) {
	explored := o
	explored.Strength, explored.ArcsAlone, explored.Have = 1, false, nil
	s, err := m.newSpace(ctx, explored)
	if err == nil {
		err = s.explore()
	}
	if err != nil {
		return nil, err
	}
	if pairs := (m.Events()+1)*m.Events() - m.Arcs(); pairs > MaxTuples {
		return nil, &LimitError{"the graph has %s faulty pairs", float64(pairs), MaxTuples, "test a part on its own with --model"}
	}
	tested := map[reason]int{}
	for _, t := range o.Have {
		for _, r := range s.reasonsOfTest(t) {
			tested[r]++
		}
	}
	suite := &Suite{Ruled: &Coverage{}}
	attempts, err := s.attempts(tested)
	if err != nil {
		return nil, err
	}
	for r := range tested {
		switch r.kind {
		case noArc:
			suite.Covers++
		case closedArc:
			suite.Ruled.Closed++
		}
	}
	for _, a := range attempts {
		t := s.faultyTest(a)
		if !o.allow(len(t.Events)) {
			return nil, fmt.Errorf("no test of at most %d steps was found that tries a wrong event after %s; allow longer tests", o.MaxLength, m.describe(a.node.Place))
		}
		if suite.add(t); suite.Steps > o.Limit {
			return nil, tooManySteps(suite.Steps, o.Limit)
		}
	}
	causes, effects := s.deadArcs()
	suite.MaxLength, suite.Ruled.Gaps = o.MaxLength, append(causes, effects...)
	return suite, nil
}

// attempts returns the shortest for each reason that is not tested yet, and counts them as tested.
func (s *space) attempts(tested map[reason]int) (attempts []attempt, err error) {
	paired := make([]bool, s.exit())
	for _, n := range s.planner.Nodes {
		if err := s.ctx.Err(); err != nil {
			return nil, err
		}
		v := n.Place
		at := s.siteAt[v]
		for _, c := range at.classes {
			after := s.perform(at.source, s.states[n.ID].memory, c.rows[0])
			if after == nil {
				continue
			}
			for _, rule := range s.applying(at.source, after) {
				if !s.valid(after) && s.stuck(v, after, rule) {
					continue
				}
				events := s.next[v]
				if !paired[v] && s.valid(after) {
					paired[v], events = true, s.allEvents()
				}
				for _, w := range events {
					a := attempt{n, Choice{Rule: rule, Args: c.rows[0]}, w, s.reasons(v, w, after, rule)}
					// Another reading of the same steps may leave the arc open.
					if slices.ContainsFunc(a.reasons, func(r reason) bool { return tested[r] == 0 }) && (a.reasons[0].kind == noArc || s.passes(s.faultyTest(a))) {
						attempts = append(attempts, a)
						for _, r := range a.reasons {
							tested[r]++
						}
					}
				}
			}
		}
	}
	// A test at a boundary makes an earlier one needless that only finds the arc closed.
	return slices.DeleteFunc(attempts, func(a attempt) bool {
		needless := !slices.ContainsFunc(a.reasons, func(r reason) bool { return tested[r] == 1 })
		for _, r := range a.reasons {
			if needless {
				tested[r]--
			}
		}
		return needless
	}), nil
}

func (m *Model) allEvents() []int32 {
	events := make([]int32, m.Events())
	for v := range events {
		events[v] = int32(v)
	}
	return events
}

// reasons returns why an event is refused after another, or nil if it is not.
func (s *space) reasons(from, to int32, after []expr.Value, rule int32) []reason {
	if to == s.exit() {
		return nil
	}
	ways := s.between(from, to)
	if len(ways) == 0 {
		return []reason{{from, to, noArc, 0}}
	}
	reasons := []reason{{from, to, closedArc, 0}}
	add := func(kind reasonKind, which int32) {
		if r := (reason{from, to, kind, which}); !slices.Contains(reasons, r) {
			reasons = append(reasons, r)
		}
	}
	for i := range ways {
		var last *hop
		var memory []expr.Value
		if s.travel(&ways[i], after, rule, func(h *hop, at []expr.Value) { last, memory = h, at }) != nil {
			return nil
		}
		first := ways[i].hops[0]
		byRule := !first.chooses(rule, true)
		switch {
		case byRule:
			add(closedByRule, rule)
		case !first.chooses(rule, s.valid(after)):
			add(closedByInvalid, 0)
			continue
		}
		for _, b := range s.siteOf[last.source].boundaries {
			if s.env.Memory = memory; !b.before && (b.hop == last && !byRule || b.hop == nil && byRule) && b.met(&s.env) {
				add(closedAtBoundary, b.goal)
			}
		}
	}
	return reasons
}

// reasonsOfTest returns those for which a test's last event is refused, if that is a faulty pair.
func (s *space) reasonsOfTest(t Test) []reason {
	if !t.FaultyPair() {
		return nil
	}
	from, after, rule := s.entry(), s.layout.initial, int32(-1)
	for k, v := range t.Events[:len(t.Events)-1] {
		c := t.Choices[k]
		if after = s.travel(&s.allWays[c.Way], after, rule, nil); after != nil {
			after = s.perform(s.sourceOf(v), after, c.Args)
		}
		if from, rule = v, c.Rule; after == nil {
			return nil
		}
	}
	return s.reasons(from, t.Events[len(t.Events)-1], after, rule)
}

func (s *space) faultyTest(a attempt) Test {
	t := s.testThrough(a.node, a.choice)
	at := s.siteAt[a.event]
	t.Events, t.Choices = append(t.Events, a.event), append(t.Choices, Choice{Way: -1, Rule: min(0, int32(len(at.rules))-1), Args: at.sample()})
	t.Faulty = true
	return t
}
