package session

import (
	"cmp"
	"slices"

	"eventour/app"
	"eventour/app/history"
	"eventour/app/sampling"
	"eventour/prioritize/suite"
)

// Results are the outcomes of tests of Suite, which is all or part of the suite of Of. They outlive edits, and
// stay current for as long as the tests have the same fingerprints.
type Results struct {
	Of      *app.Analysis
	Suite   *suite.Suite
	Results []suite.Result
	// Sample is the one that Suite is, or nil. Origin says where the results came from, as in "Run by hand".
	Sample *sampling.Sample
	Origin string
	// Recorded is the name of their run in the history, if they are one.
	Recorded string
}

// OnlySome stands in for the guarantee of a part of a suite.
const OnlySome = "These are only some of the tests, so the suite's guarantee does not hold for them."

type outcomes struct {
	lastRun *Results
	// latest has each test's latest result in the runs of latestOf, or is nil if none has one.
	latest   *Results
	latestOf *history.History
	// latestFor is the suite that latest was looked up for.
	latestFor *suite.Suite
	// fileShown is set once the results that came with an opened suite have been shared.
	fileShown bool
}

// Results returns each test's latest result, or nil. The last run stands in for them if it is of a sample or is not in
// the history, and if they are none.
func (s *Session) Results() *Results {
	if run := s.lastRun; s.latest == nil || run != nil && s.Current(run.Of) && (run.Sample != nil || run.Recorded == "") {
		return run
	}
	return s.latest
}

// LastRun returns the results of the run that was last made or read while they are current, and else [Session.Results].
func (s *Session) LastRun() *Results {
	if s.lastRun != nil && s.Current(s.lastRun.Of) {
		return s.lastRun
	}
	return s.Results()
}

// SetResults shares the results of a run; nil takes them away.
func (s *Session) SetResults(results *Results) {
	s.lastRun = results.In(s.analysis)
	s.announce(Ran)
}

// Tested returns the sample and the results, as far as they are current. Results come with the sample that was run,
// even if another has been drawn since.
func (s *Session) Tested() (tested sampling.Tested) {
	if s.sample != nil && s.Current(s.sample.Of) {
		tested.Sample = s.sample.Record
	}
	switch r := s.Results(); {
	case r == nil || !s.Current(r.Of):
	case r == s.latest:
		// A verdict on a sample takes one run of it, not results from several.
		tested = sampling.Tested{Results: r.Results, History: s.latestOf}
	default:
		tested.Sample, tested.Results = cmp.Or(r.Sample, tested.Sample), r.Results
	}
	return tested
}

// In returns the results as those of an analysis that has the same tests, going by their ids and fingerprints. If it has
// others, In returns r itself.
func (r *Results) In(a *app.Analysis) *Results {
	if r == nil || a == nil || r.Of.Suite == a.Suite {
		return r
	}
	// An opened sample is only a part of its population.
	if r.Sample != nil && a.Project != nil && len(a.Suite.Tests) != r.Sample.Population() {
		return r
	}
	moved := *r
	if moved.Of, moved.Suite = a, within(a.Suite, r.Suite); moved.Suite == nil {
		return r
	}
	if r.Sample != nil {
		moved.Sample = new(*r.Sample)
		moved.Sample.Suite = moved.Suite
	} else if len(moved.Suite.Tests) < len(a.Suite.Tests) {
		moved.Suite.Guarantee = OnlySome
	}
	return &moved
}

// within returns part with the table of steps of whole, or nil if whole lacks one of its tests.
func within(whole, part *suite.Suite) *suite.Suite {
	type key struct{ id, fingerprint string }
	steps := make(map[key][]int32, len(whole.Tests))
	for i, fingerprint := range whole.Fingerprints() {
		steps[key{whole.Tests[i].ID, fingerprint}] = whole.Tests[i].Steps
	}
	moved := *part
	moved.Steps, moved.Tests = whole.Steps, slices.Clone(part.Tests)
	for i, fingerprint := range part.Fingerprints() {
		var found bool
		if moved.Tests[i].Steps, found = steps[key{part.Tests[i].ID, fingerprint}]; !found {
			return nil
		}
	}
	return &moved
}

// followAnalysis moves the sample and the last run to the latest analysis if it has their tests, looks up the latest
// results, and returns what there is to announce.
func (s *Session) followAnalysis() (changed Topic) {
	before, a := s.outcomes, s.analysis
	if s.sample != nil {
		drawn := &Results{Of: s.sample.Of, Suite: s.sample.Suite, Sample: s.sample.Record}
		if moved := drawn.In(a); moved != drawn {
			s.sample, changed = &Sample{moved.Of, moved.Suite, moved.Sample}, Sampled
		}
	}
	if file := s.doc.Suite; a != nil && file != nil && len(file.Results) > 0 && !s.fileShown {
		s.lastRun, s.fileShown = &Results{Of: a, Suite: a.Suite, Results: file.Results, Origin: "Read from " + s.doc.Title() + "."}, true
	}
	if s.lastRun = s.lastRun.In(a); a != nil && (a.Suite != s.latestFor || a.History != s.latestOf) {
		s.latest, s.latestOf, s.latestFor = nil, a.History, a.Suite
		if results := a.Records(a.Best()).Latest(); results != nil {
			s.latest = &Results{Of: a, Suite: a.Best(), Results: results, Origin: "Each test's latest result. The History tab has the runs."}
		}
	}
	if s.lastRun != before.lastRun || s.latest != before.latest {
		changed |= Ran
	}
	return changed
}
