package esg

import (
	"encoding/json"
	"testing"
)

func TestPriorityAndMinutesAreChecked(t *testing.T) {
	for fields, want := range map[string]string{
		`"priority": " High", "minutes": 0`: "", `"priority": "top"`: "bad-priority", `"minutes": -1`: "bad-minutes",
		`"minutes": 1e300`: "bad-minutes", `"minutes": 2, "refinement": "Inner"`: "compound-minutes",
	} {
		e := Event{ID: "a"}
		if err := json.Unmarshal([]byte("{"+fields+"}"), &e); err != nil {
			t.Fatal(err)
		}
		arcs, got := []Arc{{From: Entry, To: "a"}, {From: "a", To: Exit}}, ""
		for _, p := range Check([]Graph{{Name: "Root", Events: []Event{e}, Arcs: arcs}, {Name: "Inner", Events: []Event{{ID: "a"}}, Arcs: arcs}}) {
			got += p.Code
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}
