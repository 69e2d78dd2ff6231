package run

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"eventour/prioritize/suite"
)

// A Manual is a run by hand: the tester is shown one step at a time, and marks it. It is for one goroutine.
type Manual struct {
	// Fields are saved with the run, as a sample's record must be.
	Fields map[string]json.RawMessage

	suite *suite.Suite
	marks []mark
	// test and step are the position of the step to mark next, from 0.
	test, step int
}

// A mark is what the tester said of one step. Step counts from 1.
type mark struct {
	Test   string       `json:"test"`
	Step   int          `json:"step"`
	Status suite.Status `json:"status"`
	Note   string       `json:"note,omitempty"`
	// position is that of the test in the suite.
	position int
}

// NewManual starts at the first step of s. Tests without steps are passed over, and count as skipped.
func NewManual(s *suite.Suite) *Manual {
	m := &Manual{suite: s}
	m.enter(0)
	return m
}

// Suite returns the tests that are being run.
func (m *Manual) Suite() *suite.Suite { return m.suite }

// Clone returns a copy that another goroutine may have.
func (m *Manual) Clone() *Manual {
	clone := *m
	clone.marks = slices.Clone(m.marks)
	return &clone
}

// Marks returns how many steps have been marked.
func (m *Manual) Marks() int { return len(m.marks) }

// Done reports whether every test has ended. Marking does nothing then.
func (m *Manual) Done() bool { return m.test == len(m.suite.Tests) }

// Position returns where the step to mark is, as indexes into the suite's tests and that test's steps.
// At step 0 the tester must reset the system. When the run is done, test is the number of tests.
func (m *Manual) Position() (test, step int) { return m.test, m.step }

// Step returns the step to mark, or the zero step when the run is done.
func (m *Manual) Step() suite.Step {
	if m.Done() {
		return suite.Step{}
	}
	return m.suite.Steps[m.suite.Tests[m.test].Steps[m.step]]
}

// Pass goes on to the next step. A test passes with its last step. Here and below, the note may be empty.
func (m *Manual) Pass(note string) { m.add(suite.Passed, note) }

// Fail ends the test as failed at this step, and goes on to the next test.
func (m *Manual) Fail(note string) { m.add(suite.Failed, note) }

// Skip ends the test as skipped, since its later steps rest on this one, and goes on to the next test.
func (m *Manual) Skip(note string) { m.add(suite.Skipped, note) }

// Back takes back the last mark, in this test or the one before, and returns its note. It reports false at the start.
func (m *Manual) Back() (note string, ok bool) {
	if len(m.marks) == 0 {
		return "", false
	}
	last := m.marks[len(m.marks)-1]
	m.marks, m.test, m.step = m.marks[:len(m.marks)-1], last.position, last.Step-1
	return last.Note, true
}

func (m *Manual) add(status suite.Status, note string) {
	if m.Done() {
		return
	}
	t := m.suite.Tests[m.test]
	m.step++
	m.marks = append(m.marks, mark{t.ID, m.step, status, strings.TrimSpace(note), m.test})
	if status != suite.Passed || m.step == len(t.Steps) {
		m.enter(m.test + 1)
	}
}

// enter goes to the first test with steps, from this position on.
func (m *Manual) enter(position int) {
	m.test, m.step = position, 0
	for !m.Done() && len(m.suite.Tests[m.test].Steps) == 0 {
		m.test++
	}
}

// Results returns a result for each test, in the suite's order, with its notes as the message. A test that has not
// ended is skipped.
func (m *Manual) Results() []suite.Result {
	results := make([]suite.Result, len(m.suite.Tests))
	rest := m.marks
	for position, t := range m.suite.Tests {
		count := slices.IndexFunc(rest, func(k mark) bool { return k.position != position })
		if count < 0 {
			count = len(rest)
		}
		results[position], rest = m.result(t, rest[:count]), rest[count:]
	}
	return results
}

func (m *Manual) result(t suite.Test, marks []mark) suite.Result {
	if len(marks) == 0 {
		return suite.Result{ID: t.ID, Status: suite.Skipped, Message: "not run"}
	}
	last := marks[len(marks)-1]
	r := suite.Result{ID: t.ID, Status: last.Status}
	var notes []string
	switch {
	case last.Status == suite.Failed:
		r.Step, r.Expected = last.Step, m.suite.Steps[t.Steps[last.Step-1]].Expected()
	case last.Status == suite.Skipped:
		r.Step = last.Step
	case last.Step < len(t.Steps):
		r.Status, notes = suite.Skipped, []string{"not finished"}
	}
	// The note on the step that ended the test comes first, since the result names that step.
	if r.Step > 0 && last.Note != "" {
		notes = append(notes, last.Note)
	}
	for _, k := range marks {
		if k.Note != "" && k.Step != r.Step {
			notes = append(notes, fmt.Sprintf("step %d: %s", k.Step, k.Note))
		}
	}
	r.Message = strings.Join(notes, "; ")
	return r
}
