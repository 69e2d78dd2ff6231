package export

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app/format/suitefile"
	"eventour/prioritize/suite"
)

// spelledOut returns the tests with their steps in full, since readers number steps in their own way.
func spelledOut(s *suite.Suite) string {
	var b strings.Builder
	for _, t := range s.Tests {
		var steps []suite.Step
		for _, i := range t.Steps {
			steps = append(steps, s.Steps[i])
		}
		t.Steps = nil
		b.WriteString(jsonText(t) + jsonText(steps) + "\n")
	}
	return b.String()
}

func readBack(t *testing.T, format Format, s *suite.Suite) *suitefile.File {
	t.Helper()
	file, err := suitefile.ParseSuite("suite."+string(format), append([]byte(format.FilePrefix()), written(t, format, s, Extras{})...))
	check(t, err)
	return file
}

func TestSuitesReadBack(t *testing.T) {
	for _, format := range []Format{JSON, CSV, XLSX} {
		t.Run(string(format), func(t *testing.T) {
			same(t, spelledOut(readBack(t, format, ovenSuite()).Suite), spelledOut(ovenSuite()))
			want := awkwardSuite()
			file := readBack(t, format, want)
			same(t, spelledOut(file.Suite), spelledOut(want))
			same(t, file.Warnings, nil)
			if format != CSV {
				file.Suite.Steps, file.Suite.Tests = want.Steps, want.Tests
				same(t, file.Suite, want)
			}
		})
	}
}

func TestAnyNameReadsBack(t *testing.T) {
	// A table's cells are trimmed when they are read.
	name := rapid.StringOfN(rapid.RuneFrom([]rune("ab1 ,;|\t\n\"'=-@[]{}<&\\_xö語😀")), 1, 8, -1).
		Filter(func(s string) bool { return s == strings.TrimSpace(s) })
	rapid.Check(t, func(r *rapid.T) {
		s := &suite.Suite{}
		for n, id := range rapid.SliceOfNDistinct(name, 1, 4, rapid.ID).Draw(r, "ids") {
			s.Steps = append(s.Steps, suite.Step{Name: name.Draw(r, "name"), Expect: name.Draw(r, "expect"),
				Action: name.Draw(r, "action"), Requirements: rapid.SliceOfN(name, 0, 2).Draw(r, "requirements")})
			s.Tests = append(s.Tests, suite.Test{ID: id, Steps: []int32{int32(n), 0}})
		}
		format := rapid.SampledFrom([]Format{JSON, CSV, CSV, XLSX}).Draw(r, "format")
		file, err := suitefile.ParseSuite("suite."+string(format), written(t, format, s, Extras{}))
		if err != nil {
			r.Fatal(err)
		}
		if got, want := spelledOut(file.Suite), spelledOut(s); got != want {
			r.Fatalf("\n got %s\nwant %s", got, want)
		}
	})
}

func TestVendorsFilesReadBackAsSteps(t *testing.T) {
	for _, format := range []Format{TestRail, Xray, Azure} {
		file, err := suitefile.ParseSuite("suite.csv", written(t, format, awkwardSuite(), Extras{}))
		check(t, err)
		var names []string
		for _, test := range file.Suite.Tests {
			same(t, len(test.Steps), 2)
			names = append(names, file.Suite.Steps[test.Steps[0]].Name)
		}
		same(t, names, awkward)
	}
}

func resultsIn(t *testing.T, data []byte, s *suite.Suite) ([]suite.Result, []string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "results")
	check(t, os.WriteFile(path, data, 0o600))
	results, warnings, err := suitefile.ReadResults(path, s)
	check(t, err)
	return results, warnings
}

func TestResultsReadBack(t *testing.T) {
	var named []suite.Result
	for _, name := range awkward {
		named = append(named, suite.Result{ID: name, Status: suite.Failed, Step: 1, Expected: name, Actual: name, Message: name})
	}
	for _, format := range []Format{JSON, CSV, XLSX, JUnit} {
		t.Run(string(format), func(t *testing.T) {
			for s, want := range map[*suite.Suite][]suite.Result{ovenSuite(): ovenResults(), awkwardSuite(): named} {
				var out bytes.Buffer
				check(t, WriteResults(&out, format, s, want))
				got, warnings := resultsIn(t, out.Bytes(), s)
				same(t, got, withFingerprints(s, want))
				same(t, warnings, nil)
			}
		})
	}
}
