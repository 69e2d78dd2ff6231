package format

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"eventour/app/format/export"
	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/assets"
	"eventour/esg"
)

func save(t *testing.T, folder, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func openSaved(t *testing.T, name string, data []byte, as string) (*Opened, error) {
	t.Helper()
	opened, err := Open(as, save(t, t.TempDir(), name, data))
	if err == nil {
		opened.Paths = nil
	}
	return opened, err
}

func TestModelsAreKnownHoweverTheyAreSavedOrNamed(t *testing.T) {
	for extension, data := range map[string][]byte{
		".JSON":    testfiles.Read(t, "../project/testdata/format1.eventour.json"),
		".MXE":     testfiles.Read(t, "mxe/testdata/kiosk.mxe"),
		".Json":    testfiles.Read(t, "graphwalker/testdata/library.json"),
		".GraphML": testfiles.Read(t, "graphwalker/testdata/door.graphml"),
		".GV":      []byte("// Two steps\ndigraph {\n start -> \"é\nè\" -> end\n}\n"),
	} {
		const name = "Größe 日本"
		clean, err := openSaved(t, name+extension, data, "")
		if err != nil || clean.Project == nil || clean.Imported == (extension == ".JSON") {
			t.Fatalf("%s gives %+v, %v", extension, clean, err)
		}
		for how, variant := range testfiles.Saved(data) {
			for _, named := range []string{extension, "", ".txt", ".xml", ".csv", ".dot"} {
				if got, err := openSaved(t, name+named, variant, ""); err != nil || !reflect.DeepEqual(got, clean) {
					t.Errorf("%s named %q, with %s, gives %+v, %v", extension, named, how, got, err)
				}
			}
		}
	}
}

func TestWhatIsNotWantedIsRefused(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"suite.json": `{"format": 1, "tests": []}`, "list.json": "[]", "other.json": `{"a": 1}`, "suite.csv": "a,b"} {
		_, err := OpenModel("", save(t, folder, name, []byte(text)))
		testfiles.Refused(t, err, name+": this is not a model", ".graphml")
	}
	_, err := OpenModel("", save(t, folder, "broken.json", []byte("{\n\"graphs\": [,")))
	testfiles.Refused(t, err, "broken.json: line 2")
	if _, err := Open("", filepath.Join(folder, "missing.dot")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gives %v", err)
	}
	_, err = Open("", folder)
	testfiles.Refused(t, err, "folder")
	_, err = Open("Machine", "mxe/testdata/kiosk.mxe")
	testfiles.Refused(t, err, "kiosk.mxe: ", "leave out --as")
	_, err = Open("pdf", "mxe/testdata/kiosk.mxe")
	testfiles.Refused(t, err, `"pdf"`, "graphwalker")
	_, err = OpenSuite("", "mxe/testdata/kiosk.mxe")
	testfiles.Refused(t, err, "this is a model")
}

func TestAsOverrulesTheContent(t *testing.T) {
	const code = "import os\nimport sys\nprint(os.name)\n"
	_, err := openSaved(t, "calls.txt", []byte(code), "")
	testfiles.Refused(t, err, "Python source code", "--as lines")
	for as, c := range map[string]struct {
		text  string
		tests int
	}{"Lines": {code, 3}, "csv": {"steps\na → b\n", 1}} {
		if opened, err := openSaved(t, "calls.txt", []byte(c.text), as); err != nil || len(opened.Suite.Suite.Tests) != c.tests {
			t.Errorf("as %s: %+v, %v", as, opened, err)
		}
	}
}

func TestFilesAndFoldersOpenAsOneProject(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "house")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	hall := save(t, folder, "hall.json", []byte(`{"models": [{"startElementId": "h", "vertices": [{"id": "h", "name": "v_Hall", "sharedState": "HALL"}],
		"edges": [{"id": "w", "name": "e_Wait", "sourceVertexId": "h", "targetVertexId": "h"}]}]}`))
	room := save(t, folder, "room.json", []byte(`{"models": [{"vertices": [{"id": "h", "name": "v_Hall", "sharedState": "HALL"}, {"id": "r", "name": "v_Room"}],
		"edges": [{"id": "e", "name": "e_Enter", "sourceVertexId": "h", "targetVertexId": "r"}]}]}`))
	other := save(t, folder, "package.json", []byte(`{"name": "house"}`))
	for name, paths := range map[string][]string{"hall": {hall, room, hall}, "house": {folder}} {
		opened, err := Open("", paths...)
		if err != nil {
			t.Fatal(err)
		}
		if p := opened.Project; p.Name != name || len(p.Machines) != 1 || len(p.Machines[0].Transitions) != 2 || !slices.Equal(opened.Paths, []string{hall, room}) {
			t.Errorf("%s gives %+v of %v", name, p, opened.Paths)
		}
	}
	if !Joinable(room) || Joinable(other) {
		t.Error("only GraphWalker's files join")
	}
	_, err := Open("", hall, "mxe/testdata/kiosk.mxe")
	testfiles.Refused(t, err, "kiosk.mxe does not open together with", "GraphWalker")
	_, err = Open("", hall, save(t, folder, "shed.graphml", []byte("<graphml>")))
	testfiles.Refused(t, err, "shed.graphml: ")
}

// TestEveryExportReadsBackOrIsRefused holds for any format that is added to the table.
func TestEveryExportReadsBackOrIsRefused(t *testing.T) {
	for _, name := range []string{"team-test-cases.csv", "lines.txt", "suite.json"} {
		original, err := OpenSuite("", "suitefile/testdata/"+name)
		if err != nil {
			t.Fatal(err)
		}
		s := original.Suite.Suite
		for _, f := range That(WritesSuites) {
			var out bytes.Buffer
			if err := f.WriteSuite(&out, s, export.Extras{}); err != nil {
				t.Fatal(err)
			}
			for _, extension := range []string{f.Extensions[0], ""} {
				back, err := openSaved(t, "back"+extension, out.Bytes(), "")
				switch {
				case err != nil && (f.Does(ReadsSuites) || !strings.Contains(err.Error(), "this seems to be")):
					t.Errorf("%s as %s%s: %v", name, f.Name, extension, err)
				case err == nil && (len(back.Suite.Suite.Tests) != len(s.Tests) || back.Suite.Suite.Length() != s.Length()):
					t.Errorf("%s as %s%s is misread as %+v", name, f.Name, extension, back.Suite.Suite)
				}
			}
		}
	}
}

func TestDOTTakesTheGraphsBeneath(t *testing.T) {
	data, _ := assets.Examples.ReadFile("examples/hotel" + project.Extension)
	p, err := project.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	var text bytes.Buffer
	write := That(WritesModels).ForPath("a.GV").WriteModel
	if err := write(&text, p, "Booking"); err != nil {
		t.Fatal(err)
	}
	back, err := openSaved(t, "booking.dot", text.Bytes(), "")
	if want := []esg.Graph{*p.Graph("Booking"), *p.Graph("Sign in"), *p.Graph("Payment")}; err != nil || !reflect.DeepEqual(back.Project.Graphs, want) {
		t.Errorf("got %+v, %v", back, err)
	}
	testfiles.Refused(t, write(&text, p, "Spa"), `"Spa"`)
}

func TestFormatsByExtension(t *testing.T) {
	for path, want := range map[string]export.Format{"a.CSV": export.CSV, "a.b.feature": export.Gherkin, "a.xml": export.JUnit,
		"a.markdown": export.Markdown, "a.json": export.JSON, "a.txt": export.Aligned, "a.pdf": ""} {
		if got := That(WritesSuites).ForPath(path); (got == nil) != (want == "") || got != nil && got.Name != want {
			t.Errorf("%s: %+v", path, got)
		}
	}
}
