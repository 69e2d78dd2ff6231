package evaluation

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

func open(t *testing.T) (h *sessiontest.Harness, tab *tab) {
	t.Helper()
	h = sessiontest.New(t, func(s *session.Session) { tab = install(s) })
	h.OpenExample("bank")
	h.ShowTab(title)
	return h, tab
}

func (t *tab) mustSay(tb testing.TB, want string) {
	tb.Helper()
	if got := t.frame.Says(); !strings.Contains(got, want) || want == "" && got != "" {
		tb.Fatalf("the tab says %q, want %q", got, want)
	}
}

func TestEvaluateAdoptAndExport(t *testing.T) {
	h, tab := open(t)
	tab.mustSay(t, "Press Evaluate")
	h.Command("Evaluate the orders")
	r := &tab.results
	best, title := r.shown.Orders[r.shown.Places[0]].Name, r.shown.Name(r.shown.Places[0])
	if tab.mustSay(t, ""); r.orders.Rows() != 11 || title == best || !strings.Contains(r.words.Text, title+" is best") {
		t.Fatalf("%d rows, and %q", r.orders.Rows(), r.words.Text)
	}
	test.Tap(r.adopt)
	h.Settle()
	if tab.mustSay(t, ""); h.Analysis().Ranked.Order != best || !r.adopt.Disabled() {
		t.Errorf("the order is %s, not %s", h.Analysis().Ranked.Order, best)
	}
	const last = 10
	r.orders.Choose(last)
	test.Tap(r.adopt)
	if h.Settle(); h.Analysis().Ranked.Order != r.shown.Orders[r.shown.Places[last]].Name {
		t.Errorf("the order is %s, not the one selected", h.Analysis().Ranked.Order)
	}
	tab.controls.metric.SetSelected("By cost to find all faults")
	path := filepath.Join(t.TempDir(), "orders.md")
	h.Answer(path, slices.IndexFunc(formats(), func(f *format.Format) bool { return f.Name == export.Markdown }))
	h.Command("Export evaluation…")
	if data, err := os.ReadFile(path); err != nil || !strings.Contains(string(data), "By cost to find all faults") {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestASurvivorShowsItsPlace(t *testing.T) {
	h, tab := open(t)
	h.Command("Evaluate the orders")
	r := &tab.results
	test.Tap(r.survivorsButton)
	r.survivors.OnSelected(0)
	want := tab.result.Mutation.Survivors[0].Edges
	if !r.survivors.Visible() || !strings.HasPrefix(r.words.Text, "Mutation score") || len(want) == 0 || !slices.Equal(h.Place().Edges, want) {
		t.Errorf("%q, with %+v selected", r.words.Text, h.Place())
	}
}

func TestResultsAgeAndWorkCanBeCancelled(t *testing.T) {
	h, tab := open(t)
	h.Command("Evaluate the orders")
	first := tab.result
	tab.controls.runs.SetSelected("1,000 runs")
	tab.mustSay(t, "new choices")
	test.Tap(tab.controls.run)
	if tab.controls.run.Text != "Cancel" {
		t.Fatalf("the button says %q", tab.controls.run.Text)
	}
	test.Tap(tab.controls.run)
	if h.Settle(); tab.result != first || tab.controls.run.Text != "Evaluate" {
		t.Error("cancelling did not keep the last result")
	}
	o := h.Options()
	o.Generate.Method = "tour"
	h.SetOptions("", o)
	h.Settle()
	if tab.mustSay(t, "Out of date"); !tab.export.Disabled() {
		t.Error("an outdated result can be exported")
	}
	h.OpenExample("shop")
	tab.mustSay(t, "Press Evaluate to see")
}

func TestAnImportedSuiteAsksForItsFaults(t *testing.T) {
	h, tab := open(t)
	write := func(name, text string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	h.OpenFile(write("tests.txt", "a b\nc\nd e f\n"))
	tab.mustSay(t, "needs faults")
	h.Answer(write("wrong.csv", "colour\nred\n"), 0)
	h.Command("Evaluate the orders")
	tab.mustSay(t, "wrong.csv")
	h.Answer(write("faults.csv", "test,fault\n3,crash\n"), 0)
	tab.controls.faults.SetSelected(useFile)
	h.Settle()
	if tab.mustSay(t, ""); tab.result.Faults != 1 || tab.results.survivorsButton.Visible() || tab.controls.metric.Selected != "By APFD" {
		t.Errorf("got %q", tab.results.words.Text)
	}
}
