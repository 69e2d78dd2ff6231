// Package codetest sets up Go modules for tests.
package codetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// Unpack writes the files of a txtar archive into a new folder.
func Unpack(t testing.TB, archive []byte) string {
	t.Helper()
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse(archive))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Command runs a program in a folder, and returns all that it prints. The test fails if the program does.
func Command(t testing.TB, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
	return string(out)
}

// Copy returns a new folder with the files of another.
func Copy(t testing.TB, from string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(from)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Module returns a copy of a published module, such as example.com/m@v1.2.3, with what it requires fetched.
func Module(t testing.TB, version string) string {
	t.Helper()
	Command(t, t.TempDir(), "go", "mod", "download", version)
	dir := Copy(t, filepath.Join(strings.TrimSpace(Command(t, "", "go", "env", "GOMODCACHE")), version))
	Command(t, dir, "go", "mod", "download")
	return dir
}

// Subjects names the programs of Wang, Gao and Sun. Each has an old and a new version in the testdata of package gocode.
var Subjects = []string{"triangle", "nextdate", "tcas", "schedule"}

// Impossible reports whether a branch of a subject, as the reports describe it, can never be taken. Advice is only
// enabled above twice the least separation.
func Impossible(branch string) bool {
	return strings.HasSuffix(branch, "e.VerticalSeparation >= minSeparation is false")
}
