package run

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"

	"eventour/app/model"
	"eventour/prioritize/suite"
)

// tolerance lets two languages round the same sum differently.
const tolerance = 1e-9

// runSteps asks for each step of a test until an answer disagrees. With an error, the result says how far it came.
func runSteps(s *suite.Suite, position int, ask func(question) (reply, error)) (suite.Result, error) {
	for n, index := range s.Tests[position].Steps {
		step := &s.Steps[index]
		r, err := ask(question{Request: model.RequestOf(step)})
		if err != nil {
			return suite.Result{Step: n + 1}, err
		}
		if !agrees(step, r) {
			return suite.Result{Status: suite.Failed, Step: n + 1, Expected: expected(step), Actual: r.actual(step), Message: r.Message}, nil
		}
	}
	return suite.Result{Status: suite.Passed}, nil
}

// agrees reports whether a reply is what the step expects.
func agrees(step *suite.Step, r reply) bool {
	switch {
	case r.broken():
		return false
	case step.Refused || r.Refused:
		return step.Refused == r.Refused
	case step.Input == "":
		return true
	case step.Output == "" && step.From == "":
		// An imported step may leave its output open.
		return len(step.Returns) == 0 || sameJSON(step.Returns, r.Returns)
	}
	return *r.Output == step.Output && sameJSON(step.Returns, r.Returns)
}

// expected words what a step expects as [reply.actual] words what happened.
func expected(step *suite.Step) string {
	compared := *step
	if step.Output != "" {
		compared.Expect = ""
	}
	return cmp.Or(compared.Expected(), "Accepted")
}

func (r reply) actual(step *suite.Step) string {
	switch {
	case r.Refused:
		return "Refused"
	case r.broken():
		return "Failure"
	case step.Input == "":
		return "Accepted"
	}
	return cmp.Or(suite.Step{Output: *r.Output, Returns: r.Returns}.Expected(), "No output")
}

func sameJSON(a, b json.RawMessage) bool {
	return bytes.Equal(a, b) || sameValue(decodeValue(a), decodeValue(b))
}

// decodeValue gives nil for no text. Numbers stay text, so that large integers stay exact.
func decodeValue(text json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}

func sameValue(a, b any) bool {
	switch a := a.(type) {
	case json.Number:
		b, ok := b.(json.Number)
		return ok && sameNumber(a, b)
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, sameValue)
	case map[string]any:
		b, ok := b.(map[string]any)
		return ok && maps.EqualFunc(a, b, sameValue)
	}
	return a == b
}

// sameNumber compares whole numbers exactly, however they are spelled, and others within the tolerance.
func sameNumber(a, b json.Number) bool {
	if a == b {
		return true
	}
	x, errX := a.Float64()
	y, errY := b.Float64()
	switch {
	case errX != nil || errY != nil:
		return false
	case !strings.ContainsAny(string(a+b), ".eE"):
		return x == 0 && y == 0
	case x == math.Trunc(x) && y == math.Trunc(y) && math.Abs(x) < 1<<53:
		return x == y
	}
	return math.Abs(x-y) <= tolerance*max(1, math.Abs(x), math.Abs(y))
}
