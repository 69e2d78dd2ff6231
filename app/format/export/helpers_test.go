package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"eventour/prioritize/suite"
)

// awkward are names that some format could take for its own syntax.
var awkward = []string{"=SUM(A1)", "<script>", `a "b", c`, "Größe", "日本語", "two\nlines",
	"+1", "-x", "@risk", "'=quoted", "a;b", "a|b", "007", "TRUE", "# *not* `code` [x](y) &amp;", `"""`, "Scenario: x", "]]>", "_x0041_"}

// awkwardSuite has a ranked test for each awkward name, which is its id and all the text of its first step.
func awkwardSuite() *suite.Suite {
	s := &suite.Suite{Model: "<Shop> & co", Seed: 1<<63 + 1, Order: "gain", Guarantee: "Every <arc>.", Gaps: []string{"=gap"}, NextID: 40,
		Steps: []suite.Step{{ID: "login/pay", Name: "Pay", Refused: true}}}
	for n, name := range awkward {
		s.Steps = append(s.Steps, suite.Step{ID: fmt.Sprint("e", n), Name: name, Expect: name, Requirements: []string{name}})
		s.Tests = append(s.Tests, suite.Test{ID: name, Rank: n + 1, Score: 10 / float64(n+1), Steps: []int32{int32(n + 1), 0}})
	}
	return s
}

func ovenSuite() *suite.Suite {
	return &suite.Suite{Model: "Oven", Seed: 1,
		Steps: []suite.Step{
			{Name: "OPEN", Input: "open", Output: "DOpen", From: "IDLE", To: "DOOR_OPEN", Action: "Pull the door", Requirements: []string{"R-1", "R-2"},
				Priority: "normal", Minutes: new(0.5)},
			{Name: "TSET", Input: "tset", Args: map[string]json.RawMessage{"minutes": []byte("5"), "label": []byte(`"<tea>"`)},
				Output: "Clock", Returns: []byte("-5"), From: "DOOR_OPEN", To: "DOOR_OPEN"},
			{Name: "RUN", Input: "run", From: "DOOR_OPEN", To: "DOOR_OPEN", Refused: true},
		},
		Tests: []suite.Test{
			{ID: "T1", Status: "kept", Steps: []int32{0, 1, 2}},
			{ID: "T2", Status: "new", Steps: []int32{0}, Objects: []suite.Object{{Name: "door", Methods: []string{"open"}}}},
			{ID: "T3"},
			{ID: "T4", Steps: []int32{0, 2}},
		}}
}

func ovenResults() []suite.Result {
	return []suite.Result{
		{ID: "T1", Status: suite.Failed, Step: 2, Expected: "Clock(-5)", Actual: "=1<2", Message: "two\nlines"},
		{ID: "T2", Status: suite.Passed},
		{ID: "T3", Status: suite.Error, Message: "crashed"},
		{ID: "T4", Status: suite.Skipped, Message: "not run"},
	}
}

func written(t *testing.T, format Format, s *suite.Suite, extras Extras) []byte {
	t.Helper()
	var out bytes.Buffer
	check(t, WriteSuite(&out, format, s, extras))
	return out.Bytes()
}

// records reads strict CSV as a map for each row, and fails on a field that a spreadsheet would run.
func records(t *testing.T, text []byte) []map[string]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	check(t, err)
	var all []map[string]string
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, field := range row {
			if strings.IndexAny(field, "=+-@") == 0 {
				t.Errorf("%q would be a formula", field)
			}
			record[rows[0][i]] = strings.TrimPrefix(field, "'")
		}
		all = append(all, record)
	}
	return all
}

func oneLine(s string) string { return strings.ReplaceAll(s, "\n", " ") }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %#v\nwant %#v", got, want)
	}
}
