package shell

import (
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
)

func TestGraphWalkerFilesOpenTogether(t *testing.T) {
	cases, err := filepath.Abs("../../../app/format/graphwalker/testdata")
	if err != nil {
		t.Fatal(err)
	}
	r, porch, shed := newRig(t), filepath.Join(cases, "porch.graphml"), filepath.Join(cases, "shed.graphml")
	joined := func() {
		t.Helper()
		r.tap("OK") // Porch has no partner.
		machines := r.s.Project().Machines
		if doc := r.s.Document(); len(machines) != 1 || len(machines[0].Transitions) != 5 || !slices.Equal(doc.Sources(), []string{porch, shed}) || !doc.IsSource(shed) {
			t.Fatalf("%q give %+v", doc.Sources(), machines)
		}
	}
	r.drop(porch)
	r.see("Shed of porch")
	r.tap("OK")
	r.choose("Add a GraphWalker file…")
	r.enter(shed)
	joined()
	r.choose("Reload from disk")
	joined()
	r.choose("Close")
	r.choose(tail(porch, 70) + " and 1 more")
	joined()
	r.choose("Close")
	r.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(porch), storage.NewFileURI(shed)})
	r.settle()
	joined()

	r.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(porch), storage.NewFileURI(r.write(filepath.Join(t.TempDir(), "a.dot"), "digraph {}"))})
	r.settle()
	r.see("does not open together")
}
