package run

import (
	"cmp"
	"strings"

	"eventour/app/model"
	"eventour/prioritize/suite"
)

// What a result has for an answer without an output.
const refusedWord, failureWord = "Refused", "Failure"

// runSteps asks for each step of a test until an answer disagrees. With an error, the result says how far it came.
func runSteps(s *suite.Suite, position int, ask func(question) (reply, error)) (result suite.Result, err error) {
	var ids suite.Bindings
	for n, index := range s.Tests[position].Steps {
		step := &s.Steps[index]
		request := model.RequestOf(step)
		if len(step.IDs) > 0 {
			request.Args = ids.Args(step)
		}
		r, err := ask(question{Request: request})
		for _, path := range r.attached() {
			if len(result.Attachments) < maxAttachments {
				result.Attachments = append(result.Attachments, suite.Attachment{Step: n + 1, Path: path})
			}
		}
		if err != nil {
			result.Step = n + 1
			return result, err
		}
		if !agrees(step, r, &ids) {
			result.Status, result.Step, result.Actual, result.Message = suite.Failed, n+1, r.actual(step), r.Message
			result.Expected = strings.Join(append([]string{expected(step)}, ids.Made(step)...), "; ")
			return result, nil
		}
	}
	result.Status = suite.Passed
	return result, nil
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
		return refusedWord
	case r.broken():
		return failureWord
	case step.Input == "":
		return "Accepted"
	}
	return cmp.Or(suite.Step{Output: *r.Output, Returns: r.Returns}.Expected(), "No output")
}
