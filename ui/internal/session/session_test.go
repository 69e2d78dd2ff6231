package session_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/esg"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

// open opens two roots, of which Top uses Inner twice.
func open(t *testing.T, installs ...func(*session.Session)) *sessiontest.Harness {
	chain := func(name string, events ...esg.Event) esg.Graph {
		g, from := esg.Graph{Name: name, Events: events}, esg.Entry
		for _, e := range append(slices.Clone(events), esg.Event{ID: esg.Exit}) {
			g.Arcs, from = append(g.Arcs, esg.Arc{From: from, To: e.ID}), e.ID
		}
		return g
	}
	h := sessiontest.New(t, installs...)
	h.OpenProject(&project.Project{Format: project.Format, Graphs: []esg.Graph{
		chain("Top", esg.Event{ID: "a", Refinement: "Inner"}, esg.Event{ID: "b", Refinement: "Inner"}),
		chain("Inner", esg.Event{ID: "x"}, esg.Event{ID: "y"}), chain("Other", esg.Event{ID: "z"}),
	}})
	return h
}

func nodes(ids ...string) diagram.Selection { return diagram.Selection{Nodes: ids} }

func TestResultsFollowEdits(t *testing.T) {
	h := open(t)
	first := h.Analysis()
	if h.Do(edit.Move{Model: "Top", To: map[string]esg.Point{"a": {X: 1}}}); h.Stale() {
		t.Error("a move outdates the results")
	}
	h.Do(edit.AddNode{Model: "Inner", Name: "w", From: "y"})
	h.WhenReady(func(*app.Analysis) { t.Error("a model with errors is ready") })
	h.Settle()
	if _, invalid := errors.AsType[*model.InvalidError](h.Err()); !invalid || !h.Stale() || h.Analysis() != first || len(h.Said) != 1 {
		t.Errorf("with an error in the model: %v, stale %v, said %q", h.Err(), h.Stale(), h.Said)
	}
	if marks := h.Overlay().NodeMarks; marks["a"] != diagram.Error {
		t.Errorf("the compound event above the error is marked %v", marks)
	}
	h.Do(edit.ConnectEnds{Model: "Inner"})
	steps := 0
	h.WhenReady(func(a *app.Analysis) { steps = len(a.Suite.Steps) })
	if h.Settle(); steps != 6 || h.Why() != "" || len(h.Problems()) > 0 {
		t.Errorf("once mended: %d events, %q, %v", steps, h.Why(), h.Problems())
	}
}

func TestPlaceSurvivesEditsAndLeadsTheResults(t *testing.T) {
	h := open(t)
	want := func(after, place, tested string) {
		t.Helper()
		h.Settle()
		if got := fmt.Sprint(h.Place()); got != place || h.Analysis().Model.Name() != tested {
			t.Errorf("after %s: at %s testing %s, want %s and %s", after, got, h.Analysis().Model.Name(), place, tested)
		}
	}
	h.Reveal(session.Place{Model: "Inner", Within: []string{"b"}, Selection: nodes("x", "gone")})
	want("revealing", "{Inner [b] {[x] []}}", "Top")
	h.Do(edit.RenameModel{Model: "Inner", Name: "Part"})
	want("renaming", "{Part [b] {[x] []}}", "Top")
	h.Reveal(session.Place{Model: "Other"})
	want("going to another root", "{Other [] {[] []}}", "Other")
	h.Undo()
	want("undoing", "{Other [] {[] []}}", "Other")
	if h.Document().Dirty() {
		t.Error("going about changed the project")
	}
	h.Redo()
	want("redoing", "{Part [a] {[] []}}", "Top")
	h.Do(edit.DeleteModel{Model: "Part"})
	want("deleting", "{Top [] {[] []}}", "Top")
}

func TestLayersMergeAndLoseRenumberedEdges(t *testing.T) {
	h := open(t)
	set := func(name string, o diagram.Overlay) {
		h.SetLayer(name, func(string, []string) diagram.Overlay { return o })
	}
	set("counts", diagram.Overlay{Counts: []int{1, 2, 3}, Lit: nodes("a")})
	set("path", diagram.Overlay{Lit: nodes("b")})
	if o := h.Overlay(); len(o.Counts) != 3 || o.Lit.Nodes[0] != "b" {
		t.Errorf("merged: %+v", o)
	}
	h.SetLayer("path", nil)
	h.Do(edit.Delete{Model: "Top", Selection: edit.Selection{Arcs: []int{0}}})
	if o := h.Overlay(); o.Counts != nil || o.Lit.Nodes[0] != "a" {
		t.Errorf("after deleting an arc: %+v", o)
	}
}

func TestJobsEndInEveryWay(t *testing.T) {
	h := open(t)
	var ended []string
	start := func(name string, work func(context.Context) error) *session.Job {
		return session.Go(h.Session, name, func(ctx context.Context, _ task.Progress) (string, error) { return name, work(ctx) },
			func(_ string, err error) { ended = append(ended, fmt.Sprint(name, ": ", err)) })
	}
	wait := func(ctx context.Context) error {
		<-ctx.Done()
		return ctx.Err()
	}
	start("dropped", wait).Drop()
	start("cancelled", wait).Cancel()
	h.Settle()
	start("faulty", func(context.Context) error { panic("oops") })
	h.Settle()
	start("left behind", wait)
	h.OpenExample("shop")
	if want := []string{"cancelled: context canceled", "faulty: faulty failed through a fault in Eventour: oops"}; !slices.Equal(ended, want) {
		t.Errorf("got %q", ended)
	}
}

func TestPanelsWorkOnlyInView(t *testing.T) {
	var calls []string
	h := open(t, func(s *session.Session) {
		for _, title := range []string{"A", "B"} {
			s.AddTab(session.Panel{Title: title, Topics: session.Edited,
				Build: func() fyne.CanvasObject {
					calls = append(calls, "build "+title)
					return widget.NewLabel(title)
				},
				Refresh: func() { calls = append(calls, "refresh "+title) },
				Shown:   func(shown bool) { calls = append(calls, fmt.Sprint(shown, " ", title)) },
			})
		}
	})
	h.ShowTab("A")
	h.ShowTab("B")
	h.Do(edit.SetProject{Name: "New"})
	if got := strings.Join(calls, ", "); got != "build A, true A, refresh A, false A, build B, true B, refresh B, refresh B" {
		t.Errorf("got %s", got)
	}
}

func TestWriteSparesTheOpenFile(t *testing.T) {
	const text = "open save\nopen close\n"
	path := filepath.Join(t.TempDir(), "tests.txt")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	h := sessiontest.New(t)
	h.OpenFile(path)
	h.Write(path, "", func(io.Writer) error { return nil })
	h.Settle()
	if data, _ := os.ReadFile(path); string(data) != text || len(h.Said) != 1 || h.Project() != nil || len(h.Analysis().Ranked.Tests) != 2 {
		t.Errorf("the file holds %q, and the window said %q", data, h.Said)
	}
}
