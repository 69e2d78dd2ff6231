package app_test

import (
	"bytes"
	"image/png"
	"testing"

	"eventour/app"
	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/assets"
	"eventour/esg"
	"eventour/xmachine"
)

func openBundled(t *testing.T, name string) *project.Project {
	t.Helper()
	p, err := app.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestBundledExamplesAreValid(t *testing.T) {
	files, err := assets.Examples.ReadDir("examples")
	if err != nil || len(files) != len(app.Examples()) {
		t.Fatalf("the files are %v, and the examples %v: %v", files, app.Examples(), err)
	}
	for _, example := range app.Examples() {
		p := openBundled(t, example.Name)
		if problems := esg.Check(p.Graphs, p.Variables...); problems != nil {
			t.Errorf("%s: %+v", example.Name, problems)
		}
		for _, m := range p.Machines {
			if _, err := xmachine.Compile(&m); err != nil {
				t.Errorf("%s: %v", example.Name, err)
			}
		}
		if example.Title == "" || example.Description == "" {
			t.Errorf("%+v lacks a title or a description", example)
		}
	}
	_, err = app.OpenExample("spa")
	testfiles.Refused(t, err, "hotel")
}

func TestHotelIsAFullApplication(t *testing.T) {
	p := openBundled(t, "hotel")
	m, err := esg.Compile(p.Graphs, "Hotel")
	if err != nil {
		t.Fatal(err)
	}
	levels, events := 0, 0
	for event := range int32(m.Events()) {
		levels = max(levels, len(m.Path(event)))
	}
	for _, g := range p.Graphs {
		events += len(g.Events)
		for _, e := range g.Events {
			if e.Refinement == "" && (e.Action == "" || e.Expect == "" || e.Requirements == nil) {
				t.Errorf("%s lacks an action, a result or a requirement", e.ID)
			}
		}
	}
	if levels != 3 || events < 40 {
		t.Errorf("the hotel has %d events on %d levels", events, levels)
	}
}

func TestIconHasClearCorners(t *testing.T) {
	icon, err := png.Decode(bytes.NewReader(assets.Icon))
	if err != nil {
		t.Fatal(err)
	}
	if _, _, _, alpha := icon.At(12, 12).RGBA(); alpha != 0 || icon.Bounds().Dx() != 256 || icon.Bounds().Dy() != 256 {
		t.Errorf("the icon is %v, and its corner has the alpha %d", icon.Bounds(), alpha)
	}
}
