package run

import (
	"cmp"
	"strings"

	"eventour/app/model"
	"eventour/prioritize/suite"
)

// runSteps asks for each step of a test until an answer disagrees. With an error, the result says how far it came.
func runSteps(s *suite.Suite, position int, ask func(question) (reply, error)) (suite.Result, error) {
	var ids suite.Bindings
	for n, index := range s.Tests[position].Steps {
		step := &s.Steps[index]
		request := model.RequestOf(step)
		if len(step.IDs) > 0 {
			request.Args = ids.Args(step)
		}
		r, err := ask(question{Request: request})
		if err != nil {
			return suite.Result{Step: n + 1}, err
		}
		if !agrees(step, r, &ids) {
			want := strings.Join(append([]string{expected(step)}, ids.Made(step)...), "; ")
			return suite.Result{Status: suite.Failed, Step: n + 1, Expected: want, Actual: r.actual(step), Message: r.Message}, nil
		}
	}
	return suite.Result{Status: suite.Passed}, nil
}

// agrees reports whether a reply is what the step expects.
func agrees(step *suite.Step, r reply, ids *suite.Bindings) bool {
	switch {
	case r.broken():
		return false
	case step.Refused || r.Refused:
		return step.Refused == r.Refused
	case step.Input == "":
		return true
	case step.Output == "" && step.From == "":
		// An imported step may leave its output open.
		return len(step.Returns) == 0 || ids.Match(step, "", r.Returns)
	}
	return ids.Match(step, *r.Output, r.Returns)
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
