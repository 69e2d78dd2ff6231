package suitefile

import (
	"bytes"
	"fmt"
	"maps"
	"testing"

	"eventour/app/format/export"
	"eventour/prioritize/suite"
)

func titledSuite() *suite.Suite {
	s := suiteOf("T1: open pay", "T2: open leave", "T3: open")
	s.Tests[0].Title, s.Tests[1].Title, s.Tests[2].Title = "Pay by card", "Leave", "Only look"
	return s
}

func TestAToolsExportOpensWithItsIDs(t *testing.T) {
	for text, want := range map[string]string{
		"ID,Title,Section,Steps (Step)\nC7,T1: Pay by card,Shop,open\n,,,pay\n":                    "T1 map[testrail:C7]",
		"ID,Title,Section,Steps (Step)\nC7,Pay by card,Shop,open\n":                                "C7 map[testrail:C7]",
		"Summary,Issue key,Issue id,Action\nT2: Leave,SHOP-12,10044,open\n":                        "T2 map[xray:SHOP-12]",
		"ID,Work Item Type,Title,Test Step,Step Action\n41,Test Case,T3: Only look,,\n,,,1,open\n": "T3 map[azure:41]",
		"ID,Title,Steps\nC7,A team's own,open\n":                                                   "C7 map[]",
	} {
		file, err := ParseSuite("s.csv", []byte(text))
		check(t, err)
		if test := file.Suite.Tests[0]; fmt.Sprint(test.ID, " ", test.External) != want {
			t.Errorf("%q gives %+v", text, test)
		}
	}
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
	wantResults(t, []byte("Key,Status\nSHOP-12,FAILED\n"), s, "T1 failed", "no result")
}
