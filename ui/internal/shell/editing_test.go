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
