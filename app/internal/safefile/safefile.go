// Package safefile writes files so that a failure never leaves half of one.
package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write gives path the bytes that write produces, all at once and durably. After any error, its own or write's,
// the old file is whole and nothing else is left behind; the error wraps the cause. Should a killed
// process leave a temporary file, the next write to that folder removes it.
//
// An existing file keeps its permissions, and a symbolic link stays a link. Devices and pipes cannot be replaced,
// so they are written directly. The writer is buffered.
func Write(path string, write func(io.Writer) error) error {
	if err := dispatch(path, write); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func dispatch(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, nil, write)
	case err != nil:
		return cause(err)
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular() || isDescriptor(path):
		f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return cause(err)
		}
		return errors.Join(fill(f, write), cause(f.Close()))
	case old.Mode().Perm()&0o222 == 0:
		return fmt.Errorf("the file is read-only: %w", fs.ErrPermission)
	}
	// Renaming asks only the folder's permission, so ask for the file's.
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return cause(err)
	}
	_ = f.Close()
	return replace(path, old, write)
}

// isDescriptor reports whether path names an open stream, which looks like a regular file when redirected to one.
func isDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" ||
		strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	path = followLinks(path)
	folder, _ := filepath.Split(path)
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	removeAbandoned(folder)
	temp, err := createTemp(folder, mode)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("its folder does not exist: %w", cause(err))
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("its folder is read-only: %w", cause(err))
	case err != nil:
		return cause(err)
	}
	defer temp.discard()
	if old != nil {
		// Undo the umask. File systems without permissions refuse, which loses nothing.
		_ = temp.file.Chmod(mode)
	}
	if err := fill(temp.file, write); err != nil {
		return err
	}
	if err := temp.moveTo(path); err != nil {
		return cause(err)
	}
	// Make the new name durable too, where folders can be synced.
	if f, err := os.Open(folder + "."); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
	return nil
}

// followLinks returns the file that path leads to, even one that does not exist yet. Stat has ruled out a loop.
func followLinks(path string) string {
	for range 255 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			// Join would cancel a ".." against a folder that may itself be a link.
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

func fill(f *os.File, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(unnamed{f}, 64<<10)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

// unnamed keeps the temporary file's name out of errors.
type unnamed struct{ f *os.File }

func (u unnamed) Write(p []byte) (int, error) {
	n, err := u.f.Write(p)
	return n, cause(err)
}

// cause strips the operation and path that package os puts around an error.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
