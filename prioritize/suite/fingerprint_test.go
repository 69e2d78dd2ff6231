package suite_test

import (
	"encoding/json"
	"slices"
	"strconv"
	"testing"

	"eventour/prioritize/suite"
)

func fingerprintOf(steps ...suite.Step) string {
	test := suite.Test{}
	for i := range steps {
		test.Steps = append(test.Steps, int32(i))
	}
	return (&suite.Suite{Steps: steps, Tests: []suite.Test{test}}).Fingerprints()[0]
}

func call(value string) suite.Step {
	return suite.Step{Input: "set", Args: map[string]json.RawMessage{"x": json.RawMessage(value)}}
}

// Users' results hold these. The values were worked out apart from this package, with Python's hashlib.
func TestFingerprintsNeverChange(t *testing.T) {
	machine := call(`{"b":[1.50,"é",true,null],"a":5.0}`)
	machine.Output, machine.Returns = "Done", json.RawMessage("7")
	for want, steps := range map[string][]suite.Step{
		"f1e3b0c44298fc1c14": nil,
		"f167bd57585e0e84e8": {{ID: "pay/card", Name: "Card", Action: "Pay by card", Expect: "A receipt"}, {Name: "Leave", Refused: true}},
		"f18943dc9bdf11f909": {machine},
	} {
		if got := fingerprintOf(steps...); got != want || !suite.IsFingerprint(got) {
			t.Errorf("%+v has the fingerprint %s, want %s", steps, got, want)
		}
	}
}

func TestOtherStepsHaveOtherFingerprints(t *testing.T) {
	a, b := suite.Step{Name: "a"}, suite.Step{Name: "b"}
	seen := map[string][]suite.Step{}
	for _, steps := range [][]suite.Step{
		nil, {a}, {b}, {a, b}, {b, a}, {a, a}, {{Name: "ab"}}, {{Name: "A"}}, {{ID: "x/a", Name: "a"}}, {{ID: "a", Name: "b"}},
		{{Name: "a", Refused: true}}, {{Name: "a", Action: "b"}}, {{Name: "a", Expect: "b"}}, {{Name: "a", Data: "b"}},
		{{Input: "a"}}, {{Input: "a", Output: "b"}}, {{Input: "a", Output: "b", Expect: "c"}},
		{{Input: "a", Output: "b", Returns: json.RawMessage("1")}},
		{call("1")}, {call(`"1"`)}, {call("[1]")}, {call("1.5")}, {call(`"a b"`)}, {call(`"a  b"`)}, {call("null")},
		{call("9007199254740993")}, {call("9007199254740992")},
	} {
		fingerprint := fingerprintOf(steps...)
		if earlier, taken := seen[fingerprint]; taken {
			t.Errorf("%+v and %+v share a fingerprint", earlier, steps)
		}
		seen[fingerprint] = steps
	}
	got := (&suite.Suite{Tests: []suite.Test{{}, {Data: "a"}, {Preconditions: "a"}}}).Fingerprints()
	if got[0] == got[1] || got[0] == got[2] || got[1] == got[2] {
		t.Errorf("a test's data and preconditions must count: %v", got)
	}
}

func TestWhatIsNeitherSentNorExpectedDoesNotCount(t *testing.T) {
	for _, pair := range [][2]suite.Step{
		{{Name: "a"}, {ID: "a", Name: "a", Action: "a", Requirements: []string{"R1"}}},
		{{Input: "a", Name: "f", From: "p", To: "q"}, {Input: "a", Name: "g", From: "r", To: "s"}},
		{{Input: "a", Output: "b"}, {Input: "a", Output: "b", Expect: "b"}},
		{{Name: "café\nau lait"}, {Name: " cafe\u0301\r\nau\u00a0lait"}},
		{call(`{"a":5,"b":"é<"}`), call(`{ "b": "\u00e9\u003c", "a": 5.0 }`)},
	} {
		if fingerprintOf(pair[0]) != fingerprintOf(pair[1]) {
			t.Errorf("%+v and %+v differ", pair[0], pair[1])
		}
	}
	s := suite.Suite{Steps: []suite.Step{{Name: "a"}, {Name: "a"}},
		Tests: []suite.Test{{ID: "T1", Steps: []int32{0}}, {ID: "T2", Title: "b", Priority: "High", Rank: 1, Score: 3, Steps: []int32{1}}}}
	if got := s.Fingerprints(); got[0] != got[1] {
		t.Errorf("the same steps under two ids give %v", got)
	}
}

func BenchmarkFingerprintsOfTenMillionSteps(b *testing.B) {
	s := suite.Suite{}
	var steps []int32
	for i := range int32(100) {
		s.Steps, steps = append(s.Steps, call(strconv.Itoa(int(i)))), append(steps, i)
	}
	s.Tests = slices.Repeat([]suite.Test{{Steps: steps}}, 100_000)
	for b.Loop() {
		s.Fingerprints()
	}
}
