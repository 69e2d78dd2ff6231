package shell

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/parts"
	"eventour/xmachine/data"
)

// chain starts a project whose only test is a, b, c.
func chain(t *testing.T) *rig {
	r := newRig(t)
	r.choose("New project")
	for i, from := range []string{esg.Entry, "a", "b"} {
		r.s.Do(edit.AddNode{Model: "Main", Name: string(rune('a' + i)), From: from, At: &esg.Point{X: 150 * float64(i+1)}})
	}
	r.choose("Connect loose ends to entry and exit")
	return r
}

func (r *rig) pick(ids ...string) { r.s.Select(diagram.Selection{Nodes: ids}) }

func (r *rig) shows(want string) {
	r.t.Helper()
	var ids []string
	for _, e := range r.s.Project().Graph(r.s.Place().Model).Events {
		ids = append(ids, e.ID)
	}
	if got := fmt.Sprint(r.s.Trail().Models, ids); got != want {
		r.t.Fatalf("the diagram is %s, want %s", got, want)
	}
}

func TestHierarchyFromTheMenus(t *testing.T) {
	r := chain(t)
	r.pick("a", "c")
	r.choose("Extract into a refinement…")
	r.see("without changing the behaviour")
	r.tap("OK")
	r.pick("b", "c")
	r.choose("Extract into a refinement…")
	r.enter("Tail")
	r.shows("[Main] [a tail]")
	r.choose("Go into the refinement")
	r.shows("[Main Tail] [b c]")
	r.choose("Rename graph or machine…")
	r.enter("Main")
	r.see("already has")
	r.enter("End")
	r.choose("Test this graph on its own")
	r.see("1 test, 2 steps")
	r.work.model.tree.List.OnChosen(0)

	r.pick("a")
	r.choose("Refine with an existing graph…")
	r.enter("en")
	r.see("1 test, 4 steps")
	r.choose("Inline the refinement")
	r.shows("[Main] [tail b c]")
	r.see("1 test, 4 steps")
	r.choose("Duplicate graph or machine")
	r.shows("[Main copy] [tail b c]")
	r.choose("Delete graph or machine")
	r.shows("[Main] [tail b c]")
}

func TestCutAndPasteBetweenGraphs(t *testing.T) {
	r := chain(t)
	r.pick("a", "b")
	r.editor.Canvas.TypedShortcut(&fyne.ShortcutCut{})
	r.shows("[Main] [c]")
	r.choose("New graph…")
	r.enter("Second")
	r.choose("Paste")
	r.choose("Duplicate")
	r.shows("[Second] [a b a-2 b-2]")
	if arcs := r.s.Project().Graph("Second").Arcs; len(arcs) != 2 {
		t.Errorf("the arcs are %v", arcs)
	}
}

func TestInspectorEditsAsOneTypes(t *testing.T) {
	r := chain(t)
	r.pick("b")
	r.tap("Add an attribute…")
	r.enter("risk")
	r.field("none").SetText("2,5")
	test.Type(r.field("Such as REQ-1, REQ-7"), "R1, R2; R1,")
	event := func() esg.Event { return r.s.Project().Graphs[0].Events[1] }
	if e := event(); !slices.Equal(e.Requirements, []string{"R1", "R2"}) || e.Attributes["risk"] != 2.5 {
		t.Errorf("got %+v", e)
	}
	r.editor.Canvas.Focus()
	r.choose("Undo")
	if e := event(); e.Requirements != nil || e.Attributes["risk"] != 2.5 || r.field("Such as REQ-1, REQ-7").Text != "" {
		t.Errorf("after one undo: %+v", e)
	}
	r.pick("a")
	if text := r.field("none").Text; text != "" {
		t.Errorf("another event shows the risk %q", text)
	}
}

func TestProblemLeadsToItsElement(t *testing.T) {
	r := chain(t)
	r.pick("b")
	r.choose("Refine with a new graph")
	r.s.Do(edit.AddNode{Model: "b", Name: "Dead end", From: esg.Entry, At: &esg.Point{X: 200}})
	r.choose("Go back up")
	r.choose("Problems")
	r.tap(`"Dead end" has no way`)
	r.shows("[Main b] [dead-end]")
	if got := r.editor.Canvas.Selection().Nodes; !slices.Equal(got, []string{"dead-end"}) {
		t.Errorf("selected %v", got)
	}
}

func TestAGuardIsCompletedCheckedAndPicked(t *testing.T) {
	r := chain(t)
	r.s.Do(edit.SetVariables{Model: "Main", Variables: []data.Variable{{Name: "total", Initial: "0"}}})
	r.s.Do(edit.SetParams{Step: edit.Step{Model: "Main", ID: "a"}, To: []data.Param{{Name: "card", Type: "string", Values: []data.Literal{`"Visa"`, `"Amex"`}}}})
	r.s.Select(diagram.Selection{Edges: []int{1}})
	r.choose("Edit the guard")
	field, guard := r.Window.Canvas().Focused().(*parts.Entry), func() string { return r.s.Project().Graphs[0].Arcs[1].Guard }
	for _, text := range []string{"ca", " == am", " or t"} {
		test.Type(field, text)
		field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyTab})
	}
	r.see("total")
	if test.Type(field, " >"); guard() != `card == "Amex" or total >` {
		t.Fatalf("the guard is %s", guard())
	}
	r.see("ends too early")
	test.Type(field, " 5")
	r.tap("Pick a condition…")
	if r.tap("OK"); guard() != `(card == "Amex" or total > 5) and card == "Visa"` {
		t.Errorf("the guard is %s", guard())
	}

	r.s.Do(edit.SetArc{Model: "Main", Arc: 1, To: esg.Arc{Label: "Total ≥ 100"}})
	if r.choose("Turn the label into a guard"); guard() != "total >= 100" || r.s.Project().Graphs[0].Arcs[1].Label != "" {
		t.Errorf("the arc is %+v", r.s.Project().Graphs[0].Arcs[1])
	}
}

// A Mac's menu bar takes every key that an item shows, and calls the item's action.
func TestASystemMenuBarLeavesTextFieldsTheirKeys(t *testing.T) {
	r := chain(t)
	r.systemMenus = true
	r.buildMenus()
	for _, m := range r.menus {
		if keys, ok := m.item.Shortcut.(fyne.KeyboardShortcut); ok && (keys.Mod()&fyne.KeyModifierShortcutDefault == 0 || len(keys.Key()) > 1) {
			t.Errorf("%s takes %s", m.Label, keysText(keys))
		}
	}
	r.choose("Rename graph or machine…")
	for _, item := range []string{"Select all", "Cut", "Paste", "Paste", "Select all", "Copy"} {
		r.choose(item)
	}
	field := r.Window.Canvas().Focused().(*parts.Entry)
	if r.choose("Undo"); r.app.Clipboard().Content() != "MainMain" || field.Text == "MainMain" {
		t.Errorf("the field has %q, and the clipboard %q", field.Text, r.app.Clipboard().Content())
	}
	r.shows("[Main] [a b c]")
}
