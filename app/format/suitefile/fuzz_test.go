package suitefile

import (
	"bytes"
	"slices"
	"testing"

	"eventour/app/format/export"
)

// checkSuite wants whatever is read to be a whole suite, which can be written and read again.
func checkSuite(t *testing.T, path string, data []byte) {
	file, err := ParseSuite(path, data)
	if err != nil {
		return
	}
	var saved bytes.Buffer
	check(t, export.WriteSuite(&saved, export.JSON, file.Suite, export.Extras{}))
	again, err := ParseSuite("again.json", saved.Bytes())
	check(t, err)
	if got, want := outline(again.Suite), outline(file.Suite); got != want {
		t.Errorf("read as %q, and again as %q", want, got)
	}
}

func fuzzSuite(f *testing.F, path string, seeds ...[]byte) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkSuite(t, path, data) })
}

func FuzzJSON(f *testing.F)  { fuzzSuite(f, "s.json", sample(f, "suite.json")) }
func FuzzLines(f *testing.F) { fuzzSuite(f, "s.txt", sample(f, "lines.txt")) }

func FuzzCSV(f *testing.F) {
	fuzzSuite(f, "s.csv", sample(f, "steps.csv"), sample(f, "tests.csv"), []byte("test;step1;step2\nA;x;y;z"),
		[]byte("id,rank,input,args,returns,refused,requirements,objects\nA,1,,,,,R,o\nA,,i,{},1,no,\"[\"\"S\"\"]\","))
}

// FuzzWorkbook changes the XML of a sheet, since changing an archive's bytes only breaks its checksums.
func FuzzWorkbook(f *testing.F) {
	book := workbook(f, "test|step|step (continued)")
	f.Add([]byte(`<worksheet><sheetData><row r="1"><c t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c><c t="s"><v>2</v></c></row>` +
		`<row><c><v>1</v></c><c t="inlineStr"><is><t>x</t></is></c><c t="b"><v>1</v></c></row></sheetData></worksheet>`))
	f.Fuzz(func(t *testing.T, sheet []byte) { checkSuite(t, "s.xlsx", withSheet(t, book, bytes.NewReader(sheet))) })
}

func fuzzMatrix(f *testing.F, parse matrixParser, seed string) {
	s := shop(f)
	f.Add(sample(f, seed))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parse(data, s, new(warnings))
		if err != nil {
			return
		}
		if len(m.Tests) != len(s.Tests) || slices.ContainsFunc(m.Tests, func(items []int32) bool {
			return !slices.IsSorted(items) || len(items) > 0 && int(slices.Max(items)) >= len(m.Names)
		}) {
			t.Errorf("%+v", m)
		}
	})
}

func FuzzCoverage(f *testing.F) { fuzzMatrix(f, parseCoverage, "coverage.txt") }
func FuzzFaults(f *testing.F)   { fuzzMatrix(f, parseFaults, "faults.csv") }

func FuzzResults(f *testing.F) {
	s := shop(f)
	for _, name := range []string{"results.csv", "results.json", "results.xml"} {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		results, _ := parseResults(data, s, new(warnings))
		for _, r := range results {
			position, found := newMatcher(s).find(r.ID)
			if !found || r.Step < 0 || r.Step > len(s.Tests[position].Steps) || weight(r) < 1 {
				t.Errorf("%+v", r)
			}
		}
	})
}
