package esg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"eventour/esg/tour"
	"eventour/xmachine/expr"
)

// DefaultMaxLength is a bound under which a person can still run a test. The zero [Options] have no bound.
const DefaultMaxLength = 30

// Options choose what a suite covers. The zero value covers every arc with the fewest steps.
type Options struct {
	// Length asks for every sequence of that many events, 2 by default. From 2 on the entry and exit count as events,
	// and from 3 on every shorter complete sequence is a test of its own.
	Length int
	// MaxLength, if set, is the most steps in one test.
	MaxLength int
	// Stretch raises MaxLength where the graph needs longer tests, which is otherwise an error. See [tour.CoverAround].
	Stretch bool
	// Layered covers each graph on its own, and fills compound events with their refinements' sequences.
	Layered bool
	// Faulty asks instead for one test for each pair of events with no arc.
	Faulty bool
	// Limit is the most steps in the suite, [DefaultStepLimit] by default.
	Limit int
	// Strength is how many of a step's parameters have their values combined, 2 by default. Once it is set, the boundaries
	// in guards are tried even in a graph without parameters.
	Strength int
	// ArcsAlone keeps the rules, but covers no values, boundaries or rules of tables for their own sake.
	ArcsAlone bool
	// Have lists valid tests that exist already. The suite then holds only what must be added to them.
	Have []Test
}

// A Test is a sequence of a model's plain events.
type Test struct {
	Events []int32
	// Faulty means that the system must refuse the last event. Otherwise the test runs from the entry to the exit.
	Faulty bool
	// Choices has an entry for each event, and Exit is the way to the exit or -1. They are set only in a model that is
	// not [Model.Plain].
	Choices []Choice
	Exit    int32
}

// A Choice is what a step decides besides its event.
type Choice struct {
	// Way leads to the event, or is -1 where none is open. Rule is the position of the one that applies in its table, or -1.
	Way, Rule int32
	Args      []expr.Value
}

// FaultyPair reports whether the last event is refused for what came before it, and not for an invalid argument.
func (t Test) FaultyPair() bool {
	return t.Faulty && (t.Choices == nil || t.Choices[len(t.Choices)-1].Way < 0)
}

// A Suite is the result of [Model.Generate].
type Suite struct {
	Tests []Test
	Steps int
	// Covers is the number of events, arcs, sequences or faulty pairs that the options ask for.
	Covers int
	// Least is a number of steps that no suite with this coverage can beat, whatever the length of its tests.
	// The suite is proved the shortest when it equals Steps. It is 0 when nothing is known.
	Least int
	// MaxLength is the bound that the tests keep: that of the options, or more with [Options.Stretch].
	MaxLength int
	// Unbounded is the steps of the suite without a bound where its tests had to be cut, and otherwise 0.
	Unbounded int
	// Ruled is set for a model with rules.
	Ruled *Coverage
}

// Generate makes a suite. Without MaxLength or Layered it has the fewest steps and then the fewest tests, of lengths
// as even as it can make them; [Suite.Least] says when that is not proved. It returns a [*LimitError] past a limit.
func (m *Model) Generate(ctx context.Context, o Options) (*Suite, error) {
	o.Length, o.Limit = cmp.Or(o.Length, 2), cmp.Or(o.Limit, DefaultStepLimit)
	if m.ruled && o.Length > 2 {
		// Covering the sequences of the whole covers those of each graph.
		o.Layered = false
	}
	if err := o.check(); err != nil {
		return nil, err
	}
	var s *Suite
	var err error
	switch {
	case m.ruled && o.Faulty:
		s, err = m.faultyUnderRules(ctx, o)
	case m.ruled:
		s, err = m.coverUnderRules(ctx, o)
	case o.Faulty:
		s, err = m.faulty(ctx, o)
	case o.Layered && len(m.layers) > 1:
		s, err = m.layered(ctx, o)
	default:
		s, err = m.cover(ctx, o, nil)
	}
	if costly, ok := errors.AsType[*tour.CostError](err); ok {
		return nil, tooManySteps(costly.AtLeast, o.Limit)
	}
	if err != nil {
		return nil, err
	}
	if s.Steps > o.Limit {
		return nil, tooManySteps(s.Steps, o.Limit)
	}
	if !m.ruled && !m.Plain() {
		for i := range s.Tests {
			m.chooseWays(&s.Tests[i])
		}
	}
	return s, nil
}

func (o Options) check() error {
	switch {
	case o.Length < 1 || o.Length > maxSequence:
		return fmt.Errorf("the sequences to cover must be 1 to %d events long, not %d", maxSequence, o.Length)
	case o.MaxLength < 0 || o.Limit < 0:
		return errors.New("a bound on steps cannot be negative")
	case o.Strength < 0:
		return errors.New("the strength cannot be negative")
	case o.Faulty && (o.Layered || o.Length != 2):
		return errors.New("faulty pairs are pairs of the whole graph, so Options.Faulty goes with neither Options.Length nor Options.Layered")
	case o.Layered && o.Length > 2 && len(o.Have) > 0:
		return errors.New("a layered suite can be added to only up to Options.Length 2")
	}
	return nil
}

// allow reports whether a test may have so many steps, and raises the bound to them if it stretches.
func (o *Options) allow(steps int) bool {
	if o.MaxLength > 0 && o.Stretch {
		o.MaxLength = max(o.MaxLength, steps)
	}
	return o.MaxLength == 0 || steps <= o.MaxLength
}

// tour covers the network within the bound, less the steps that each test spends elsewhere.
func (o Options) tour(ctx context.Context, n tour.Network, spent int) (tour.Tour, error) {
	switch {
	case o.MaxLength == 0:
		return tour.Cover(ctx, n, o.Limit)
	case o.Stretch:
		return tour.CoverAround(ctx, n, o.MaxLength-spent, o.Limit)
	}
	return tour.CoverWithin(ctx, n, o.MaxLength-spent, o.Limit)
}

// cover solves the resolved graph. With only set, it covers no more than those tests do.
func (m *Model) cover(ctx context.Context, o Options, only []Test) (*Suite, error) {
	n, err := newNetwork(ctx, m.next, o.Length)
	if err != nil {
		return nil, err
	}
	s := &Suite{Covers: n.goals}
	if only != nil {
		wanted := n.walked(only)
		for i := range n.Arcs {
			n.Arcs[i].Min = min(n.Arcs[i].Min, wanted[i])
		}
	}
	had := map[string]bool{}
	for _, t := range o.Have {
		if !t.Faulty && len(t.Events) < o.Length {
			had[fmt.Sprint(t.Events)] = true
		}
	}
	for _, events := range n.short {
		if !o.allow(len(events)) {
			return nil, fmt.Errorf("the complete sequence %s has more than %d steps; allow longer tests, or cover shorter sequences",
				m.sequence(events), o.MaxLength)
		}
		if !had[fmt.Sprint(events)] {
			s.add(Test{Events: events})
		}
	}
	n.waive(slices.Concat(s.Tests, o.Have))
	t, err := o.tour(ctx, n.Network, 0)
	if beyond, ok := errors.AsType[*tour.BoundError](err); ok {
		return nil, m.beyondReach(n.window(beyond.Arc), o.MaxLength, beyond.Needs)
	}
	if err != nil {
		return nil, err
	}
	s.Least, s.MaxLength = s.Steps+t.Least, t.Bound
	if t.Unbounded > 0 {
		s.Unbounded = s.Steps + t.Unbounded
	}
	for _, walk := range t.Walks {
		s.add(Test{Events: n.events(walk)})
	}
	return s, nil
}

func (s *Suite) add(t Test) {
	s.Tests = append(s.Tests, t)
	s.Steps += len(t.Events)
}

func (m *Model) beyondReach(window []int32, bound, needs int) error {
	what := m.sequence(window)
	if len(window) == 2 {
		what = "the arc from " + m.describe(window[0]) + " to " + m.describe(window[1])
	}
	return fmt.Errorf("no test of at most %d steps can cover %s; the least Options.MaxLength that covers everything is %d", bound, what, needs)
}

func (m *Model) sequence(events []int32) string {
	text := m.describe(events[0])
	for _, v := range events[1:] {
		text += ", then " + m.describe(v)
	}
	return text
}
