package suitefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/app/internal/jsonfile"
	"eventour/prioritize/suite"
)

// ReadResults reads the results of tests of s from Eventour's JSON, JUnit XML, go test -json, or a CSV file or workbook with the
// columns test and status. A result counts only for a test whose steps agree with whatever the file says of them.
// The results come in the suite's order; a test without one is absent, and named in a warning.
func ReadResults(path string, s *suite.Suite) ([]suite.Result, []string, error) {
	return read(path, func(data []byte, w *warnings) ([]suite.Result, error) { return parseResults(data, s, w) })
}

func parseResults(data []byte, s *suite.Suite, w *warnings) ([]suite.Result, error) {
	c := newCollector(newTestIndex(s))
	if err := c.read(data, w); err != nil {
		return nil, err
	}
	w.list("these tests have no result", c.missing())
	return c.found(), nil
}

// A record is a result as a file has it, with all else that the file says about its test. Its Status is spelled as
// in the file, and its ID is unset.
type record struct {
	suite.Result
	// place is where the record is in the file, as in "line 3".
	place string
	// ids are the cells that may hold the test's id, the likeliest first.
	ids          []string
	title, model string
	steps        listedSteps
	// run tells the runs of one table apart.
	run string
	// stepsPassed counts the steps that passed, where each has a status of its own, and firstPassed those that did so
	// in a row from the start.
	stepsPassed, firstPassed int
	// goTest is set for a record of go test.
	goTest *goTest
}

// name is what to call the record in a message.
func (r record) name() string { return cmp.Or(cmp.Or(r.ids...), r.title) }

// A resultFile is a file of results before they are matched with tests.
type resultFile struct {
	records  []record
	warnings warnings
	// holdsSuite is set where the file also is a suite, which then says what steps were run.
	holdsSuite bool
}

func parseResultFile(data []byte) (*resultFile, error) {
	f := &resultFile{}
	if grid.IsWorkbook(data) {
		return f, f.readTables(data)
	}
	// XML names its own encoding, so it need not decode as other text does.
	text, err := decode(data)
	switch {
	case startsWith(data, "<") || startsWith(text, "<"):
		return f, f.readJUnit(data)
	case err != nil:
		return f, err
	case isGoTest(text):
		return f, f.readGoTest(text)
	case startsWith(text, "{") || startsWith(text, "["):
		return f, f.readJSON(text)
	}
	return f, f.readTables(data)
}

func (f *resultFile) readJSON(text []byte) error {
	fields, err := jsonfile.Fields(text)
	if err != nil {
		return err
	}
	var file struct {
		Model   string       `json:"model"`
		System  suite.System `json:"system"`
		Results []struct {
			suite.Result
			ID    jsonID `json:"id"`
			Title string `json:"title"`
		} `json:"results"`
	}
	if startsWith(text, "[") {
		err = jsonfile.Decode(text, &file.Results)
	} else {
		err = jsonfile.Decode(text, &file)
	}
	if err != nil {
		return err
	}
	if file.Results == nil {
		return errors.New(`there is no list of "results" in this file`)
	}
	f.holdsSuite = startsWith(fields["tests"], "[")
	if fields["marks"] != nil {
		file.System = suite.Manual
	}
	for n, entry := range file.Results {
		r := record{Result: entry.Result, place: fmt.Sprint("result ", n+1), ids: []string{string(entry.ID)}, title: entry.Title, model: file.Model}
		r.System = systemOf(string(cmp.Or(r.System, file.System)))
		f.records = append(f.records, r)
	}
	return nil
}

// addStepsFrom gives the records that have no fingerprint the steps of the suite in the same file.
func (f *resultFile) addStepsFrom(data []byte) error {
	if !f.holdsSuite || !slices.ContainsFunc(f.records, func(r record) bool { return r.Status != "" && r.Fingerprint == "" }) {
		return nil
	}
	b := newBuilder("")
	if err := b.parse("", data); err != nil {
		return fmt.Errorf("the steps that were run cannot be read: %w", err)
	}
	hashes, tests := transcript.hashes(b.suite), newMatcher(b.suite)
	for i, r := range f.records {
		if position, ok := tests.position(r.name()); ok {
			f.records[i].steps = listedSteps{views: []*view{transcript}, hash: hashes[position]}
		}
	}
	return nil
}

func statusOf(text string) (suite.Status, bool) {
	switch strings.ToLower(statusNoise.Replace(text)) {
	case "passed", "pass", "ok", "okay", "success", "successful", "succeeded", "p", "✓", "✔", "✅":
		return suite.Passed, true
	case "failed", "fail", "failure", "nok", "notok", "ko", "f", "✗", "✘", "❌":
		return suite.Failed, true
	case "error", "errored", "err", "broken", "crashed", "aborted", "timeout", "timedout":
		return suite.Error, true
	case "skipped", "skip", "notrun", "norun", "notexecuted", "nottested", "untested", "blocked", "ignored", "disabled",
		"pending", "todo", "retest", "inprogress", "notapplicable", "n/a", "na", "":
		return suite.Skipped, true
	}
	return "", false
}

func isBlocked(status string) bool { return strings.EqualFold(statusNoise.Replace(status), "blocked") }

var statusNoise = strings.NewReplacer(" ", "", "\u00a0", "", "_", "", "-", "", ".", "", "!", "", "\ufe0f", "")

// worstOfParts returns the status of a test from those of two of its parts: it has passed only if both have.
func worstOfParts(a, b suite.Status) suite.Status {
	order := []suite.Status{"", suite.Passed, suite.Skipped, suite.Error, suite.Failed}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// systemOf is empty for any other word, such as the name of a team's own system.
func systemOf(text string) suite.System {
	system := suite.System(strings.ToLower(strings.TrimSpace(text)))
	if system == suite.Real || system == suite.Simulated || system == suite.Manual {
		return system
	}
	return ""
}
