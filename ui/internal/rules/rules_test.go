package rules

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
	"eventour/xmachine/data"
)

type fixture struct {
	*sessiontest.Harness
	*plugin
}

// open shows a tab on a project in which "pay" is selected, and gives its grid the keyboard.
func open(t *testing.T, title string) fixture {
	var f fixture
	f.Harness = sessiontest.New(t, func(s *session.Session) { f.plugin = install(s) })
	f.OpenProject(edit.Blank())
	f.Do(edit.Batch{edit.AddNode{Model: "Main", Name: "Pay", From: esg.Entry}, edit.AddNode{Model: "Main", Name: "Done", From: "pay"}})
	f.Select(diagram.Selection{Nodes: []string{"pay"}})
	f.ShowTab(title)
	f.Window.Canvas().FocusNext()
	return f
}

// press types into whatever has the focus. A name in angle brackets is a key.
func (f fixture) press(inputs ...string) {
	for _, input := range inputs {
		if name, isKey := strings.CutPrefix(input, "<"); isKey {
			f.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyName(strings.TrimSuffix(name, ">"))})
			continue
		}
		for _, r := range input {
			f.Window.Canvas().Focused().TypedRune(r)
		}
	}
}

func (f fixture) paste(text string) {
	clipboard := fyne.CurrentApp().Clipboard()
	clipboard.SetContent(text)
	f.Window.Canvas().Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
}

func (f fixture) pay() esg.Event { return f.Project().Graphs[0].Events[0] }

func TestVariablesAreTypedAndRenamedInPlace(t *testing.T) {
	f := open(t, variablesTitle)
	f.press("Signed in", "<Tab>", "no", "<Return>", "<Left>", "total", "<Return>")
	f.Do(edit.SetArc{Model: "Main", Arc: 1, To: esg.Arc{Guard: "total > 5"}})
	f.press("<Up>", "signed_in", "<Return>")
	if !strings.Contains(strings.Join(f.Said, ""), "Another variable is named signed_in") {
		t.Errorf("the window said %q", f.Said)
	}
	f.press("<Escape>", "sum", "<Return>")
	want := []data.Variable{{Name: "signed_in", Initial: "false"}, {Name: "sum", Initial: "0"}}
	if p := f.Project(); !slices.Equal(p.Variables, want) || p.Graphs[0].Arcs[1].Guard != "sum > 5" {
		t.Errorf("the variables are %v, and the arc is %+v", p.Variables, p.Graphs[0].Arcs[1])
	}
}

func TestAPasteFromASpreadsheetIsOneUndoStep(t *testing.T) {
	f := open(t, ValuesTitle)
	f.press("<Return>") // into an open cell
	f.paste("Card type\tAmount\tExpress\r\nVisa\t1 to 500\tTRUE\r\nAmex\t0\tFALSE\r\n")
	f.press("<Right>", "<Down>", "<Down>")
	f.Tap("Valid or invalid")
	want := []data.Param{
		{Name: "card_type", Type: "string", Values: []data.Literal{`"Visa"`, `"Amex"`}},
		{Name: "Amount", Type: "int", Min: "1", Max: "500", Invalid: []data.Literal{"0"}},
		{Name: "Express", Type: "bool", Values: []data.Literal{"true", "false"}},
	}
	if !reflect.DeepEqual(f.pay().Params, want) {
		t.Fatalf("the parameters are %+v; the window said %q", f.pay().Params, f.Said)
	}
	f.Tap("Rule out a combination…")
	for _, o := range test.LaidOutObjects(f.Window.Canvas().Overlays().Top()) {
		if menu, ok := o.(*grid.Menu); ok {
			menu.SetSelectedIndex(2)
		}
	}
	if f.Tap("Rule out"); f.pay().Constraint != `not (card_type == "Amex" and Express == false)` {
		t.Errorf("the constraint is %s", f.pay().Constraint)
	}
	f.Undo()
	f.Undo()
	if f.Undo(); f.pay().Params != nil {
		t.Errorf("after three undos the parameters are %+v", f.pay().Params)
	}
}

func TestACellThatIsOpenStaysWithItsEvent(t *testing.T) {
	f := open(t, ValuesTitle)
	f.press("amount")
	f.Select(diagram.Selection{Nodes: []string{"done"}})
	f.Window.Canvas().Unfocus()
	if events := f.Project().Graphs[0].Events; len(events[0].Params) != 1 || events[1].Params != nil {
		t.Errorf("the events are %+v", events)
	}
}

func TestADecisionTableIsMadeFromTheKeyboard(t *testing.T) {
	f := open(t, TableTitle)
	f.press("Card is known", "<Return>")
	f.Tap("Add the missing rules")
	f.press("<Down>", "<Right>", " ", "<Down>", "<Left>", "Ask the bank", "<Tab>", "<Right>", "x", "<Return>")
	want := &esg.Table{
		Conditions: []esg.Condition{{Text: "Card is known"}},
		Rules:      []esg.Rule{{When: []esg.Answer{esg.Yes}, Then: []string{"done"}}, {When: []esg.Answer{esg.No}, Then: []string{"ask-the-bank"}}},
	}
	if arcs := f.Project().Graphs[0].Arcs; !reflect.DeepEqual(f.pay().Table, want) || arcs[len(arcs)-1].To != "ask-the-bank" {
		t.Errorf("the table is %+v, and the arcs are %v", f.pay().Table, arcs)
	}
}

func TestAMachinesInputHasTheSameGrid(t *testing.T) {
	f := open(t, ValuesTitle)
	f.OpenExample("bank")
	f.Select(diagram.Selection{Edges: []int{2}})
	f.Window.Canvas().Focus(f.values.cells)
	if f.press("sum", "<Return>"); !strings.HasPrefix(f.Machine().Functions[2].Guard, "sum ") {
		t.Errorf("the function is %+v", f.Machine().Functions[2])
	}
}
