package document_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"eventour/app/document"
)

func keeper(t *testing.T, folder string) *document.Keeper {
	k := document.NewKeeper(folder, func(err error) { t.Error(err) })
	t.Cleanup(func() { check(k.Close()) })
	return k
}

func TestRecoverWorkLeftBehind(t *testing.T) {
	folder, d := t.TempDir(), saved(t)
	first, second := keeper(t, folder), keeper(t, folder)
	scribble(d, "unsaved")
	first.Keep(d)
	for deadline := time.Now().Add(time.Minute); len(must(filepath.Glob(filepath.Join(folder, "*.draft")))) == 0; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("no draft is written by itself")
		}
	}
	if got := second.Orphans(); len(got) > 0 {
		t.Fatalf("the work of an open window is offered: %v", got)
	}
	check(first.Close())
	check(os.WriteFile(d.Path(), []byte("changed meanwhile"), 0o644))

	orphans := second.Orphans()
	if len(orphans) != 1 || orphans[0].Title != d.Title() {
		t.Fatalf("got %v", orphans)
	}
	back := must(second.Recover(t.Context(), orphans[0]))
	if !sameProject(d, back) || !back.Dirty() || back.Path() != d.Path() || !back.ChangedOnDisk() {
		t.Errorf("recovered %+v", back)
	}
	check(second.Close())
	if got := keeper(t, folder).Orphans(); len(got) != 1 || got[0].Discard() != nil || len(must(os.ReadDir(folder))) > 0 {
		t.Errorf("recovered work that is still unsaved leaves %v", got)
	}
}

func TestNothingIsLeftOfSavedWork(t *testing.T) {
	folder, d := t.TempDir(), saved(t)
	first, second := keeper(t, folder), keeper(t, folder)
	scribble(d, "unsaved")
	first.Keep(d)
	check(first.Close())
	d = must(second.Recover(t.Context(), second.Orphans()[0]))
	check(d.Save(d.Path()))
	second.Keep(d)
	if check(second.Close()); len(must(os.ReadDir(folder))) > 0 {
		t.Errorf("left %v", must(os.ReadDir(folder)))
	}
}

func TestDamagedDraftIsKept(t *testing.T) {
	k := keeper(t, filepath.Dir(file(t, "x.draft", "{")))
	if _, err := k.Recover(t.Context(), k.Orphans()[0]); err == nil || len(k.Orphans()) != 1 {
		t.Errorf("got %v and %v", err, k.Orphans())
	}
}

func TestFailureToKeepIsReported(t *testing.T) {
	failed := make(chan error, 1)
	k, d := document.NewKeeper(file(t, "not a folder", ""), func(err error) { failed <- err }), example(t, "shop")
	scribble(d, "unsaved")
	k.Keep(d)
	if _ = k.Close(); len(failed) != 1 {
		t.Error("nothing was reported")
	}
}
