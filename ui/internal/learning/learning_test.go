package learning

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"

	"eventour/app/document"
	"eventour/app/learn"
	"eventour/ui/internal/session/sessiontest"
)

const teamTests = "ID,Title,Steps\nC1,Buy,\"1. Open\n2. Add\n3. Pay\"\nC2,Buy two,\"1. open\n2. Add\n3. Add\n4. Pay\"\n"

func read(t *testing.T, h *sessiontest.Harness, text string) (in input) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "team.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	h.Answer(path, 0)
	addFile(h.Session, input{}, func(read input) { in = read })
	h.Settle()
	return in
}

func ids(h *sessiontest.Harness) (all []string) {
	for _, t := range h.Analysis().Suite.Tests {
		all = append(all, t.ID)
	}
	return all
}

func TestMergingAndThenOpeningPinsTheTests(t *testing.T) {
	h := sessiontest.New(t, Install)
	d := newDrawer(h.Session, func(doc *document.Document) { h.Open(doc) })
	d.setInput(read(t, h, teamTests))
	if h.Settle(); d.drawing.Events != 4 {
		t.Fatal(d.summary.Text)
	}
	d.checks.Objects[1].(*widget.Check).SetChecked(true)
	d.accept() // before the new drawing is there
	if h.Settle(); len(h.Project().Graphs[0].Events) != 3 || !slices.Equal(ids(h), []string{"C1", "C2"}) || !h.Document().Dirty() {
		t.Fatalf("the project is %+v, with the tests %q", h.Project(), ids(h))
	}
	badge, tests := redundantBadges(h.Analysis()), h.Analysis().Suite.Tests
	if badge(&tests[0]).Text == "" || badge(&tests[1]).Text != "" {
		t.Error("the first test alone should add nothing")
	}
}

func TestTheSliderHidesRarePaths(t *testing.T) {
	h := sessiontest.New(t, Install)
	d := newDrawer(h.Session, nil)
	d.setInput(read(t, h, "case,activity\n1,a\n2,a\n3,a\n3,b\n"))
	h.Settle()
	d.slider.SetValue(1)
	if h.Settle(); d.drawing.Events != 1 || !strings.Contains(d.summary.Text, "66.7% of the cases") {
		t.Error(d.summary.Text)
	}
}

func TestAComparisonGivesTheProjectUsageAndTests(t *testing.T) {
	h := sessiontest.New(t, Install)
	drawing, err := learn.Draw(t.Context(), read(t, h, "case,activity\n1,Open\n1,Add\n1,Pay\n2,Open\n2,Leave\n").Observed, learn.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	h.OpenProject(drawing.Project)
	for _, text := range []string{"case,activity\n1,Open\n1,Leave\n2,Open\n2,Leave\n", teamTests} {
		found, err := learn.Compare(t.Context(), read(t, h, text).Observed, h.Project(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if marks := markedScene(h.Project(), found.Model, found).Overlay.EdgeMarks; len(marks) != len(found.Uncovered) || len(marks) == 0 {
			t.Errorf("%v marks %v", found.Uncovered, marks)
		}
		adopt(h.Session, found)
		h.Settle()
	}
	if arcs := h.Project().Graphs[0].Arcs; arcs[0].Usage != 2 || arcs[1].Usage != 0 || !slices.Equal(ids(h), []string{"C1", "T1"}) {
		t.Errorf("the arcs are %+v, and the tests %q", arcs, ids(h))
	}
}
