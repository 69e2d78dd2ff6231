package suitefile

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"eventour/app/format/export"
	"eventour/prioritize/suite"
)

// details writes what a suite says besides its steps' text, as "id|title|priority|preconditions|data|steps' data".
func details(s *suite.Suite) string {
	var tests []string
	for _, t := range s.Tests {
		fields := []string{t.ID, t.Title, t.Priority, t.Preconditions, t.Data}
		for _, i := range t.Steps {
			fields = append(fields, s.Steps[i].Data)
		}
		tests = append(tests, strings.TrimRight(strings.Join(fields, "|"), "|"))
	}
	return strings.Join(tests, "; ")
}

func TestDetailsReachEveryExportAndReadBack(t *testing.T) {
	const want = "C1|Login works|High|User exists|user-1; C2|Search|Low||tea"
	file, err := ParseSuite("s.csv", sample(t, "team-test-cases.csv"))
	check(t, err)
	wantWarning(t, file.Warnings, "")
	if got := details(file.Suite); got != want {
		t.Fatal(got)
	}
	readBack := map[string]string{"json": want, "csv": want, "xlsx": want, "azure": want,
		"testrail": "C1|Login works|High|User exists|user-1; C2|Search|Low|The system is reset.|tea",
		"xray":     "C1|Login works|High|User exists||user-1; C2|Search|Low|||tea"}
	for _, format := range []export.Format{export.JSON, export.CSV, export.XLSX, export.Azure, export.TestRail, export.Xray,
		export.Markdown, export.Gherkin, export.JUnit, export.Aligned} {
		var out bytes.Buffer
		check(t, export.WriteSuite(&out, format, file.Suite, export.Extras{}))
		if want, ok := readBack[string(format)]; ok {
			again, err := ParseSuite("s", out.Bytes())
			check(t, err)
			if got := details(again.Suite); got != want {
				t.Errorf("%s: %s", format, got)
			}
			continue
		}
		for _, text := range []string{"Login works", "High", "User exists", "user-1"} {
			if !strings.Contains(out.String(), text) {
				t.Errorf("%s lacks %q", format, text)
			}
		}
	}
}

func TestDetailsInOtherLayouts(t *testing.T) {
	for n, c := range [][2]string{
		{"ID,Summary,Pre-condition,Step,Test Data,Prio\nA,Pay,Signed in,x,5,P1\nA,Pay,Signed in,y,6,P1", "A|Pay|P1|Signed in||5|6"},
		{"ID,Name,Prerequisites,Step\nA,Pay,,x\n,,Signed in,y\n,,A card,z", "A|Pay||Signed in\nA card"},
		{"ID,Description,Steps,Data\nA,Pay,x → y,5", "A|Pay|||5"},
		{"Title,Steps\nNote: pay,x → y", "Note: pay|Note: pay"},
	} {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			file, err := ParseSuite("s.csv", []byte(c[0]))
			check(t, err)
			wantWarning(t, file.Warnings, "")
			if got := details(file.Suite); got != c[1] {
				t.Errorf("got %q", got)
			}
		})
	}
}
