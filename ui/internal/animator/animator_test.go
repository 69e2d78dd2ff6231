package animator

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"eventour/app/edit"
	"eventour/prioritize/suite"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
	"eventour/xmachine"
)

type fixture struct {
	*sessiontest.Harness
	*animator
	t *testing.T
}

func open(t *testing.T, example string) fixture {
	f := fixture{t: t}
	f.Harness = sessiontest.New(t, func(s *session.Session) { f.animator = install(s) })
	f.OpenExample(example)
	f.Command("Animate the machine")
	return f
}

func (f fixture) enter(calls ...string) {
	for _, call := range calls {
		f.entry.SetText(call)
		f.entry.OnSubmitted(call)
		f.Settle()
	}
}

// shows wants the state in the heading and in the diagram, and some words in what is said.
func (f fixture) shows(state, words string) {
	f.t.Helper()
	f.Settle()
	if lit := f.Overlay().Current.Nodes; f.where.Text != "In "+state || !slices.Equal(lit, []string{state}) || !strings.Contains(f.says.Text, words) {
		f.t.Fatalf("it shows %q and %q, and lights %q; want %s and %q", f.where.Text, f.says.Text, lit, state, words)
	}
}

func (f fixture) editTSET(change func(*xmachine.Function)) {
	tset := f.Machine().Functions[2]
	change(&tset)
	f.Do(edit.ReplaceFunction{Model: "Microwave", Index: 2, Function: tset})
	f.Settle()
}

func TestSendingAndSteppingBack(t *testing.T) {
	f := open(t, "microwave")
	f.shows("IDLE", "Click an input")
	if f.inputs.Cell(0, "Fires").Text != "OPEN → DOOR_OPEN" || f.inputs.Cell(3, "Fires").Text != "Refused" {
		t.Fatalf("the offers are %v", f.offers)
	}
	f.inputs.Choose(0)
	f.shows("DOOR_OPEN", "open fired OPEN. The answer is DOpen.")
	f.enter("tset 5", "tset 7")
	f.shows("DOOR_OPEN", "Clock(12)")
	if now, was := f.memory.Cell(0, "Now").Text, f.memory.Cell(0, "Was").Text; now != "12" || was != "5" || !slices.Equal(f.Overlay().Current.Edges, []int{4}) {
		t.Errorf("currentTime is %s and was %s; lit are %v", now, was, f.Overlay().Current)
	}
	f.enter("tset 110")
	f.shows("DOOR_OPEN", "is refused. TSET needs minutes < 100.")
	f.enter("tset 500")
	f.shows("DOOR_OPEN", "Not sent.")
	test.Tap(f.back)
	test.Tap(f.back)
	if f.shows("DOOR_OPEN", "Clock(5)"); f.position.Text != "2 of 4 steps" || f.memory.Cell(0, "Now").Text != "5" {
		t.Errorf("two steps back it is at %s", f.position.Text)
	}
	if f.enter("tset 7"); f.position.Text != "3 of 4 steps" {
		t.Errorf("the same input again leads to %s", f.position.Text)
	}
	f.enter("close")
	if f.shows("IDLE", "DClose"); f.steps.Rows() != 4 || !f.next.Disabled() {
		t.Errorf("another input leads to %s", f.position.Text)
	}
	test.Tap(f.restart)
	f.shows("IDLE", "Click an input")
}

func TestArrowsSendNothingUntilEnter(t *testing.T) {
	f := open(t, "microwave")
	press := func(keys ...fyne.KeyName) {
		for _, key := range keys {
			f.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
			f.Settle()
		}
	}
	press(fyne.KeyDown, fyne.KeyDown, fyne.KeyDown)
	f.shows("IDLE", "Click an input")
	press(fyne.KeyReturn)
	f.shows("COOKING", "run fired RUN")
	press(fyne.KeyLeft)
	f.shows("IDLE", "At the start")
}

func TestTheRunOutlivesEdits(t *testing.T) {
	f := open(t, "microwave")
	f.enter("open", "tset 5")
	f.editTSET(func(tset *xmachine.Function) { tset.Returns = "minutes *" })
	if !strings.Contains(f.frame.Says(), "errors are mended") || f.inputs.Rows() != 0 || !f.Overlay().Current.Empty() {
		t.Errorf("with a mistake it says %q", f.frame.Says())
	}
	f.editTSET(func(tset *xmachine.Function) { tset.Returns = "minutes * 60" })
	f.shows("DOOR_OPEN", "Clock(300). Before your edits it was Clock(5).")
	f.Do(edit.RenameDefinition{Model: "Microwave", Definition: edit.Definition{Part: xmachine.InputPart, Index: 2}, To: "dial"})
	f.Do(edit.RenameModel{Model: "Microwave", Name: "Oven"})
	f.shows("DOOR_OPEN", "dial(minutes=5) fired TSET")
	f.Do(edit.DeleteDefinition{Model: "Oven", Definition: edit.Definition{Part: xmachine.FunctionPart, Index: 2}})
	f.Do(edit.DeleteDefinition{Model: "Oven", Definition: edit.Definition{Part: xmachine.InputPart, Index: 2}})
	f.shows("DOOR_OPEN", "no longer fits the machine")
	if f.OpenExample("bank"); f.where.Text != "In New" || f.steps.Rows() != 0 {
		t.Errorf("another project starts %s", f.where.Text)
	}
}

func TestReplayingATest(t *testing.T) {
	f := open(t, "microwave")
	f.Replay("Test T1", []suite.Step{{Input: "run", Output: "Work"}, {Input: "interrupt", Output: "DOpen"}}, 1)
	if f.shows("COOKING", "Work"); f.position.Text != "Test T1: 1 of 2 steps" {
		t.Errorf("it is at %q", f.position.Text)
	}
	f.steps.Choose(1)
	f.shows("DOOR_OPEN", "INTERRUPT")
	if f.view.SetVisible(false); !f.Overlay().Current.Empty() {
		t.Error("the state stays lit once the animator is out of view")
	}
}
