//go:build linux

package ui_test

import (
	"cmp"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"eventour/ui/internal/windowtest"
)

func TestAFolderOfGoCodeOpensAndRuns(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../app/model/gocode/testdata/triangle/new")); err != nil {
		t.Fatal(err)
	}
	// With the go command's own settings, the new home does not compile the standard library again.
	d := windowtest.NewDesktop(t)
	out, err := exec.Command("go", "env", "GOCACHE", "GOFLAGS").Output()
	cache, flags, _ := strings.Cut(string(out), "\n")
	settings := fstest.MapFS{".config/go/env": {Data: []byte("GOCACHE=" + cache + "\nGOFLAGS=" + flags)}}
	if err = cmp.Or(err, os.CopyFS(d.Home, settings)); err != nil {
		t.Fatal(err)
	}
	w := d.Start(windowtest.Args{})
	w.WaitFor("Open a model")
	command(w, "open a folder of go code")
	w.WaitFor("Go code (")
	w.Enter(dir)
	w.WaitFor("TestClassify")
	command(w, "go to: Run")
	w.WaitFor("as Go tests")
	w.Click("Run")
	w.WaitFor("1 passed")
}
