// Package codetest sets up Go modules for tests.
package codetest

import (
	"os"
	"os/exec"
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
