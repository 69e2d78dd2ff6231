package esg

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"eventour/esg/internal/plan"
	"eventour/xmachine/expr"
)

// Coverage says what a suite covers under rules, besides the arcs or sequences of [Suite.Covers].
type Coverage struct {
	// Rules counts those of tables, Boundaries the cases of conditions, and Invalid the invalid values.
	Rules, Boundaries, Invalid int
	// Strength is that of the test data, or 0 where there are none.
	Strength int
	// Closed counts the faulty tests that try an arc while it is closed.
	Closed int
	// Gaps are what should have been tested and is not.
	Gaps []Problem
}

// coverUnderRules makes complete tests that break no rule and cover all that the rules allow.
func (m *Model) coverUnderRules(ctx context.Context, o Options) (*Suite, error) {
	s, err := m.newSpace(ctx, o)
	if err != nil {
		return nil, err
	}
	for _, t := range o.Have {
		if t.Faulty {
			continue
		}
		for _, e := range s.follow(t) {
			for _, g := range e.Goals {
				s.goals[g].had++
			}
		}
	}
	if err := s.explore(); err != nil {
		return nil, err
	}
	if !s.completes() {
		return nil, &InvalidError{s.noTest()}
	}
	task, suite := plan.Task{Demand: s.demand(), Limit: o.Limit}, &Suite{Covers: s.count(s.wanted), Ruled: s.coverage()}
	needs, hardest := 0, 0
	for g, times := range task.Demand {
		if steps := s.planner.Steps(int32(g)); times > 0 && steps > needs {
			needs, hardest = steps, g
		}
	}
	// Where the bound stretches, only the tests that need it are longer.
	if o.MaxLength > 0 && needs > o.MaxLength && !o.Stretch {
		return nil, fmt.Errorf("no test of at most %d steps was found that covers %s; a --max-length of %d covers everything", o.MaxLength, s.describeGoal(int32(hardest)), needs)
	}
	if err := s.route(&task, &o, suite); err != nil {
		return nil, err
	}
	task.Bound, suite.MaxLength, suite.Least = o.MaxLength, o.MaxLength, task.Least
	walks, steps, err := s.planner.Cover(task)
	if err != nil {
		return nil, err
	} else if steps > o.Limit {
		return nil, tooManySteps(steps, o.Limit)
	}
	slices.SortStableFunc(walks, func(a, b plan.Walk) int {
		return slices.CompareFunc(a, b, func(a, b *plan.Edge) int { return cmp.Compare(a.Arc, b.Arc) })
	})
	for _, walk := range walks {
		suite.add(s.test(walk, nextRow))
	}
	if suite.Least > 0 && s.exact() {
		suite.Least = max(suite.Least, needs)
	}
	fromEntry := distances(s.next, s.entry())
	for _, t := range s.refusals() {
		if suite.add(t); suite.Least > 0 || steps == 0 {
			suite.Least += int(fromEntry[t.Events[len(t.Events)-1]])
		}
	}
	for _, t := range suite.Tests {
		if o.MaxLength > 0 && len(t.Events) > o.MaxLength && !o.Stretch {
			return nil, fmt.Errorf("no test of at most %d steps was found that gives %s an invalid value; allow longer tests", o.MaxLength, s.describe(t.Events[len(t.Events)-1]))
		} else if o.MaxLength > 0 {
			suite.MaxLength = max(suite.MaxLength, len(t.Events))
		}
	}
	return suite, nil
}

// refusals returns a test for each invalid value that no arc takes on. These cover nothing else, since a system that
// lacked the arc to the last step would refuse it too.
func (s *space) refusals() (tests []Test) {
	for _, at := range s.sites {
		for _, c := range at.classes {
			if c.refusedAt == nil || s.planner.Steps(c.goal) > 0 || s.options.ArcsAlone {
				continue
			}
			for _, args := range c.rows[:c.wanted] {
				t := s.testThrough(c.refusedAt, Choice{Rule: c.refusedUnder, Args: args})
				t.Faulty = true
				tests = append(tests, t)
			}
		}
	}
	return tests
}

// covered reports whether a test exists or can be made that covers a goal.
func (s *space) covered(goal int32) bool { return s.planner.Steps(goal) > 0 || s.goals[goal].had > 0 }

// wanted reports whether the goals of a kind are the events, arcs or sequences that the options ask for.
func (s *space) wanted(kind goalKind) bool {
	switch o := s.options; {
	case o.Length == 1:
		return kind == eventGoal
	case o.Length > 2:
		return kind == sequenceGoal || kind == shortGoal
	case o.Layered:
		return kind == hopGoal
	}
	return kind == wayGoal
}

// count returns the number of covered goals of some kinds.
func (s *space) count(counts func(goalKind) bool) (total int) {
	for id, g := range s.goals {
		if counts(g.kind) && s.covered(int32(id)) {
			total++
		}
	}
	return total
}

// demand returns how often the new tests must cover each goal.
func (s *space) demand() []int32 {
	demand := make([]int32, len(s.goals))
	for id, g := range s.goals {
		// Sequences of events do not tell arcs between the same events apart.
		asked := s.wanted(g.kind) || g.kind == wayGoal && s.window != nil || (g.kind == ruleGoal && !g.optional || g.kind == caseGoal) && !s.options.ArcsAlone
		if asked && g.had == 0 && s.planner.Steps(int32(id)) > 0 {
			demand[id] = 1
		}
	}
	for _, at := range s.sites {
		for _, c := range at.classes {
			if s.planner.Steps(c.goal) > 0 && !s.options.ArcsAlone {
				demand[c.goal] = c.wanted
			}
		}
	}
	return demand
}

func (s *space) coverage() *Coverage {
	if s.options.ArcsAlone {
		return &Coverage{Gaps: s.gaps()}
	}
	c := &Coverage{Boundaries: s.count(func(kind goalKind) bool { return kind == caseGoal })}
	for _, at := range s.sites {
		for r, rule := range at.rules {
			for k := range rule.then {
				if g := at.ruleGoals[r] + int32(k); s.covered(g) && !s.goals[g].optional {
					c.Rules++
					break
				}
			}
		}
		if len(at.Params) > 0 {
			c.Strength = max(c.Strength, min(s.options.Strength, len(at.Params)))
		}
		tested := s.testedRows(at)
		for i, p := range at.Params {
			for _, v := range p.Invalid {
				if slices.ContainsFunc(tested, func(args []expr.Value) bool { return expr.Equal(args[i], v) }) {
					c.Invalid++
				}
			}
		}
	}
	c.Gaps = s.gaps()
	return c
}

// testedRows returns the rows of a site that exist already or are wanted and can be used.
func (s *space) testedRows(at *site) [][]expr.Value {
	rows := slices.Clone(at.given)
	for _, c := range at.classes {
		if s.planner.Steps(c.goal) > 0 || c.refusedAt != nil {
			rows = append(rows, c.rows[:c.wanted]...)
		}
	}
	return rows
}

// describeGoal names a goal that an edge has, in a message.
func (s *space) describeGoal(id int32) string {
	e := s.goals[id].first
	if kind := s.goals[id].kind; kind == sequenceGoal {
		return s.sequence(s.window.window(int(id - s.firstOf[kind])))
	} else if kind == wayGoal || kind == hopGoal {
		return "the arc from " + s.describe(e.From.Place) + " to " + s.describe(e.To.Place)
	}
	return "all the cases of " + s.describe(e.From.Place)
}
