package edit_test

import (
	"fmt"
	"testing"

	"eventour/app/edit"
	"eventour/app/project"
	"eventour/xmachine"
)

func TestScenariosFollowRenamedInputsAndParameters(t *testing.T) {
	args := map[string]xmachine.Literal{"n": "1"}
	before := &project.Project{Machines: []xmachine.Machine{{Name: "M",
		Inputs:    []xmachine.Input{{Name: "add", Params: []xmachine.Param{{Name: "n"}}}, {Name: "take", Params: []xmachine.Param{{Name: "n"}}}},
		Scenarios: []xmachine.Scenario{{Name: "S", Steps: []xmachine.Call{{Input: "add", Args: args}, {Input: "take", Args: args}}}}}}}
	change, err := edit.Apply(before, edit.Batch{
		edit.RenameDefinition{Model: "M", Definition: edit.Definition{Part: xmachine.InputPart}, To: "put"},
		edit.RenameDefinition{Model: "M", Definition: edit.Definition{Part: edit.ParameterPart}, To: "count"}})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(before.Machines[0].Scenarios, change.Project.Machines[0].Scenarios)
	if want := "[{S [add(n=1) take(n=1)]}] [{S [put(count=1) take(n=1)]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
