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

func open(t *testing.T) (*sessiontest.Harness, *tab) { return openIn(t, t.TempDir()) }

// openIn starts a window that keeps accepted suites in a folder.
func openIn(t *testing.T, folder string) (*sessiontest.Harness, *tab) {
	var changes *tab
	h := sessiontest.New(t, func(s *session.Session) { changes = install(s, func() string { return folder }) })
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

// acceptAnEdit leaves the shop with a suite whose ids no fresh one has.
func acceptAnEdit(h *sessiontest.Harness, c *tab) (ids string) {
	h.OpenExample("shop")
	h.ShowTab(title)
	h.Do(edit.Connect{Model: "Login", From: "reject", To: esg.Exit})
	h.Settle()
	test.Tap(c.accept)
	h.Settle()
	h.Undo()
	h.Do(edit.Connect{Model: "Shop", From: "add", To: esg.Exit})
	h.Settle()
	test.Tap(c.accept)
	return "T1 kept, T2 kept, T3 kept, T6 kept"
}

func TestAnAcceptedSuiteOutlivesTheWindow(t *testing.T) {
	folder, path := t.TempDir(), filepath.Join(t.TempDir(), "shop.eventour.json")
	h, c := openIn(t, folder)
	want := acceptAnEdit(h, c)
	if err := h.Save(path); err != nil {
		t.Fatal(err)
	}
	h.Close()

	h, c = openIn(t, folder)
	h.OpenFile(path)
	if len(h.Said) != 1 || !strings.Contains(h.Said[0], "the suite you accepted") {
		t.Errorf("on opening it says %q", h.Said)
	}
	h.ShowTab(title)
	h.Settle()
	test.Tap(c.accept)
	h.Settle()
	if got := h.Analysis().Suite; statuses(got) != want || got.NextID != 7 {
		t.Errorf("the session has %s, and T%d comes next", statuses(got), got.NextID)
	}
	h.Command("Forget the accepted suite…")
	if got := statuses(h.Analysis().Suite); strings.Contains(got, "T6") {
		t.Errorf("after forgetting the session has %s", got)
	}
	h.Said = nil
	if h.OpenFile(path); len(h.Said) > 0 || slices.Contains(c.version.Options, acceptedVersion) {
		t.Errorf("after forgetting it says %q, and offers %q", h.Said, c.version.Options)
	}
}

func TestTheSuiteOfEditsThatWereGivenUpIsOnlyOffered(t *testing.T) {
	h, c := open(t)
	acceptAnEdit(h, c)
	h.Said = nil
	if h.OpenExample("shop"); len(h.Said) > 0 || c.made.Kept != 3 || len(c.made.Obsolete) != 0 {
		t.Fatalf("it says %q and %q", h.Said, c.summary.Text)
	}
	c.version.SetSelected(acceptedVersion)
	if h.Settle(); c.tables[obsoletePage].Cell(0, "Test").Text != "T6" {
		t.Errorf("it says %q", c.summary.Text)
	}
}

func TestASuiteThatCannotBeKeptOrReadIsReported(t *testing.T) {
	h, c := openIn(t, written(t, "not a folder", ""))
	acceptAnEdit(h, c)
	if h.Settle(); !strings.HasPrefix(h.Said[len(h.Said)-1], "The accepted suite is not being kept") {
		t.Errorf("it says %q", h.Said)
	}
	h, c = open(t)
	acceptAnEdit(h, c)
	h.Settle()
	if err := os.Truncate(c.shelf.store.SuitePath("Shop"), 100); err != nil {
		t.Fatal(err)
	}
	if h.OpenExample("shop"); !strings.HasPrefix(h.Said[len(h.Said)-1], "Could not read the accepted suite") {
		t.Errorf("it says %q", h.Said)
	}
}

func TestSavingDoesNotHideTheChanges(t *testing.T) {
	h, c := open(t)
	h.OpenExample("shop")
	h.Do(edit.Connect{Model: "Shop", From: "add", To: esg.Exit})
	if err := h.Save(filepath.Join(t.TempDir(), "shop.eventour.json")); err != nil {
		t.Fatal(err)
	}
	h.ShowTab(title)
	if h.Settle(); c.tables[changesPage].Rows() != 0 || !strings.Contains(c.tables[changesPage].Empty, openedVersion) {
		t.Errorf("it says %q", c.tables[changesPage].Empty)
	}
	c.version.SetSelected(openedVersion)
	if h.Settle(); c.tables[changesPage].Cell(0, "Change").Text != "added" || c.made.New != 1 {
		t.Errorf("it says %q", c.summary.Text)
	}
}
