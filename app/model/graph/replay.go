package graph

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"eventour/app/compare"
	"eventour/app/model"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// A version finds the events that a suite's steps stand for.
type version struct {
	*esg.Model
	*table
	matcher *esg.Matcher
	// candidates lists the events for each step of the suite: one by its id, or any number by its name or action.
	candidates [][]int32
}

func folded(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

func newVersion(ctx context.Context, compiled *esg.Model, s *suite.Suite) version {
	v := version{compiled, newTable(compiled), newMatcher(ctx, compiled), make([][]int32, len(s.Steps))}
	byID, byText := map[string][]int32{}, map[string][]int32{}
	for e, step := range v.events {
		byID[step.ID] = []int32{int32(e)}
		for _, text := range []string{folded(step.Name), folded(step.Action), folded(step.ID)} {
			if text != "" && !slices.Contains(byText[text], int32(e)) {
				byText[text] = append(byText[text], int32(e))
			}
		}
	}
	for i, step := range s.Steps {
		if v.candidates[i] = byID[step.ID]; step.ID == "" && step.Input == "" {
			v.candidates[i] = byText[folded(step.Name)]
		}
	}
	return v
}

// walk returns events that the steps can stand for and that make a valid test, or nil.
func (v version) walk(steps []int32, faulty bool) []int32 {
	// reached holds, step after step, each event that can come there and the position of one that can come before it.
	type link struct{ event, before int32 }
	reached := append(make([]link, 0, len(steps)+1), link{-1, -1})
	from := 0
	for k, step := range steps {
		to, last := len(reached), k == len(steps)-1
		for _, e := range v.candidates[step] {
			i := slices.IndexFunc(reached[from:to], func(l link) bool { return v.Follows(l.event, e) != (faulty && last) })
			if i >= 0 && (!last || faulty || v.Follows(e, -1)) {
				reached = append(reached, link{e, int32(from + i)})
			}
		}
		if from = to; from == len(reached) {
			return nil
		}
	}
	events := make([]int32, len(steps))
	for k, at := len(steps)-1, int32(from); k >= 0; k, at = k-1, reached[at].before {
		events[k] = reached[at].event
	}
	return events
}

// A replayer judges old tests by the new graph.
type replayer struct {
	suite         *suite.Suite
	before, after version
	// newOf and oldOf pair the events of the versions, with -1 for none.
	newOf, oldOf []int
	// known counts the suite's steps that either version has.
	known int
}

func newReplayer(ctx context.Context, before, after *esg.Model, diff *compare.Diff, s *suite.Suite) *replayer {
	r := &replayer{suite: s, before: newVersion(ctx, before, s), after: newVersion(ctx, after, s),
		newOf: diff.Events(before, after), oldOf: slices.Repeat([]int{-1}, after.Events())}
	for i, j := range r.newOf {
		if j >= 0 {
			r.oldOf[j] = i
		}
	}
	for i := range s.Steps {
		r.known += min(1, len(r.before.candidates[i])+len(r.after.candidates[i]))
	}
	return r
}

// A replayed test is an old one in the new graph's terms, or else has the reason why it is obsolete.
type replayed struct {
	walk           esg.Test
	status, reason string
	// touches says that it has a step that the old graph did not treat alike.
	touches bool
}

func (r *replayer) replay(t suite.Test) (replayed, error) {
	if len(t.Steps) == 0 {
		return replayed{reason: "It has no steps."}, nil
	}
	walk := esg.Test{Faulty: r.suite.EndsRefused(t)}
	if k := slices.IndexFunc(t.Steps[:len(t.Steps)-1], func(i int32) bool { return r.suite.Steps[i].Refused }); k >= 0 {
		return replayed{reason: fmt.Sprintf("Step %d is refused, and only the last step of a graph's test can be.", k+1)}, nil
	}
	if !r.before.Plain() || !r.after.Plain() {
		return r.replayWithRules(t)
	}
	if walk.Events = r.before.walk(t.Steps, walk.Faulty); walk.Events != nil {
		for k, e := range walk.Events {
			walk.Events[k] = int32(r.newOf[e])
		}
	} else if walk.Events = r.after.walk(t.Steps, walk.Faulty); walk.Events == nil {
		return replayed{reason: r.fitsNeither(t)}, nil
	}
	if reason := r.fault(t, walk); reason != "" {
		return replayed{reason: reason}, nil
	}
	for k, e := range walk.Events {
		was := r.after.events[e]
		if i := r.oldOf[e]; i >= 0 {
			was = r.before.events[i]
		}
		if outdated(r.suite.Steps[t.Steps[k]], was, r.after.events[e]) {
			return replayed{walk: walk, status: model.StatusUpdated, touches: true}, nil
		}
	}
	return replayed{walk: walk, status: model.StatusKept, touches: r.touches(walk)}, nil
}

func (r *replayer) fitsNeither(t suite.Test) string {
	for k, i := range t.Steps {
		if len(r.before.candidates[i])+len(r.after.candidates[i]) == 0 {
			return fmt.Sprintf("Step %d: neither version has the event “%s”.", k+1, r.suite.Steps[i].Call())
		}
	}
	return "Neither version allows its steps in this order, from the entry to the exit."
}

// fault says where the new graph stops a walk, if it does.
func (r *replayer) fault(t suite.Test, walk esg.Test) string {
	from := int32(-1)
	for k, e := range walk.Events {
		if e < 0 {
			return fmt.Sprintf("Step %d: the event “%s” was removed.", k+1, r.nameOf(t.Steps[k]))
		}
		switch refused, follows := walk.Faulty && k == len(walk.Events)-1, r.after.Follows(from, e); {
		case refused && follows:
			return fmt.Sprintf("Step %d: “%s” may now %s, so it is not refused.", k+1, r.after.events[e].Name, r.following(from))
		case !refused && !follows:
			return fmt.Sprintf("Step %d: “%s” can no longer %s.", k+1, r.after.events[e].Name, r.following(from))
		}
		from = e
	}
	if !walk.Faulty && !r.after.Follows(from, -1) {
		return fmt.Sprintf("Step %d: a test can no longer end with “%s”.", len(walk.Events), r.after.events[from].Name)
	}
	return ""
}

func (r *replayer) following(e int32) string {
	if e < 0 {
		return "come first"
	}
	return "follow “" + r.after.events[e].Name + "”"
}

// outdated reports whether the tester must do or expect something else in a step, given what each version makes of it.
func outdated(written, was, now suite.Step) bool {
	differs := func(written, was, now string) bool {
		if written == "" {
			return was != now
		}
		return folded(written) != folded(now)
	}
	return differs(written.Action, was.Action, now.Action) || !written.Refused && differs(written.Expect, was.Expect, now.Expect)
}

// touches reports whether a valid walk of the new graph has a step that the old one did not treat alike.
func (r *replayer) touches(walk esg.Test) bool {
	from, oldFrom := int32(-1), int32(-1)
	for _, e := range walk.Events {
		i := r.oldOf[e]
		if i < 0 || r.before.Follows(oldFrom, int32(i)) != r.after.Follows(from, e) || r.changedRules(from, e) ||
			r.before.events[i].Action != r.after.events[e].Action || r.before.events[i].Expect != r.after.events[e].Expect && !walk.Faulty {
			return true
		}
		from, oldFrom = e, int32(i)
	}
	return !walk.Faulty && (!r.before.Follows(oldFrom, -1) || r.changedRules(from, -1))
}
