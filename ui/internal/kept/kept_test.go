package kept

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"eventour/app/diagram"
	"eventour/prioritize/suite"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

type fixture struct {
	*sessiontest.Harness
	*scenarioTab
}

func open(t *testing.T, example string) (f fixture) {
	f.Harness = sessiontest.New(t, func(s *session.Session) {
		s.AddTab(session.Panel{Title: "Tests", Build: (&scenarioTab{}).build})
		f.scenarioTab = install(s)
	})
	f.OpenExample(example)
	return f
}

func (f fixture) click(nodes ...string) {
	for _, node := range nodes {
		f.Select(diagram.Selection{Nodes: []string{node}})
		f.Settle()
	}
}

func pathOf(s *suite.Suite, t suite.Test) string {
	var ids []string
	for _, i := range t.Steps {
		ids = append(ids, s.Steps[i].ID)
	}
	return strings.Join(ids, " ")
}

func TestAScenarioIsClickedTogetherAndTheRestGenerated(t *testing.T) {
	f := open(t, "shop")
	f.ShowTab(scenarioTitle)
	f.Settle()
	if f.click("browse", "browse", "pay", "add"); len(f.steps) != 3 || !f.add.Disabled() || !strings.Contains(f.Said[0], "cannot come next") {
		t.Fatalf("it has %v and said %q", f.steps, f.Said)
	}
	if f.click("login"); f.Place().Model != "Login" || f.Overlay().NodeMarks["accept"] != diagram.Added {
		t.Fatalf("it shows %+v with %v", f.Place(), f.Overlay().NodeMarks)
	}
	f.click("accept", "pay")
	f.title.SetText("The usual purchase")
	test.Tap(f.add)
	f.Settle()
	s := f.Analysis().Suite
	if first := s.Tests[0]; first.Title != "The usual purchase" || !first.Pinned || pathOf(s, first) != "browse browse add login/enter login/accept pay" || s.Length() != 16 {
		t.Errorf("the first of %d steps is %+v: %s", s.Length(), first, pathOf(s, first))
	}
	if !f.Document().Dirty() {
		t.Error("closing would silently lose the scenario")
	}
}

func TestAMachinesScenarioExpectsWhatTheModelAnswers(t *testing.T) {
	f := open(t, "bank")
	f.ShowTab(scenarioTitle)
	for range 4 {
		f.Settle()
		f.next.Choose(0)
		test.Tap(f.take)
	}
	f.Settle()
	want := f.draft.Suite.Fingerprints()[0]
	test.Tap(f.add)
	f.Settle()
	if s := f.Analysis().Suite; len(s.Tests[0].Steps) != 4 || s.Fingerprints()[0] != want || len(s.Tests) < 2 {
		t.Errorf("the first of %d tests is %+v", len(s.Tests), s.Tests[0])
	}
}

func TestPinsAndExclusionsAreSavedWithTheProject(t *testing.T) {
	f, path := open(t, "shop"), filepath.Join(t.TempDir(), "shop.eventour.json")
	f.SelectTests("T1", "T2")
	f.Command("Pin the tests")
	f.SelectTests("T3")
	f.Command("Exclude the tests")
	if err := f.Save(path); err != nil || f.Document().Dirty() {
		t.Fatal(err)
	}
	f.OpenFile(path)
	if s := f.Analysis().Suite; len(s.Tests) != 2 || !s.Tests[0].Pinned || !s.Tests[1].Pinned || len(f.Analysis().Kept.Excluded().Tests) != 1 {
		t.Errorf("opened again it has %+v", s.Tests)
	}
}
