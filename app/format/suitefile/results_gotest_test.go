package suitefile

import (
	"fmt"
	"strings"
	"testing"

	"eventour/app/internal/testfiles"
	"eventour/prioritize/suite"
)

const goTestEvents = `go: downloading example.com/other v1.0.0
{"ImportPath":"m/broken [m/broken.test]","Action":"build-output","Output":"# m/broken\n"}
{"Time":"2026-01-01T00:00:00Z","Action":"start","Package":"m"}
{"Action":"run","Package":"m","Test":"TestA"}
{"Action":"run","Package":"m/sub","Test":"TestA"}
{"Action":"run","Package":"m","Test":"TestA/T1"}
{"Action":"output","Package":"m","Test":"TestA/T1","Output":"=== RUN   TestA/T1\n"}
{"Action":"output","Package":"m","Test":"TestA/T1","Output":"    a_test.go:9: wrong\n"}
{"Action":"fail","Package":"m","Test":"TestA/T1","Elapsed":0}
{"Action":"pass","Package":"m/sub","Test":"TestA","Elapsed":1.5}
{"Action":"fail","Package":"m","Test":"TestA","Elapsed":0.25}
{"Action":"run","Package":"m","Test":"TestSkips"}
{"Action":"skip","Package":"m","Test":"TestSkips"}
{"Action":"run","Package":"m","Test":"TestHangs"}
{"Action":"fail","Package":"m","Elapsed":600}
{"Action":"pass","Package":"m/sub"}
{"Action":"pass","Package":"m/elsewhere","Test":"TestSkips"}
{"Action":"output","Package":"m/broken","Output":"FAIL m/broken [build failed]\n"}
{"Action":"fail","Package":"m/broken","FailedBuild":"m/broken [m/broken.test]"}
`

func TestReadsTheEventsOfGoTest(t *testing.T) {
	code := &suite.Suite{Steps: []suite.Step{{Name: "call"}}}
	for _, test := range [][2]string{{"TestA", "m.TestA"}, {"TestSkips", "m.TestSkips"}, {"TestHangs", "m.TestHangs"}, {"sub.TestA", "m/sub.TestA"}, {"broken.TestB", "m/broken.TestB"}} {
		code.Tests = append(code.Tests, suite.Test{ID: test[0], Data: test[1], Steps: []int32{0}})
	}
	generated := &suite.Suite{Steps: code.Steps, Tests: []suite.Test{{ID: "T1", Steps: []int32{0}}}}
	for s, want := range map[*suite.Suite]string{
		code: "TestA failed 0.25 TestA/T1: a_test.go:9: wrong|TestSkips skipped 0 |TestHangs error 0 it never ended|sub.TestA passed 1.5 |" +
			"broken.TestB error 0 its package failed outside any test: FAIL m/broken [build failed]|",
		generated: "T1 failed 0 a_test.go:9: wrong|",
	} {
		for how, data := range testfiles.Saved([]byte(goTestEvents)) {
			results, err := parseResults(data, s, &warnings{})
			got := ""
			for _, r := range results {
				got += fmt.Sprintln(r.ID, r.Status, r.Seconds, r.Message)
			}
			if got = strings.ReplaceAll(got, "\n", "|"); err != nil || got != want {
				t.Errorf("%s: got %s, %v\nwant %s", how, got, err, want)
			}
		}
	}
	_, err := parseResults([]byte(goTestEvents[:len(goTestEvents)-20]), code, &warnings{})
	testfiles.Refused(t, err, "line 19", "cut short")
}
