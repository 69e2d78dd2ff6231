package suitefile

import (
	"bytes"
	"fmt"
	"maps"
	"strings"
	"testing"

	"eventour/app/format/export"
	"eventour/app/internal/testfiles"
	"eventour/prioritize/suite"
)

func titledSuite() *suite.Suite {
	s := suiteOf("T1: open pay", "T2: open leave", "T3: open")
	s.Tests[0].Title, s.Tests[1].Title, s.Tests[2].Title = "Pay by card", "Leave", "Only look"
	return s
}

func TestLinksAreReadFromEachToolsExport(t *testing.T) {
	for text, want := range map[string]string{
		"ID,Title,Section\nC7,T1: Pay by card,Shop\nC9,T2: Leave,Shop\nC2,T3: Another suite's test,Bank\n": "testrail map[T1:C7 T2:C9]",
		"ID;Title;Case ID;Status\nT3;T1: Pay by card;C7;Passed\n":                                          "testrail map[T1:C7]",
		"ID,Title\nC7,pay by card\n": "testrail map[T1:C7]",
		"Summary,Issue key,Issue id,Issue Type\nT2: Leave,SHOP-12,10044,Test\nT2: Leave,SHOP-13,10045,Test\n": "xray map[T2:SHOP-12]",
		"ID,Work Item Type,Title,Test Step,Step Action\n41,Test Case,T3: Only look,,\n,,,1,open\n":            "azure map[T3:41]",
		"test,Xray ID\nt3,SHOP-1\n": "xray map[T3:SHOP-1]",
	} {
		if links, err := parseLinks([]byte(text), titledSuite(), new(warnings)); fmt.Sprint(links.Tool, " ", links.IDs) != want {
			t.Errorf("%q gives %v, %v", text, links, err)
		}
	}
	_, err := parseLinks([]byte("ID,Title,Section\nC2,T1: Log in,Bank\n"), titledSuite(), new(warnings))
	testfiles.Refused(t, err, "no case has the title", "C2 T1: Log in")
	_, err = parseLinks([]byte("test,status\nT1,passed\n"), titledSuite(), new(warnings))
	testfiles.Refused(t, err, "no column has the ids")
}

func TestLinksReachEveryExportAndReadBack(t *testing.T) {
	s := titledSuite()
	all := map[string]string{"testrail": "C7", "xray": "SHOP-12", "azure": "41"}
	s.Tests[0].External = all
	for _, format := range []export.Format{export.JSON, export.CSV, export.XLSX, export.TestRail, export.Xray, export.Azure} {
		var out bytes.Buffer
		check(t, export.WriteSuite(&out, format, s, export.Extras{}))
		back, err := ParseSuite("s", out.Bytes())
		check(t, err)
		want := all
		if id := all[string(format)]; id != "" {
			want = map[string]string{string(format): id}
		}
		if tests := back.Suite.Tests; len(tests) != 3 || tests[0].ID != "T1" || len(tests[0].Steps) != 2 || tests[1].ID != "T2" ||
			!maps.Equal(tests[0].External, want) || tests[1].External != nil {
			t.Errorf("%s reads back as %+v", format, tests)
		}
	}
	var out strings.Builder
	if check(t, export.WriteSuite(&out, export.Xray, s, export.Extras{})); strings.Count(out.String(), ",SHOP-12\n") != 2 {
		t.Errorf("the key is not on each row of its test:\n%s", &out)
	}
	wantResults(t, []byte("Key,Status\nSHOP-12,FAILED\n"), s, "T1 failed", "no result")
}
