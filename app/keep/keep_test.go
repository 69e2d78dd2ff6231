package keep_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventour/app"
	"eventour/app/keep"
	"eventour/app/project"
	"eventour/app/store"
	"eventour/esg"
	"eventour/prioritize/suite"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// graphOf makes a project from arcs such as "[a ab b]", whose events have one letter.
func graphOf(arcs string) *project.Project {
	g := esg.Graph{Name: "G"}
	for arc := range strings.FieldsSeq(arcs) {
		g.Arcs = append(g.Arcs, esg.Arc{From: arc[:1], To: arc[1:]})
		if id := arc[1:]; id != "]" && !slices.ContainsFunc(g.Events, func(e esg.Event) bool { return e.ID == id }) {
			g.Events = append(g.Events, esg.Event{ID: id})
		}
	}
	return &project.Project{Format: project.Format, Graphs: []esg.Graph{g}}
}

// A team keeps a suite in a folder, and reads it afresh each time.
type team struct {
	*testing.T
	folder store.Folder
}

func newTeam(t *testing.T) team {
	return team{t, store.Folder(filepath.Join(t.TempDir(), "g.eventour"))}
}

func (t team) carry(p *project.Project) *app.Analysis {
	return must(app.Carry(t.Context(), p, must(app.ReadPast(t.folder, store.Settings{})), nil))
}

func (t team) keep(a *app.Analysis, record *store.Suite) { must(a.Past.Keep(a.Kept.Base, record)) }

func (t team) update(p *project.Project) *app.Analysis {
	a := t.carry(p)
	t.keep(a, a.Kept.Record(true))
	return a
}

func (t team) file() string { return filepath.Join(string(t.folder), "suites", "G.json") }

// paths returns each test's events, by its id.
func paths(s *suite.Suite) map[string]string {
	all := map[string]string{}
	for _, t := range s.Tests {
		for _, step := range t.Steps {
			all[t.ID] += s.Steps[step].ID
		}
	}
	return all
}

func allows(arcs []string, path string) bool {
	path = "[" + path + "]"
	for i := range len(path) - 1 {
		if !slices.Contains(arcs, path[i:i+2]) {
			return false
		}
	}
	return true
}

func TestThroughAnyEditsValidTestsStayAndIdsMeanOneTest(t *testing.T) {
	var optional []string
	for _, from := range "[abcd" {
		for _, to := range "abcd]" {
			optional = append(optional, string(from)+string(to))
		}
	}
	optional = slices.DeleteFunc(optional, func(arc string) bool { return arc == "[]" })
	rapid.Check(t, func(r *rapid.T) {
		folder, before, ever := newTeam(t), map[string]string{}, map[string]bool{}
		for range 4 {
			arcs := append(rapid.SliceOfN(rapid.SampledFrom(optional), 0, 8).Draw(r, "arcs"), "[a", "ab", "bc", "cd", "d]")
			slices.Sort(arcs)
			arcs = slices.Compact(arcs)
			p := graphOf(strings.Join(arcs, " "))
			now := paths(folder.update(p).Suite)
			for id, path := range before {
				if allows(arcs, path) != (now[id] == path) {
					r.Fatalf("%s was %s and is %q", id, path, now[id])
				}
			}
			for id, path := range now {
				if !allows(arcs, path) || ever[id] && before[id] != path {
					r.Fatalf("%s is %s, which is invalid or has a used id", id, path)
				}
				ever[id] = true
			}
			all := "[" + strings.Join(slices.Collect(maps.Values(now)), "][") + "]"
			if i := slices.IndexFunc(arcs, func(arc string) bool { return !strings.Contains(all, arc) }); i >= 0 {
				r.Fatalf("%s is not in %s", arcs[i], all)
			}
			again := folder.carry(p)
			if !must(again.Past.Suites.Holds(again.Kept.Base, again.Kept.Record(true))) {
				r.Fatal("a second update would change the file")
			}
			before = now
		}
	})
}

func TestTighteningKeepsPinsAndSharedTests(t *testing.T) {
	folder := newTeam(t)
	folder.update(graphOf("[a a] [x x]"))
	folder.update(graphOf("[a a] [x x] ab ba"))
	folder.update(graphOf("[a a] [x x] ab ba aa"))
	p := graphOf("[a a] [x x] ab ba aa ac ca")
	a := folder.update(p)
	tight := must(a.Kept.Tighten(t.Context(), nil))
	if got := paths(tight.Tests); len(got) != 2 || got["T2"] != "x" || len(got["T6"]) != 6 {
		t.Errorf("%v tightened is %v", paths(a.Suite), got)
	}
	if text, shorter := a.Kept.Drift(tight); !shorter || !strings.Contains(text, "3 steps longer") || !strings.Contains(text, "drops 4 tests and adds 1") {
		t.Error(text)
	}
	pinned := must(a.Kept.Edit(t.Context(), func(s *store.Suite) (*store.Suite, error) {
		return keep.Edit(s, []string{"t3"}, func(t *store.Test) { t.Pinned = true })
	}))
	if got := paths(must(pinned.Fresh(t.Context(), nil)).Tests); len(got) != 3 || got["T3"] != "aba" || got["T2"] != "" || len(got["T6"]+got["T7"]) != 5 {
		t.Errorf("afresh: %v", got)
	}
}

func TestAScenarioLeavesOnlyTheRestToCover(t *testing.T) {
	folder, p := newTeam(t), graphOf("[a ab ba a] ac c]")
	steps := []suite.Step{{Name: "A"}, {ID: "b"}, {ID: "z"}}
	base, ids := keep.Add(keep.Empty(p, "G"), &suite.Suite{Steps: steps, Tests: []suite.Test{
		{ID: "TC-9", Title: "Twice round", Steps: []int32{0, 1, 0, 1, 0}}, {Title: "Astray", Steps: []int32{0, 2}}}})
	must(app.Past{Folder: folder.folder}.Keep(nil, base))
	a := folder.update(p)
	if got := paths(a.Suite); fmt.Sprint(ids, got) != "[TC-9 T1] map[T2:ac TC-9:ababa]" || a.Suite.Tests[0].Title != "Twice round" || !a.Suite.Tests[0].Pinned {
		t.Errorf("%v and %v", ids, got)
	}
	if lost := folder.carry(p).Kept.Base.Obsolete; len(lost) != 1 || lost[0].Title != "Astray" || len(lost[0].Steps) != 2 {
		t.Errorf("the obsolete tests are %+v", lost)
	}
}

func TestAnExcludedTestIsNotMadeAgainAndNotPromised(t *testing.T) {
	folder := newTeam(t)
	a := folder.carry(graphOf("[a a] [b b]"))
	folder.keep(a, must(keep.Edit(a.Kept.Record(true), []string{"T1"}, func(t *store.Test) { t.Excluded = true })))
	a = folder.update(graphOf("[a a] [b b] [c c]"))
	if got := fmt.Sprint(paths(a.Suite), paths(a.Kept.Excluded())); got != "map[T2:b T3:c] map[T1:a]" || !strings.HasPrefix(a.Suite.Guarantee, "2 tests, 2 steps, without 1 excluded test") {
		t.Errorf("%s: %s", got, a.Suite.Guarantee)
	}
}

func TestAnEditThatIsGivenUpDropsNoTest(t *testing.T) {
	folder, saved := newTeam(t), graphOf("[a a] [b b]")
	folder.update(saved)
	a := folder.carry(graphOf("[a a] aa"))
	folder.keep(a, a.Kept.Record(false))
	if got := fmt.Sprint(paths(folder.update(saved).Suite)); got != "map[T1:a T2:b]" {
		t.Error(got)
	}
	if got := paths(folder.update(graphOf("[a a] [b b] [d d]")).Suite); got["T4"] != "d" {
		t.Errorf("T3 was handed out, and now there are %v", got)
	}
}

func TestRenamingKeepsIdsAndRenewsOnlyMadeTitles(t *testing.T) {
	folder, p := newTeam(t), graphOf("[a a] [b b] [c c]")
	for i, name := range []string{"Pay", "Leave", "Wait"} {
		p.Graphs[0].Events[i].Name = name
	}
	a := folder.carry(p)
	if _, err := keep.Rename(a.Kept.Record(true), "T2", "pay"); err == nil {
		t.Error("two tests got one title")
	}
	folder.keep(a, must(keep.Rename(a.Kept.Record(true), "T2", "Leave early")))
	p.Graphs[0].Name, p.Graphs[0].Events[0].Name, p.Graphs[0].Events[1].Name, p.Graphs[0].Preconditions = "Shop", "Buy", "Go", "Logged in"
	a = folder.update(p)
	var got []string
	for _, test := range a.Suite.Tests {
		got = append(got, test.ID+" "+test.Title+" "+test.Preconditions)
	}
	files := must(filepath.Glob(filepath.Join(string(folder.folder), "suites", "*")))
	if strings.Join(got, ",") != "T1 Buy Logged in,T2 Leave early Logged in,T3 Wait Logged in" || len(files) != 1 || filepath.Base(files[0]) != "Shop.json" ||
		!slices.Contains(folder.carry(p).Kept.Names(), "G") {
		t.Errorf("%q in %q", got, files)
	}
}

func TestOnlyWhatChangedIsExportedAgain(t *testing.T) {
	folder, p := newTeam(t), graphOf("[a a] [b b]")
	a := folder.carry(p)
	folder.keep(a, must(keep.Link(keep.Exported(a.Kept.Record(true), "testrail", a.Suite), keep.Links{"T1": "C7", "T2": "c8"})))
	p = graphOf("[a a] [b b] [c c]")
	p.Graphs[0].Events[1].Expect = "A receipt"
	a = folder.carry(p)
	changed := keep.ChangedSinceExport(a.Kept.Base, "testrail", a.Suite)
	if got := fmt.Sprint(paths(changed), changed.Tests[0].External); got != "map[T2:b T3:c] map[testrail:C8]" || len(keep.ChangedSinceExport(a.Kept.Base, "xray", a.Suite).Tests) != 3 {
		t.Error(got)
	}
}

func TestAFileChangedByAnotherIsNotOverwritten(t *testing.T) {
	folder, p := newTeam(t), graphOf("[a a]")
	first := folder.carry(p)
	folder.update(p)
	second := folder.carry(graphOf("[a a] [b b]"))
	folder.update(graphOf("[a a] [c c]"))
	theirs := must(os.ReadFile(folder.file()))
	for _, a := range []*app.Analysis{first, second} {
		if _, err := a.Past.Keep(a.Kept.Base, a.Kept.Record(true)); err == nil || string(must(os.ReadFile(folder.file()))) != string(theirs) {
			t.Errorf("the file was overwritten: %v", err)
		}
	}
}

func TestAMachinesSuiteComesBackAsItWasKept(t *testing.T) {
	folder, p := newTeam(t), must(app.OpenExample("bank"))
	first := folder.update(p)
	second := folder.carry(p)
	if !slices.Equal(first.Suite.Fingerprints(), second.Suite.Fingerprints()) || first.Suite.Guarantee != second.Suite.Guarantee ||
		!slices.Equal(first.Conditions, second.Conditions) || len(second.Kept.Changes) > 0 {
		t.Errorf("it was %s and is %s, with %v", first.Suite.Guarantee, second.Suite.Guarantee, second.Kept.Changes)
	}
}
