package app_test

import (
	"bytes"
	"errors"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"eventour/app"
	"eventour/app/internal/testfiles"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/assets"
	"eventour/esg"
	"eventour/xmachine"
)

func openSaved(t *testing.T, name string, data []byte, as app.Kind) (*app.Opened, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return app.Open(path, as)
}

func openBundled(t *testing.T, name string) *project.Project {
	t.Helper()
	p, err := app.OpenExample(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestOpenEveryFormatHoweverItIsSaved(t *testing.T) {
	for name, data := range map[string][]byte{
		"Größe 日本.Eventour.JSON": testfiles.Read(t, "project/testdata/format1.eventour.json"),
		"Größe 日本.MXE":           testfiles.Read(t, "format/mxe/testdata/kiosk.mxe"),
		"Größe 日本.Json":          testfiles.Read(t, "format/graphwalker/testdata/library.json"),
		"Größe 日本.GraphML":       testfiles.Read(t, "format/graphwalker/testdata/door.graphml"),
		"Größe 日本.GV":            []byte("digraph {\n start -> \"é\nè\" -> end\n}\n"),
	} {
		clean, err := openSaved(t, name, data, app.KindAuto)
		if err != nil || catalog.Names(clean.Project) == nil || clean.Imported == strings.Contains(name, "Eventour") {
			t.Fatalf("%s gives %+v, %v", name, clean, err)
		}
		for how, variant := range testfiles.Saved(data) {
			if got, err := openSaved(t, name, variant, app.KindAuto); err != nil || !reflect.DeepEqual(got, clean) {
				t.Errorf("%s with %s gives %+v, %v", name, how, got, err)
			}
		}
	}
}

func TestOpenTellsWhatIsNoModel(t *testing.T) {
	for name, text := range map[string]string{"suite.json": `{"format": 1, "tests": []}`, "list.json": "[]", "other.json": `{"a": 1}`, "suite.csv": "a,b"} {
		if _, err := openSaved(t, name, []byte(text), app.KindAuto); !errors.Is(err, app.ErrNotModel) {
			t.Errorf("%s gives %v", name, err)
		}
	}
	if _, err := app.Open(filepath.Join(t.TempDir(), "missing.dot"), app.KindAuto); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	_, err := app.Open(t.TempDir(), app.KindAuto)
	testfiles.Refused(t, err, "folder")
	_, err = openSaved(t, "kiosk.mxe", testfiles.Read(t, "format/mxe/testdata/kiosk.mxe"), app.KindMachine)
	testfiles.Refused(t, err, "kiosk.mxe: ", "leave out --as")
}

func TestWriteDOTTakesTheGraphsBeneath(t *testing.T) {
	p := openBundled(t, "Hotel")
	var text bytes.Buffer
	if err := app.WriteDOT(&text, p, "Booking"); err != nil {
		t.Fatal(err)
	}
	back, err := openSaved(t, "booking.dot", text.Bytes(), app.KindAuto)
	if want := []esg.Graph{*p.Graph("Booking"), *p.Graph("Sign in"), *p.Graph("Payment")}; err != nil || !reflect.DeepEqual(back.Project.Graphs, want) {
		t.Errorf("got %+v, %v", back, err)
	}
	testfiles.Refused(t, app.WriteDOT(&text, p, "Spa"), `"Spa"`)
}

func TestBundledExamplesAreValid(t *testing.T) {
	files, err := assets.Examples.ReadDir("examples")
	if err != nil || len(files) != len(app.Examples()) {
		t.Fatalf("the files are %v, and the examples %v: %v", files, app.Examples(), err)
	}
	for _, example := range app.Examples() {
		p := openBundled(t, example.Name)
		if problems := esg.Check(p.Graphs); problems != nil {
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
