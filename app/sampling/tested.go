package sampling

import (
	"eventour/app"
	"eventour/app/history"
	"eventour/app/trace"
	"eventour/prioritize/suite"
)

// Tested says which part of an analysis's suite is to be run, and how that went. Any field may be nil.
type Tested struct {
	Sample  *Sample
	Results []suite.Result
	// History is set where the results are each test's latest.
	History *history.History
}

// Suite returns the sample's tests, or else all of the analysis's.
func (t Tested) Suite(a *app.Analysis) *suite.Suite {
	if t.Sample != nil {
		return t.Sample.Suite
	}
	return a.Best()
}

// Trace is [trace.Requirements] for these tests. A sample that stands without its model still knows what it leaves out.
func (t Tested) Trace(a *app.Analysis) trace.Trace {
	if t.Sample == nil {
		return trace.Requirements(a, a.Best(), t.Results)
	}
	return trace.Requirements(a, t.Sample.Suite, t.Results, t.Sample.Uncovered...)
}
