package safefile

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"eventour/app/internal/testfiles"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

// oldFile returns a file that holds "old", alone in its folder.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "Größe.txt")
	must(t, os.WriteFile(path, []byte("old"), 0o640))
	return path
}

func untouched(t *testing.T, path string) {
	t.Helper()
	files, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	if text := string(testfiles.Read(t, path)); text != "old" || len(files) != 1 {
		t.Errorf("the file holds %.20q, and its folder %v", text, files)
	}
}

func TestKeepsPermissionsAndLinks(t *testing.T) {
	path := oldFile(t)
	link := filepath.Join(filepath.Dir(path), "link")
	must(t, os.Symlink(filepath.Base(path), link))
	must(t, Write(link, writing("new")))
	info, err := os.Stat(path)
	must(t, err)
	if _, err := os.Readlink(link); err != nil || string(testfiles.Read(t, path)) != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("the link gives %v, and the mode is %v", err, info.Mode())
	}
}

func TestCancelledHalfWay(t *testing.T) {
	path := oldFile(t)
	err := Write(path, func(w io.Writer) error {
		return errors.Join(writing(strings.Repeat("x", 1<<20))(w), context.Canceled)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	untouched(t, path)
}

// A limit on the size of this process's files fails a write half way, as a full disk does.
func TestFullDisk(t *testing.T) {
	path := oldFile(t)
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 19, Max: limit.Max}))
	err := Write(path, writing(strings.Repeat("x", 1<<20)))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got %v", err)
	}
	untouched(t, path)
}

func TestReadOnlyFolder(t *testing.T) {
	path := oldFile(t)
	folder := filepath.Dir(path)
	must(t, os.Chmod(path, 0o666))
	must(t, os.Chmod(filepath.Dir(folder), 0o755))
	must(t, os.Chmod(folder, 0o555))
	defer func() { must(t, os.Chmod(folder, 0o755)) }()
	if os.Geteuid() == 0 {
		// Root may write anywhere, so this thread gives that up for the while.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		const nobody = 65534
		_, _, _ = syscall.RawSyscall(syscall.SYS_SETFSUID, nobody, 0, 0)
		defer func() { _, _, _ = syscall.RawSyscall(syscall.SYS_SETFSUID, 0, 0, 0) }()
	}
	testfiles.Refused(t, Write(path, writing("new")), path, "folder is read-only")
	untouched(t, path)
}

func TestRefusals(t *testing.T) {
	path := oldFile(t)
	must(t, os.Chmod(path, 0o444))
	testfiles.Refused(t, Write(path, writing("new")), "file is read-only")
	testfiles.Refused(t, Write(filepath.Dir(path), writing("new")), "is a folder")
	testfiles.Refused(t, Write(filepath.Dir(path)+"/missing/file", writing("new")), "folder does not exist")
	untouched(t, path)
}

func TestPipeIsWrittenDirectly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	done := make(chan error)
	go func() { done <- Write(path, writing("new")) }()
	if text := string(testfiles.Read(t, path)); text != "new" {
		t.Errorf("the pipe gave %q", text)
	}
	must(t, <-done)
}
