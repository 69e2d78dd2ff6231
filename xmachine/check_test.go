package xmachine

import (
	"errors"
	"strings"
	"testing"

	"eventour/esg"
)

func TestCheckNamesThePlace(t *testing.T) {
	const failure, warning = esg.Error, esg.Warning
	for _, c := range []struct {
		code     string
		severity esg.Severity
		place    Place
		says     string
		edit     func(m *Machine)
	}{
		{"bad-expression", failure, Place{FunctionPart, 2, "WITHDRAW", "guard", "", 10, 17}, "character 11: Balance is neither a variable nor a parameter of the input. Write balance",
			func(m *Machine) { m.Functions[2].Guard = "amount <= Balance" }},
		{"bad-expression", failure, Place{FunctionPart, 2, "WITHDRAW", "guard", "", 7, 8}, "Compare with ==", func(m *Machine) { m.Functions[2].Guard = "amount = 1" }},
		{"bad-expression", failure, Place{FunctionPart, 2, "WITHDRAW", "guard", "", 0, 6}, "Write a condition", func(m *Machine) { m.Functions[2].Guard = "amount" }},
		{"bad-expression", failure, Place{FunctionPart, 1, "DEPOSIT", "update", "balance", 0, 10}, "int(…)", func(m *Machine) { m.Functions[1].Update["balance"] = "amount / 2" }},
		{"bad-expression", failure, Place{FunctionPart, 5, "BALANCE", "returns", "", 11, 12}, "+ cannot be applied to int and string", func(m *Machine) { m.Functions[5].Returns = `len("日本語") + "x"` }},
		{"unknown-variable", failure, Place{FunctionPart, 0, "OPEN", "update", "total", 0, 0}, "not a variable", func(m *Machine) { m.Functions[0].Update["total"] = "1" }},
		{"unknown-input", failure, Place{Part: FunctionPart, Index: 5, Name: "BALANCE", Field: "input"}, `"ask"`, func(m *Machine) { m.Functions[5].Input = "ask" }},
		{"bad-value", failure, Place{Part: VariablePart, Name: "balance", Field: "initial"}, "no value", func(m *Machine) { m.Memory[0].Initial = "" }},
		{"bad-name", failure, Place{Part: VariablePart, Index: 3, Name: "my sum", Field: "name"}, "letters", func(m *Machine) { m.Memory = append(m.Memory, Variable{Name: "my sum", Initial: "0"}) }},
		{"no-domain", failure, Place{InputPart, 0, "open", "max", "pin", 0, 0}, "above its max", func(m *Machine) { m.Inputs[0].Params[0].Max = "5" }},
		{"bad-value", failure, Place{InputPart, 0, "open", "min", "pin", 0, 0}, "1.5 is not of type int", func(m *Machine) { m.Inputs[0].Params[0].Min = "1.5" }},
		{"bad-type", failure, Place{InputPart, 0, "open", "type", "pin", 0, 0}, `"date"`, func(m *Machine) { m.Inputs[0].Params[0].Type = "date" }},
		{"no-initial", failure, Place{Part: MachinePart, Name: "Bank account", Field: "initial"}, `"nowhere"`, func(m *Machine) { m.Initial = "nowhere" }},
		{"repeated-id", failure, Place{Part: StatePart, Index: 4, Name: "new", Field: "id"}, "Two states", func(m *Machine) { m.States = append(m.States, State{ID: "new"}) }},
		{"unknown-state", failure, Place{Part: TransitionPart, Index: 4, Name: "BALANCE", Field: "to"}, `"gone"`, func(m *Machine) { m.Transitions[4].To = "gone" }},
		{"unknown-function", failure, Place{Part: TransitionPart, Field: "function"}, `from "New" to "Open" has no function`, func(m *Machine) { m.Transitions[0].Function = "" }},
		{"nondeterministic", failure, Place{Part: TransitionPart, Index: 10, Name: "OPEN"}, `both to "Open" and to "Closed"`,
			func(m *Machine) {
				m.Transitions = append(m.Transitions, Transition{From: "new", Function: "OPEN", To: "closed"})
			}},
		{"nondeterministic", failure, Place{Part: TransitionPart, Index: 9, Name: "UNLOCK"}, "neither has a guard", func(m *Machine) { m.Functions[6].Guard, m.Functions[7].Guard = "", " " }},
		{"repeated-transition", warning, Place{Part: TransitionPart, Index: 10, Name: "OPEN"}, "twice", func(m *Machine) { m.Transitions = append(m.Transitions, m.Transitions[0]) }},
		{"unreachable", warning, Place{Part: StatePart, Index: 3, Name: "closed"}, `"Closed"`, func(m *Machine) { m.Transitions[6].To = "open" }},
		{"unused-input", warning, Place{Part: InputPart, Index: 6, Name: "ask"}, "always refused", func(m *Machine) { m.Inputs = append(m.Inputs, Input{Name: "ask"}) }},
	} {
		m := example(t, "bank")
		c.edit(m)
		problems := Check(m)
		if len(problems) == 0 {
			t.Fatalf("%s is not found", c.says)
		}
		if p := problems[0]; p.Code != c.code || p.Severity != c.severity || p.Place != c.place || !strings.Contains(p.Message+" "+p.Remedy, c.says) {
			t.Errorf("want %s at %+v saying %q, got %+v", c.code, c.place, c.says, p)
		}
		for _, p := range problems[1:] {
			if p.Severity == failure || p.Code == "unreachable" {
				t.Errorf("%s brings on %+v", c.code, p)
			}
		}
		_, err := Compile(m)
		if _, invalid := errors.AsType[*InvalidError](err); invalid != (c.severity == failure) {
			t.Errorf("%s: Compile gave %v", c.code, err)
		}
	}
	if problems := Check(&Machine{}); len(problems) != 1 || problems[0].Code != "empty" {
		t.Errorf("an empty machine gave %+v", problems)
	}
}

func TestAnEmptyListTakesTheTypeOfItsUpdates(t *testing.T) {
	const machine = "var q []\nfn A a |   |   |   | q = append(q, 1)\nfn B b |   |   |   | q = append(q, %s)\ns A s\ns B s"
	_, at, err := mustCompile(t, sketch(strings.Replace(machine, "%s", "2.5", 1))).Start().Fire(Call{Input: "a"})
	if err != nil || at.Memory()[0] != "[1.0]" {
		t.Errorf("got %v, %v", at.Memory(), err)
	}
	if _, err := Compile(sketch(strings.Replace(machine, "%s", `"x"`, 1))); err == nil {
		t.Error("a list may mix ints and strings")
	}
}
