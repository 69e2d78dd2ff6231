package run

import (
	"context"
	"slices"
	"strings"

	"eventour/app/walk"
	"eventour/prioritize/suite"
)

// A prober runs steps that are in no suite, on a session that it starts whenever it has none.
type prober struct {
	system  System
	session Session
	// scratch is the session's suite, whose one test is rewritten for each run.
	scratch suite.Suite
}

// run gives any error as a result of that status.
func (p *prober) run(ctx context.Context, steps []suite.Step) (result suite.Result) {
	p.scratch = *new(suite.Suite).With(suite.Test{}, steps)
	var err error
	if p.session == nil {
		p.session, err = p.system.Start(ctx, &p.scratch)
	}
	if err == nil {
		result, err = p.session.Run(0)
	}
	if err != nil {
		p.session, result = nil, suite.Result{Status: suite.Error, Step: result.Step, Message: err.Error()}
	}
	result.System = p.system.Kind()
	return result
}

// close ends the session, if there is one. After an error, its results cannot be trusted.
func (p *prober) close() error {
	session := p.session
	if p.session = nil; session == nil {
		return nil
	}
	return session.Close()
}

// A symptom is how a failure shows, whatever the values. Shrinking keeps it, so as not to slip to another fault.
type symptom struct {
	operation, expected, actual string
	refusal, wrongOutput        bool
}

// symptomOf takes the step at which a result went wrong.
func symptomOf(step *suite.Step, r suite.Result) symptom {
	s := symptom{operation: walk.Key(step), expected: step.Output, refusal: step.Refused}
	s.actual, _, _ = strings.Cut(r.Actual, "(")
	s.wrongOutput = s.answered() && s.actual != step.Output && !slices.Contains(step.Also, s.actual)
	return s
}

func (s symptom) answered() bool { return s.actual != refusedWord && s.actual != failureWord }

// like lets either the expected or the actual output differ: a shorter test may expect another, and a system that may
// answer 200 or 202 does so where it is wrong too.
func (s symptom) like(other symptom) bool {
	return s.operation == other.operation && s.refusal == other.refusal && s.wrongOutput == other.wrongOutput &&
		(s.actual == other.actual || s.answered() && other.answered() && s.expected == other.expected)
}
