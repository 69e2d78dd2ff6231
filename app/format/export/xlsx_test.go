package export

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"eventour/app/format/suitefile"
	"eventour/prioritize/suite"
)

func open(t *testing.T, data []byte) *excelize.File {
	t.Helper()
	f, err := excelize.OpenReader(bytes.NewReader(data))
	check(t, err)
	t.Cleanup(func() { check(t, f.Close()) })
	return f
}

func rowsOf(t *testing.T, f *excelize.File, sheet string) [][]string {
	t.Helper()
	rows, err := f.GetRows(sheet)
	check(t, err)
	return rows
}

func TestWorkbookKeepsNamesAsText(t *testing.T) {
	extra := Table{Name: "Attributes", Header: awkward, Rows: [][]Cell{texts(awkward), {Number(0.25), Text("\x1b")}}}
	f := open(t, written(t, XLSX, awkwardSuite(), Extras{Tables: []Table{extra}}))
	same(t, f.GetSheetList(), []string{"Tests", "Steps", "Attributes", "About"})
	same(t, rowsOf(t, f, "Attributes"), [][]string{awkward, awkward, {"0.25", `\x1b`}})
	tests, steps := rowsOf(t, f, "Tests"), rowsOf(t, f, "Steps")
	under := func(row int, heading string) string { return steps[row][slices.Index(steps[0], heading)] }
	for n, name := range awkward {
		same(t, []string{tests[n+1][1], under(2*n+1, "id"), under(2*n+1, "action"), under(2*n+1, "expected")}, []string{name, name, name, name})
		cell := fmt.Sprint("A", 2*n+2)
		if kind, _ := f.GetCellType("Steps", cell); kind != excelize.CellTypeInlineString && kind != excelize.CellTypeSharedString {
			t.Errorf("%q is not text", name)
		}
	}
	if height, err := f.GetRowHeight("Tests", 2+slices.Index(awkward, "two\nlines")); height != 30 {
		t.Errorf("a row of two lines is %v high: %v", height, err)
	}
	for _, sheet := range f.GetSheetList() {
		if panes, err := f.GetPanes(sheet); !panes.Freeze || panes.YSplit != 1 {
			t.Errorf("%s has no frozen header: %v", sheet, err)
		}
	}
}

func TestAFilledInWorkbookReadsBackAsResults(t *testing.T) {
	f := open(t, written(t, XLSX, ovenSuite(), Extras{}))
	if choices, err := f.GetDataValidations("Tests"); len(choices) != 1 || !strings.HasPrefix(choices[0].Sqref, "G2:G") {
		t.Errorf("the status column has no list: %v", err)
	}
	for cell, value := range map[string]any{"G2": "Failed", "H2": 3, "K2": "it started", "G3": "passed", "G5": " OK "} {
		check(t, f.SetCellValue("Tests", cell, value))
	}
	saved, err := f.WriteToBuffer()
	check(t, err)
	results, warnings := resultsIn(t, saved.Bytes(), ovenSuite())
	same(t, results, withFingerprints(ovenSuite(), []suite.Result{{ID: "T1", Status: suite.Failed, Step: 3, Message: "it started", System: suite.Manual},
		{ID: "T2", Status: suite.Passed, System: suite.Manual}, {ID: "T4", Status: suite.Passed, System: suite.Manual}}))
	same(t, warnings, []string{`these tests have no result: "T3"`})
}

func TestTheWorkbookIsOneToTestFrom(t *testing.T) {
	f := open(t, written(t, XLSX, ovenSuite(), Extras{Tables: []Table{{Name: "Requirements"}}, Appendix: []Table{{Name: "Clusters"}}}))
	same(t, f.GetSheetList(), []string{"Tests", "Steps", "Requirements", "About", "Clusters"})
	var shown []string
	for i, heading := range rowsOf(t, f, "Steps")[0] {
		if visible, _ := f.GetColVisible("Steps", string(rune('A'+i))); visible {
			shown = append(shown, heading)
		}
	}
	same(t, shown, []string{"id", "step", "action", "expected", "status", "actual", "notes", "requirements"})
	if choices, err := f.GetDataValidations("Steps"); len(choices) != 1 || !strings.HasPrefix(choices[0].Sqref, "E2:E") {
		t.Errorf("the status column has no list: %v", err)
	}
}

func TestSheetNamesAreMadeLegal(t *testing.T) {
	var out bytes.Buffer
	long := strings.Repeat("x", 40)
	check(t, WriteTables(&out, XLSX, Table{Name: "a/b?"}, Table{Name: "A B"}, Table{}, Table{Name: long}, Table{Name: long}))
	same(t, open(t, out.Bytes()).GetSheetList(), []string{"a b", "A B (2)", "Table", long[:31], long[:27] + " (2)"})
}

func TestTextTooLongForACellGoesOnAndReadsBack(t *testing.T) {
	s := &suite.Suite{Steps: []suite.Step{{Name: strings.Repeat("a 😀", 20_000)}}, Tests: []suite.Test{{ID: "T1", Steps: []int32{0}}}}
	same(t, spelledOut(readBack(t, XLSX, s).Suite) == spelledOut(s), true)
}

func TestTooManyColumnsAreRefused(t *testing.T) {
	err := WriteTables(io.Discard, XLSX, Table{Name: "Wide", Header: make([]string, excelize.MaxColumns+1)})
	if err == nil || !strings.Contains(err.Error(), "limit is 16384") {
		t.Error(err)
	}
}

func TestAFullSheetGoesOnInTheNextAndReadsBack(t *testing.T) {
	s := ovenSuite()
	var out bytes.Buffer
	check(t, writeWorkbook(&out, []sheet{testsSheet(s, ovenResults()), stepsSheet(s, nil), aboutSheet(s)}, 2))
	f := open(t, out.Bytes())
	same(t, f.GetSheetList(), []string{"Tests", "Tests (2)", "Steps", "Steps (2)", "Steps (3)", "Steps (4)", "About", "About (2)"})
	same(t, []int{len(rowsOf(t, f, "Steps (3)")), len(rowsOf(t, f, "Steps (4)"))}, []int{3, 2})
	file, err := suitefile.ParseSuite("oven.xlsx", out.Bytes())
	check(t, err)
	same(t, spelledOut(file.Suite), spelledOut(s))
	results, _ := resultsIn(t, out.Bytes(), s)
	same(t, results, withFingerprints(s, ovenResults()))
}

func TestAWorkbookPastExcelsLimitSaysSo(t *testing.T) {
	s := &suite.Suite{Steps: []suite.Step{{Name: "a"}}, Tests: []suite.Test{{Steps: make([]int32, 1_048_575)}}}
	same(t, Warning(XLSX, s), "")
	s.Tests = append(s.Tests, suite.Test{Steps: []int32{0}})
	same(t, Warning(CSV, s), "")
	var about strings.Builder
	check(t, writeSheets(&about, CSV, []sheet{aboutSheet(s)}))
	for _, text := range []string{Warning(XLSX, s), about.String()} {
		if !strings.Contains(text, "1,048,576 rows, and Excel's limit is 1,048,575") {
			t.Error(text)
		}
	}
}

func TestAWorkbookHasTheSameBytesEachTime(t *testing.T) {
	same(t, bytes.Equal(written(t, XLSX, awkwardSuite(), Extras{}), written(t, XLSX, awkwardSuite(), Extras{})), true)
}
