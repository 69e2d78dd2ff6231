package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"eventour/app/edit"
)

func (r *rig) write(path, text string) string {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		r.t.Fatal(err)
	}
	return path
}

func (r *rig) holds(path, want string) {
	r.t.Helper()
	if data, err := os.ReadFile(path); !strings.Contains(string(data), want) {
		r.t.Fatalf("%s lacks %q: %v\n%s", path, want, err, data)
	}
}

func (r *rig) scribble(name string) { r.s.Do(edit.SetProject{Name: name}) }

func (r *rig) has(name string) {
	r.t.Helper()
	if got := r.s.Project().Name; got != name {
		r.t.Fatalf("the project is %q, want %q", got, name)
	}
}

func TestUnsavedWorkIsGuarded(t *testing.T) {
	r, path := newRig(t), filepath.Join(t.TempDir(), "mine.eventour.json")
	r.choose("Shop")
	r.scribble("Mine")
	for _, label := range []string{"New project", "Open…", "Microwave", "Close", "Quit"} {
		r.choose(label)
		r.see("Save your changes?")
		r.tap("Cancel")
		r.has("Mine")
	}
	r.choose("New project")
	r.tap("Save")
	r.tap("Cancel")
	r.has("Mine")

	r.choose("New project")
	r.tap("Save")
	r.enter(path)
	r.holds(path, "Mine")
	r.has("Untitled")
	r.scribble("Scrap")
	r.choose(tail(path, 70))
	r.tap("Don't save")
	r.has("Mine")
}

func TestFailedSaveKeepsTheWork(t *testing.T) {
	r, folder := newRig(t), t.TempDir()
	path := r.write(filepath.Join(folder, "locked.eventour.json"), "old")
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	r.choose("Shop")
	r.scribble("Mine")
	r.choose("New project")
	r.tap("Save")
	r.enter(path)
	r.holds(path, "old")
	r.tap("Replace")
	r.see("read-only")
	r.has("Mine")
	r.holds(path, "old")
	r.tap("Save elsewhere…")
	r.enter("other")
	r.holds(filepath.Join(folder, "other.eventour.json"), "Mine")
}

func TestFileChangedOnDisk(t *testing.T) {
	const theirs = `{"format": 1, "name": "Theirs", "graphs": []}`
	r, path := newRig(t), filepath.Join(t.TempDir(), "shared.eventour.json")
	r.choose("Shop")
	r.choose("Save")
	r.enter(path)
	r.scribble("Mine")
	r.write(path, theirs)
	r.choose("Save")
	r.holds(path, "Theirs")
	r.tap("Overwrite")
	r.holds(path, "Mine")

	r.write(path, theirs)
	r.watchFile()
	r.tap("Reload")
	r.has("Theirs")
}

func TestDroppedFiles(t *testing.T) {
	r, folder := newRig(t), t.TempDir()
	model := r.write(filepath.Join(folder, "model.dot"), `digraph { a -> b }`)
	r.drop(model)
	r.see("What the import of model.dot")
	r.tap("OK")
	r.choose("Save")
	r.tap("Save")
	r.holds(filepath.Join(folder, "model.eventour.json"), `"arcs"`)
	r.holds(model, "digraph")

	r.drop(r.write(filepath.Join(folder, "broken.json"), `{"graphs": [`))
	r.see("Could not open broken.json")
	r.tap("OK")
	r.has("model")

	suite := r.write(filepath.Join(folder, "tests.txt"), "open save\nopen close\n")
	r.drop(suite)
	r.see("2 imported tests")
	if want := []string{suite, filepath.Join(folder, "model.eventour.json"), model}; !slices.Equal(r.recent(), want) {
		t.Errorf("the recent files are %q", r.recent())
	}
}
