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
	"eventour/app/store"
	"eventour/esg"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

type fixture struct {
	*sessiontest.Harness
	*tab
	t    *testing.T
	path string
}

// savedShop opens the shop and saves it, which keeps its three tests.
func savedShop(t *testing.T) (f fixture) {
	f.Harness = sessiontest.New(t, func(s *session.Session) { f.tab = install(s) })
	f.t, f.path = t, filepath.Join(t.TempDir(), "shop.eventour.json")
	f.OpenExample("shop")
	f.ShowTab(title)
	f.save(f.path)
	return f
}

func (f fixture) save(path string) {
	if err := f.Save(path); err != nil {
		f.t.Fatal(err)
	}
	f.Settle()
}

func (f fixture) ids() string {
	var all []string
	for _, t := range f.Analysis().Suite.Tests {
		all = append(all, t.ID)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func (f fixture) suiteFile() string {
	return filepath.Join(string(store.Beside(f.path)), "suites", "Shop.json")
}

func TestEditsAreMarkedAndIdsLastThroughReopening(t *testing.T) {
	f := savedShop(t)
	before := f.Analysis().Suite.Fingerprints()
	f.Do(edit.Connect{Model: "Login", From: "reject", To: esg.Exit})
	f.Settle()
	if marks := f.Overlay().NodeMarks; marks["login"] != diagram.Changed || len(marks) != 1 {
		t.Errorf("the root's marks are %v", marks)
	}
	f.tables[changesPage].Choose(0)
	if f.Place().Model != "Login" || f.Overlay().EdgeMarks[5] != diagram.Added {
		t.Errorf("%+v shows %v", f.Place(), f.Overlay().EdgeMarks)
	}
	if f.tables[testsPage].Rows() != 2 || !strings.HasPrefix(f.summary.Text, "3 tests kept, 0 updated, 2 new") {
		t.Errorf("it says %q", f.summary.Text)
	}
	f.save(f.path)
	f.Undo()
	f.Do(edit.Connect{Model: "Shop", From: "add", To: esg.Exit})
	f.save(f.path)
	f.OpenFile(f.path)
	if f.ShowTab(title); f.ids() != "T1 T2 T3 T6" || !slices.Equal(f.Analysis().Suite.Fingerprints()[:3], before) || f.tables[obsoletePage].Rows() != 2 {
		t.Errorf("opened again it has %s, and %d obsolete", f.ids(), f.tables[obsoletePage].Rows())
	}
}

func TestDriftIsShownAndTightened(t *testing.T) {
	f := savedShop(t)
	f.Do(edit.Connect{Model: "Login", From: "reject", To: "reject"})
	f.save(f.path)
	long := f.Analysis().Suite.Length()
	if !strings.Contains(f.summary.Text, "longer than it need be") {
		t.Fatalf("it says %q", f.summary.Text)
	}
	test.Tap(f.tighten)
	f.Settle()
	f.OpenFile(f.path)
	if a := f.Analysis(); a.Suite.Length() >= long || len(a.Suite.Tests) != 3 || !strings.HasPrefix(f.ids(), "T1 ") {
		t.Errorf("tightened, it has %s in %d steps", f.ids(), a.Suite.Length())
	}
}

func TestSaveAsTakesTheFolderAlongAndSetsAnothersAside(t *testing.T) {
	f, other := savedShop(t), savedShop(t)
	f.Do(edit.Connect{Model: "Shop", From: "add", To: esg.Exit})
	f.Settle()
	f.Command("Start the suite afresh…")
	f.Settle()
	want := f.ids()
	f.save(other.path)
	f.OpenFile(other.path)
	if aside := store.Beside(other.path) + ".old"; f.ids() != want || strings.Contains(want, "T1") || !aside.Exists() {
		t.Errorf("it had %s and has %s; it said %q", want, f.ids(), f.Said)
	}
}

func TestAPullIsNoticedAndAConflictLeftAlone(t *testing.T) {
	f := savedShop(t)
	text, _ := os.ReadFile(f.suiteFile())
	write := func(text string) {
		if err := os.WriteFile(f.suiteFile(), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write(strings.Replace(string(text), `"id":"T2"`, `"id":"T20"`, 1))
	f.WatchPast()
	if f.Settle(); f.ids() != "T1 T20 T3" {
		t.Errorf("after a pull it has %s", f.ids())
	}
	conflict := "<<<<<<< ours\n" + string(text)
	write(conflict)
	f.Do(edit.Connect{Model: "Shop", From: "add", To: esg.Exit})
	f.save(f.path)
	if now, _ := os.ReadFile(f.suiteFile()); string(now) != conflict || !strings.Contains(f.Why(), "Shop.json: line 1") {
		t.Errorf("it says %q and %s", f.Why(), f.Said)
	}
}

func TestAModelWithErrorsStillShowsItsChangesAndDropsNoTest(t *testing.T) {
	f := savedShop(t)
	before, _ := os.ReadFile(f.suiteFile())
	f.Do(edit.AddNode{Model: "Shop", Name: "Stray", At: &esg.Point{}})
	f.save(f.path)
	if after, _ := os.ReadFile(f.suiteFile()); f.tables[changesPage].Rows() != 1 || !f.keep.Disabled() || string(after) != string(before) {
		t.Errorf("it says %q", f.summary.Text)
	}
}

func TestSavingKeepsEveryModel(t *testing.T) {
	f := savedShop(t)
	f.Do(edit.DuplicateModel{Model: "Shop"})
	f.save(f.path)
	if files, _ := filepath.Glob(filepath.Join(filepath.Dir(f.suiteFile()), "*")); len(files) != 2 {
		t.Errorf("the suites are %q", files)
	}
}
