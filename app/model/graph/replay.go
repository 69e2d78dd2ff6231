package graph

import (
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
	steps []suite.Step
	// events lists the candidates for each step of the suite: one by its id, or any number by its name or action.
	events [][]int32
}

func folded(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

func newVersion(compiled *esg.Model, s *suite.Suite) version {
	v := version{compiled, stepTable(compiled, false), make([][]int32, len(s.Steps))}
	byID, byText := map[string][]int32{}, map[string][]int32{}
	for e, step := range v.steps {
		byID[step.ID] = []int32{int32(e)}
		for _, text := range []string{folded(step.Name), folded(step.Action), folded(step.ID)} {
			if text != "" && !slices.Contains(byText[text], int32(e)) {
				byText[text] = append(byText[text], int32(e))
			}
		}
	}
	for i, step := range s.Steps {
		if v.events[i] = byID[step.ID]; step.ID == "" && step.Input == "" {
			v.events[i] = byText[folded(step.Name)]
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
		for _, e := range v.events[step] {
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

func newReplayer(before, after *esg.Model, diff *compare.Diff, s *suite.Suite) *replayer {
	r := &replayer{suite: s, before: newVersion(before, s), after: newVersion(after, s),
		newOf: diff.Events(before, after), oldOf: slices.Repeat([]int{-1}, after.Events())}
	for i, j := range r.newOf {
		if j >= 0 {
			r.oldOf[j] = i
		}
	}
	for i := range s.Steps {
		r.known += min(1, len(r.before.events[i])+len(r.after.events[i]))
	}
	return r
}

// replay returns a test in the new graph's events and its status, or else why it is obsolete.
func (r *replayer) replay(t suite.Test) (walk esg.Test, status, reason string) {
	if len(t.Steps) == 0 {
		return walk, "", "It has no steps."
	}
	walk.Faulty = r.suite.EndsRefused(t)
	if k := slices.IndexFunc(t.Steps[:len(t.Steps)-1], func(i int32) bool { return r.suite.Steps[i].Refused }); k >= 0 {
		return walk, "", fmt.Sprintf("Step %d is refused, and only the last step of a graph's test can be.", k+1)
	}
	if walk.Events = r.before.walk(t.Steps, walk.Faulty); walk.Events != nil {
		for k, e := range walk.Events {
			walk.Events[k] = int32(r.newOf[e])
		}
	} else if walk.Events = r.after.walk(t.Steps, walk.Faulty); walk.Events == nil {
		return walk, "", r.fitsNeither(t)
	}
	if reason = r.fault(t, walk); reason != "" {
		return walk, "", reason
	}
	for k, e := range walk.Events {
		if r.outdated(r.suite.Steps[t.Steps[k]], e) {
			return walk, model.StatusUpdated, ""
		}
	}
	return walk, model.StatusKept, ""
}

func (r *replayer) fitsNeither(t suite.Test) string {
	for k, i := range t.Steps {
		if len(r.before.events[i])+len(r.after.events[i]) == 0 {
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
			return fmt.Sprintf("Step %d: the event “%s” was removed.", k+1, r.suite.Steps[t.Steps[k]].Call())
		}
		switch refused, follows := walk.Faulty && k == len(walk.Events)-1, r.after.Follows(from, e); {
		case refused && follows:
			return fmt.Sprintf("Step %d: “%s” may now %s, so it is not refused.", k+1, r.after.steps[e].Name, r.following(from))
		case !refused && !follows:
			return fmt.Sprintf("Step %d: “%s” can no longer %s.", k+1, r.after.steps[e].Name, r.following(from))
		}
		from = e
	}
	if !walk.Faulty && !r.after.Follows(from, -1) {
		return fmt.Sprintf("Step %d: a test can no longer end with “%s”.", len(walk.Events), r.after.steps[from].Name)
	}
	return ""
}

func (r *replayer) following(e int32) string {
	if e < 0 {
		return "come first"
	}
	return "follow “" + r.after.steps[e].Name + "”"
}

// outdated reports whether the tester must do or expect something else in a step that is now the event e.
func (r *replayer) outdated(written suite.Step, e int32) bool {
	now, was := r.after.steps[e], r.after.steps[e]
	if i := r.oldOf[e]; i >= 0 {
		was = r.before.steps[i]
	}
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
	from := int32(-1)
	for k, e := range walk.Events {
		i := r.oldOf[e]
		if i < 0 || r.before.Follows(from, int32(i)) == (walk.Faulty && k == len(walk.Events)-1) ||
			r.before.steps[i].Action != r.after.steps[e].Action || r.before.steps[i].Expect != r.after.steps[e].Expect && !walk.Faulty {
			return true
		}
		from = int32(i)
	}
	return !walk.Faulty && !r.before.Follows(from, -1)
}
