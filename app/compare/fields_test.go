package compare

import (
	"strings"
	"testing"
)

func TestANewFieldIsCompared(t *testing.T) {
	type event struct {
		Notes   string            `json:"notes"`
		Colour  string            `json:"colour,omitempty"`
		Cost    *float64          `json:"cost,omitempty"`
		Tags    []string          `json:"tags"`
		Guard   string            `json:"guard"`
		Updates map[string]string `json:"update"`
	}
	before := event{"a", "red", nil, nil, "n>0", map[string]string{"n": "n+1"}}
	after := event{"b", "blue", new(2.5), []string{}, "count > 0", map[string]string{"count": "count + 1"}}
	got := strings.Join(changedFields(before, after, renaming{variables: map[string]string{"n": "count"}}), "; ")
	if want := "colour was “red”, is “blue”; cost was none, is “2.5”"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
