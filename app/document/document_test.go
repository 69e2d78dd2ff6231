package document_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"eventour/app"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/project"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func example(t testing.TB, name string) *document.Document {
	return must(document.New(t.Context(), must(app.OpenExample(name))))
}

func file(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	check(os.WriteFile(path, []byte(content), 0o644))
	return path
}

func scribble(d *document.Document, text string) { must(d.Do(edit.SetProject{Name: text})) }

func saved(t *testing.T) *document.Document {
	d := example(t, "shop")
	check(d.Save(filepath.Join(t.TempDir(), "Größe.eventour.json")))
	return d
}

func sameProject(a, b *document.Document) bool {
	return bytes.Equal(must(project.Marshal(a.Project())), must(project.Marshal(b.Project())))
}

func TestDirtyFollowsEditsSavesAndUndo(t *testing.T) {
	d := saved(t)
	want := func(dirty bool, after string) {
		if d.Dirty() != dirty {
			t.Errorf("after %s, dirty is %v", after, d.Dirty())
		}
	}
	want(false, "saving")
	must(d.Type("name", edit.SetProject{Name: "a"}))
	want(true, "an edit")
	check(d.Save(d.Path()))
	must(d.Type("name", edit.SetProject{Name: "ab"}))
	want(true, "typing on")
	d.Undo()
	want(false, "undoing to the save")
	d.Undo()
	want(true, "undoing past the save")
	if d.Stem() != "Größe" {
		t.Errorf("the stem is %q", d.Stem())
	}
}

func TestUnfinishedModelReopens(t *testing.T) {
	d := must(document.New(t.Context(), edit.Blank()))
	must(d.Do(edit.AddMachine{}))
	check(d.Save(filepath.Join(t.TempDir(), "new.eventour.json")))
	if again := must(document.Open(t.Context(), d.Path())); !sameProject(d, again) || again.Dirty() || again.Path() != d.Path() {
		t.Errorf("reopened as %+v", again.Project())
	}
}

func TestFailedSaveChangesNothing(t *testing.T) {
	d := saved(t)
	path, before := d.Path(), must(os.ReadFile(d.Path()))
	scribble(d, "changed")
	check(os.Chmod(path, 0o444))
	for to, why := range map[string]string{path: "read-only", filepath.Join(t.TempDir(), "gone", "x.json"): "folder does not exist"} {
		if err := d.Save(to); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %s", err, why)
		}
	}
	if !d.Dirty() || d.Path() != path || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("a failed save changed the document or the file")
	}
}

func TestImportIsNeverOverwritten(t *testing.T) {
	const dot = `digraph { "[" -> a; a -> "]" }`
	path := file(t, "model.dot", dot)
	link := path + ".eventour.json"
	check(os.Link(path, link))
	d := must(document.Open(t.Context(), path))
	if d.Path() != "" || d.Dirty() || d.Stem() != "model" {
		t.Errorf("path %q, dirty %v, stem %q", d.Path(), d.Dirty(), d.Stem())
	}
	check(d.Save(filepath.Join(t.TempDir(), "model.eventour.json")))
	if d.Save(path) == nil || d.Save(link) == nil || string(must(os.ReadFile(path))) != dot {
		t.Error("the original was overwritten")
	}
}

func TestSuiteOpensInPlaceOfAModel(t *testing.T) {
	d := must(document.Open(t.Context(), file(t, "tests.txt", "open save\nopen close\n")))
	must(d.Do(edit.SetOptions{Options: project.Options{Rank: project.RankOptions{By: "gain"}}}))
	a := must(d.Analyze("", nil)(t.Context(), nil))
	if a.Project != nil || len(a.Ranked.Tests) != 2 || a.Ranked.Order != "gain" || d.Dirty() || d.Save(d.Source()+".json") == nil {
		t.Errorf("got %+v", a)
	}
}

func TestChangeOnDisk(t *testing.T) {
	d := saved(t)
	later := time.Now().Add(time.Hour)
	if check(os.Chtimes(d.Path(), later, later)); d.ChangedOnDisk() {
		t.Error("touching counts as a change")
	}
	check(os.WriteFile(d.Path(), []byte("other"), 0o644))
	if !d.NewlyChangedOnDisk() || d.NewlyChangedOnDisk() || !d.ChangedOnDisk() {
		t.Error("a change is not reported once, or is forgotten")
	}
	if check(d.Save(d.Path())); d.ChangedOnDisk() {
		t.Error("saving counts as a change")
	}
	if check(os.Remove(d.Path())); d.ChangedOnDisk() {
		t.Error("a missing file counts as a change")
	}
}

func TestWorkThatNoFileHoldsIsDirty(t *testing.T) {
	d := saved(t)
	check(os.Remove(d.Path()))
	if !d.Dirty() || !d.Deleted() {
		t.Error("closing would silently lose a project whose file was deleted")
	}
	check(d.Save(d.Path()))
	if d.Dirty() {
		t.Error("dirty after saving again")
	}
	d.KeepOverDisk()
	if !d.Dirty() {
		t.Error("closing would silently lose a project whose file was overwritten")
	}
	check(d.Save(d.Path()))
	if d.Dirty() {
		t.Error("dirty after saving over the change")
	}
}
