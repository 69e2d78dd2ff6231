package order

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"eventour/prioritize/suite"
)

// runOf reads results such as "1:failed:20", the seconds being optional.
func runOf(text string) (run []suite.Result) {
	for field := range strings.FieldsSeq(text) {
		var r suite.Result
		_, _ = fmt.Sscan(strings.ReplaceAll(field, ":", " "), &r.ID, &r.Status, &r.Seconds)
		run = append(run, r)
	}
	return run
}

func historyOf(runs ...string) *History {
	h := &History{}
	for _, run := range runs {
		h.Add(runOf(run))
	}
	return h
}

// threeAlike has the tests 1, 2 and 3, which nothing but a history tells apart.
func threeAlike() *suite.Suite {
	s := ofEvents("a", "b", "c")
	for i := range s.Tests {
		s.Tests[i].ID = fmt.Sprint(i + 1)
	}
	return s
}

func TestGainLearns(t *testing.T) {
	const clean = "1:passed 2:passed 3:passed"
	for why, c := range map[string]struct {
		in   GainInput
		want []int
	}{
		"failed when last run": {GainInput{History: historyOf("1:passed 2:failed 3:passed", "1:passed 2:passed 3:error")}, []int{2, 1, 0}},
		"has never been run":   {GainInput{History: historyOf("1:passed 2:passed 3:skipped")}, []int{2, 0, 1}},
		"touches a change":     {GainInput{History: historyOf(clean), Changed: []bool{false, true, false}}, []int{1, 0, 2}},
		"It touches a change,": {GainInput{Changed: []bool{false, true, false}}, []int{1, 0, 2}},
		"takes about 2 s":      {GainInput{History: historyOf("1:failed:900 2:passed:5 3:passed:2")}, []int{2, 1, 0}},
		// A failure that cut a test short does not make it a quick one.
		"takes about 40 s": {GainInput{History: historyOf("1:passed:40 2:passed:50 3:passed:60", "1:failed:1")}, []int{0, 1, 2}},
	} {
		if r := gain(t, threeAlike(), c.in); !slices.Equal(r.Positions, c.want) || !strings.Contains(r.Why(0), why) {
			t.Errorf("%s: got %v, since %q", why, r.Positions, r.Why(0))
		}
	}
}

func TestASimulatedRunTeachesNothing(t *testing.T) {
	h := &History{}
	h.Add([]suite.Result{{ID: "3", Status: suite.Failed, System: suite.Simulated, Seconds: 0.001}})
	if got, want := gain(t, threeAlike(), GainInput{History: h}), gain(t, threeAlike(), GainInput{}); !slices.Equal(got.Scores, want.Scores) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARecordFollowsTheSteps(t *testing.T) {
	s, h := threeAlike(), &History{}
	prints := s.Fingerprints()
	h.Add([]suite.Result{{ID: "old", Fingerprint: prints[2], Status: suite.Failed}, {ID: "1", Fingerprint: prints[0], Status: suite.Passed},
		{ID: "2", Fingerprint: "f1 of other steps", Status: suite.Passed}})
	r := gain(t, s, GainInput{History: h})
	if !strings.Contains(r.Why(slices.Index(r.Positions, 2)), "failed when last run") || !strings.Contains(r.Why(slices.Index(r.Positions, 1)), "touches a change") || r.Positions[2] != 0 {
		t.Errorf("got %v: %s %s", r.Positions, r.Why(0), r.Why(1))
	}
}

func TestTheFailureModelFindsTheTrueWeights(t *testing.T) {
	truth, random := signals{isNew: 0.3, failedLast: 2, recentRate: 0.5, passedAmong: 0.2}, rand.New(rand.NewPCG(1, 2))
	var m failureModel
	for range 400 {
		seen, failed := make([]signals, 200), make([]bool, 200)
		for i := range seen {
			sum := 0.0
			for j := range seen[i] {
				seen[i][j] = random.Float64()
				sum += truth[j] * seen[i][j]
			}
			failed[i] = random.Float64() < 0.02*math.Exp(sum)
		}
		m.learn(seen, failed)
	}
	for j, want := range truth {
		if got := usualWeights[j] + m.shift[j]; math.Abs(got-want) > 0.2 {
			t.Errorf("signal %d weighs %.2f, want %g", j, got, want)
		}
	}
}

func TestGainFollowsUsage(t *testing.T) {
	s := ofEvents("a b", "a c", "a d")
	r := gain(t, s, GainInput{Usage: Usage{{Outside, 0}: 100, {0, 3}: 90, {3, Outside}: 90, {0, 2}: 10, {2, Outside}: 10}})
	if !slices.Equal(r.Positions, []int{2, 1, 0}) || r.Scores[2] <= 0 {
		t.Errorf("got %v", r)
	}
}
