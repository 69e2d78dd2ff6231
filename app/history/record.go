package history

import (
	"fmt"
	"slices"
	"unique"

	"eventour/prioritize/suite"
)

// recentRuns is how many of a test's latest results tell whether it is flaky, and how long it takes.
const recentRuns = 12

// A Record is what the history shows of one test, with the steps that it has now.
type Record struct {
	Test           *suite.Test
	Passed, Failed int
	// Recent are its latest results, oldest first. It is empty for a test that has never run.
	Recent []Entry
	// Outdated is set where it has no result, and one was recorded under its id for other steps.
	Outdated bool
	// FailingSince is the run since which it has only failed, or nil if its latest result is no failure.
	FailingSince *Run
}

// An Entry is a test's result in one run.
type Entry struct {
	Run     *Run
	Outcome Outcome
	mark    int
}

// Latest returns the test's latest result. Its Run is nil if there is none.
func (r *Record) Latest() Entry {
	if len(r.Recent) == 0 {
		return Entry{}
	}
	return r.Recent[len(r.Recent)-1]
}

// Status names the latest result, or says that the test is "outdated" or has "never run".
func (r *Record) Status() string {
	switch {
	case len(r.Recent) > 0:
		return r.Latest().Outcome.String()
	case r.Outdated:
		return "outdated"
	}
	return "never run"
}

// Flaky reports whether the test has lately both passed and failed in one run or on one build, or changed its result more often than
// a fault and its mending explain: twice between runs that name no build, or three times in all.
func (r *Record) Flaky() bool {
	judged := slices.DeleteFunc(slices.Clone(r.Recent), func(e Entry) bool { return e.Outcome != Passed && e.Outcome != Failed })
	onBuild, changes, unexplained := map[string]Outcome{}, 0, 0
	for i, e := range judged {
		if before, seen := onBuild[e.Run.Build]; seen && e.Run.Build != "" && before != e.Outcome || e.Run.marks[e.mark].flaky {
			return true
		}
		if onBuild[e.Run.Build] = e.Outcome; i > 0 && judged[i-1].Outcome != e.Outcome {
			if changes++; e.Run.Build == "" && judged[i-1].Run.Build == "" {
				unexplained++
			}
		}
	}
	return unexplained >= 2 || changes >= 3
}

// Seconds returns the median time of the test's recent passes, since a failure cuts a test short. It is 0 if unknown.
func (r *Record) Seconds() float64 {
	var times []float32
	for _, e := range r.Recent {
		if seconds := e.Run.marks[e.mark].seconds; e.Outcome == Passed && seconds > 0 && e.Run.System != suite.Simulated {
			times = append(times, seconds)
		}
	}
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return float64(times[len(times)/2])
}

// Result returns the entry in full, reading its run's file if need be. Should that fail, it says so in the message.
func (e Entry) Result() suite.Result {
	m := e.Run.marks[e.mark]
	gist := e.Run.gist(m)
	if !m.detailed {
		return gist
	}
	results, err := e.Run.results()
	if err == nil && e.mark < len(results) && results[e.mark].ID == gist.ID && OutcomeOf(&results[e.mark]) == m.outcome {
		return results[e.mark]
	}
	gist.Message = "the details are gone from the run's file"
	return gist
}

// Records are those of a suite's tests, in its order.
type Records []Record

// Records returns the record of each test of s, in time linear in all the results. Where steps alone tell a test, as
// they do in a model's suite, a result under another id counts too.
func (h *History) Records(s *suite.Suite, stepsAlone bool) Records {
	records, runs := make(Records, len(s.Tests)), h.Counted()
	for i := range records {
		records[i].Test = &s.Tests[i]
	}
	if len(runs) == 0 {
		return records
	}
	find := newFinder(s, stepsAlone, records)
	for _, run := range runs {
		for n, m := range run.marks {
			if r := find(m.test); r != nil && m.outcome != Skipped {
				r.add(Entry{run, m.outcome, n})
			}
		}
	}
	for i := range records {
		r := &records[i]
		r.Recent, r.Outdated = r.Recent[max(0, len(r.Recent)-recentRuns):], r.Outdated && len(r.Recent) == 0
	}
	return records
}

// newFinder returns a function that finds the record of a result's test, or nil. It marks those that are outdated.
func newFinder(s *suite.Suite, stepsAlone bool, records Records) func(unique.Handle[testKey]) *Record {
	found, byID, bySteps := map[unique.Handle[testKey]]*Record{}, map[string]*Record{}, map[string]*Record{}
	for i, fingerprint := range s.Fingerprints() {
		found[unique.Make(testKey{s.Tests[i].ID, fingerprint})], byID[s.Tests[i].ID] = &records[i], &records[i]
		if stepsAlone {
			bySteps[fingerprint] = &records[i]
		}
	}
	return func(test unique.Handle[testKey]) *Record {
		r, known := found[test]
		if !known {
			r = bySteps[test.Value().fingerprint]
			if found[test] = r; r == nil && byID[test.Value().id] != nil {
				byID[test.Value().id].Outdated = true
			}
		}
		return r
	}
}

func (r *Record) add(e Entry) {
	if len(r.Recent) == 2*recentRuns {
		r.Recent = append(r.Recent[:0], r.Recent[recentRuns:]...)
	}
	switch r.Recent = append(r.Recent, e); {
	case e.Outcome == Passed:
		r.Passed, r.FailingSince = r.Passed+1, nil
	case e.Outcome.isFailure():
		if r.Failed++; r.FailingSince == nil {
			r.FailingSince = e.Run
		}
	}
}

// Latest returns the latest result of each test, or nil if none has one. A test without one is skipped.
func (records Records) Latest() []suite.Result {
	if !slices.ContainsFunc(records, func(r Record) bool { return len(r.Recent) > 0 || r.Outdated }) {
		return nil
	}
	results := make([]suite.Result, len(records))
	for i, r := range records {
		if results[i].Status = suite.Skipped; len(r.Recent) > 0 {
			results[i] = r.Latest().Result()
		} else if results[i].Message = "never run"; r.Outdated {
			results[i].Message = "its steps have changed since it was run"
		}
		if results[i].ID = r.Test.ID; results[i].Step < 0 || results[i].Step > len(r.Test.Steps) {
			results[i].Step = 0
		}
	}
	return results
}

// Where returns the positions of the records that meet a condition.
func (records Records) Where(meets func(*Record) bool) (positions []int) {
	for i := range records {
		if meets(&records[i]) {
			positions = append(positions, i)
		}
	}
	return positions
}

// Failing reports whether the test's latest result is a failure or an error.
func (r *Record) Failing() bool { return r.Latest().Outcome.isFailure() }

// NeverRun reports whether the test has yet to be judged with the steps that it has now.
func (r *Record) NeverRun() bool { return r.Passed+r.Failed == 0 }

// NewlyFailing reports whether the test fails, and began to after a run. With a nil run, any failing test does.
func (r *Record) NewlyFailing(since *Run) bool {
	return r.Failing() && (since == nil || r.FailingSince.Date.After(since.Date))
}

// Builds returns the names of the builds, in the order of their latest runs.
func (h *History) Builds() (builds []string) {
	seen := map[string]bool{"": true}
	for _, run := range slices.Backward(h.Counted()) {
		if !seen[run.Build] {
			seen[run.Build], builds = true, append(builds, run.Build)
		}
	}
	slices.Reverse(builds)
	return builds
}

// Since returns the last run of a build. Without a name it is that of the build before the latest run's or, where
// that run names none, the run before it; nil if there is no such run.
func (h *History) Since(build string) (*Run, error) {
	runs := h.Counted()
	for i, run := range slices.Backward(runs) {
		latest := runs[len(runs)-1]
		if build != "" && run.Build == build || build == "" && i < len(runs)-1 && (latest.Build == "" || run.Build != latest.Build) {
			return run, nil
		}
	}
	if builds := h.Builds(); build != "" {
		return nil, fmt.Errorf("no run is of the build %.60q; the latest builds are %q", build, builds[max(0, len(builds)-10):])
	}
	return nil, nil
}
