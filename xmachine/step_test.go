package xmachine

import (
	"fmt"
	"strings"
	"testing"
)

func TestStepping(t *testing.T) {
	m := mustCompile(t, sketch(`
		var a 1
		var b 2
		input swap by:int:0:9
		fn SWAP swap | by > a | Done | a | a = b + by | b = a
		s SWAP t`))
	start := m.Start()
	step, next, err := start.Fire(Call{"swap", map[string]Literal{"by": "5.0"}})
	if got := fmt.Sprintln(step.Call, step.Transition, step.Function, step.Output, step.Returns, step.From, step.To, next.State(), next.Memory(), start.Memory(), err); got != "swap(by=5) 0 SWAP Done 1 s t t [7 1] [1 2] <nil>\n" {
		t.Errorf("all expressions should read the old memory, and leave it whole; got %s", got)
	}
	step, next, err = start.Fire(Call{"swap", map[string]Literal{"by": "1"}})
	if err != nil || !step.Refused() || next.State() != "s" || next.Memory()[0] != "1" {
		t.Errorf("want a refusal that changes nothing, got %+v, %v", step, err)
	}
	for says, call := range map[string]Call{
		`no input "jump"`:        {Input: "jump"},
		"there is no value":      {Input: "swap"},
		"10 is not from 0 to 9":  {"swap", map[string]Literal{"by": "10"}},
		`"5" is not of type int`: {"swap", map[string]Literal{"by": `"5"`}},
		`no parameter "to"`:      {"swap", map[string]Literal{"by": "5", "to": "1"}},
	} {
		if _, _, err := start.Fire(call); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("want an error that says %s, got %v", says, err)
		}
	}
}

func TestEnabledOffersWhatCanFire(t *testing.T) {
	m := mustCompile(t, example(t, "bank"))
	at := m.Start()
	for _, c := range []struct{ offered, take string }{
		{"OPEN", "OPEN"}, {"DEPOSIT DECLINE BALANCE CLOSE", "DECLINE"}, {"DEPOSIT DECLINE BALANCE CLOSE", "DECLINE"},
		{"DEPOSIT FREEZE BALANCE CLOSE", "FREEZE"}, {"BALANCE WRONG_PIN UNLOCK", "UNLOCK"},
	} {
		steps, err := at.Enabled(t.Context())
		var offered []string
		from := at
		for _, step := range steps {
			got, next, err := from.Fire(step.Call)
			if offered = append(offered, step.Function); err != nil || fmt.Sprint(got) != fmt.Sprint(step) {
				t.Errorf("%v was offered, but gives %v, %v", step, got, err)
			} else if step.Function == c.take {
				at = next
			}
		}
		if err != nil || strings.Join(offered, " ") != c.offered {
			t.Fatalf("want %s, got %v, %v", c.offered, offered, err)
		}
	}
}
