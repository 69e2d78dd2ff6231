package suite

import (
	"slices"
	"strings"
)

// Status is how a test ended.
type Status string

// A test that disagrees with the model has Failed. One that could not be judged is an Error.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Error   Status = "error"
	Skipped Status = "skipped"
)

// System is what a test was run against. It is empty where a file does not say.
type System string

// A Real system is driven by an adapter. A Simulated one is the model itself, and shows nothing about any real one.
// Manual results are a person's marks.
const (
	Real      System = "real"
	Simulated System = "simulated"
	Manual    System = "manual"
)

// A Result is the outcome of one test, run by an adapter or by hand.
type Result struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	// Step is where the test went wrong, counted from 1; it is 0 when there is no such step.
	Step     int    `json:"step,omitempty"`
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	Message  string `json:"message,omitempty"`
	// Fingerprint is that of the steps that were run. See [Suite.Fingerprints].
	Fingerprint string `json:"fingerprint,omitempty"`
	System      System `json:"system,omitempty"`
	// Seconds is how long the test took, or 0 when that is unknown.
	Seconds float64 `json:"seconds,omitempty"`
	// Blocked marks a skipped test that has a step which could not be carried out.
	Blocked     bool         `json:"blocked,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Diagnosis
}

// An Attachment is a file that belongs to a result, such as a screenshot. Step counts from 1, or is 0 for the whole test.
type Attachment struct {
	Step int    `json:"step,omitempty"`
	Path string `json:"path"`
}

// LogIntroduction comes between a message and the end of the adapter's log.
const LogIntroduction = ". Its standard error ends:\n"

// PublicMessage returns the message without the adapter's log, which may hold a secret.
func (r Result) PublicMessage() string {
	message, _, _ := strings.Cut(r.Message, LogIntroduction)
	return message
}

// JoinResults merges two lists with a result for each test of one suite, as those of two shards. It reports false if a test
// was run in both, since they are then of two runs.
func JoinResults(a, b []Result) ([]Result, bool) {
	joined := slices.Clone(a)
	for i, r := range b {
		if r.Status == Skipped {
			continue
		}
		if a[i].Status != Skipped {
			return nil, false
		}
		joined[i] = r
	}
	return joined, true
}
