package requirements

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app/project"
	"eventour/prioritize/suite"
	"eventour/ui/internal/sampling"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

// fork has one test through a, one through b, and a requirement on each.
const fork = `{"format": 1, "graphs": [{"name": "Fork",
	"events": [{"id": "a", "requirements": ["A", "BOTH"]}, {"id": "b", "requirements": ["B", "BOTH"]}],
	"arcs": [{"from": "[", "to": "a"}, {"from": "[", "to": "b"}, {"from": "a", "to": "]"}, {"from": "b", "to": "]"}]}]}`

func TestTraceFollowsSampleAndResults(t *testing.T) {
	var tab *tab
	h := sessiontest.New(t, sampling.Install, func(s *session.Session) { tab = install(s) })
	h.OpenExample("microwave")
	h.ShowTab("Requirements")
	if h.Settle(); !strings.Contains(tab.frame.Says(), "names no requirement") {
		t.Errorf("without requirements it says %q", tab.frame.Says())
	}
	p, err := project.Parse([]byte(fork))
	if err != nil {
		t.Fatal(err)
	}
	p.Options.Sample.Size = 1
	h.OpenProject(p)
	expect := func(ofDrawn, ofOther, ofBoth string) {
		t.Helper()
		h.Settle()
		drawn := h.Sample().Suite
		want := []string{ofDrawn, ofOther, ofBoth}
		if drawn.Steps[drawn.Tests[0].Steps[0]].ID == "b" {
			want = []string{ofOther, ofDrawn, ofBoth}
		}
		if got := []string{tab.list.Cell(0, "Status").Text, tab.list.Cell(1, "Status").Text, tab.list.Cell(2, "Status").Text}; !slices.Equal(got, want) {
			t.Errorf("the statuses are %q, not %q", got, want)
		}
	}
	expect("covered", "covered", "covered")
	if tab.list.Choose(1); tab.tests.Rows() != 1 || !slices.Equal(h.Overlay().Lit.Nodes, []string{"b"}) {
		t.Errorf("B has %d tests and lights %v", tab.tests.Rows(), h.Overlay().Lit)
	}
	drawn := h.Sample().Suite
	h.SetResults(&session.Results{Of: h.Analysis(), Suite: drawn, Results: []suite.Result{{ID: drawn.Tests[0].ID, Status: suite.Passed}}})
	expect("passed", "covered", "partly run")
	tab.scope.SetSelected("The sample")
	expect("passed", "not covered", "passed")

	path := filepath.Join(t.TempDir(), "trace.csv")
	h.Answer(path, 0)
	h.Command("Export requirements…")
	data, _ := os.ReadFile(path)
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(rows) != 4 || !slices.Equal(rows[3], []string{"BOTH", "passed", "1", "1", "0", drawn.Tests[0].ID, "0"}) {
		t.Errorf("the export has %q: %v", rows, err)
	}

	o := h.Options()
	o.Generate.Faulty = true
	h.SetOptions("", o)
	if expect("covered", "covered", "covered"); !strings.Contains(tab.caption.Text, "earlier suite") {
		t.Errorf("with other tests it says %q", tab.caption.Text)
	}
}
