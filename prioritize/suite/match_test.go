package suite

import (
	"encoding/json"
	"maps"
	"os"
	"testing"
)

func TestMatch(t *testing.T) {
	var cases []struct {
		Name  string
		Steps []struct {
			Step    Step
			Sent    map[string]json.RawMessage
			Output  string
			Returns json.RawMessage
			Matches bool
		}
	}
	text, err := os.ReadFile("testdata/matches.json")
	if err != nil || json.Unmarshal(text, &cases) != nil || len(cases) == 0 {
		t.Fatalf("cannot read the cases: %v", err)
	}
	for _, c := range cases {
		var b Bindings
		for i, s := range c.Steps {
			if sent := b.Args(&s.Step); !maps.EqualFunc(sent, s.Sent, func(a, b json.RawMessage) bool { return string(a) == string(b) }) {
				t.Errorf("%s, step %d: sent %s, want %s", c.Name, i+1, sent, s.Sent)
			}
			if got := b.Match(&s.Step, s.Output, s.Returns); got != s.Matches {
				t.Errorf("%s, step %d: matches is %v", c.Name, i+1, got)
			}
		}
	}
}

func TestWhatAStepAllowsCountsForItsFingerprint(t *testing.T) {
	plain := Step{Input: "get", Output: "200", Returns: json.RawMessage(`"<order 1>"`)}
	s := &Suite{Steps: []Step{plain, plain, plain, plain}}
	s.Steps[1].Also, s.Steps[2].Partial, s.Steps[3].IDs = []string{"202"}, true, []string{"<order 1>"}
	for i := range s.Steps {
		s.Tests = append(s.Tests, Test{Steps: []int32{int32(i)}})
	}
	seen := map[string]bool{}
	for _, fingerprint := range s.Fingerprints() {
		seen[fingerprint] = true
	}
	if len(seen) != len(s.Tests) {
		t.Errorf("%d fingerprints for %d tests", len(seen), len(s.Tests))
	}
}
