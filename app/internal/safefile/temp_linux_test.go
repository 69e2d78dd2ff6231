package safefile

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestKilledHalfWay(t *testing.T) {
	if path := os.Getenv("SAFEFILE_KILLED"); path != "" {
		must(t, Write(path, func(w io.Writer) error {
			must(t, writing(strings.Repeat("x", 1<<20))(w))
			return syscall.Kill(os.Getpid(), syscall.SIGKILL)
		}))
	}
	path := oldFile(t)
	cmd := exec.Command(os.Args[0], "-test.run=^TestKilledHalfWay$")
	cmd.Env = append(os.Environ(), "SAFEFILE_KILLED="+path)
	if err := cmd.Run(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Fatalf("the writer ended with %v", err)
	}
	f, err := createUnnamed(filepath.Dir(path), 0o600)
	if err == nil {
		must(t, f.Close())
	} else {
		must(t, Write(path, writing("old")))
	}
	untouched(t, path)
}

func TestTheNextWriteRemovesOnlyAbandonedFiles(t *testing.T) {
	folder := t.TempDir()
	stays := map[string]bool{".eventour-ABANDONED2.tmp": false, ".eventour-STILLINUSE.tmp": true, ".eventour-notes.tmp": true}
	for name := range stays {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte("half"), 0o600))
	}
	inUse, err := os.Open(filepath.Join(folder, ".eventour-STILLINUSE.tmp"))
	must(t, err)
	defer lock(inUse)()
	must(t, inUse.Close())
	must(t, Write(filepath.Join(folder, "other"), writing("new")))
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(folder, name)); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
