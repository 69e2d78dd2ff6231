package suitefile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/format/export"
	"eventour/prioritize/suite"
)

var resultFormats = []export.Format{export.JSON, export.JUnit, export.CSV, export.XLSX}

// suiteOf makes a test of each "id: step step", in the model M.
func suiteOf(tests ...string) *suite.Suite {
	s := &suite.Suite{Model: "M"}
	for _, text := range tests {
		id, steps, _ := strings.Cut(text, ":")
		test := suite.Test{ID: id}
		for step := range strings.FieldsSeq(steps) {
			test.Steps, s.Steps = append(test.Steps, int32(len(s.Steps))), append(s.Steps, suite.Step{Name: step})
		}
		s.Tests = append(s.Tests, test)
	}
	return s
}

func writtenResultsOf(t testing.TB, format export.Format, s *suite.Suite, results ...suite.Result) []byte {
	t.Helper()
	var out bytes.Buffer
	check(t, export.WriteResults(&out, format, s, results))
	return out.Bytes()
}

func statuses(results []suite.Result) string {
	var all []string
	for _, r := range results {
		all = append(all, strings.TrimSuffix(fmt.Sprintf("%s %s at %d", r.ID, r.Status, r.Step), " at 0"))
	}
	return strings.Join(all, ", ")
}

func wantResults(t *testing.T, data []byte, s *suite.Suite, want, warning string) {
	t.Helper()
	var w warnings
	results, err := parseResults(data, s, &w)
	if got := statuses(results); got != want || err != nil {
		t.Errorf("%.300q\n got %s, %v\nwant %s", data, got, err, want)
	}
	wantWarning(t, w, warning)
}

func TestAResultCountsOnlyForItsSteps(t *testing.T) {
	ran := suiteOf("T1: a b", "T2: a c", "T3: a d")
	for _, format := range resultFormats {
		data := writtenResultsOf(t, format, ran, suite.Result{ID: "T1", Status: suite.Passed},
			suite.Result{ID: "T2", Status: suite.Failed, Step: 2}, suite.Result{ID: "T3", Status: suite.Passed})
		wantResults(t, data, ran, "T1 passed, T2 failed at 2, T3 passed", "")
		wantResults(t, data, suiteOf("T1: a b", "T2: a c", "T3: a d refund"), "T1 passed, T2 failed at 2", `other steps than the test now has, and do not count: "T3"`)
		wantResults(t, data, suiteOf("T1: a c", "T2: new", "T9: a b"), "T1 failed at 2, T9 passed", `"T1 → T9", "T2 → T1"`)
		_, err := parseResults(data, suiteOf("T1: x", "T2: y"), new(warnings))
		wantError(t, err, "every result is for other steps")

		other := *ran
		other.Model = "Other"
		_, err = parseResults(data, &other, new(warnings))
		wantError(t, err, `the model "M", not of "Other"`)
		other.NamedAfterFile = true
		wantResults(t, data, &other, "T1 passed, T2 failed at 2, T3 passed", "")
	}
}

// Whatever becomes of a suite, a test gets a status exactly if a test with its steps had it.
func TestResultsFollowStepsThroughAnyChange(t *testing.T) {
	steps := rapid.SliceOfNDistinct(rapid.StringMatching(`[ab]( [ab]){0,2}`), 1, 6, rapid.ID)
	numbered := func(tests []string) *suite.Suite {
		tests = slices.Clone(tests)
		for i := range tests {
			tests[i] = fmt.Sprintf("T%d: %s", i+1, tests[i])
		}
		return suiteOf(tests...)
	}
	rapid.Check(t, func(r *rapid.T) {
		before, after := steps.Draw(r, "before"), steps.Draw(r, "after")
		var ran, want []suite.Result
		for i := range before {
			ran = append(ran, suite.Result{ID: fmt.Sprint("T", i+1), Status: rapid.SampledFrom([]suite.Status{suite.Passed, suite.Failed}).Draw(r, "status")})
		}
		for i, test := range after {
			if old := slices.Index(before, test); old >= 0 {
				want = append(want, suite.Result{ID: fmt.Sprint("T", i+1), Status: ran[old].Status})
			}
		}
		data := writtenResultsOf(t, rapid.SampledFrom(resultFormats[:3]).Draw(r, "format"), numbered(before), ran...)
		got, err := parseResults(data, numbered(after), new(warnings))
		if statuses(got) != statuses(want) || (err != nil) != (want == nil) {
			r.Fatalf("got %s, %v; want %s", statuses(got), err, statuses(want))
		}
	})
}

func TestTestsWithTheSameStepsKeepTheirOwnResults(t *testing.T) {
	twins := suiteOf("T1: a", "T2: a")
	data := writtenResultsOf(t, export.JSON, twins, suite.Result{ID: "T1", Status: suite.Failed}, suite.Result{ID: "T2", Status: suite.Passed})
	wantResults(t, data, twins, "T1 failed, T2 passed", "")
	wantResults(t, data, suiteOf("T2: a", "T3: a"), "T2 passed, T3 failed", "followed")
	wantResults(t, writtenResultsOf(t, export.JSON, twins, suite.Result{ID: "T2", Status: suite.Passed}), twins, "T2 passed", `no result: "T1"`)
}

// The files in released-results are frozen: the first release wrote them.
func TestResultsOfTheFirstRelease(t *testing.T) {
	open := func(name string) *suite.Suite {
		file, err := ReadSuite("testdata/released-results/" + name)
		check(t, err)
		return file.Suite
	}
	shop, refund := open("shop-suite.json"), open("refund-suite.json")
	renumbered, hotel := shop.Pick([]int{2, 0, 1}), *shop
	for i := range renumbered.Tests {
		renumbered.Tests[i].ID = fmt.Sprint("T", i+1)
	}
	hotel.Model = "Hotel"
	for extension, hasSteps := range map[string]bool{"json": false, "csv": false, "xml": true, "xlsx": true} {
		data := sample(t, "released-results/shop."+extension)
		if _, err := parseResults(data, &hotel, new(warnings)); extension != "csv" {
			wantError(t, err, `the model "Shop", not of "Hotel"`)
		}
		if !hasSteps {
			wantResults(t, data, shop, "T1 passed, T2 passed, T3 failed at 5", "nothing but an id")
			continue
		}
		wantResults(t, data, shop, "T1 passed, T2 passed, T3 failed at 5", "")
		wantResults(t, data, refund, "T2 passed", `do not count: "T1", "T3"`)
		wantResults(t, data, renumbered, "T1 failed at 5, T2 passed, T3 passed", "followed")
		expectsMore := *shop
		expectsMore.Steps = slices.Clone(shop.Steps)
		expectsMore.Steps[shop.Tests[1].Steps[6]].Expect = "A receipt"
		wantResults(t, data, &expectsMore, "T1 passed, T3 failed at 5", `do not count: "T2"`)
	}
	_, err := parseResults([]byte(`{"model": "Shop", "results": [{"id": "T1", "status": "failed", "step": 1, "expected": "Refused"}]}`), shop, new(warnings))
	wantError(t, err, "results of another suite")
}

func TestOtherToolsResults(t *testing.T) {
	s := suiteOf("T1: open add pay", "T2: open leave", "T3: help")
	for _, c := range [][3]string{
		// The tool's own ids, with ours in the title.
		{"ID,Title,Status\nT1,\"T3: Open the page, then sign in\",Failed\nT2,T1: Buy,Passed\nT3,Their own test,Passed", "T1 passed, T3 failed", "Their own test"},
		{"ID,Title,Status\nT5001,T3: help,Failed\nPRJ-7,\"T1: open to pay, in 3 steps\",Passed", "T1 passed, T3 failed", "no result"},
		{"ID,Case ID,Summary,Status\nT1,C1,T3 - Help,Failed\nT2,C2,[T1] Buy,Passed", "T1 passed, T3 failed", "no result"},
		{"ID,Test Case,Status\nT1,T3: help,Failed", "T3 failed", "no result"},
		{"ID,Title,Status\nT1,T2 again,Passed\nT2,Leave,Failed\nT3,Help,Passed", "T1 passed, T2 failed, T3 passed", "nothing but an id"},
		// Titles and steps of tests that have changed.
		{"Title,Status\n\"T1: open to pay, in 4 steps\",pass\n\"T2: open, then add\",pass\nT3: help,pass", "T3 passed", `do not count: "T1", "T2"`},
		{`<testsuite><testcase name="T1: open to add, in 3 steps"/><testcase name="T2: open, then leave"/></testsuite>`, "T2 passed", `do not count: "T1"`},
		{"test,steps,status\nT1,open → pay,pass\nT3,\"1. Open\n2. Leave\",fail", "T2 failed", `do not count: "T1"`},
		{"test,steps,status\nT1,open → … (2 more on the Steps sheet),pass\nT2,open → … (2 more on the Steps sheet),pass", "T1 passed", `do not count: "T2"`},
		{"test,steps,status\nT1,3,pass\nT2,5,pass", "T1 passed", `do not count: "T2"`},
		{"test,action,status\nT1,open,pass\n,pay,\nT2,open,pass\n,leave,", "T2 passed", `do not count: "T1"`},
		// A status for each step.
		{"test,action,status\nT1,open,pass\n,add,pass\n,pay,\nT2,open,pass\n,leave,fail\nT3,help,pass", "T1 skipped at 3, T2 failed at 2, T3 passed", ""},
		{"test,step,status\nT2,2,blocked\nT2,1,pass\nT1,1,pass\nT3,1,pass", "T1 skipped at 2, T2 skipped at 2, T3 passed", "nothing but an id"},
		{"rank,id,step,name,status\n,T2,1,open,fail\n,T2,2,leave,", "T2 failed", "no result"},
		// Several columns of statuses.
		{"Test,Status,Result\nT1,OK,fail\nT2,OK,pass\nT3,OK,", "T1 failed, T2 passed, T3 skipped", `"Status", "Result"`},
		{"Test,Status,Status\nT1,pass,error\nT2,blocked,pass", "T1 error, T2 skipped", "each give a status"},
		{"Test,Status,Result\nT1,Approved,fail\nT2,Draft,pass", "T1 failed, T2 passed", "no result"},
		{"Test,Status,Result\nT1,ok,Failed: no cart\nT2,ok,as it should", "T1 failed, T2 passed", "no result"},
		{"Test,Status,Status (Firefox),Expected status\nT1,pass,fail,\nT2,pass,pass,error", "T1 failed, T2 passed", "no result"},
		// JUnit XML that says several things.
		{`<testcase name="T1"><error message="teardown broke"/><skipped/></testcase>`, "T1 error", "no result"},
		{`<testcase name="T1" status="failed"><skipped/></testcase>`, "T1 failed", "no result"},
		{`<testcase name="T1"><flakyFailure type="x"/></testcase>`, "T1 failed", "no result"},
		{`<testsuite><testcase name="T1" status="run" result="suppressed"/><testcase name="T2" status="run" result="completed"/></testsuite>`, "T1 skipped, T2 passed", "no result"},
		{`<testsuite><testcase name="T1"/><error message="setup broke"/></testsuite>`, "T1 error", "no result"},
	} {
		wantResults(t, []byte(c[0]), s, c[1], c[2])
	}
}

func TestATeamsOwnTitlesAreChecked(t *testing.T) {
	s := suiteOf("1: a", "2: b", "3: c")
	s.Tests[0].Title, s.Tests[1].Title, s.Tests[2].Title = "Log in", "Log out", "Pay"
	wantResults(t, []byte("id,title,status\n1,Log out,fail\n2,log in,pass\n3,Refund,pass"), s, "1 passed, 2 failed", `do not count: "3"`)
	wantResults(t, []byte("title,status\nPay,fail"), s, "3 failed", "no result")
}

func TestSystemAndSecondsReadBack(t *testing.T) {
	s := suiteOf("T1: a", "T2: b", "T3: c", "T4: d")
	var want []suite.Result
	for i, system := range []suite.System{suite.Real, suite.Simulated, suite.Manual, ""} {
		want = append(want, suite.Result{ID: s.Tests[i].ID, Status: suite.Passed, Message: "seen", System: system, Seconds: float64(i) * 0.000125, Fingerprint: s.Fingerprints()[i]})
	}
	for _, format := range resultFormats {
		if got, err := parseResults(writtenResultsOf(t, format, s, want...), s, new(warnings)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", format, got, err)
		}
	}
	got, err := parseResults([]byte("test;status;seconds;system\nT1;pass;1,5;staging\nT2;skip;n/a;\nT3;skip;-;"), s, new(warnings))
	if err != nil || got[0].Seconds != 1.5 || got[0].System != "" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestJoiningFiles(t *testing.T) {
	s, dir := suiteOf("T1: a", "T2: b"), t.TempDir()
	var paths []string
	for i, data := range [][]byte{
		writtenResultsOf(t, export.JUnit, s, suite.Result{ID: "T1", Status: suite.Passed, System: suite.Simulated}),
		writtenResultsOf(t, export.JSON, s, suite.Result{ID: "T1", Status: suite.Passed, System: suite.Real}),
		writtenResultsOf(t, export.CSV, suiteOf("T2: old"), suite.Result{ID: "T2", Status: suite.Failed}),
	} {
		paths = append(paths, filepath.Join(dir, fmt.Sprint(i)))
		check(t, os.WriteFile(paths[i], data, 0o600))
	}
	run, err := ReadRun(s, paths...)
	check(t, err)
	if statuses(run.Results) != "T1 passed, T2 skipped" || run.Results[0].System != suite.Real {
		t.Errorf("got %+v", run.Results)
	}
	wantWarning(t, run.Warnings, `every result is for other steps than these tests have: "T2"`)
}

func TestASuitesFileGivesItsOwnResults(t *testing.T) {
	s := suiteOf("T1: a", "T2: b")
	for _, format := range []export.Format{export.JSON, export.XLSX} {
		var out bytes.Buffer
		check(t, export.WriteSuite(&out, format, s, export.Extras{Results: []suite.Result{{ID: "T2", Status: suite.Failed, Step: 1}}}))
		file, err := ParseSuite("filled", out.Bytes())
		check(t, err)
		if got := statuses(file.Results); got != "T2 failed at 1" || file.Warnings != nil {
			t.Errorf("%s: %s, %q", format, got, file.Warnings)
		}
	}
	for text, want := range map[string]string{
		"id,steps,status\nA,x → y,pass\nB,z,fail":    "A passed, B failed",
		"id,steps,status\nA,x → y,Draft\nB,z,Review": "",
	} {
		file, err := ParseSuite("cases.csv", []byte(text))
		check(t, err)
		if got := statuses(file.Results); got != want {
			t.Errorf("%q: %s", text, got)
		}
	}
	file, err := ReadSuite("testdata/released-results/shop.xlsx")
	check(t, err)
	if got := statuses(file.Results); got != "T1 passed, T2 passed, T3 failed at 5" {
		t.Errorf("the first release's workbook gives %s", got)
	}
}

func TestHoldsResults(t *testing.T) {
	s, results := suiteOf("T1: a", "T2: b"), []suite.Result{{ID: "T2", Status: suite.Passed}}
	for _, format := range append([]export.Format{export.Aligned, export.Markdown}, resultFormats...) {
		var plain bytes.Buffer
		check(t, export.WriteSuite(&plain, format, s, export.Extras{}))
		if HoldsResults(plain.Bytes()) || !HoldsResults(writtenResultsOf(t, format, s, results...)) {
			t.Errorf("%s: a plain export must hold no results, and a run must", format)
		}
	}
	for text, want := range map[string]bool{
		"": false, "\x00\x01": false, "test,status\nT1,": false, "requirement,status\nR1,passed": false, "id,title,status\n1,Pay,Draft": false,
		"Test;Result\nT1;ok": true, `{"results": [{"id": "T1", "sta`: true, `<testcase name="x"/>`: true, "PK\x03\x04 damaged": true,
	} {
		if HoldsResults([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
