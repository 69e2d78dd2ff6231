//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lock marks a temporary file as in use, even after f is closed. The system releases the lock when the process ends.
func lock(f *os.File) (unlock func()) {
	duplicate, err := unix.FcntlInt(f.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	_ = unix.Flock(duplicate, unix.LOCK_EX) // without locks, no file counts as abandoned
	return func() { _ = unix.Close(duplicate) }
}

func isAbandoned(path string, info fs.FileInfo) bool {
	if info.Size() == 0 && time.Since(info.ModTime()) < time.Minute {
		return false // its writer may be about to lock it
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	return unix.Flock(int(f.Fd()), unix.LOCK_SH|unix.LOCK_NB) == nil
}
