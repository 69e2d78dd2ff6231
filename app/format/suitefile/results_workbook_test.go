package suitefile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"eventour/app/format/export"
	"eventour/prioritize/suite"
)

// filledIn exports a workbook and types into it. Each entry is a sheet, a heading, a row below the header and the text.
func filledIn(t *testing.T, s *suite.Suite, results []suite.Result, entries ...string) []byte {
	t.Helper()
	var out bytes.Buffer
	check(t, export.WriteSuite(&out, export.XLSX, s, export.Extras{Results: results}))
	book, err := excelize.OpenReader(&out)
	check(t, err)
	for _, entry := range entries {
		var sheet, heading, text string
		var row int
		_, err := fmt.Sscan(entry, &sheet, &heading, &row, &text)
		check(t, err)
		rows, err := book.GetRows(sheet)
		check(t, err)
		cell, err := excelize.CoordinatesToCellName(1+slices.Index(rows[0], heading), 1+row)
		check(t, err)
		check(t, book.SetCellStr(sheet, cell, text))
	}
	saved, err := book.WriteToBuffer()
	check(t, err)
	return saved.Bytes()
}

func spelledResults(t *testing.T, data []byte, s *suite.Suite) (string, []suite.Result) {
	t.Helper()
	results, err := parseResults(data, s, new(warnings))
	check(t, err)
	var spelled []string
	for _, r := range results {
		spelled = append(spelled, strings.TrimSpace(fmt.Sprintln(r.ID, export.StatusText(r), r.Step, r.System, r.Actual+r.Message)))
	}
	return strings.Join(spelled, ", "), results
}

func TestTheStepsSheetReadsBackAsResults(t *testing.T) {
	s := suiteOf("T1: open pay leave", "T2: open")
	passed := []string{"Steps status 1 passed", "Steps status 2 passed", "Steps status 3 passed"}
	for _, c := range []struct {
		before  suite.Result
		entries []string
		want    string
	}{
		{entries: passed, want: "T1 passed 0 manual"},
		{entries: passed[:1], want: "T1 skipped 2 manual only 1 of its 3 steps have a status"},
		{entries: passed[2:], want: "T1 skipped 0 manual only 1 of its 3 steps have a status"},
		{entries: []string{"Steps status 2 failed", "Steps actual 2 declined", "Steps status 4 ok"}, want: "T1 failed 2 manual declined, T2 passed 0 manual"},
		{entries: []string{passed[0], "Steps notes 1 slow", "Steps status 2 Blocked"}, want: "T1 blocked 2 manual Step 1: slow"},
		{entries: []string{"Tests Status 1 passed", passed[0]}, want: "T1 passed 0 manual"},
		{entries: []string{"Tests Status 1 passed", "Steps status 3 failed"}, want: "T1 failed 3 manual"},
		{entries: []string{"Tests Status 1 passed", "Steps status 3 blocked"}, want: "T1 blocked 3 manual"},
		{entries: []string{"Tests Status 1 failed", "Steps status 3 failed"}, want: "T1 failed 3 manual"},
		{suite.Result{Status: suite.Failed, System: suite.Simulated}, passed, "T1 passed 0 manual"},
		{suite.Result{Status: suite.Skipped, System: suite.Manual, Step: 3}, passed[2:], "T1 passed 0 manual"},
	} {
		c.before.ID = "T1"
		got, results := spelledResults(t, filledIn(t, s, []suite.Result{c.before}, c.entries...), s)
		if got != c.want {
			t.Errorf("%q gives %s", c.entries, got)
		}
		if again, _ := spelledResults(t, filledIn(t, s, results), s); again != got {
			t.Errorf("%q is copied as %s", c.entries, again)
		}
	}
}

func TestBlockedReadsBack(t *testing.T) {
	s := suiteOf("T1: open pay")
	for _, format := range resultFormats {
		if got, _ := spelledResults(t, writtenResultsOf(t, format, s, suite.Result{ID: "T1", Status: suite.Skipped, Blocked: true, Step: 2, System: suite.Manual}), s); got != "T1 blocked 2 manual" {
			t.Errorf("%s gives %s", format, got)
		}
	}
}

func TestAGeneratedTitleOfOtherStepsDoesNotCount(t *testing.T) {
	s := suiteOf("T1: open pay leave", "T2: open refund")
	s.Options = []byte("{}")
	s.FillTitles()
	wantResults(t, []byte("title,status\n\"T1: open, then leave\",passed\nT2: Ask for money back,passed\n"), s, "T2 passed", `do not count: "T1"`)
}
