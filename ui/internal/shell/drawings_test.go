package shell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"eventour/app/edit"
	"eventour/ui/internal/problems"
)

func (r *rig) paste(text string) {
	r.app.Clipboard().SetContent(text)
	r.choose("Paste")
}

func TestADroppedDiagramIsMendedAndUpdated(t *testing.T) {
	const path = "../../../app/format/drawio/testdata/returns.drawio"
	r := newRig(t)
	r.drop(path)
	r.s.ShowTab(problems.Title)
	r.settle()
	r.see(`is not attached to "Get a voucher"`)
	if r.tap("It is right"); len(r.s.Problems()) != 0 {
		t.Errorf("the problems are %+v", r.s.Problems())
	}
	r.s.Do(edit.Rename{Model: "Returns", Node: "request", Name: "Ask to return it"})
	r.settle()
	data, err := os.ReadFile(path)
	newer := filepath.Join(t.TempDir(), "newer.drawio")
	if err != nil || os.WriteFile(newer, []byte(strings.Replace(string(data), "Get the refund", "Get the money", 1)), 0o600) != nil {
		t.Fatal(err)
	}
	r.drop(newer)
	r.tap("Update")
	r.see(`"Get the refund" is now "Get the money"`)
	if events := r.s.Project().Graphs[0].Events; events[0].Name != "Ask to return it" || events[2].Name != "Get the money" || len(r.s.Problems()) != 0 {
		t.Errorf("the events are %+v", events)
	}
	if r.s.Undo(); r.s.Project().Graphs[0].Events[2].Name != "Get the refund" {
		t.Error("the update is not one step to undo")
	}
}

func TestPastingMermaid(t *testing.T) {
	r := newRig(t)
	r.paste("some words")
	r.see("no Mermaid flowchart")
	r.tap("OK")
	r.paste("flowchart TD\nStart --> a --> b --> End")
	if p := r.s.Project(); len(p.Graphs[0].Events) != 2 || !r.s.Document().Dirty() {
		t.Fatalf("the welcome screen gives %+v", p)
	}
	r.paste("```mermaid\nstateDiagram\n[*] --> Shut\nShut --> Open : push\n```")
	if p := r.s.Project(); len(p.Machines) != 1 || p.Machines[0].States[0].X == nil || r.s.Place().Model != p.Machines[0].Name {
		t.Fatalf("another diagram gives %+v", p)
	}
	r.paste("flowchart TD\nStart --> a --> b --> c --> End")
	if r.tap("Update"); len(r.s.Project().Graphs[0].Events) != 3 {
		t.Errorf("a newer version gives %+v", r.s.Project())
	}
}
