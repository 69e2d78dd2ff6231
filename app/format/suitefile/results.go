package suitefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/app/internal/jsonfile"
	"eventour/prioritize/suite"
)

// ReadResults reads the results of tests of s from Eventour's JSON, JUnit XML, or a CSV file or workbook with the
// columns test and status. They come in the suite's order; a test without one is absent, and named in a warning.
// Of several results for one test the worst counts.
func ReadResults(path string, s *suite.Suite) ([]suite.Result, []string, error) {
	return read(path, func(data []byte, w *warnings) ([]suite.Result, error) { return parseResults(data, s, w) })
}

// A collector keeps a result for each test.
type collector struct {
	tests    *matcher
	results  []suite.Result
	repeated names
}

func newCollector(s *suite.Suite) *collector {
	return &collector{tests: newMatcher(s), results: make([]suite.Result, len(s.Tests))}
}

var errNoResults = errors.New("no test has a result; give each test that was run the status passed, failed, error or skipped")

func parseResults(data []byte, s *suite.Suite, w *warnings) ([]suite.Result, error) {
	c := newCollector(s)
	if err := c.collect(data, w); err != nil {
		return nil, err
	}
	w.list("these tests have no result", c.missing())
	return slices.DeleteFunc(c.results, func(r suite.Result) bool { return r.Status == "" }), nil
}

// collect reads one file.
func (c *collector) collect(data []byte, w *warnings) error {
	if err := c.parse(data); err != nil {
		return err
	}
	if err := c.tests.report(w); err != nil {
		return err
	}
	if !slices.ContainsFunc(c.results, func(r suite.Result) bool { return r.Status != "" }) {
		return errNoResults
	}
	w.list("these tests have several results, of which the worst was kept", c.repeated)
	return nil
}

func (c *collector) missing() (ids names) {
	for position, r := range c.results {
		if r.Status == "" {
			ids.add(c.tests.suite.Tests[position].ID)
		}
	}
	return ids
}

func (c *collector) parse(data []byte) error {
	if grid.IsWorkbook(data) {
		return c.readTables(data)
	}
	// XML names its own encoding, so it need not decode as other text does.
	switch text, err := decode(data); {
	case startsWith(data, "<") || startsWith(text, "<"):
		return c.readJUnit(data)
	case err != nil:
		return err
	case startsWith(text, "{") || startsWith(text, "["):
		return c.readJSON(text)
	}
	return c.readTables(data)
}

// severity orders the statuses from none to the worst.
var severity = []suite.Status{"", suite.Skipped, suite.Passed, suite.Error, suite.Failed}

// add takes a result whose id and status are spelled as in the file.
func (c *collector) add(r suite.Result) error {
	position, found := c.tests.find(r.ID)
	if !found || strings.TrimSpace(string(r.Status)) == "" {
		return nil
	}
	status, ok := statusOf(string(r.Status))
	if !ok {
		return fmt.Errorf("the status %.60q is unknown; write passed, failed, error or skipped", r.Status)
	}
	test := c.tests.suite.Tests[position]
	if r.Step < 0 || r.Step > len(test.Steps) {
		return fmt.Errorf("test %.60q has %d steps, so it cannot have gone wrong at step %d; are these the results of another suite?",
			test.ID, len(test.Steps), r.Step)
	}
	r.ID, r.Status = test.ID, status
	c.keep(position, r)
	return nil
}

// keep takes a result unless the test has a worse one.
func (c *collector) keep(position int, r suite.Result) {
	kept := &c.results[position]
	if kept.Status != "" && r.Status != "" {
		c.repeated.add(r.ID)
	}
	if slices.Index(severity, r.Status) > slices.Index(severity, kept.Status) {
		*kept = r
	}
}

func statusOf(text string) (suite.Status, bool) {
	switch strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "", ".", "", "!", "", "\ufe0f", "").Replace(text)) {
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

func (c *collector) readJSON(text []byte) error {
	if _, err := jsonfile.Fields(text); err != nil {
		return err
	}
	var file struct {
		Results []struct {
			suite.Result
			ID jsonID `json:"id"`
		} `json:"results"`
	}
	var err error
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
	for n, entry := range file.Results {
		entry.Result.ID = string(entry.ID)
		if err := c.add(entry.Result); err != nil {
			return fmt.Errorf("result %d: %w", n+1, err)
		}
	}
	return nil
}

type resultColumns struct {
	*header
	test, status, step, expected, actual, message int
}

func newResultColumns(keys []string) resultColumns {
	h := newHeader(keys)
	return resultColumns{h, h.take("test " + idHeadings + " " + titleHeadings + " name"),
		h.take("status teststatus result testresult outcome verdict passfail"), h.take("failedstep step"),
		h.take("expected expectedresult"), h.take("actual actualresult"), h.take("message note notes comment comments remarks")}
}

func (c *collector) readTables(data []byte) error {
	tables, err := findTables(data, func(keys []string) int {
		columns := newResultColumns(keys)
		return columns.score(columns.test, columns.status)
	})
	if err != nil {
		return err
	}
	if len(tables) == 0 {
		return errors.New(`no row names the columns; add a header with "test" and "status"`)
	}
	for _, t := range tables {
		columns := newResultColumns(grid.Keys(t.Header.Cells))
		id := ""
		for row, err := range t.Rows {
			if err != nil {
				return err
			}
			// A status beside no id is that of a further step of the test above.
			if row.Cell(columns.test) != "" {
				id = row.Cell(columns.test)
			} else if row.Cell(columns.status) == "" {
				continue
			}
			if err := c.add(columns.result(id, row)); err != nil {
				return rowError(t, row, err)
			}
		}
	}
	return nil
}

func (columns resultColumns) result(id string, row grid.Row) suite.Result {
	r := suite.Result{ID: id, Status: suite.Status(row.Cell(columns.status)), Expected: row.Cell(columns.expected),
		Actual: row.Cell(columns.actual), Message: row.Cell(columns.message)}
	if cell := row.Cell(columns.step); cell != "" {
		var err error
		if r.Step, err = stepNumber(cell); err != nil {
			r.Message = strings.TrimSpace("At " + cell + ". " + r.Message)
		}
	}
	return r
}
