package suite

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// ofNames makes a suite from tests such as "Open,Pay". A step that ends in ! is refused.
func ofNames(tests ...string) *Suite {
	s, positions := &Suite{}, map[string]int32{}
	for _, text := range tests {
		var t Test
		for name := range strings.SplitSeq(text, ",") {
			if _, ok := positions[name]; !ok {
				plain, refused := strings.CutSuffix(name, "!")
				positions[name], s.Steps = int32(len(s.Steps)), append(s.Steps, Step{Name: plain, Refused: refused})
			}
			t.Steps = append(t.Steps, positions[name])
		}
		s.Tests = append(s.Tests, t)
	}
	return s
}

func titles(s *Suite) (all []string) {
	s.FillTitles()
	for _, t := range s.Tests {
		all = append(all, t.Title)
	}
	return all
}

func TestTitlesNameWhatOnlyTheTestDoes(t *testing.T) {
	got := titles(ofNames(
		"Open,As guest,Pay by card,Card declined,Pay by card,Done",
		"Open,Log in,Pay by card,Card declined,PayPal,Done",
		"Open,As guest,Pay by card,Done",
		"Open,Log in,Pay by card,Log in!",
		"Open,Done",
	))
	want := []string{
		"As guest, then pay by card after “Card declined”",
		"Card declined, then PayPal",
		"As guest, then done after “Pay by card”",
		"Log in, then log in is refused after “Pay by card”",
		"Open, then done",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTitlesDifferAndThoseGivenStay(t *testing.T) {
	test := rapid.StringMatching(`[abc](,[abc]){0,9}!?`)
	rapid.Check(t, func(t *rapid.T) {
		s := ofNames(rapid.SliceOfN(test, 1, 30).Draw(t, "tests")...)
		given := rapid.SampledFrom([]string{"a", "a (2)", "a, then b"}).Draw(t, "given")
		s.Tests[len(s.Tests)-1].Title = given
		got := titles(s)
		if got[len(got)-1] != given || slices.Contains(got, "") || len(slices.Compact(slices.Sorted(slices.Values(got)))) != len(got) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestALongListOfDataIsLeftOutOfATitle(t *testing.T) {
	s := ofNames("Register", "Pay")
	for i, action := range []string{"Register (" + strings.Repeat("a condition: yes; ", 9) + ")", "Pay with Visa"} {
		s.Steps[i].ID, s.Steps[i].Action, s.Steps[i].Args = s.Steps[i].Name, action, map[string]json.RawMessage{"x": []byte("1")}
	}
	if got := titles(s); !slices.Equal(got, []string{"Register", "Pay with Visa"}) {
		t.Errorf("got %q", got)
	}
}
