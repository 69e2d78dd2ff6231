package animate_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app"
	"eventour/app/animate"
	"eventour/app/edit"
	"eventour/app/project"
	"eventour/app/typed"
	"eventour/xmachine"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func bank() *project.Project { return must(app.OpenExample("bank")) }

func play(p *project.Project, script animate.Script) *animate.Run {
	return must(animate.Play(context.Background(), &p.Machines[0], script))
}

func send(r *animate.Run, calls ...string) *animate.Run {
	for _, text := range calls {
		r = must(r.Send(len(r.Steps), must(typed.Call(r.Machine, text))))
	}
	return r
}

func answers(r *animate.Run) string {
	var all []string
	for _, step := range r.Steps {
		all = append(all, animate.Answer(step))
	}
	return strings.Join(all, " ")
}

// account is the bank example written as a program.
type account struct {
	state                     string
	balance, declined, secret int
}

func (a account) after(input string, n int) (account, string) {
	switch at := a.state + " " + input; {
	case at == "new open":
		return account{"open", 0, 0, n}, "Opened"
	case at == "open deposit":
		return account{"open", a.balance + n, a.declined, a.secret}, fmt.Sprintf("Deposited(%d)", a.balance+n)
	case at == "open withdraw" && n <= a.balance:
		return account{"open", a.balance - n, 0, a.secret}, fmt.Sprintf("Paid(%d)", a.balance-n)
	case at == "open withdraw" && a.declined < 2:
		return account{"open", a.balance, a.declined + 1, a.secret}, "Declined"
	case at == "open withdraw":
		return account{"frozen", a.balance, a.declined, a.secret}, "Frozen"
	case at == "frozen unlock" && n == a.secret:
		return account{"open", a.balance, 0, a.secret}, "Unlocked"
	case at == "frozen unlock":
		return a, "WrongPin"
	}
	return a, "Refused"
}

func TestStepsForwardAndBackAgreeWithAProgram(t *testing.T) {
	start := play(bank(), animate.Script{})
	rapid.Check(t, func(t *rapid.T) {
		r, history := start, []account{{state: "new"}}
		for range 30 {
			done := max(len(r.Steps)-rapid.SampledFrom([]int{0, 0, 0, 0, 1, 2}).Draw(t, "back"), 0)
			input := rapid.SampledFrom([]string{"withdraw", "open", "unlock", "deposit"}).Draw(t, "input")
			n := rapid.IntRange(1000, 1002).Draw(t, "n")
			earlier, before := r, answers(r)
			r = must(r.Send(done, must(typed.Call(r.Machine, fmt.Sprint(input, " ", n)))))
			a, answer := history[done].after(input, n)
			history = append(history[:done+1], a)
			got, want := fmt.Sprint(r.After(done+1).Memory()), fmt.Sprint([]int{a.balance, a.declined, a.secret})
			if len(r.Lines) != done+1 || animate.Answer(r.Steps[done]) != answer || r.After(done+1).State() != a.state || got != want {
				t.Fatalf("%s, with %s; want %s and %+v", answers(r), got, answer, a)
			}
			if answers(earlier) != before {
				t.Fatal("the earlier run has changed")
			}
		}
	})
}

func TestOffersAndRefusals(t *testing.T) {
	r := send(play(bank(), animate.Script{}), "open 1234", "deposit 5", "close", "unlock 1234")
	var got []string
	for _, offer := range must(r.Offers(t.Context(), 2)) {
		got = append(got, offer.Call.Input+":"+offer.Function)
		if sent := must(r.Send(2, offer.Call)).Steps[2]; sent.Function != offer.Function {
			t.Errorf("%s is offered for %q, and fires %q", offer.Call, offer.Function, sent.Function)
		}
	}
	if want := []string{"deposit:DEPOSIT", "withdraw:WITHDRAW", "withdraw:DECLINE", "enquire:BALANCE", "open:", "unlock:", "close:"}; !slices.Equal(got, want) {
		t.Errorf("the offers are %q", got)
	}
	for step, want := range map[int]string{2: "CLOSE needs balance == 0.", 3: "No transition from this state takes that input."} {
		if why := animate.WhyRefused(r.Machine, r.Steps[step]); why != want {
			t.Errorf("step %d is refused with %q", step+1, why)
		}
	}
	if _, err := r.Send(2, must(typed.Call(r.Machine, "deposit 0"))); err == nil {
		t.Error("an amount out of range was sent")
	}
}

func TestAScriptFollowsEdits(t *testing.T) {
	p := bank()
	r, model := send(play(p, animate.Script{}), "open 1234", "deposit 5", "enquire"), p.Machines[0].Name
	apply := func(e edit.Edit) {
		p = must(edit.Apply(p, e)).Project
		r = play(p, r.Script)
	}
	apply(edit.RenameDefinition{Model: model, Definition: edit.Definition{Part: xmachine.InputPart, Index: 1}, To: "pay in"})
	apply(edit.RenameDefinition{Model: model, Definition: edit.Definition{Part: edit.ParameterPart, Index: 1}, To: "cents"})
	if got := r.Lines[1].Call.String(); got != "pay in(cents=5)" || answers(r) != "Opened Deposited(5) Balance(5)" {
		t.Errorf("after renaming, %s gives %s", got, answers(r))
	}
	deposit := func(update string) edit.Edit {
		f := p.Machines[0].Functions[1]
		f.Update = edit.Updated(f.Update, "balance", update)
		return edit.ReplaceFunction{Model: model, Index: 1, Function: f}
	}
	if apply(deposit("cents * 2")); r.Differs(1) || !r.Differs(2) || r.Lines[2].Was != "Balance(5)" {
		t.Errorf("with another update: %s", answers(r))
	}
	apply(deposit("cents % balance"))
	if _, fault := errors.AsType[*xmachine.InvalidError](r.Stopped); !fault || len(r.Steps) != 1 || len(r.Lines) != 3 {
		t.Errorf("with a division by zero: %s, %v", answers(r), r.Stopped)
	}
}

func TestATestReplaysWithItsOwnAnswers(t *testing.T) {
	p := bank()
	s := must(app.Generate(t.Context(), p, nil)).Suite
	for _, test := range s.Tests {
		var want []string
		steps := s.Steps[:0:0]
		for _, i := range test.Steps {
			steps, want = append(steps, s.Steps[i]), append(want, s.Steps[i].Expected())
		}
		if got := answers(play(p, animate.ScriptOf(&p.Machines[0], steps))); got != strings.Join(want, " ") {
			t.Errorf("%s gives %s, and expects %s", test.ID, got, want)
		}
	}
}
