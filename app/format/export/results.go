package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"eventour/prioritize/suite"
)

// WriteResults writes the results of running s as [Aligned], [JSON], [CSV], [Markdown], [JUnit] or [XLSX], which is
// the suite's workbook filled in. The fields, such as a verdict, are added to JSON. [Aligned] and [Markdown] end
// with the [Tally].
func WriteResults(w io.Writer, format Format, s *suite.Suite, results []suite.Result, fields ...Field) error {
	s = s.WithWalks(results)
	if format != JUnit && format != XLSX {
		results = withFingerprints(s, results)
	}
	switch format {
	case JSON:
		return writeJSONResults(w, s, results, fields)
	case JUnit, XLSX:
		return WriteSuite(w, format, s, Extras{Results: results})
	case CSV:
		table := Table{Header: []string{"test", "status", "step", "expected", "actual", "message", "seconds", "system", "fingerprint", "model"}}
		for _, r := range results {
			table.Rows = append(table.Rows, slices.Concat([]Cell{Text(r.ID)}, outcomeCells(r), []Cell{Text(s.Model)}))
		}
		return WriteTables(w, CSV, table)
	case Aligned, Markdown:
		if err := WriteTables(w, format, readableResults(s, results)); err != nil {
			return err
		}
		for _, form := range suite.Forms(results) {
			writeStory(w, format, StoryOf(form))
		}
		_, err := fmt.Fprintf(w, "\n%s\n", Count(results))
		return err
	}
	return unsupported("results", format)
}

// A Tally counts results by status.
type Tally struct {
	Passed, Failed, Errors, Skipped int
	// Simulated counts those of any status that come from the model itself.
	Simulated int
}

// Count returns the tally of some results.
func Count(results []suite.Result) Tally {
	var t Tally
	for _, r := range results {
		switch r.Status {
		case suite.Passed:
			t.Passed++
		case suite.Failed:
			t.Failed++
		case suite.Error:
			t.Errors++
		default:
			t.Skipped++
		}
		if r.System == suite.Simulated {
			t.Simulated++
		}
	}
	return t
}

// String returns a phrase such as "42 passed, 3 failed, 1 error".
func (t Tally) String() string {
	text := fmt.Sprintf("%d passed, %d failed", t.Passed, t.Failed)
	if t.Errors == 1 {
		text += ", 1 error"
	} else if t.Errors > 1 {
		text += fmt.Sprintf(", %d errors", t.Errors)
	}
	if t.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped", t.Skipped)
	}
	if t.Simulated >= t.Passed+t.Failed+t.Errors && t.Simulated > 0 {
		text += " (simulated)"
	} else if t.Simulated > 0 {
		text += fmt.Sprintf(" (%d simulated)", t.Simulated)
	}
	return text
}

// StatusText is a result's status for people, as in "passed (simulated)".
func StatusText(r suite.Result) string {
	if r.System == suite.Simulated {
		return statusWord(r) + " (simulated)"
	}
	return statusWord(r)
}

func statusWord(r suite.Result) string {
	if r.Blocked {
		return "blocked"
	}
	return string(r.Status)
}

// Explain says what went wrong in a test, such as "Step 3: expected DClose, got Refused". It is empty for a plain pass.
func Explain(r suite.Result) string { return explainAt(r, "") }

func explainAt(r suite.Result, stepName string) string {
	var parts []string
	switch {
	case r.Actual != "":
		parts = append(parts, "expected "+cmp.Or(r.Expected, "something else")+", got "+r.Actual)
	case r.Expected != "":
		parts = append(parts, "expected "+r.Expected)
	}
	if r.Message != "" {
		parts = append(parts, r.Message)
	}
	if r.Flaky {
		parts = append(parts, "flaky: it did not fail the same way when run again")
	}
	text := strings.Join(parts, "; ")
	if r.Step == 0 {
		return text
	}
	place := fmt.Sprintf("Step %d", r.Step)
	if stepName != "" {
		place += ", " + stepName
	}
	if text == "" {
		return place
	}
	return place + ": " + text
}

// ExplainIn is Explain with the name of the step.
func ExplainIn(s *suite.Suite, t suite.Test, r suite.Result) string {
	if r.Step < 1 || r.Step > len(t.Steps) {
		return Explain(r)
	}
	return explainAt(r, s.Steps[t.Steps[r.Step-1]].Call())
}

func readableResults(s *suite.Suite, results []suite.Result) Table {
	tests := make(map[string]suite.Test, len(s.Tests))
	for _, t := range s.Tests {
		tests[t.ID] = t
	}
	table := Table{Header: []string{"ID", "Status", "Details"}}
	for _, r := range results {
		table.Rows = append(table.Rows, texts([]string{r.ID, StatusText(r), ExplainIn(s, tests[r.ID], Brief(r))}))
	}
	return table
}

// outcomeCells returns a result's status, step, expected, actual, message, seconds, system and fingerprint.
func outcomeCells(r suite.Result) []Cell {
	var step, seconds Cell
	if r.Step > 0 {
		step = Int(r.Step)
	}
	if r.Seconds > 0 {
		seconds = Number(r.Seconds)
	}
	// A status beside no system reads back as a person's mark.
	if r.Status != "" && r.System == "" {
		r.System = "unknown"
	}
	return []Cell{Text(statusWord(r)), step, Text(r.Expected), Text(r.Actual), Text(r.Message), seconds, Text(string(r.System)), Text(r.Fingerprint)}
}

// outcomesOf returns a result with a fingerprint for each test. Its status is empty if the test has none for its steps.
func outcomesOf(s *suite.Suite, results []suite.Result) []suite.Result {
	byID := make(map[string]suite.Result, len(results))
	for _, r := range results {
		byID[r.ID] = r
	}
	outcomes := make([]suite.Result, len(s.Tests))
	for n, fingerprint := range s.Fingerprints() {
		if r := byID[s.Tests[n].ID]; r.Fingerprint == "" || r.Fingerprint == fingerprint {
			outcomes[n] = r
		}
		outcomes[n].ID, outcomes[n].Fingerprint = s.Tests[n].ID, fingerprint
	}
	return outcomes
}

// withFingerprints gives each result that has no fingerprint that of its test.
func withFingerprints(s *suite.Suite, results []suite.Result) []suite.Result {
	byID := make(map[string]string, len(s.Tests))
	for n, fingerprint := range s.Fingerprints() {
		byID[s.Tests[n].ID] = fingerprint
	}
	results = slices.Clone(results)
	for i, r := range results {
		results[i].Fingerprint = cmp.Or(r.Fingerprint, byID[r.ID])
	}
	return results
}

func writeJSONResults(w io.Writer, s *suite.Suite, results []suite.Result, more []Field) error {
	t := Count(results)
	fields := []Field{field("model", s.Model), field("passed", t.Passed), field("failed", t.Failed),
		field("errors", t.Errors), field("skipped", t.Skipped)}
	if t.Simulated > 0 {
		fields = append(fields, field("simulated", t.Simulated))
	}
	out := buffered(w)
	if err := openObject(out, append(fields, more...), "results"); err != nil {
		return err
	}
	for n, r := range results {
		startItem(out, n)
		out.WriteString(jsonText(r))
	}
	return closeObject(out)
}
