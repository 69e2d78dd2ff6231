package esg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// A Call is a step as a suite keeps it, or as a person wrote it down.
type Call struct {
	// Events are the plain events that it can stand for.
	Events []int32
	// Args may lack some that the event needs, or have some that it does not. Way is that of a [Step].
	Args map[string]data.Literal
	Way  string
}

// A MismatchError says at which step, from 0, the model stops a test.
type MismatchError struct {
	Step   int
	Reason string
}

func (e *MismatchError) Error() string { return fmt.Sprintf("Step %d: %s.", e.Step+1, e.Reason) }

// A Matcher finds the tests that calls stand for in a model that is not [Model.Plain]. It serves one goroutine.
type Matcher struct {
	runner
	ctx context.Context
	// space is explored once arguments must be chosen.
	space *space
	// chose says that some had to be for the present test.
	chose bool
}

// NewMatcher returns a matcher for the model.
func (m *Model) NewMatcher(ctx context.Context) *Matcher {
	return &Matcher{runner: runner{Model: m}, ctx: ctx}
}

// Match returns the valid test that keeps the calls' arguments, and has others chosen for those that are missing. If
// faulty, its last step is refused. Where there is none the error is a [*MismatchError].
func (m *Matcher) Match(calls []Call, faulty bool) (Test, error) {
	m.chose = false
	t, err := m.match(calls, faulty)
	if _, mismatch := errors.AsType[*MismatchError](err); mismatch && m.chose && m.steer(calls, faulty) {
		return m.match(calls, faulty)
	}
	return t, err
}

// steer looks for arguments that lead along the calls' first events, and adds them to those that can be chosen.
func (m *Matcher) steer(calls []Call, faulty bool) bool {
	var path []*way
	from := m.entry()
	for _, call := range append(slices.Clip(calls), Call{Events: []int32{m.exit()}}) {
		ways := m.between(from, call.Events[0])
		if len(ways) == 0 || faulty && len(path) == len(calls)-1 {
			break
		}
		named := slices.IndexFunc(ways, func(w way) bool { return w.name == call.Way })
		path, from = append(path, &ways[max(0, named)]), call.Events[0]
	}
	return len(path) > 0 && m.space.steerAlong(nil, path)
}

func (m *Matcher) match(calls []Call, faulty bool) (Test, error) {
	readings := []*reading{m.start()}
	for k, call := range calls {
		last := k == len(calls)-1
		var next []*reading
		var reason string
		for _, v := range call.Events {
			rows, why, err := m.arguments(v, call.Args)
			if err != nil {
				return Test{}, err
			}
			if faulty && last {
				if t, ok := m.refusal(readings, v, rows, call); ok {
					return t, nil
				}
				reason = cmp.Or(reason, why, fmt.Sprintf("“%s” may now %s, so it is not refused", m.label(v), m.following(readings[0].event)))
				continue
			}
			for _, args := range rows {
				next = m.advance(next, readings, v, args, m.sourceOf(v).answers(call.Args))
			}
			if len(next) == 0 {
				reason = cmp.Or(reason, why)
			}
		}
		for _, r := range next {
			if name := m.allWays[r.Way].name; name != call.Way && (!last || !strings.HasPrefix(call.Way, name)) {
				r.doubts++
			}
		}
		reached := len(next) > 0
		if next = slices.DeleteFunc(next, m.rejected); len(next) == 0 {
			if reason == "" && reached {
				reason = fmt.Sprintf("“%s” is now refused with these values", m.label(call.Events[0]))
			} else if reason == "" {
				reason = m.whyClosed(readings[0], call.Events[0])
			}
			return Test{}, &MismatchError{k, reason}
		}
		if readings = next; !last {
			readings = distinct(next)
		}
	}
	return m.finish(readings, calls)
}

// finish returns the least doubtful reading that reaches the exit.
func (m *Matcher) finish(readings []*reading, calls []Call) (Test, error) {
	var best *reading
	exit, least := int32(-1), 0
	for _, r := range readings {
		for _, w := range m.exits(r) {
			doubts := 2 * r.doubts
			if joinWays(m.allWays[r.Way].name, w.name) != calls[len(calls)-1].Way {
				doubts++
			}
			if best == nil || doubts < least {
				best, exit, least = r, w.id, doubts
			}
		}
	}
	if best == nil {
		return Test{}, &MismatchError{len(calls) - 1, m.whyClosed(readings[0], m.exit())}
	}
	t := best.test()
	t.Exit = exit
	return t, nil
}

func (r *reading) test() Test {
	t := Test{Exit: -1}
	for ; r.before != nil; r = r.before {
		t.Events, t.Choices = append(t.Events, r.event), append(t.Choices, r.Choice)
	}
	slices.Reverse(t.Events)
	slices.Reverse(t.Choices)
	return t
}

// refusal returns a test that ends with the event, refused for its arguments or else for what came before.
func (m *Matcher) refusal(readings []*reading, v int32, rows [][]expr.Value, call Call) (Test, bool) {
	to := m.sourceOf(v)
	answers := to.answers(call.Args)
	for _, args := range rows {
		for _, before := range readings {
			last := &reading{before: before, event: v, Choice: Choice{Way: -1, Args: args}}
			last.Rule = int32(max(min(0, len(to.rules)-1), slices.IndexFunc(to.rules, func(r rule) bool { return r.meet(rule{when: answers}) != nil })))
			if reached := distinct(m.advance(nil, []*reading{before}, v, args, answers)); len(reached) > 0 {
				last = reached[0]
			}
			t := last.test()
			if t.Faulty = true; m.passes(t) {
				return t, true
			}
		}
	}
	return Test{}, false
}

// arguments returns the rows that agree with the given arguments, or why there is none.
func (m *Matcher) arguments(v int32, given map[string]data.Literal) (rows [][]expr.Value, reason string, err error) {
	s := m.sourceOf(v)
	args := make([]expr.Value, len(s.Params))
	var missing []int
	for i, p := range s.Params {
		text, ok := given[p.Name.Name]
		if !ok {
			missing = append(missing, i)
		} else if args[i], ok = read(&s.Params[i], text); !ok {
			return nil, fmt.Sprintf("%.60s is no longer a value of the parameter %s of “%s”", text, p.Name.Name, m.label(v)), nil
		}
	}
	if len(missing) == 1 {
		if value, ok := s.renamed(missing[0], given); ok {
			args[missing[0]], missing = value, nil
		}
	}
	if missing == nil {
		return [][]expr.Value{args}, "", nil
	}
	if m.space == nil {
		space, err := m.newSpace(m.ctx, Options{Length: 2, Strength: 1})
		if err == nil {
			err = space.explore()
		}
		if err != nil {
			return nil, "", err
		}
		m.space = space
	}
	const mostRows = 100
	m.chose = true
	pinned := s.Signature
	for i, v := range args {
		if !slices.Contains(missing, i) {
			pinned = pinned.With(i, v)
		}
	}
	solved, _ := pinned.Solve(m.ctx)
	candidates := [][]expr.Value{solved}[:min(1, len(solved))]
	classes := m.space.siteOf[s].classes
	// The latest were found for this very test.
	for _, c := range slices.Concat(classes[:min(len(classes), mostRows/2)], classes[max(min(len(classes), mostRows/2), len(classes)-mostRows/2):]) {
		candidates = append(candidates, c.rows[0])
	}
	// Valid values come first, so that an invalid one is chosen only where the next event needs it.
	slices.SortStableFunc(candidates, func(a, b []expr.Value) int { return min(0, s.Invalid(a)) - min(0, s.Invalid(b)) })
	for _, candidate := range candidates {
		row := slices.Clone(args)
		for _, i := range missing {
			row[i] = candidate[i]
		}
		rows = append(rows, row)
	}
	return rows, "", nil
}

// renamed returns the value of the only argument whose name is unknown, if it fits the parameter.
func (s *source) renamed(param int, given map[string]data.Literal) (expr.Value, bool) {
	var strangers []data.Literal
	for name, text := range given {
		if !slices.ContainsFunc(s.Params, func(p data.Domain) bool { return p.Name.Name == name }) &&
			!slices.ContainsFunc(s.conditions, func(c condition) bool { return c.name == name }) {
			strangers = append(strangers, text)
		}
	}
	if len(strangers) != 1 {
		return expr.Value{}, false
	}
	return read(&s.Params[param], strangers[0])
}

func (m *Model) label(v int32) string { return m.rows[m.Row(v)].Event.Label() }

func (m *Model) following(v int32) string {
	if v == m.entry() {
		return "come first"
	}
	return "follow “" + m.label(v) + "”"
}

// whyClosed says why an event, or the exit, cannot come after a reading.
func (m *Matcher) whyClosed(r *reading, to int32) string {
	var text string
	if to == m.exit() {
		text = fmt.Sprintf("a test can no longer end with “%s”", m.label(r.event))
	} else {
		text = fmt.Sprintf("“%s” can no longer %s", m.label(to), m.following(r.event))
	}
	ways := m.between(r.event, to)
	if len(ways) == 0 {
		return text
	}
	var last *hop
	var memory []expr.Value
	if m.travel(&ways[0], r.after, r.Rule, func(h *hop, at []expr.Value) { last, memory = h, at }) != nil {
		return fmt.Sprintf("the values of “%s” break its constraint", m.label(to))
	}
	switch first := ways[0].hops[0]; {
	case !first.chooses(r.Rule, true):
		return text + " here, since the table chooses otherwise"
	case !first.chooses(r.Rule, m.valid(r.after)):
		return text + " here, since a value was invalid"
	case last.guard == nil:
		return text + " here, since an update fails"
	}
	var values []string
	for _, cell := range last.guard.Memory {
		values = append(values, m.nameOf(last.source, cell)+" is "+memory[cell].String())
	}
	if text += " here, since the guard " + oneLine(last.arc.Guard) + " is false"; values != nil {
		text += " while " + listed(values, "and")
	}
	return text
}
