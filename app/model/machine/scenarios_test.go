package machine

import (
	"slices"
	"strings"
	"testing"

	"eventour/app/project"
	"eventour/xmachine"
)

func TestAScenarioIsATestOnceOrElseAWarning(t *testing.T) {
	call := func(n xmachine.Literal) xmachine.Call {
		return xmachine.Call{Input: "add", Args: map[string]xmachine.Literal{"n": n}}
	}
	source := &xmachine.Machine{Name: "M", Initial: "a", NoRefusals: true, States: []xmachine.State{{ID: "a"}, {ID: "b"}},
		Inputs:      []xmachine.Input{{Name: "add", Params: []xmachine.Param{{Name: "n", Type: "int", Min: "0", Max: "99"}}}},
		Functions:   []xmachine.Function{{Name: "ADD", Input: "add", Guard: "n > 0", Output: "Added", Returns: "n * 2"}},
		Transitions: []xmachine.Transition{{From: "a", Function: "ADD", To: "b"}}}
	tour := project.Options{Generate: project.GenerateOptions{Method: "tour"}}
	m, err := Compile(source)
	if err != nil {
		t.Fatal(err)
	}
	plain, err := m.Generate(t.Context(), tour, nil)
	if err != nil {
		t.Fatal(err)
	}
	source.Scenarios = []xmachine.Scenario{
		{Name: "generated", Steps: []xmachine.Call{Call(plain.Suite.Steps[0])}}, {Name: "new", Steps: []xmachine.Call{call("37")}},
		{Name: "refused", Steps: []xmachine.Call{call("1"), call("1")}}, {Name: "out of range", Steps: []xmachine.Call{call("100")}}, {Name: "empty"}}
	made, err := m.Generate(t.Context(), tour, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := made.Suite
	if len(s.Tests) != 2 || s.Tests[0].Title != "generated" || s.Tests[1].Title != "new" || string(s.Steps[s.Tests[1].Steps[0]].Returns) != "74" ||
		!strings.HasSuffix(s.Guarantee, "add 1 test and 1 step.") {
		t.Errorf("got %+v", s)
	}
	problems, _ := Verify(t.Context(), source, nil)
	var warnings []string
	for _, p := range problems {
		if p.Code == "bad-scenario" {
			warnings = append(warnings, p.Message)
		}
	}
	if len(warnings) != 3 || !strings.Contains(warnings[0], "at step 2") || !slices.Equal(warnings, s.Gaps) {
		t.Errorf("the warnings are %q, and the gaps %q", warnings, s.Gaps)
	}
}
