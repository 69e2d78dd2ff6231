package edit_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"eventour/app"
	"eventour/app/edit"
	"eventour/app/project"
	"eventour/xmachine"
)

func bankProject(t *testing.T) (*project.Project, string) {
	p, err := app.OpenExample("bank")
	if err != nil {
		t.Fatal(err)
	}
	return p, p.Machines[0].Name
}

func allDefinitions(m *xmachine.Machine) (all []edit.Definition) {
	for _, part := range []xmachine.Part{xmachine.VariablePart, xmachine.InputPart, xmachine.FunctionPart} {
		for i := range (edit.Definition{Part: part}).Names(m) {
			all = append(all, edit.Definition{Part: part, Index: i})
		}
	}
	for i, in := range m.Inputs {
		for k := range in.Params {
			all = append(all, edit.Definition{Part: edit.ParameterPart, Index: i, Param: k})
		}
	}
	return all
}

func TestRenamingAnyDefinitionKeepsTheMachineWorking(t *testing.T) {
	p, model := bankProject(t)
	p.Options.Generate.W = []string{"OPEN", "DEPOSIT.CLOSE", "UNLOCK BALANCE"}
	original, _ := json.Marshal(p)
	for _, d := range allDefinitions(&p.Machines[0]) {
		old, _ := d.Name(&p.Machines[0])
		next := apply(t, p, edit.RenameDefinition{Model: model, Definition: d, To: "größe"})
		if problems := xmachine.Check(&next.Machines[0]); len(problems) > 0 {
			t.Fatalf("renaming %s: %v", old, problems)
		}
		m, _ := xmachine.Compile(&next.Machines[0])
		if _, err := m.Basis(t.Context(), next.Options.Generate.W); err != nil {
			t.Errorf("renaming %s: %v", old, err)
		}
		if back := apply(t, next, edit.RenameDefinition{Model: model, Definition: d, To: old}); !reflect.DeepEqual(back.Machines, p.Machines) {
			t.Errorf("renaming %s and back gives %+v", old, back.Machines)
		}
		apply(t, p, edit.DeleteDefinition{Model: model, Definition: d})
	}
	if now, _ := json.Marshal(p); !slices.Equal(now, original) {
		t.Error("an edit wrote into the project it was given")
	}
}

func TestNamesThatWouldChangeTheMeaningAreRefused(t *testing.T) {
	p, model := bankProject(t)
	for d, names := range map[edit.Definition][]string{
		{Part: xmachine.VariablePart}: {"", "declined", "amount", "not", "a b"},
		{Part: edit.ParameterPart}:    {"secret", "1st"},
		{Part: xmachine.InputPart}:    {" ", "close"},
		{Part: xmachine.FunctionPart}: {"CLOSE"},
	} {
		for _, name := range names {
			if _, err := edit.Apply(p, edit.RenameDefinition{Model: model, Definition: d, To: name}); err == nil {
				t.Errorf("a %s is renamed %q", d.Part, name)
			}
		}
	}
}

func TestAHiddenVariableIsRenamedWithoutItsParameter(t *testing.T) {
	p, model := bankProject(t)
	p.Machines[0].Memory[2].Name, p.Machines[0].Functions[0].Update = "pin", map[string]string{"pin": "pin"}
	got := apply(t, p, edit.RenameDefinition{Model: model, Definition: edit.Definition{Part: xmachine.VariablePart, Index: 2}, To: "code"})
	if update := got.Machines[0].Functions[0].Update; !reflect.DeepEqual(update, map[string]string{"code": "pin"}) {
		t.Errorf("the update is %v", update)
	}
}

func TestSetInputRenamesSharesOrAdds(t *testing.T) {
	p := apply(t, edit.BlankMachine(), edit.Define{Model: "Machine", Part: xmachine.FunctionPart, Name: "A"}, edit.Define{Model: "Machine", Part: xmachine.FunctionPart, Name: "B"})
	for _, c := range []struct {
		function int
		input    string
		want     []string
	}{{0, "a", []string{"a", "B"}}, {1, "a", []string{"a"}}, {1, "b", []string{"a", "b"}}} {
		p = apply(t, p, edit.SetInput{Model: "Machine", Function: c.function, Input: c.input})
		if got := (edit.Definition{Part: xmachine.InputPart}).Names(&p.Machines[0]); !slices.Equal(got, c.want) || p.Machines[0].Functions[c.function].Input != c.input {
			t.Errorf("%+v gives %+v", c, p.Machines[0])
		}
	}
}
