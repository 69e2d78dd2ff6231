package suitefile

import (
	"bytes"
	"errors"
	"regexp"
	"slices"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/prioritize/suite"
)

// resultsIn returns the results that a suite's own file holds for its tests.
func resultsIn(data []byte, s *suite.Suite, w *warnings) []suite.Result {
	file, err := parseResultFile(data)
	if err == nil && file.holdsResults() {
		c := newCollector(newTestIndex(s))
		for i := range file.records {
			// The file's own steps need no comparing with themselves.
			file.records[i].steps = listedSteps{}
		}
		if err = c.collect(file.records); err == nil {
			w.list("the steps of these tests were changed after they got their results, which were left out", c.stale)
			return c.found()
		}
	}
	if err != nil && (file.holdsSuite || file.holdsResults()) && !errors.Is(err, errNoResultHeader) {
		w.add("the results in this file were left out: %v", err)
	}
	return nil
}

// holdsResults is false for a file whose tests are all still to be run. Outside Eventour's own files, a word that is no
// status may be a test's place in a workflow.
func (f *resultFile) holdsResults() bool {
	return slices.ContainsFunc(f.records, func(r record) bool {
		status, known := statusOf(string(r.Status))
		return known && status != suite.Skipped || (f.holdsSuite || r.Fingerprint != "") && r.Status != "" && r.Message != "not run"
	})
}

// writtenResults finds the signs of results that are not read back, or not any longer: those of a table for people
// and of Markdown, and the start of a list of results or marks in JSON.
var writtenResults = regexp.MustCompile(`\A\W*ID\W+Status\W+Details\b|(?m)^- Result: (passed|failed|error|skipped)\b|"(results|marks)"\s*:\s*\[\s*\{`)

// HoldsResults reports whether a file's bytes hold the result of any test, in any format that Eventour reads or writes.
// A workbook that cannot be read may, and is taken to.
func HoldsResults(data []byte) bool {
	isWorkbook := grid.IsWorkbook(data)
	// Eventour writes the results near the top, and the search is slow.
	if !isWorkbook && writtenResults.Match(data[:min(len(data), 1<<20)]) {
		return true
	}
	if startsWith(data, "{") && !bytes.Contains(data, []byte(`"results"`)) {
		return false
	}
	file, err := parseResultFile(data)
	return file.holdsResults() || isWorkbook && err != nil && !errors.Is(err, errNoResultHeader)
}
