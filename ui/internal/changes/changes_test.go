package changes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/esg"
	"eventour/prioritize/suite"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

const subjects = "../../../xmachine/testdata/"

func open(t *testing.T) (*sessiontest.Harness, *tab) {
	var changes *tab
	h := sessiontest.New(t, func(s *session.Session) { changes = install(s) })
	return h, changes
}

func statuses(s *suite.Suite) string {
	var all []string
	for _, t := range s.Tests {
		all = append(all, strings.TrimSpace(t.ID+" "+t.Status))
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}

func written(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEditsAreMarkedAndIdsLastThroughTwoAcceptances(t *testing.T) {
	h, c := open(t)
	h.OpenExample("shop")
	h.ShowTab(title)
	h.Settle()
	if c.tables[changesPage].Rows() != 0 || c.made.Kept != 3 {
		t.Fatalf("before any edit: %s", c.summary.Text)
	}
	h.Do(edit.Connect{Model: "Login", From: "reject", To: esg.Exit})
	h.Settle()
	if marks := h.Overlay().NodeMarks; marks["login"] != diagram.Changed || len(marks) != 1 {
		t.Errorf("the root's marks are %v", marks)
	}
	c.tables[changesPage].Choose(0)
	if h.Place().Model != "Login" || h.Overlay().EdgeMarks[5] != diagram.Added {
		t.Errorf("%+v shows %v", h.Place(), h.Overlay().EdgeMarks)
	}
	test.Tap(c.accept)
	h.Settle()
	if got := statuses(h.Analysis().Ranked); got != "T1 kept, T2 kept, T3 kept, T4 new, T5 new" || h.Analysis().Ranked.Tests[0].Status != "new" || !c.accept.Disabled() {
		t.Fatalf("the session has %s", got)
	}
	h.Undo()
	h.Do(edit.Connect{Model: "Shop", From: "add", To: esg.Exit})
	h.Settle()
	test.Tap(c.accept)
	h.Settle()
	if got := statuses(h.Analysis().Suite); got != "T1 kept, T2 kept, T3 kept, T6 new" || c.tables[obsoletePage].Rows() != 2 {
		t.Errorf("the session has %s", got)
	}
	path := filepath.Join(t.TempDir(), "tests.json")
	h.Answer(path, 0)
	test.Tap(c.export)
	h.Settle()
	if data, _ := os.ReadFile(path); !strings.Contains(string(data), `"nextId": 7`) || !strings.Contains(string(data), "can no longer follow") {
		t.Errorf("the export is %s", data)
	}
}

func TestAnEarlierMachineWithResults(t *testing.T) {
	h, c := open(t)
	h.OpenFile(subjects + "triangle-new.eventour.json")
	h.ShowTab(title)
	h.Answer(subjects+"triangle-old.eventour.json", 0)
	h.Command("Compare with an earlier version…")
	h.Answer(written(t, "tests.csv", "id,step,name\nA,1,\"sides(a=3, b=4, c=5)\"\n"), 0)
	c.pickSuite()
	h.Settle()
	h.Answer(written(t, "results.csv", "test,status\nA,failed\n"), 0)
	c.pickResults()
	h.Settle()
	targets := c.tables[targetsPage]
	if targets.Cell(0, "Function").Text != "EQUILATERAL" || targets.Cell(1, "Function").Text != "SCALENE" ||
		targets.Cell(1, "Failed").Text != "1" || targets.Cell(1, "Probability").Text != "1.000" {
		t.Errorf("the targets are %+v; %q", c.made.Targets, h.Said)
	}
}

func TestAcceptingTakesOverTheOptionsOfTheSuite(t *testing.T) {
	h, c := open(t)
	h.OpenExample("shop")
	h.ShowTab(title)
	h.Answer(written(t, "tests.json", `{"format": 1, "tests": [{"id": "F", "steps": [{"id": "pay", "name": "Pay", "refused": true}]}]}`), 0)
	c.pickSuite()
	h.Settle()
	test.Tap(c.accept)
	h.Settle()
	if !h.Options().Generate.Faulty || !strings.Contains(statuses(h.Analysis().Suite), "F kept") || !c.accepted {
		t.Errorf("under %+v the session has %s", h.Options().Generate, statuses(h.Analysis().Suite))
	}
}

func TestAModelWithErrorsStillShowsItsChanges(t *testing.T) {
	h, c := open(t)
	h.OpenExample("shop")
	h.ShowTab(title)
	h.Do(edit.Delete{Model: "Shop", Selection: edit.Selection{Arcs: []int{8}}})
	h.Settle()
	if c.tables[changesPage].Cell(0, "Change").Text != "removed" || !c.accept.Disabled() || !strings.Contains(c.summary.Text, "errors are mended") {
		t.Errorf("it says %q", c.summary.Text)
	}
	h.Answer(subjects+"triangle-old.eventour.json", 0)
	h.Command("Compare with an earlier version…")
	if !strings.Contains(c.frame.Says(), "the old version has none") {
		t.Errorf("it says %q", c.frame.Says())
	}
}
