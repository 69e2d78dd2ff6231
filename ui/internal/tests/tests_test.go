package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"eventour/app"
	"eventour/app/edit"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

type fixture struct {
	*sessiontest.Harness
	tab *tab
}

// open shows the tab on an example, or on a file.
func open(t testing.TB, name string) fixture {
	var f fixture
	f.Harness = sessiontest.New(t, func(s *session.Session) { f.tab = install(s) })
	if filepath.IsAbs(name) {
		f.OpenFile(name)
	} else {
		f.OpenExample(name)
	}
	f.ShowTab(title)
	f.Settle()
	return f
}

func (f fixture) choose(row int) suite.Test {
	f.tab.list.table.Choose(row)
	f.Settle()
	return f.Analysis().Ranked.Tests[row]
}

func (f fixture) order(name string) {
	f.tab.order.SetSelected(orderOf(name).Title)
	f.Settle()
}

func texts(table *grid.Table, column string) (all []string) {
	for row := range table.Rows() {
		all = append(all, table.Cell(row, column).Text)
	}
	return all
}

func ids(s *suite.Suite) (all []string) {
	for _, t := range s.Tests {
		all = append(all, t.ID)
	}
	return all
}

func file(t testing.TB, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readBack(t *testing.T, path string) *suite.Suite {
	read, err := suitefile.ReadSuite(path)
	if err != nil {
		t.Fatal(err)
	}
	return read.Suite
}

// field returns the open dialog's field that shows blank while it is empty.
func (f fixture) field(blank string) *parts.Entry {
	for _, o := range test.LaidOutObjects(f.Window.Canvas().Overlays().Top()) {
		if entry, ok := o.(*parts.Entry); ok && entry.PlaceHolder == blank {
			return entry
		}
	}
	return nil
}

func TestEveryOrderIsOfferedAndListed(t *testing.T) {
	f := open(t, "hotel")
	chosen := f.choose(3).ID
	for _, order := range slices.Backward(app.Orders()) {
		f.order(order.Name)
		a, table := f.Analysis(), f.tab.list.table
		if a.Ranked.Order != order.Name || f.Project().Options.Rank.By != order.Name {
			t.Errorf("%s gave %s", order.Name, a.Ranked.Order)
		}
		if got := texts(table, "Test"); !slices.Equal(got, ids(a.Ranked)) || got[table.Selected()] != chosen {
			t.Errorf("%s lists %v with row %d selected, not %s", order.Name, got, table.Selected(), chosen)
		}
		if (table.Cell(0, "Cluster").Text != "") != order.ClustersTests {
			t.Errorf("%s has the wrong columns", order.Name)
		}
		for k, c := range a.TestClusters {
			medoid := a.Suite.Tests[c.Medoid].ID
			if row := slices.Index(ids(a.Ranked), medoid); table.Cell(row, "Cluster").Text != fmt.Sprint("• ", k+1) {
				t.Errorf("%s does not mark %s as the medoid of %d", order.Name, medoid, k+1)
			}
		}
	}
}

func TestSteppingFollowsATestAcrossLevels(t *testing.T) {
	f := open(t, "hotel")
	chosen, deepest := f.choose(0), 0
	if lit := f.Overlay().Lit; len(lit.Edges) == 0 || !slices.Contains(lit.Nodes, "]") {
		t.Fatalf("the path is %v", lit)
	}
	for _, i := range chosen.Steps {
		f.tab.list.table.TypedKey(&fyne.KeyEvent{Name: fyne.KeyRight})
		place, current := f.Place(), f.Overlay().Current
		if got, want := strings.Join(slices.Concat(place.Within, current.Nodes), "/"), f.Analysis().Suite.Steps[i].ID; got != want || len(current.Edges) == 0 {
			t.Fatalf("the diagram is at %s by %v, want %s", got, current.Edges, want)
		}
		deepest = max(deepest, len(place.Within))
	}
	if deepest < 2 {
		t.Errorf("the test went only %d levels down", deepest)
	}
	f.Command("Previous step of the test")
	if got := f.tab.detail.steps.Selected(); got != len(chosen.Steps)-2 {
		t.Errorf("back from the end is step %d", got)
	}
	f.tab.list.table.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if !f.Overlay().Lit.Empty() || len(f.Place().Within) > 0 {
		t.Errorf("after Esc, %v is lit in %v", f.Overlay().Lit, f.Place())
	}
}

func TestSharesAddUpToTheScore(t *testing.T) {
	f := open(t, "hotel")
	f.order("fcm")
	chosen, table, sum := f.choose(2), f.tab.detail.score, 0.0
	for row := range table.Rows() {
		sum += table.Cell(row, "Times").Value * table.Cell(row, "Importance").Value * table.Cell(row, "Membership").Value
	}
	if d := sum - chosen.Score; d > 1e-9 || d < -1e-9 {
		t.Errorf("the shares add up to %v, and the score is %v", sum, chosen.Score)
	}
	if f.order("gain"); table.Visible() || !strings.HasPrefix(f.tab.whyThisRank(), f.Analysis().Why(chosen.ID)+"\n") {
		t.Errorf("under another order the page says %q", f.tab.whyThisRank())
	}
}

func TestSteppingShowsTheVariables(t *testing.T) {
	for example, step := range map[string]struct{ input, variable string }{"checkout": {"amount", "total"}, "microwave": {"minutes", "setTime"}} {
		f := open(t, example)
		chosen, s, d := f.choose(0), f.Analysis().Suite, &f.tab.detail
		if !strings.HasPrefix(d.variables.Text, "At the start: ") || !strings.Contains(d.variables.Text, step.variable+" = 0") {
			t.Errorf("%s starts with %q", example, d.variables.Text)
		}
		at := slices.IndexFunc(chosen.Steps, func(i int32) bool { return s.Steps[i].Args[step.input] != nil && !s.Steps[i].Refused })
		d.steps.Choose(at)
		if want := step.variable + " = " + string(s.Steps[chosen.Steps[at]].Args[step.input]); !strings.Contains(d.variables.Text, want) {
			t.Errorf("%s shows %q, want %s", example, d.variables.Text, want)
		}
	}
}

func TestOptionsFollowTypingAndRefuseNonsense(t *testing.T) {
	f := open(t, "shop")
	f.Command("Options for the tests…")
	test.Type(f.field("30, or more if needed"), "12x")
	f.Settle()
	if got := f.Project().Options.Generate.MaxLength; got == nil || *got != 12 || !strings.Contains(f.Analysis().Suite.Guarantee, "none longer than 12") {
		t.Errorf("the bound is %v: %s", got, f.Analysis().Suite.Guarantee)
	}
	if f.Undo(); f.Project().Options.Generate.MaxLength != nil {
		t.Error("typing a number took more than one undo step")
	}
	f.tab.goal.SetSelected("Every 3 in a row")
	f.tab.goal.SetSelected("Faulty pairs")
	f.Settle()
	chosen := f.choose(0)
	if got := texts(f.tab.detail.steps, "Expect"); f.Err() != nil || got[len(chosen.Steps)-1] != "Refused" {
		t.Errorf("a faulty test expects %q (%v)", got, f.Err())
	}
}

func TestStaleTestsAreMarkedAndUnlit(t *testing.T) {
	f := open(t, "shop")
	f.choose(0)
	f.Do(edit.AddNode{Model: "Shop", Name: "Stray"})
	if says := f.tab.frame.Says(); !strings.HasPrefix(says, "Out of date") || !f.Overlay().Lit.Empty() {
		t.Errorf("after an edit the tab says %q and lights %v", says, f.Overlay().Lit)
	}
	f.Settle()
	if f.Command("Export suite…"); !strings.Contains(f.tab.frame.Says(), "Problems") || !strings.Contains(f.Said[len(f.Said)-1], "Problems") {
		t.Errorf("with errors the tab says %q, and the export %q", f.tab.frame.Says(), f.Said)
	}
	f.Undo()
	if f.Settle(); f.tab.frame.Says() != "" {
		t.Errorf("after undo the tab says %q", f.tab.frame.Says())
	}
	f.OpenProject(&project.Project{Format: project.Format})
	if f.tab.frame.Says() == "" || f.tab.list.table.Rows() > 0 {
		t.Error("an empty project shows tests, or no message")
	}
}

func TestAFilledInSuiteKeepsItsResults(t *testing.T) {
	f := open(t, file(t, "filled.csv", "test,steps,status\nA,open → pay,failed\nB,open → leave,\n"))
	path := filepath.Join(t.TempDir(), "copy.csv")
	f.Answer(path, 0)
	f.Command("Export suite…")
	if results, _, err := suitefile.ReadResults(path, f.Analysis().Suite); len(results) != 1 || results[0].Status != suite.Failed || f.Results() == nil {
		t.Errorf("the copy has %+v (%v), and the window %+v", results, err, f.Results())
	}
}

func TestExportWritesEveryFormat(t *testing.T) {
	f := open(t, "hotel")
	a := f.Analysis()
	last := a.Ranked.Tests[len(a.Ranked.Tests)-1].ID
	f.SetResults(&session.Results{Of: a, Suite: a.Suite, Results: []suite.Result{{ID: last, Status: suite.Failed}}})
	for kind, format := range format.That(format.WritesSuites) {
		path := filepath.Join(t.TempDir(), "tests"+format.Extensions[0])
		f.Answer(path, kind)
		f.Command("Export suite…")
		switch data, err := os.ReadFile(path); {
		case err != nil:
			t.Errorf("%s: %v; the window said %q", format.Label, err, f.Said)
		case format.Name == export.XLSX:
			if results, _, err := suitefile.ReadResults(path, a.Suite); err != nil || len(results) != 1 || results[0].ID != last {
				t.Errorf("the workbook has the results %v (%v)", results, err)
			}
		case !strings.Contains(string(data), last):
			t.Errorf("%s lacks %s", format.Label, last)
		}
	}
}

func TestTheBudgetCountsAndExportsTheFirstTests(t *testing.T) {
	f := open(t, "hotel")
	f.Command("How often arcs are walked")
	starts := func() (n int) {
		for i, arc := range f.Project().Graph(f.Analysis().Model.Name()).Arcs {
			if arc.From == "[" {
				n += f.Overlay().Counts[i]
			}
		}
		return n
	}
	ranked, b := f.Analysis().Ranked, &f.tab.budget
	if starts() != len(ranked.Tests) {
		t.Errorf("the entry is left %d times by %d tests", starts(), len(ranked.Tests))
	}
	b.slider.SetValue(3)
	f.Settle()
	want := ranked.Pick([]int{0, 1, 2})
	if got := b.table.Cell(0, "Amount").Text; got != fmt.Sprint(want.Length(), " of ", ranked.Length()) || starts() != 3 {
		t.Errorf("three tests have %s steps and leave the entry %d times", got, starts())
	}
	path := filepath.Join(t.TempDir(), "first.json")
	f.Answer(path, slices.Index(format.That(format.WritesSuites).Names(), "json"))
	test.Tap(b.export)
	f.Settle()
	if got := readBack(t, path); !slices.Equal(ids(got), ids(want)) || !strings.HasPrefix(got.Guarantee, "The first 3 of") {
		t.Errorf("exported %v: %s", ids(got), got.Guarantee)
	}
}

func TestMarksBelongToTheirSuite(t *testing.T) {
	f := open(t, "shop")
	a, table := f.Analysis(), f.tab.list.table
	part := a.Ranked.Pick([]int{1})
	f.choose(1)
	f.SetSample(&session.Sample{Of: a, Suite: part})
	f.SetResults(&session.Results{Of: a, Suite: part, Results: []suite.Result{{ID: part.Tests[0].ID, Status: suite.Failed, Step: 2, Message: "no basket"}}})
	if got := table.Cell(1, "Status"); !slices.Equal(texts(table, "Status"), []string{"", "failed", ""}) || got.Below[0].Text != "sampled" {
		t.Errorf("the marks are %+v", got)
	}
	if d := f.tab.detail; !d.steps.Cell(1, "Step").Bold || !strings.Contains(d.remark.Text, "no basket") {
		t.Errorf("the failing step is not shown: %q", d.remark.Text)
	}
	f.tab.goal.SetSelected("Every 3 in a row")
	f.Settle()
	if got := strings.Join(texts(table, "Status"), ""); got != "" {
		t.Errorf("another suite is marked %q", got)
	}
}

func TestSearchAndFilterNarrowTheListAndItsSelection(t *testing.T) {
	f := open(t, file(t, "suite.txt", "open read close\nopen seek close\nopen seek write\n"))
	a, table := f.Analysis(), f.tab.list.table
	listed := func(want ...string) {
		t.Helper()
		table.TypedShortcut(&fyne.ShortcutSelectAll{})
		if got := slices.Sorted(slices.Values(texts(table, "Test"))); !slices.Equal(got, want) || !slices.Equal(slices.Sorted(slices.Values(f.SelectedTests())), want) {
			t.Errorf("%v are listed and %v selected, want %v", got, f.SelectedTests(), want)
		}
	}
	listed("1", "2", "3")
	if test.Type(f.tab.filter.search, "SEEK open"); len(f.SelectedTests()) != 2 {
		t.Errorf("%v stay selected", f.SelectedTests())
	}
	listed("2", "3")
	f.SetResults(&session.Results{Of: a, Suite: a.Suite, Results: []suite.Result{{ID: "1", Status: suite.Failed}, {ID: "3", Status: suite.Failed}}})
	filters := f.tab.filters()
	filters[slices.IndexFunc(filters, func(a parts.Action) bool { return a.Label == "failed (2)" })].Do()
	listed("3")

	path := filepath.Join(t.TempDir(), "selected.json")
	f.Answer(path, slices.Index(format.That(format.WritesSuites).Names(), "json"))
	if f.Command("Export the selected tests…"); !slices.Equal(ids(readBack(t, path)), []string{"3"}) {
		t.Errorf("exported %v", ids(readBack(t, path)))
	}
	if f.SelectTests("2"); f.tab.filter.on() || f.tab.detail.test.ID != "2" {
		t.Errorf("a test selected elsewhere is not shown, but %s", f.tab.detail.test.ID)
	}
}

func TestAMachineShowsInputsOutputsAndGaps(t *testing.T) {
	f := open(t, file(t, "turnstile.dot", `digraph {
		__start0 -> locked
		locked -> open [label="coin/click"]; locked -> locked [label="push/stuck"]
		open -> locked [label="push/turn"]; open -> open [label="coin/refund"]
	}`))
	before := f.tab.list.table.Rows()
	f.tab.method.SetSelected("Tour: each transition once")
	f.Settle()
	chosen, s, steps := f.choose(0), f.Analysis().Suite, f.tab.detail.steps
	if len(s.Tests) >= before || f.tab.goal.Visible() || len(f.Overlay().Lit.Edges) == 0 {
		t.Errorf("the tour has %d tests against %d, and lights %v", len(s.Tests), before, f.Overlay().Lit)
	}
	for row, i := range chosen.Steps {
		f.Command("Next step of the test")
		if step := s.Steps[i]; steps.Cell(row, "Input").Text != step.Instruction() || steps.Cell(row, "Expect").Text != step.Expected() ||
			!slices.Equal(f.Overlay().Current.Nodes, []string{step.To}) {
			t.Errorf("step %d is not shown as %+v", row+1, step)
		}
	}
	gapped := *s
	gapped.Gaps = []string{"RUN cannot be driven."}
	hidden := !f.tab.detail.gapsButton.Visible()
	f.Adopt(f.Analysis().WithSuite(&gapped))
	if f.Settle(); !hidden || !f.tab.detail.gapsButton.Visible() || f.tab.detail.gaps.Text != gapped.Gaps[0] {
		t.Errorf("the gaps read %q", f.tab.detail.gaps.Text)
	}
}

func TestAnImportedSuiteIsRankedByACoverageFile(t *testing.T) {
	f := open(t, file(t, "suite.txt", "open read write close\nopen close\nopen seek close\n"))
	f.order("total")
	first := func() string { return f.tab.list.table.Cell(0, "Test").Text }
	load := func(content string) {
		f.Answer(file(t, "coverage.txt", content), 0)
		test.Tap(f.tab.coverage.button)
		f.Settle()
	}
	if load("f\nf\nf\nf\nf\n"); first() != "1" || !strings.HasPrefix(f.Said[len(f.Said)-1], "Could not read") {
		t.Errorf("a file of other tests puts %s first and says %q", first(), f.Said)
	}
	if load("f\nf g h\nf g\n"); first() != "2" {
		t.Errorf("by coverage, %s is first", first())
	}
	f.choose(0)
	if f.Command("Next step of the test"); !slices.Equal(texts(f.tab.detail.steps, "Step"), []string{"open", "close"}) {
		t.Errorf("the steps are %q", texts(f.tab.detail.steps, "Step"))
	}
	test.Tap(f.tab.coverage.button)
	if f.Settle(); first() != "1" {
		t.Errorf("without the file, %s is first", first())
	}
}

// BenchmarkRefresh100000 times what the window's goroutine does when 100,000 tests arrive with their results.
func BenchmarkRefresh100000(b *testing.B) {
	var lines strings.Builder
	var results []suite.Result
	for i := range 100_000 {
		fmt.Fprintf(&lines, "open a%d b%d close\n", i%100, i/1000)
		results = append(results, suite.Result{ID: strconv.Itoa(i + 1), Status: suite.Passed})
	}
	f := open(b, file(b, "suite.txt", lines.String()))
	for b.Loop() {
		f.SetResults(&session.Results{Of: f.Analysis(), Suite: f.Analysis().Suite, Results: results})
	}
}

func orderOf(name string) app.Order {
	by, _ := app.OrderNamed(name) // a wrong name gives an order that matches nothing
	return by
}
