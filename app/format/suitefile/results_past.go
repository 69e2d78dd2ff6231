package suitefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"eventour/prioritize/suite"
)

// ReadPastRuns reads files that [ReadResults] reads as a history: each is one run or, with a column "run", one for each of
// its values in the order of the rows. A past run need not hold all of the suite's tests, nor only those. The results of
// other tests, and of earlier steps under an id, are kept too, since they also show how failures come.
func ReadPastRuns(s *suite.Suite, paths ...string) (runs [][]suite.Result, said []string, err error) {
	index, matched := newTestIndex(s), false
	var unknown names
	for _, path := range paths {
		collectors, warned, err := read(path, index.collectRuns)
		if err != nil {
			return nil, nil, err
		}
		for _, warning := range warned {
			said = append(said, path+": "+warning)
		}
		for _, c := range collectors {
			run := c.found()
			matched = matched || len(run) > 0 || len(c.stale.first) > 0
			for _, id := range c.unknown.first {
				unknown.add(id)
			}
			runs = append(runs, append(run, worstOfEach(c.strays)...))
		}
	}
	switch {
	case matched || len(s.Tests) == 0:
		return runs, said, nil
	case len(unknown.first) == 0:
		return nil, nil, fmt.Errorf("in the past runs, %w", errNoResults)
	}
	return runs, append(said, fmt.Sprintf("no past run has a test of this suite: they have %s, and the suite has ids such as %.60q", unknown, s.Tests[0].ID)), nil
}

// collectRuns returns a collector for each run in a file.
func (x *testIndex) collectRuns(data []byte, w *warnings) (collectors []*collector, err error) {
	file, err := parseResultFile(data)
	if err == nil {
		file.records, err = newCollector(x).ofThisModel(file.records)
	}
	if err == nil {
		err = file.addStepsFrom(data)
	}
	if err != nil {
		return nil, err
	}
	*w = append(*w, file.warnings...)
	var runs [][]record
	places, label := map[string]int{}, ""
	for _, r := range file.records {
		// A spreadsheet may name a run only in its first row.
		label = cmp.Or(r.run, label)
		if _, seen := places[label]; !seen {
			places[label], runs = len(runs), append(runs, nil)
		}
		runs[places[label]] = append(runs[places[label]], r)
	}
	if len(runs)*len(x.suite.Tests) > maxRunsByTests {
		return nil, errors.New("its runs times the suite's tests are over 20,000,000; give only the latest runs")
	}
	for _, records := range runs {
		c := newCollector(x)
		if err := c.collect(records); err != nil {
			return nil, err
		}
		c.results, c.outdated = c.found(), nil
		collectors = append(collectors, c)
	}
	return collectors, nil
}

// maxRunsByTests bounds the time for one file, since each run is matched against the whole suite.
const maxRunsByTests = 20_000_000

// worstOfEach keeps one result for each id.
func worstOfEach(records []record) (results []suite.Result) {
	for _, r := range records {
		if status, ok := statusOf(string(r.Status)); ok && r.ID != "" {
			results = append(results, suite.Result{ID: r.ID, Status: status, Fingerprint: r.Fingerprint, System: r.System, Seconds: r.Seconds})
		}
	}
	slices.SortStableFunc(results, func(a, b suite.Result) int { return cmp.Or(cmp.Compare(a.ID, b.ID), weight(b)-weight(a)) })
	return slices.CompactFunc(results, func(a, b suite.Result) bool { return a.ID == b.ID })
}
