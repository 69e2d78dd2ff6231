package graph

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/xmachine/data"
)

// A table gathers the steps of a suite. For a plain model step i is event i, and in a faulty suite the same events follow
// once more, refused. Otherwise it has each step that a test has, once.
type table struct {
	compiled *esg.Model
	// events has a step for each plain event, without values.
	events    []suite.Step
	steps     []suite.Step
	positions map[stepKey]int32
}

type stepKey struct {
	event                     int32
	refused                   bool
	action, args, expect, way string
}

func newTable(compiled *esg.Model) *table {
	t := &table{compiled: compiled, events: stepTable(compiled), positions: map[stepKey]int32{}}
	if compiled.Plain() {
		t.steps = t.events
	}
	return t
}

// add returns the positions of a test's steps. In a plain model they share the test's events unless it is faulty.
func (t *table) add(test esg.Test) ([]int32, error) {
	if t.compiled.Plain() {
		if !test.Faulty {
			return test.Events, nil
		}
		if len(t.steps) == len(t.events) {
			for _, step := range t.events {
				t.steps = append(t.steps, refused(step))
			}
		}
		positions := slices.Clone(test.Events)
		positions[len(positions)-1] += int32(len(t.events))
		return positions, nil
	}
	steps, err := t.compiled.Steps(test)
	positions := make([]int32, len(steps))
	for k, step := range steps {
		key := stepKey{test.Events[k], test.Faulty && k == len(steps)-1, step.Action, "", step.Expect, step.Way}
		if step.Args != nil {
			key.args = fmt.Sprint(step.Args)
		}
		if _, ok := t.positions[key]; !ok {
			t.positions[key], t.steps = int32(len(t.steps)), append(t.steps, worded(t.events[key.event], step, key.refused))
		}
		positions[k] = t.positions[key]
	}
	return positions, err
}

// of returns a test's steps without adding them.
func (t *table) of(test esg.Test) ([]suite.Step, error) {
	steps := make([]suite.Step, len(test.Events))
	if t.compiled.Plain() {
		for k, v := range test.Events {
			steps[k] = t.events[v]
		}
		if last := len(steps) - 1; test.Faulty {
			steps[last] = refused(steps[last])
		}
		return steps, nil
	}
	words, err := t.compiled.Steps(test)
	for k, step := range words {
		steps[k] = worded(t.events[test.Events[k]], step, test.Faulty && k == len(steps)-1)
	}
	return steps, err
}

func refused(step suite.Step) suite.Step {
	step.Refused, step.Expect, step.Requirements = true, "", nil
	return step
}

// worded gives an event's step its values and words.
func worded(event suite.Step, step esg.Step, isRefused bool) suite.Step {
	event.Action, event.Data, event.Expect, event.Way = step.Action, step.Data, step.Expect, step.Way
	if step.Args != nil {
		event.Args = make(map[string]json.RawMessage, len(step.Args))
		for name, value := range step.Args {
			event.Args[name] = json.RawMessage(value)
		}
	}
	if isRefused {
		return refused(event)
	}
	return event
}

func literals(args map[string]json.RawMessage) map[string]data.Literal {
	if len(args) == 0 {
		return nil
	}
	values := make(map[string]data.Literal, len(args))
	for name, value := range args {
		values[name] = data.Literal(value)
	}
	return values
}

// newEventIndex builds the index of plain events by their ids when it is first asked for.
func newEventIndex(compiled *esg.Model) func() map[string]int32 {
	return sync.OnceValue(func() map[string]int32 {
		events := make(map[string]int32, compiled.Events())
		for v := range int32(compiled.Events()) {
			events[compiled.ID(v)] = v
		}
		return events
	})
}

// walk returns a test of one of the model's suites in the library's terms. The matcher is nil for a plain model. Where
// the steps are not a valid test, the result has only their events.
func (g *Model) walk(matcher *esg.Matcher, s *suite.Suite, t suite.Test) esg.Test {
	walk := esg.Test{Events: make([]int32, len(t.Steps)), Faulty: s.EndsRefused(t)}
	for k, i := range t.Steps {
		walk.Events[k] = g.events()[s.Steps[i].ID]
	}
	if matcher == nil || len(t.Steps) == 0 {
		return walk
	}
	calls := callsOf(s, t, func(k int) []int32 { return walk.Events[k : k+1] })
	if matched, err := matcher.Match(calls, walk.Faulty); err == nil {
		return matched
	}
	return walk
}

// callsOf returns a test's steps as calls, each of the given events.
func callsOf(s *suite.Suite, t suite.Test, events func(k int) []int32) []esg.Call {
	calls := make([]esg.Call, len(t.Steps))
	for k, i := range t.Steps {
		calls[k] = esg.Call{Events: events(k), Args: literals(s.Steps[i].Args), Way: s.Steps[i].Way}
	}
	return calls
}

// newMatcher returns nil for a plain model.
func newMatcher(ctx context.Context, compiled *esg.Model) *esg.Matcher {
	if compiled.Plain() {
		return nil
	}
	return compiled.NewMatcher(ctx)
}

// Variables implements [model.Stateful].
func (g *Model) Variables(s *suite.Suite, t suite.Test) (names []string, values [][]string) {
	if len(g.project.Variables) == 0 {
		return nil, nil
	}
	walk := g.walk(g.compiled.NewMatcher(context.Background()), s, t)
	if walk.Choices == nil {
		return nil, nil
	}
	steps, err := g.compiled.Steps(walk)
	if err != nil {
		return nil, nil
	}
	values = make([][]string, len(steps)+1)
	for i, v := range g.project.Variables {
		names, values[0] = append(names, v.Name), append(values[0], string(v.Initial))
		for k, step := range steps {
			values[k+1] = append(values[k+1], step.Variables[i].String())
		}
	}
	return names, values
}
