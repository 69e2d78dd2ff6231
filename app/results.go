package app

import (
	"io"
	"slices"

	"eventour/app/format/export"
	"eventour/app/run"
	"eventour/prioritize/suite"
)

// JoinResults merges two lists with a result for each test of one suite, as those of two shards. It reports false if a test
// was run in both, since they are then of two runs.
func JoinResults(a, b []suite.Result) ([]suite.Result, bool) {
	joined := slices.Clone(a)
	for i, r := range b {
		if r.Status == suite.Skipped {
			continue
		}
		if a[i].Status != suite.Skipped {
			return nil, false
		}
		joined[i] = r
	}
	return joined, true
}

// WriteResults is [export.WriteResults] with the analysis's sheets in a workbook. The verdict may be nil.
func (a *Analysis) WriteResults(w io.Writer, format export.Format, s *suite.Suite, results []suite.Result, verdict *Verdict) error {
	if format == export.XLSX {
		return a.WriteSuite(w, format, s, export.Extras{Results: results})
	}
	if verdict == nil {
		return export.WriteResults(w, format, s, results)
	}
	return export.WriteResults(w, format, s, results, verdict.Field())
}

// Tested says which part of an analysis's suite is to be run, and how that went. Either field may be nil.
type Tested struct {
	Sample  *Sample
	Results []suite.Result
}

// Suite returns the sample's tests, or else all of the analysis's.
func (t Tested) Suite(a *Analysis) *suite.Suite {
	if t.Sample != nil {
		return t.Sample.Suite
	}
	return a.Best()
}

// Trace is [Analysis.Trace] for these tests. A sample that stands without its model still knows what it leaves out.
func (t Tested) Trace(a *Analysis) Trace {
	if t.Sample == nil {
		return a.Trace(a.Best(), t.Results)
	}
	return a.trace(t.Sample.Suite, t.Results, t.Sample.Uncovered)
}

// Shard returns a part of the tests in running order, balanced by what the options say that they cost.
func (a *Analysis) Shard(shard run.Shard) (*suite.Suite, error) {
	cost, err := a.cost()
	if err != nil {
		return nil, err
	}
	return shard.Of(a.Best(), cost), nil
}
