package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"eventour/prioritize/suite"
)

// A Manual is a run by hand: the tester is shown one step at a time, and marks it. As a [System] it gives
// what has been marked so far. It is for one goroutine.
type Manual struct {
	// Fields are saved with the run, as a sample's record must be.
	Fields map[string]json.RawMessage

	suite        *suite.Suite
	fingerprints []string
	marks        []mark
	// attached holds the files for the next mark.
	attached []string
	// shown is when the tester came to the present step.
	shown time.Time
	// test and step are the position of the step to mark next, from 0.
	test, step int
}

// A mark is what the tester said of one step. Step counts from 1.
type mark struct {
	Test    string       `json:"test"`
	Step    int          `json:"step"`
	Status  suite.Status `json:"status"`
	Note    string       `json:"note,omitempty"`
	Seconds float64      `json:"seconds,omitempty"`
	// Blocked is set on a skipped step that could not be carried out.
	Blocked     bool     `json:"blocked,omitempty"`
	Attachments []string `json:"attachments,omitempty"`
	// position is that of the test in the suite.
	position int
}

// NewManual starts at the first step of s. Tests without steps are passed over, and count as skipped.
func NewManual(s *suite.Suite) *Manual {
	m := &Manual{suite: s, fingerprints: s.Fingerprints(), shown: time.Now()}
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

// Resume leaves the time since the last mark out of the test's duration.
func (m *Manual) Resume() { m.shown = time.Now() }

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
func (m *Manual) Pass(note string) { m.mark(mark{Status: suite.Passed, Note: note}) }

// Fail ends the test as failed at this step, and goes on to the next test.
func (m *Manual) Fail(note string) { m.mark(mark{Status: suite.Failed, Note: note}) }

// Skip ends the test as skipped, since its later steps rest on this one, and goes on to the next test.
func (m *Manual) Skip(note string) { m.mark(mark{Status: suite.Skipped, Note: note}) }

// Block is [Manual.Skip] for a step that cannot be carried out.
func (m *Manual) Block(note string) { m.mark(mark{Status: suite.Skipped, Note: note, Blocked: true}) }

// Attach adds a file to the step that is to be marked.
func (m *Manual) Attach(path string) { m.attached = append(slices.Clip(m.attached), path) }

// Attached counts the files of the step that is to be marked.
func (m *Manual) Attached() int { return len(m.attached) }

func (m *Manual) mark(k mark) {
	k.Seconds, k.Attachments, m.attached = seconds(time.Since(m.shown)), m.attached, nil
	m.add(k)
}

// Back takes back the last mark, in this test or the one before, and returns its note. It reports false at the start.
func (m *Manual) Back() (note string, ok bool) {
	if len(m.marks) == 0 {
		return "", false
	}
	last := m.marks[len(m.marks)-1]
	m.marks, m.test, m.step = m.marks[:len(m.marks)-1], last.position, last.Step-1
	m.shown, m.attached = time.Now(), last.Attachments
	return last.Note, true
}

func (m *Manual) add(k mark) {
	if m.Done() {
		return
	}
	t := m.suite.Tests[m.test]
	m.step++
	k.Test, k.Step, k.Note, k.Seconds, k.position = t.ID, m.step, strings.TrimSpace(k.Note), max(k.Seconds, 0), m.test
	m.marks, m.shown = append(m.marks, k), time.Now()
	if k.Status != suite.Passed || m.step == len(t.Steps) {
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
	r := &runner{system: m, suite: m.suite, fingerprints: m.fingerprints}
	results, _ := r.run(context.Background()) // it starts, and is never cancelled
	return results
}

// Kind is [suite.Manual].
func (*Manual) Kind() suite.System { return suite.Manual }

// Start takes only the run's own suite.
func (m *Manual) Start(_ context.Context, s *suite.Suite) (Session, error) {
	if s != m.suite {
		return nil, errors.New("a run by hand has marks only for its own tests")
	}
	return manualSession{m}, nil
}

type manualSession struct{ *Manual }

func (m manualSession) Run(position int) (suite.Result, error) {
	byPosition := func(k mark, position int) int { return k.position - position }
	from, _ := slices.BinarySearchFunc(m.marks, position, byPosition)
	to, _ := slices.BinarySearchFunc(m.marks, position+1, byPosition)
	return m.result(m.suite.Tests[position], m.marks[from:to]), nil
}

func (manualSession) Close() error { return nil }

func (m *Manual) result(t suite.Test, marks []mark) suite.Result {
	if len(marks) == 0 {
		return suite.Result{Status: suite.Skipped, Message: "not run"}
	}
	last := marks[len(marks)-1]
	r := suite.Result{Status: last.Status, Blocked: last.Blocked}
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
		r.Seconds = math.Round((r.Seconds+k.Seconds)*1e6) / 1e6
		for _, path := range k.Attachments {
			r.Attachments = append(r.Attachments, suite.Attachment{Step: k.Step, Path: path})
		}
		if k.Note != "" && k.Step != r.Step {
			notes = append(notes, fmt.Sprintf("step %d: %s", k.Step, k.Note))
		}
	}
	r.Message = strings.Join(notes, "; ")
	return r
}
