package suitefile

import (
	"cmp"
	"slices"
	"strings"

	"eventour/prioritize/suite"
)

// isStepsSheet tells the sheet to test from, where each status is a person's and of one step. It holds for a workbook
// of Eventour's, and for that sheet saved as CSV, which has no column for a failed step.
func (t *resultTable) isStepsSheet() bool {
	return t.own && strings.HasPrefix(t.Name, "Steps") ||
		t.fingerprint >= 0 && t.stepText >= 0 && t.failedStep < 0 && slices.Contains(t.keys, "notes")
}

// anyStatus is also true for a table that cannot be read, so that the error is met again.
func (t *resultTable) anyStatus() bool {
	for row, err := range t.Rows {
		if err != nil || t.hasStatus(row) {
			return true
		}
	}
	return false
}

// addStepMarks joins what the Steps sheet says of each test with what has been read of it so far.
func (f *resultFile) addStepMarks(marks []record) {
	known := make(map[string]int, len(f.records))
	for i, r := range f.records {
		known[r.name()] = i
	}
	for _, m := range marks {
		i, found := known[m.name()]
		switch {
		case m.Status == "":
		case !found || m.Fingerprint != "" && m.Fingerprint != f.records[i].Fingerprint:
			f.records = append(f.records, m)
		default:
			f.records[i] = f.records[i].withMarks(m)
		}
	}
}

// withMarks takes the worse of a test's own status and that of its steps. A status that says only that the test has yet
// to be run for real gives way.
func (r record) withMarks(m record) record {
	own, known := statusOf(string(r.Status))
	marked, markKnown := statusOf(string(m.Status))
	// A test may go on from one sheet of steps to the next.
	m.Fingerprint, m.steps = r.Fingerprint, r.steps
	if r.stepsPassed > 0 {
		m.stepsPassed, m.firstPassed = m.stepsPassed+r.stepsPassed, r.firstPassed
		r.stepsPassed = m.stepsPassed
	}
	switch {
	case !known:
		return r
	case !markKnown || r.System == suite.Simulated || own == suite.Skipped && !r.Blocked:
		return m
	case worstOfParts(own, marked) != own:
		addLine(&m.Message, r.Message)
		return m
	case own == marked && r.Step == 0:
		r.Step, r.Expected, r.Actual = m.Step, cmp.Or(r.Expected, m.Expected), cmp.Or(r.Actual, m.Actual)
	}
	addLine(&r.Message, m.Message)
	return r
}
