// Package oven_test runs the Python adapter beside it.
package oven_test

import (
	"encoding/json"
	"os/exec"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/run"
	"eventour/prioritize/suite"
	"eventour/xmachine"
)

// classicSuite has 45 tests: the empty sequence and each transition, times five functions that tell the states apart.
// No test sets the time twice, so every guard holds.
func classicSuite(t *testing.T) *suite.Suite {
	p, err := app.OpenExample("microwave")
	if err != nil {
		t.Fatal(err)
	}
	m := p.Machines[0]
	access := map[string]string{"IDLE": "", "DOOR_OPEN": "OPEN", "COOKING": "RUN"}
	cover := []string{""}
	for _, tr := range m.Transitions {
		cover = append(cover, access[tr.From]+" "+tr.Function)
	}
	s := &suite.Suite{}
	for _, prefix := range cover {
		for _, w := range []string{"OPEN", "CLOSE", "RUN", "TOUT", "INTERRUPT"} {
			names := strings.Fields(prefix + " " + w)
			test, state := suite.Test{ID: strings.Join(names, " ")}, m.Initial
			for _, name := range names {
				f := m.Functions[slices.IndexFunc(m.Functions, func(f xmachine.Function) bool { return f.Name == name })]
				step := suite.Step{Name: name, Input: f.Input, From: state, Refused: true}
				if i := slices.IndexFunc(m.Transitions, func(tr xmachine.Transition) bool { return tr.From == state && tr.Function == name }); i >= 0 {
					step.Refused, step.Output, state = false, f.Output, m.Transitions[i].To
				}
				if name == "TSET" {
					step.Returns = json.RawMessage(strconv.Itoa(len(s.Tests)))
					step.Args = map[string]json.RawMessage{"minutes": step.Returns}
				}
				test.Steps, s.Steps = append(test.Steps, int32(len(s.Steps))), append(s.Steps, step)
			}
			s.Tests = append(s.Tests, test)
		}
	}
	return s
}

func notPassed(t *testing.T, flags ...string) []suite.Result {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	results, err := run.Run(t.Context(), &run.Adapter{Command: append([]string{"python3", "-B", "adapter.py"}, flags...)}, classicSuite(t), run.Options{})
	if err != nil || len(results) != 45 {
		t.Fatalf("%d results, %v", len(results), err)
	}
	for i := range results {
		results[i].Fingerprint, results[i].System, results[i].Seconds = "", "", 0
	}
	return slices.DeleteFunc(results, func(r suite.Result) bool { return r.Status == suite.Passed })
}

func TestTheSoundOvenPassesAll45(t *testing.T) {
	if got := notPassed(t); len(got) > 0 {
		t.Errorf("%+v", got)
	}
}

func TestTheFaultFailsExactlyThree(t *testing.T) {
	want := []suite.Result{
		{ID: "OPEN TSET OPEN", Status: suite.Failed, Step: 3, Expected: "Refused", Actual: "DOpen"},
		{ID: "OPEN TSET CLOSE", Status: suite.Failed, Step: 3, Expected: "DClose", Actual: "Refused"},
		{ID: "OPEN TSET RUN", Status: suite.Failed, Step: 3, Expected: "Refused", Actual: "Work"},
	}
	if got := notPassed(t, "--fault"); !reflect.DeepEqual(got, want) {
		t.Errorf("%+v", got)
	}
}
