package edit_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"eventour/app/edit"
	"eventour/app/project"
	"eventour/esg"
)

// graph makes a graph from arcs such as "[>a a>b:Inner b>]", where Inner refines b.
func graph(name, arcs string) esg.Graph {
	g := esg.Graph{Name: name, Entry: &esg.Point{}, Exit: &esg.Point{X: 900}}
	node := func(text string) string {
		id, refinement, _ := strings.Cut(text, ":")
		if id != esg.Entry && id != esg.Exit && !slices.ContainsFunc(g.Events, func(e esg.Event) bool { return e.ID == id }) {
			g.Events = append(g.Events, esg.Event{ID: id, Name: id, Refinement: refinement, X: new(100 * float64(len(g.Events)+1)), Y: new(0.0)})
		}
		return id
	}
	for arc := range strings.FieldsSeq(arcs) {
		from, to, _ := strings.Cut(arc, ">")
		g.Arcs = append(g.Arcs, esg.Arc{From: node(from), To: node(to)})
	}
	return g
}

func of(graphs ...esg.Graph) *project.Project {
	return &project.Project{Format: project.Format, Name: "Test", Graphs: graphs}
}

func arcs(g *esg.Graph) string {
	var list []string
	for _, a := range g.Arcs {
		list = append(list, a.From+">"+a.To)
	}
	return strings.Join(list, " ")
}

type failer interface {
	Helper()
	Fatal(...any)
}

func apply(t failer, p *project.Project, edits ...edit.Edit) *project.Project {
	t.Helper()
	change, err := edit.Apply(p, edit.Batch(edits))
	if err != nil {
		t.Fatal(err)
	}
	return change.Project
}

func marshal(t failer, p *project.Project) []byte {
	t.Helper()
	data, err := project.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestGraphEdits(t *testing.T) {
	const start = "[>a a>b b>]"
	for name, c := range map[string]struct {
		edit edit.Edit
		want string
	}{
		"add between":     {edit.AddNode{Model: "G", Name: " Größe wählen! ", From: "a", To: "b"}, start + " a>größe-wählen größe-wählen>b"},
		"add a taken id":  {edit.AddNode{Model: "G", Name: "A", From: "b"}, start + " b>a-2"},
		"add with a /":    {edit.AddNode{Model: "G", Name: "/", From: "b"}, start + " b>e1"},
		"loop":            {edit.Connect{Model: "G", From: "a", To: "a"}, start + " a>a"},
		"reattach":        {edit.Reattach{Model: "G", Arc: 1, From: "b", To: "a"}, "[>a b>a b>]"},
		"delete an event": {edit.Delete{Model: "G", Selection: edit.Selection{Nodes: []string{"a", "]"}}}, "b>]"},
		"delete an arc":   {edit.Delete{Model: "G", Selection: edit.Selection{Arcs: []int{1}}}, "[>a b>]"},
		"change an id":    {edit.SetEvent{Model: "G", ID: "a", Event: esg.Event{ID: "z"}}, "[>z z>b b>]"},
		"rename keeps id": {edit.Rename{Model: "G", Node: "a", Name: "Other"}, start},
		"connect ends": {
			edit.Batch{edit.AddNode{Model: "G", Name: "c"}, edit.Connect{Model: "G", From: "c", To: "c"}, edit.ConnectEnds{Model: "G"}},
			start + " c>c [>c c>]",
		},
	} {
		if got := arcs(apply(t, of(graph("G", start)), c.edit).Graph("G")); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	p := of(graph("G", "[>a a>b:H b>c a>c c>]"), graph("H", "[>x x>]"))
	for _, c := range []struct {
		edit edit.Edit
		want string
	}{
		{edit.Connect{Model: "G", From: "a", To: "b"}, `already an arc from "a" to "b"`},
		{edit.Connect{Model: "G", From: "a", To: "["}, "lead to the entry"},
		{edit.Connect{Model: "G", From: "]", To: "a"}, "leave the exit"},
		{edit.Connect{Model: "G", From: "[", To: "]"}, "no steps"},
		{edit.Connect{Model: "G", From: "a", To: "nowhere"}, `no "nowhere"`},
		{edit.Bend{Model: "G", Arc: 9}, "no arc number 10"},
		{edit.SetEvent{Model: "G", ID: "a", Event: esg.Event{ID: "b"}}, "already used"},
		{edit.SetEvent{Model: "G", ID: "a", Event: esg.Event{ID: "x/y"}}, "slash"},
		{edit.Refine{Model: "H", Event: "x", With: "G"}, "inside itself"},
		{edit.Paste{Model: "H", Clip: edit.Copy(p, "G", []string{"b"})}, "inside itself"},
		{edit.Extract{Model: "G", Events: []string{"b", "c"}}, ""},
		{edit.Extract{Model: "G", Events: []string{"a", "c"}}, `the entry could then be followed by "c"`},
		{edit.Inline{Model: "G", Event: "a"}, "no events inside"},
		{edit.RenameModel{Model: "G", Name: "H"}, "already has"},
		{edit.ConnectEnds{Model: "G"}, "already has an arc in"},
	} {
		if _, err := edit.Apply(p, c.edit); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.edit, err, c.want)
		}
	}
}

func TestReferencesFollowAModel(t *testing.T) {
	p := of(graph("G", "[>a:H a>]"), graph("H", "[>x x>]"))
	p.Options.Model = "H"
	renamed := apply(t, p, edit.RenameModel{Model: "H", Name: "Inner"})
	if renamed.Graphs[0].Events[0].Refinement != "Inner" || renamed.Options.Model != "Inner" || edit.Successor(p, renamed, "H") != "Inner" {
		t.Errorf("after renaming: %+v", renamed)
	}
	deleted := apply(t, p, edit.DeleteModel{Model: "H"})
	if deleted.Graphs[0].Events[0].Refinement != "" || deleted.Options.Model != "" || edit.Successor(p, deleted, "H") != "" {
		t.Errorf("after deleting: %+v", deleted)
	}
	twin := apply(t, p, edit.DuplicateModel{Model: "H"}, edit.Rename{Model: "H copy", Node: "x", Name: "y"})
	if twin.Graph("H").Events[0].Name != "x" || twin.Graph("H copy").Events[0].Name != "y" {
		t.Errorf("after duplicating: %+v", twin)
	}
}

func TestPasteIntoAnotherProject(t *testing.T) {
	text, err := edit.Copy(of(graph("G", "[>a a>b:H b>c c>]"), graph("H", "[>x x>]")), "G", []string{"[", "a", "b"}).Text()
	if err != nil {
		t.Fatal(err)
	}
	clip, p := edit.ParseClip(text), of(graph("Other", "[>a a>]"))
	by := clip.Clear(p, "Other", esg.Point{}, esg.Point{Y: 50})
	p = apply(t, p, edit.Paste{Model: "Other", Clip: clip, By: by})
	if g := p.Graph("Other"); arcs(g) != "[>a a>] a-2>b" || *g.Events[1].Y != 50 || p.Graph("H") == nil {
		t.Errorf("got %s", marshal(t, p))
	}
	if !edit.ParseClip("plain text").Empty() {
		t.Error("plain text was read as a clip")
	}
}

func TestFunctionsFollowTheirTransitions(t *testing.T) {
	const m = "Machine"
	p := apply(t, edit.BlankMachine(), edit.AddNode{Model: m, Name: "Off"}, edit.AddNode{Model: m, Name: "On", From: "off"},
		edit.SetFunction{Model: m, Arc: 0, Function: "press"}, edit.Connect{Model: m, From: "on", To: "off", Function: "press"})
	if got := p.Machines[0]; got.Initial != "off" || len(got.Functions) != 1 || len(got.Inputs) != 1 || got.Inputs[0].Name != "press" {
		t.Errorf("drawn: %+v", got)
	}
	if _, err := edit.Apply(p, edit.Connect{Model: m, From: "on", To: "on", Function: "press"}); err == nil {
		t.Error("one function leads two ways from a state")
	}
	if got := apply(t, p, edit.SetFunction{Model: m, Arc: 1, Function: "release"}).Machines[0]; len(got.Functions) != 2 {
		t.Errorf("naming one of two transitions: %+v", got)
	}
	if got := apply(t, p, edit.Delete{Model: m, Selection: edit.Selection{Nodes: []string{"off"}}}).Machines[0]; len(got.Functions)+len(got.Inputs) > 0 {
		t.Errorf("functions that nobody wrote stay: %+v", got)
	}
	p.Machines[0].Functions[0].Guard = "true"
	if got := apply(t, p, edit.Delete{Model: m, Selection: edit.Selection{Arcs: []int{0, 1}}}).Machines[0]; len(got.Functions) != 1 {
		t.Errorf("a function with a guard is lost: %+v", got)
	}
}

func TestStepsOfAHistory(t *testing.T) {
	h := edit.NewHistory(of(graph("G", "[>a a>]")))
	start, meaning := marshal(t, h.Project()), h.Meaning()
	do := func(spell string, e edit.Edit) {
		if _, err := h.Type(spell, e); err != nil {
			t.Fatal(err)
		}
	}
	if do("", edit.Rename{Model: "G", Node: "a", Name: "a"}); h.CanUndo() {
		t.Error("an edit that changes nothing is a step")
	}
	if do("", edit.Move{Model: "G", To: map[string]esg.Point{"a": {X: 5}}}); h.Meaning() != meaning {
		t.Error("a move changed the meaning")
	}
	h.Undo()
	do("name", edit.Rename{Model: "G", Node: "a", Name: "b"})
	do("name", edit.Rename{Model: "G", Node: "a", Name: "bc"})
	if h.Meaning() == meaning || h.CanRedo() {
		t.Error("typing kept the meaning, or the undone step")
	}
	if h.Undo() != "G" || h.CanUndo() || !bytes.Equal(start, marshal(t, h.Project())) {
		t.Error("what was typed in one field is not one step")
	}
}
