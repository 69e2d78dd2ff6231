package attributes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/model"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

func open(t *testing.T, example string) (h *sessiontest.Harness, view *tab) {
	h = sessiontest.New(t, func(s *session.Session) { view = install(s) })
	h.OpenExample(example)
	h.ShowTab("Attributes")
	return h, view
}

func rowOf(h *sessiontest.Harness, id string) int {
	return slices.IndexFunc(h.Analysis().Events, func(e model.Event) bool { return e.ID == id })
}

func TestTheTableAndTheDiagramSelectTogether(t *testing.T) {
	h, view := open(t, "shop")
	enter := rowOf(h, "enter")
	var got []string
	for _, column := range []string{"Distance", "Arcs", "Reach", "Forbidden", "Graph no."} {
		got = append(got, view.table.Cell(enter, column).Text)
	}
	if !slices.Equal(got, []string{"1", "4", "3", "2", "2"}) {
		t.Errorf("enter has the attributes %v", got)
	}
	view.table.SortBy(3)
	view.table.Choose(enter)
	if place := h.Place(); !slices.Equal(place.Within, []string{"login"}) || !slices.Equal(place.Nodes, []string{"enter"}) {
		t.Errorf("a click went to %+v", place)
	}
	if h.Select(diagram.Selection{Nodes: []string{"reject"}}); view.table.Selected() != rowOf(h, "reject") {
		t.Errorf("the table selects row %d", view.table.Selected())
	}
}

func TestAMachinesRowsAreItsTransitions(t *testing.T) {
	h, view := open(t, "microwave")
	view.table.Choose(2)
	if want := h.Analysis().Events[2]; view.table.Cell(2, "Transition").Text != want.Name || !slices.Equal(h.Place().Edges, []int{want.Transition}) {
		t.Errorf("a click on %+v went to %+v", want, h.Place())
	}
}

func TestOnlyCurrentAttributesAreExported(t *testing.T) {
	h, view := open(t, "shop")
	path := filepath.Join(t.TempDir(), "attributes.csv")
	h.Answer(path, 0)
	h.Do(edit.AddNode{Model: "Shop", Name: "Stray"})
	h.Command("Export attributes…")
	if _, err := os.Stat(path); err == nil || !strings.HasPrefix(view.frame.Says(), "Out of date") {
		t.Errorf("with errors in the model the tab says %q, and the file: %v", view.frame.Says(), err)
	}
	h.Undo()
	h.Command("Export attributes…")
	if data, err := os.ReadFile(path); strings.Count(string(data), "\n") != 9 || !strings.Contains(string(data), "x13") {
		t.Errorf("exported %q (%v)", data, err)
	}
}
