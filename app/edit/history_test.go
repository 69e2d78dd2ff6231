package edit_test

import (
	"bytes"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"eventour/app"
	"eventour/app/edit"
	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// anyEdit draws an edit of any kind that names things in p, though it may still be refused.
func anyEdit(t *rapid.T, p *project.Project) edit.Edit {
	models := []string{"missing"}
	for _, g := range p.Graphs {
		models = append(models, g.Name, g.Name)
	}
	for _, m := range p.Machines {
		models = append(models, m.Name, m.Name, m.Name)
	}
	anyModel := func() string { return rapid.SampledFrom(models).Draw(t, "model") }
	model, ids := anyModel(), []string{esg.Entry, esg.Exit}
	if g := p.Graph(model); g != nil {
		for _, e := range g.Events {
			ids = append(ids, e.ID)
		}
	} else if m := p.Machine(model); m != nil {
		for _, s := range m.States {
			ids = append(ids, s.ID)
		}
	}
	slices.Reverse(ids)
	node := func() string { return rapid.SampledFrom(ids).Draw(t, "node") }
	nodes := func() []string { return rapid.SliceOfN(rapid.SampledFrom(ids), 1, 3).Draw(t, "nodes") }
	arc := rapid.IntRange(0, edit.Arcs(p, model)).Draw(t, "arc")
	text := rapid.SampledFrom([]string{"a", "Log in", "日本語", "two\nlines", `"=1"`, ""}).Draw(t, "text")
	at := esg.Point{X: rapid.Float64Range(-999, 999).Draw(t, "x"), Y: 40}
	return rapid.SampledFrom([]edit.Edit{
		edit.AddNode{Model: model, Name: text, At: &at, From: node()}, edit.Connect{Model: model, From: node(), To: node()},
		edit.Extract{Model: model, Events: nodes(), Name: text}, edit.Inline{Model: model, Event: node()},
		edit.Refine{Model: model, Event: node()}, edit.Refine{Model: model, Event: node(), With: anyModel()},
		edit.Paste{Model: anyModel(), Clip: edit.Copy(p, model, nodes()), By: at},
		edit.Delete{Model: model, Selection: edit.Selection{Nodes: nodes(), Arcs: []int{arc}}},
		edit.Reattach{Model: model, Arc: arc, From: node(), To: node()}, edit.ConnectEnds{Model: model},
		edit.Move{Model: model, To: map[string]esg.Point{node(): at}}, edit.Bend{Model: model, Arc: arc, By: at.X},
		edit.Layout{Model: model, To: map[string]esg.Point{node(): at}, Bends: []float64{at.X}},
		edit.Rename{Model: model, Node: node(), Name: text}, edit.SetArc{Model: model, Arc: arc, To: esg.Arc{Label: text, Notes: text}},
		edit.SetEvent{Model: model, ID: node(), Event: esg.Event{ID: text, Requirements: []string{text}, Attributes: map[string]float64{"risk": at.X}}},
		edit.SetState{Model: model, ID: node(), State: xmachine.State{ID: text}}, edit.SetInitial{Model: model, State: node()},
		edit.SetFunction{Model: model, Arc: arc, Function: text},
		edit.AddGraph{Name: text}, edit.AddMachine{Name: text}, edit.RenameModel{Model: model, Name: text},
		edit.DuplicateModel{Model: model}, edit.DeleteModel{Model: model}, edit.SetNotes{Model: model, Notes: text},
		edit.SetProject{Name: text}, edit.SetOptions{Options: project.Options{Model: model}},
	}).Draw(t, "edit")
}

// The bytes are taken as each state is reached, so an edit that wrote into an earlier state would show.
func TestUndoAndRedoRestoreTheBytes(t *testing.T) {
	shop, err := app.OpenExample("shop")
	if err != nil {
		t.Fatal(err)
	}
	oven, err := app.OpenExample("microwave")
	if err != nil {
		t.Fatal(err)
	}
	shop.Machines = oven.Machines
	rapid.Check(t, func(t *rapid.T) {
		h := edit.NewHistory(shop)
		states := [][]byte{marshal(t, shop)}
		for range 30 {
			before := h.Project()
			if rapid.IntRange(0, 9).Draw(t, "undo") == 9 && h.CanUndo() {
				h.Undo()
				states = states[:len(states)-1]
			} else if _, err := h.Do(anyEdit(t, before)); err == nil && h.Project() != before {
				states = append(states, marshal(t, h.Project()))
			}
		}
		same := func(i int) {
			if got := marshal(t, h.Project()); !bytes.Equal(got, states[i]) {
				t.Fatalf("state %d was\n%s\nand is now\n%s", i, states[i], got)
			}
		}
		for i := range slices.Backward(states) {
			same(i)
			h.Undo()
		}
		for i := 1; i < len(states); i++ {
			h.Redo()
			same(i)
		}
		last := states[len(states)-1]
		if reopened, err := project.Parse(last); err != nil || !bytes.Equal(marshal(t, reopened), last) {
			t.Fatalf("the unfinished project does not reopen as it was: %v\n%s", err, last)
		}
	})
}

func TestAStepCostsWhatItChanged(t *testing.T) {
	const events, steps = 2000, 100
	g := esg.Graph{Name: "G"}
	for i := range events {
		g.Events = append(g.Events, esg.Event{ID: strconv.Itoa(i)})
	}
	held := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	h := edit.NewHistory(of(g))
	before := held()
	for i := range steps {
		if _, err := h.Do(edit.Rename{Model: "G", Node: strconv.Itoa(7 * i), Name: "New"}); err != nil {
			t.Fatal(err)
		}
	}
	// A copy of the events takes 300 kB.
	if each := (held() - before) / steps; each > 30_000 || !h.CanUndo() {
		t.Errorf("a step holds %d bytes", each)
	}
}
