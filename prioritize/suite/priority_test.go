package suite

import "testing"

func TestParsePriority(t *testing.T) {
	for text, want := range map[string]Priority{"": Normal, "critical": Critical, " HIGH ": High, "Medium": Normal, "Blocker": Critical,
		"P0": Critical, "p1": High, "2": Normal, "P3": Low, "4 - Critical": Critical, "1 - Low": Low, "smoke": Normal} {
		if got := ParsePriority(text); got != want {
			t.Errorf("%q is %v, want %v", text, got, want)
		}
	}
}

func TestPriorityOfATest(t *testing.T) {
	s := &Suite{Steps: []Step{{Priority: "low"}, {}, {Priority: "critical"}, {Priority: "critical", Refused: true}}}
	for _, c := range []struct {
		test Test
		want string
	}{
		{Test{}, ""}, {Test{Steps: []int32{0, 3}}, "Low"}, {Test{Steps: []int32{0, 1}}, ""},
		{Test{Steps: []int32{2, 0}}, "Critical"}, {Test{Priority: "Minor", Steps: []int32{2}}, "Minor"},
	} {
		if got := s.Priority(c.test); got != c.want {
			t.Errorf("%+v is %v, want %v", c.test, got, c.want)
		}
	}
}
