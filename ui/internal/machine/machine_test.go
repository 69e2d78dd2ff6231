package machine

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
	"eventour/xmachine"
)

type fixture struct {
	*sessiontest.Harness
	*plugin
	t *testing.T
}

// open shows the details of the bank's WITHDRAW, in a window of an inspector's size.
func open(t *testing.T) fixture {
	f := fixture{t: t}
	f.Harness = sessiontest.New(t, func(s *session.Session) { f.plugin = install(s) })
	f.Window.Resize(fyne.NewSize(300, 400))
	f.OpenExample("bank")
	f.ShowTab(detailsTitle)
	f.Select(diagram.Selection{Edges: []int{2}})
	return f
}

func (f fixture) form() *forms.Form {
	if f.definitions.visible {
		return f.definitions.Form()
	}
	return f.details.Form()
}

func (f fixture) field(label string) *forms.Field {
	f.t.Helper()
	x := f.form().Labelled(label)
	if x == nil {
		f.t.Fatalf("there is no field %q", label)
	}
	return x
}

// retype replaces a field's text key by key, and returns what is then said under it.
func (f fixture) retype(label, text string) string {
	f.t.Helper()
	x := f.field(label)
	f.Window.Canvas().Focus(x.Entry)
	x.SelectAll()
	test.Type(x.Entry, text)
	f.Settle()
	return f.under(label)
}

func (f fixture) under(label string) string { return f.field(label).Says() }

func (f fixture) function(name string) xmachine.Function {
	return f.Machine().Functions[functionNamed(f.Machine(), name)]
}

func TestUnknownNamesAreDefinedFromTheGuard(t *testing.T) {
	f := open(t)
	for button, name := range []string{"fee", "urgent"} {
		if said := f.retype("Guard", "amount <= balance && "+name+" == 0"); !strings.HasPrefix(said, name+" is neither") {
			t.Fatalf("it says %q", said)
		}
		if f.Tap([]string{"Add as variable", "Add as parameter"}[button]); button == 0 {
			f.Tap("Add")
		}
		f.Window.Canvas().Unfocus()
		f.Settle()
	}
	m := f.Machine()
	if m.Memory[3] != (xmachine.Variable{Name: "fee", Initial: "0"}) || m.Inputs[2].Params[1].Name != "urgent" || f.Err() != nil {
		t.Errorf("the machine has %v and %v: %v", m.Memory, m.Inputs[2], f.Err())
	}
	if f.retype("Update: fee", "1"); f.function("WITHDRAW").Update["fee"] != "1" {
		t.Errorf("the updates are %v", f.function("WITHDRAW").Update)
	}
}

func TestAMistakeIsShownInViewAndAVisitIsOneUndoStep(t *testing.T) {
	f := open(t)
	before := f.Project()
	if said := f.retype("Update: secret", "1 +"); !strings.Contains(said, "ends too early") {
		t.Errorf("it says %q", said)
	}
	box, scroll, at := f.field("Update: secret").Remark(), f.Window.Content(), fyne.CurrentApp().Driver().AbsolutePositionForObject
	if below := at(box).Y + box.Size().Height - at(scroll).Y - scroll.Size().Height; below > 0 {
		t.Errorf("the remark ends %v below the view", below)
	}
	if f.Undo(); !reflect.DeepEqual(f.Project(), before) || f.field("Update: secret").Text != "" {
		t.Errorf("after one undo the field has %q", f.field("Update: secret").Text)
	}
}

func TestARemarkAboveGoesOnceItIsMended(t *testing.T) {
	f := open(t)
	f.Select(diagram.Selection{Edges: []int{3}})
	f.retype("Guard", "declined < 2")
	if f.Window.Canvas().Unfocus(); !strings.Contains(f.under("Function"), "enables both") {
		t.Fatalf("it says %q", f.under("Function"))
	}
	if f.retype("Guard", "declined < 2 && amount > balance"); f.under("Function") != "" {
		t.Errorf("it still says %q", f.under("Function"))
	}
}

func TestRenamingThroughAnotherNameLeavesNoTrace(t *testing.T) {
	f := open(t)
	f.definitions.open(edit.Definition{Part: xmachine.VariablePart, Index: 0})
	before := *f.Machine()
	if said := f.retype("Name", "secret"); said != "Another variable is named secret." || !reflect.DeepEqual(*f.Machine(), before) {
		t.Errorf("it says %q, and has %v", said, f.Machine().Memory)
	}
	test.Type(f.field("Name").Entry, "Sum")
	if got := f.function("WITHDRAW"); got.Guard != "amount <= secretSum" || got.Update["secretSum"] != "secretSum - amount" || f.function("UNLOCK").Guard != "pin == secret" {
		t.Errorf("WITHDRAW is %+v", got)
	}
	if lit := f.Overlay().Lit.Edges; !slices.Equal(lit, []int{1, 2, 3, 4, 5, 6, 7}) {
		t.Errorf("the transitions that use it are %v", lit)
	}
}

func TestAParameterTakesOnlyValuesOfItsType(t *testing.T) {
	f := open(t)
	f.definitions.open(edit.Definition{Part: xmachine.InputPart, Index: 1})
	amount := func() xmachine.Param { return f.Machine().Inputs[1].Params[0] }
	if said := f.retype("Up to", "5oo"); said != "5oo is not a number." || amount().Max != "1000000" {
		t.Errorf("it says %q, and has %+v", said, amount())
	}
	if f.retype("Or only", "10; 20"); !slices.Equal(amount().Values, []xmachine.Literal{"10", "20"}) || !f.field("Up to").Disabled() {
		t.Errorf("it has %+v", amount())
	}
	if f.field("Up to").Text != "1000000" || !slices.Contains(f.Said, "Not changed. 5oo is not a number.") {
		t.Errorf("the field that was left has %q, and the window said %q", f.field("Up to").Text, f.Said)
	}
	f.Window.Canvas().Unfocus()
	for _, o := range test.LaidOutObjects(f.Window.Content()) {
		if choice, ok := o.(*widget.Select); ok {
			choice.SetSelected("Text")
		}
	}
	if f.retype("Its values", "eur, usd"); !reflect.DeepEqual(amount(), xmachine.Param{Name: "amount", Type: "string", Values: []xmachine.Literal{`"eur"`, `"usd"`}}) {
		t.Errorf("it has %+v", amount())
	}
}

func TestAProblemLeadsToItsCharacter(t *testing.T) {
	f := open(t)
	f.retype("Returns", "balance - amont")
	f.Select(diagram.Selection{})
	f.Inspect(f.Problems()[0], true)
	x := f.field("Returns")
	if !f.definitions.visible || f.Window.Canvas().Focused() != x.Entry || x.CursorTextOffset() != len("balance - ") {
		t.Fatalf("the cursor is at %d of %q", x.CursorTextOffset(), x.Text)
	}
	if x.Insert("abs()"); f.function("WITHDRAW").Returns != "balance - abs()amont" || x.CursorTextOffset() != len("balance - abs(") {
		t.Errorf("the cursor is at %d of %q", x.CursorTextOffset(), x.Text)
	}
	if f.Select(diagram.Selection{Nodes: []string{"open"}}); f.details.title.Text != "State" || f.definitions.visible {
		t.Error("selecting a state does not show its details")
	}
}

func TestDeletingAsksAndTheOpenDefinitionFollowsUndo(t *testing.T) {
	f := open(t)
	f.remove(edit.Definition{Part: xmachine.FunctionPart, Index: 5})
	if len(f.Machine().Transitions) != 8 || !strings.Contains(f.Said[0], "On 2 transitions: Open to Open, Frozen to Frozen.") {
		t.Errorf("it said %q", f.Said)
	}
	f.definitions.open(edit.Definition{Part: xmachine.FunctionPart, Index: 7})
	if f.Undo(); f.field("Name").Text != "CLOSE" {
		t.Errorf("after undo %s is open", f.field("Name").Text)
	}
	if f.remove(f.definitions.current); f.definitions.opened.Visible() || len(f.definitions.rows) != 8 {
		t.Errorf("after deleting it, the list has %v", f.definitions.rows)
	}
}

func TestATransitionTakesAnotherFunctionAsItIsTyped(t *testing.T) {
	f := open(t)
	f.Select(diagram.Selection{Edges: []int{7}})
	if said := f.retype("Function", "UNLOCK"); !strings.Contains(said, "already fires") || f.Machine().Transitions[7].Function != "BALANCE" {
		t.Errorf("it says %q", said)
	}
	if f.retype("Function", "DEPOSIT"); len(f.Machine().Functions) != 9 || len(f.Machine().Inputs) != 6 || f.field("Output").Text != "Deposited" {
		t.Errorf("the functions are %q", edit.Definition{Part: xmachine.FunctionPart}.Names(f.Machine()))
	}
}

func TestAFunctionsMinutesAreTyped(t *testing.T) {
	f := open(t)
	if f.retype("Minutes", "2,5"); f.function("WITHDRAW").Minutes.String() != "2.5" {
		t.Errorf("the minutes are %v", f.function("WITHDRAW").Minutes)
	}
	if said := f.retype("Minutes", "soon"); !strings.Contains(said, "not a number") {
		t.Errorf("it says %q", said)
	}
}

func TestAnAPIIsEditedInPlace(t *testing.T) {
	f := open(t)
	f.OpenExample("orders")
	f.ShowTab(detailsTitle)
	if says := f.retype("After every step", "all(orders, .quantty > 0)"); !strings.Contains(says, "no field quantty") {
		t.Errorf("a wrong field: %q", says)
	}
	f.Select(diagram.Selection{Edges: []int{0}})
	if says := f.retype("Returns", `[newId("order"), newId("invoice")]`); says != "" {
		t.Errorf("new ids: %q", says)
	}
	f.retype("Other outputs", "200, 202")
	f.Do(edit.RenameDefinition{Model: "Orders API", Definition: edit.Definition{Part: xmachine.VariablePart}, To: "all_orders"})
	f.Do(edit.RenameDefinition{Model: "Orders API", Definition: edit.Definition{Part: edit.ParameterPart}, To: "good"})
	m := f.s.Machine()
	if !slices.Equal(m.Functions[0].Also, []string{"200", "202"}) || m.Invariants[1] != "all(all_orders, .quantity > 0)" ||
		m.Inputs[0].Action != "Order {quantity} × {good}" || !strings.Contains(m.Functions[0].Update["all_orders"], "item: good") {
		t.Errorf("%+v", m)
	}
}
