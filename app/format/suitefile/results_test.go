package suitefile

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"eventour/prioritize/suite"
)

func TestResultsInEachFormat(t *testing.T) {
	for name, step := range map[string]int{"results.csv": 2, "results.json": 2, "results.xml": 0} {
		want := []suite.Result{{ID: "T1", Status: suite.Failed, Step: step, Message: "no café, no cart"},
			{ID: "T2", Status: suite.Passed}, {ID: "T3", Status: suite.Skipped}}
		for i, fingerprint := range shop(t).Fingerprints() {
			want[i].Fingerprint = fingerprint
		}
		for how, data := range resaved(t, sample(t, name)) {
			var w warnings
			got, err := parseResults(data, shop(t), &w)
			if !reflect.DeepEqual(got, want) || len(w) > 1 {
				t.Errorf("%s, %s: %+v, %q, %v", name, how, got, w, err)
			}
		}
	}
}

func TestResultsAsPeopleAndToolsWriteThem(t *testing.T) {
	for _, c := range [][3]string{
		{"Test;Result\nT3;NOK\nT1;✓\nT2;Not run", "T1 passed,T2 skipped,T3 failed", "nothing but an id"},
		{"test,status\nT1,pass\nT2,\nT3,pass", "T1 passed,T3 passed", `no result: "T2"`},
		{"test,status\nT1,pass\n,fail\nT1,error", "T1 failed", "the worst was kept"},
		{"test,status\nT1,pass\nT9,fail", "T1 passed", `match no test, and were left out: "T9"`},
		{"test,status,step\nT1,fail,the cart", "T1 failed At the cart.", "no result"},
		{`[{"id": "T2", "status": "ERROR"}]`, "T2 error", "no result"},
		{`<testcase name="T1"><failure>why</failure><error/></testcase>`, "T1 failed why", "no result"},
		{`<testcase name="T1" status="notrun"/>`, "T1 skipped", "no result"},
		{"<?xml version='1.0' encoding='ISO-8859-1'?><testcase name='T1'><error message='Gr\xf6\xdfe'/></testcase>", "T1 error Größe", "no result"},
	} {
		var w warnings
		results, err := parseResults([]byte(c[0]), shop(t), &w)
		check(t, err)
		var got []string
		for _, r := range results {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s", r.ID, r.Status, r.Message)))
		}
		if strings.Join(got, ",") != c[1] {
			t.Errorf("%q: %q", c[0], got)
		}
		wantWarning(t, w, c[2])
	}
}

func TestBadResultsAreRefusedWithThePlace(t *testing.T) {
	for text, message := range map[string]string{
		"test,status\nT1,pass\nT2,meh":      `line 3: the status "meh"`,
		"test,status,step\nT2,fail,2":       "results of another suite",
		"test,status,seconds\nT1,pass,long": `line 2: the seconds "long"`,
		"test,status\nT1,":                  "no test has a result",
		"test,status\nX,pass":               "none of its ids",
		`{"tests": []}`:                     `no list of "results"`,
		`{"results": [{"step": "one"}]}`:    `"step" has text`,
		"<a>\n<testcase></a>":               "line 2",
		"<html/>":                           "no testcase",
	} {
		_, err := parseResults([]byte(text), shop(t), new(warnings))
		wantError(t, err, message)
	}
}
