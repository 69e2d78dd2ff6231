package machine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"eventour/app/compare"
	"eventour/app/model"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// A stepTable holds each distinct step of a machine's suite once.
type stepTable struct {
	steps     []xmachine.Step
	positions map[stepKey]int32
}

type stepKey struct {
	call, from string
	transition int
	returns    xmachine.Literal
	wording    [2]string
}

func keyOfStep(s xmachine.Step) stepKey {
	return stepKey{s.Call.String(), s.From, s.Transition, s.Returns, [2]string{s.Action, s.Expect}}
}

func (t *stepTable) position(s xmachine.Step) int32 {
	key := keyOfStep(s)
	i, ok := t.positions[key]
	if !ok {
		i, t.steps = int32(len(t.steps)), append(t.steps, s)
		t.positions[key] = i
	}
	return i
}

func (t *stepTable) positionsOf(steps []xmachine.Step) []int32 {
	positions := make([]int32, len(steps))
	for i, step := range steps {
		positions[i] = t.position(step)
	}
	return positions
}

// A replayer judges old tests by the new machine.
type replayer struct {
	suite         *suite.Suite
	before, after *xmachine.Model
	old, now      requirements
	diff          *compare.Diff
	// written is the call of each step of the suite, and calls the same in the new version's names.
	written, calls []xmachine.Call
	// known counts the suite's steps whose input either version has.
	known int
	table stepTable
	// noRefusals says that no test may newly expect one.
	noRefusals bool
}

func newReplayer(before, after *xmachine.Model, diff *compare.Diff, s *suite.Suite) *replayer {
	r := &replayer{suite: s, before: before, after: after, diff: diff, table: stepTable{positions: map[stepKey]int32{}}}
	r.old, r.now = requirementsOf(before.Machine()), requirementsOf(after.Machine())
	inputs := map[string]bool{}
	for _, in := range slices.Concat(before.Machine().Inputs, after.Machine().Inputs) {
		inputs[in.Name] = true
	}
	argument := regexp.MustCompile(`([\pL_$][\pL\d_$]*)\s*=\s*("(?:[^"\\]|\\.)*"|[^,\s]+)`)
	for _, step := range s.Steps {
		written := Call(step)
		if written.Input = cmp.Or(written.Input, step.Name); !inputs[written.Input] && step.Input == "" {
			// The formats of other tools hold a call as text, such as tset(minutes=5).
			input, args, _ := strings.Cut(strings.TrimSuffix(step.Name, ")"), "(")
			written = xmachine.Call{Input: strings.TrimSpace(input), Args: map[string]xmachine.Literal{}}
			for _, found := range argument.FindAllStringSubmatch(args, -1) {
				written.Args[found[1]] = xmachine.Literal(found[2])
			}
		}
		if inputs[written.Input] {
			r.known++
		}
		call := xmachine.Call{Input: cmp.Or(diff.Inputs[written.Input], written.Input), Args: map[string]xmachine.Literal{}}
		for name, value := range written.Args {
			call.Args[cmp.Or(diff.Params[written.Input][name], name)] = value
		}
		r.written, r.calls = append(r.written, written), append(r.calls, call)
	}
	return r
}

// runOld returns what the old version does in a test, as far as it can carry the test out.
func (r *replayer) runOld(t suite.Test) []xmachine.Step {
	steps, at := make([]xmachine.Step, 0, len(t.Steps)), r.before.Start()
	for _, i := range t.Steps {
		step, next, err := at.Fire(r.written[i])
		if err != nil {
			break
		}
		steps, at = append(steps, step), next
	}
	return steps
}

// count adds a test's result to the functions that it went through, which for a failed one is up to where it failed.
func (r *replayer) count(was []xmachine.Step, result suite.Result, into *xmachine.Revision) {
	counts := into.Passed
	if result.Status == suite.Failed {
		counts, was = into.Failed, was[:min(len(was), cmp.Or(max(result.Step, 0), len(was)))]
	} else if result.Status != suite.Passed {
		return
	}
	seen := map[string]bool{}
	for _, step := range was {
		if name := r.diff.Functions[step.Function]; name != "" && !seen[name] {
			seen[name] = true
			counts[name]++
		}
	}
}

// replay returns a test with the new machine's steps, or else why it is obsolete. Was is from runOld.
func (r *replayer) replay(t suite.Test, was []xmachine.Step) (d model.RevisedTest, reason string) {
	if len(t.Steps) == 0 {
		return d, "It has no steps."
	}
	d.Test = t
	d.Status, d.Steps = model.StatusKept, make([]int32, len(t.Steps))
	at := r.after.Start()
	for k, i := range t.Steps {
		step, next, err := at.Fire(r.calls[i])
		if invalid, ok := errors.AsType[*xmachine.InvalidError](err); ok {
			return d, fmt.Sprintf("Step %d: %s", k+1, invalid.Problems[0].Message)
		} else if err != nil {
			return d, fmt.Sprintf("Step %d: %v.", k+1, err)
		}
		expected := r.suite.Steps[i]
		if k < len(was) {
			if expected.Expected() == "" {
				expected = r.old.observed(was[k])
			}
			d.Touches = d.Touches || r.diff.Functions[was[k].Function] != step.Function || r.diff.States[was[k].To] != step.To
		}
		if step.Refused() && r.noRefusals && !expected.Refused && !r.after.Rejects(step.Call) {
			return d, fmt.Sprintf("Step %d: no transition takes %s in %s any more.", k+1, step.Call, step.From)
		}
		if step.Refused() && k < len(t.Steps)-1 && !expected.Refused && expected.Expected() != "" {
			return d, fmt.Sprintf("Step %d: %s is now refused in %s, and the steps after it relied on it.", k+1, step.Call, step.From)
		}
		if !showsAlike(expected, r.now.observed(step)) || !sameNames(r.written[i], step.Call) {
			d.Status, d.Touches = model.StatusUpdated, true
		}
		d.Steps[k], at = r.table.position(step), next
	}
	return d, ""
}

// observed returns what a step expects.
func (r requirements) observed(s xmachine.Step) suite.Step {
	f := r.planned[s.Function]
	return suite.Step{Output: s.Output, Returns: json.RawMessage(s.Returns), Also: f.Also, Partial: f.Partial, Expect: s.Expect, Refused: s.Refused()}
}

// showsAlike takes 2 and 2.0 for the same result, since other programs save either for the other. It goes by the
// wording only where a test has nothing else.
func showsAlike(expected, actual suite.Step) bool {
	if expected.Output == "" && expected.Expected() == actual.Expected() {
		return true
	} else if actual.Expect = ""; expected.Output != "" {
		expected.Expect = ""
	}
	if expected.Expected() == actual.Expected() {
		return true
	} else if !slices.Equal(expected.Also, actual.Also) || expected.Partial != actual.Partial {
		return false
	}
	var a, b any
	return expected.Output == actual.Output && json.Unmarshal(expected.Returns, &a) == nil && json.Unmarshal(actual.Returns, &b) == nil &&
		strings.ContainsAny(string(expected.Returns)+string(actual.Returns), ".eE") && reflect.DeepEqual(a, b)
}

// sameNames is false where an adapter would be sent something else.
func sameNames(a, b xmachine.Call) bool {
	for name := range a.Args {
		if _, ok := b.Args[name]; !ok {
			return false
		}
	}
	return a.Input == b.Input
}
