package graph

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"eventour/app/model"
	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/xmachine/expr"
)

// match returns the valid test of a version whose steps are among the given events, or else why there is none.
func (r *replayer) match(v version, t suite.Test, events func(k int) []int32) (walk esg.Test, reason string, err error) {
	walk.Faulty = r.suite.EndsRefused(t)
	for k, i := range t.Steps {
		if len(events(k)) == 0 {
			return walk, fmt.Sprintf("Step %d: the event “%s” was removed.", k+1, r.nameOf(i)), nil
		}
	}
	if v.Plain() {
		v.candidates = make([][]int32, len(t.Steps))
		positions := make([]int32, len(t.Steps))
		for k := range positions {
			positions[k], v.candidates[k] = int32(k), events(k)
		}
		if walk.Events = v.walk(positions, walk.Faulty); walk.Events == nil {
			reason = "The graph does not allow its steps in this order, from the entry to the exit."
		}
		return walk, reason, nil
	}
	walk, err = v.matcher.Match(callsOf(r.suite, t, events), walk.Faulty)
	if mismatch, ok := errors.AsType[*esg.MismatchError](err); ok {
		return walk, mismatch.Error(), nil
	}
	return walk, "", err
}

// nameOf names a step of the old suite, which may hold no more than its id.
func (r *replayer) nameOf(step int32) string {
	if events := r.before.candidates[step]; len(events) > 0 {
		return r.before.events[events[0]].Name
	}
	return r.suite.Steps[step].Call()
}

// replayWithRules is replay where either version is not plain. A test keeps its arguments, and gets those that it lacks.
func (r *replayer) replayWithRules(t suite.Test) (replayed, error) {
	if slices.ContainsFunc(t.Steps, func(i int32) bool { return len(r.before.candidates[i])+len(r.after.candidates[i]) == 0 }) {
		return replayed{reason: r.fitsNeither(t)}, nil
	}
	walk, reason, err := r.match(r.after, t, func(k int) (events []int32) {
		for _, e := range r.before.candidates[t.Steps[k]] {
			if r.newOf[e] >= 0 {
				events = append(events, int32(r.newOf[e]))
			}
		}
		if events == nil {
			return r.after.candidates[t.Steps[k]]
		}
		return events
	})
	if reason != "" || err != nil {
		return replayed{reason: reason}, err
	}
	now, err := r.after.of(walk)
	if err != nil {
		return replayed{}, err
	}
	was, result := now, replayed{walk: walk, status: model.StatusKept}
	if r.before.Model != r.after.Model {
		result.touches = r.touches(walk)
		// What the old version cannot make of the test was never told to a tester, so it is no error.
		if old, reason, err := r.match(r.before, t, func(k int) []int32 { return r.before.candidates[t.Steps[k]] }); reason == "" && err == nil {
			if steps, err := r.before.of(old); err == nil {
				was = steps
			}
		}
	}
	for k, i := range t.Steps {
		if written := r.suite.Steps[i]; outdated(written, was[k], now[k]) || !maps.EqualFunc(written.Args, now[k].Args, sameJSON) {
			result.status, result.touches = model.StatusUpdated, true
		}
	}
	return result, nil
}

func sameJSON(a, b json.RawMessage) bool {
	x, _ := expr.Parse(string(a)) // what is no value equals only itself
	y, err := expr.Parse(string(b))
	return bytes.Equal(a, b) || err == nil && expr.Equal(x, y)
}

// isFaultyPair reports whether an old test is of the sort that tries what no arc allows. A step that is refused for an
// invalid argument ends an ordinary test.
func (r *replayer) isFaultyPair(t suite.Test, now replayed) bool {
	switch {
	case !r.suite.EndsRefused(t):
		return false
	case now.reason == "" && !now.walk.FaultyPair():
		return false
	case r.before.Plain():
		return true
	}
	old, reason, err := r.match(r.before, t, func(k int) []int32 { return r.before.candidates[t.Steps[k]] })
	if reason != "" || err != nil {
		return now.reason == ""
	}
	return old.FaultyPair()
}

// changedRules reports whether the rules of an event, or the guards that lead to it from another, differ between the
// versions. The events are the new version's, with -1 for the entry and the exit, and the old version has both.
func (r *replayer) changedRules(from, to int32) bool {
	old := func(v int32) int32 {
		if v < 0 {
			return v
		}
		return int32(r.oldOf[v])
	}
	if !slices.Equal(r.before.Guards(old(from), old(to)), r.after.Guards(from, to)) {
		return true
	} else if to < 0 {
		return false
	}
	was, now := r.before.Rows()[r.before.Row(old(to))].Event, r.after.Rows()[r.after.Row(to)].Event
	return was.Constraint != now.Constraint || !maps.Equal(was.Update, now.Update) || !reflect.DeepEqual(was.Table, now.Table) ||
		len(was.Params)+len(now.Params) > 0 && !reflect.DeepEqual(was.Params, now.Params)
}
