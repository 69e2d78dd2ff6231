package publish

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/format"
	"eventour/prioritize/suite"
	"eventour/ui/internal/sampling"
	"eventour/ui/internal/session"
	"eventour/ui/internal/session/sessiontest"
)

func exported(t *testing.T, h *sessiontest.Harness, command, name string, kind int) (path, text string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	h.Answer(path, kind)
	h.Command(command)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err, h.Said)
	}
	return path, string(data)
}

func TestDiagram(t *testing.T) {
	const command = "Export diagram…"
	h := sessiontest.New(t, Install)
	h.OpenExample("microwave")
	h.SetLayer("test", func(string, []string) diagram.Overlay {
		return diagram.Overlay{EdgeMarks: map[int]diagram.Mark{0: diagram.Failed}}
	})
	_, plain := exported(t, h, command, "a.svg", 0)
	_, marked := exported(t, h, command, "a.svg", 2)
	if !strings.Contains(plain, "DOOR_OPEN") || strings.Contains(plain, "×") || !strings.Contains(marked, "×") {
		t.Error("the mark is not just in the picture that is as shown")
	}
	_, picture := exported(t, h, command, "a.png", 1)
	if _, err := png.Decode(strings.NewReader(picture)); err != nil {
		t.Error(err)
	}
	path, _ := exported(t, h, command, "a.dot", 4)
	if opened, err := format.OpenModel("", path); err != nil || len(opened.Project.Machines[0].Transitions) != len(h.Project().Machines[0].Transitions) {
		t.Errorf("the DOT file does not read back: %v", err)
	}
}

func TestReportHasOnlyCurrentResults(t *testing.T) {
	const command, note = "Export report…", "the lamp stayed off"
	h := sessiontest.New(t, sampling.Install, Install)
	h.OpenExample("microwave")
	h.Command("Draw a sample")
	drawn := h.Sample()
	h.SetResults(&session.Results{Of: drawn.Of, Suite: drawn.Suite, Sample: drawn.Record,
		Results: []suite.Result{{ID: drawn.Suite.Tests[0].ID, Status: suite.Failed, Message: note}}})
	h.Command("Draw a sample")
	if _, page := exported(t, h, command, "a.html", 0); !strings.Contains(page, note) || !strings.Contains(page, "with seed 1") {
		t.Error("the report lacks the results, or the sample that was run")
	}
	h.Do(edit.SetPreconditions{Model: h.Options().Model, Text: "The oven is cold"})
	h.Said = nil
	if _, page := exported(t, h, command, "a.html", 0); strings.Contains(page, note) || strings.Contains(page, "with seed 2") || !strings.Contains(h.Said[0], "earlier suite") {
		t.Errorf("results of other tests are in the report, or were left out in silence: %q", h.Said)
	}
}
