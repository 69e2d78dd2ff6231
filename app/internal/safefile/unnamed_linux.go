package safefile

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// createUnnamed fails on file systems without O_TMPFILE, and without the /proc that link needs.
func createUnnamed(folder string, mode fs.FileMode) (*os.File, error) {
	if _, err := os.Stat("/proc/self/fd"); err != nil {
		return nil, err
	}
	return os.OpenFile(folder, os.O_WRONLY|unix.O_TMPFILE, mode)
}

func link(f *os.File, path string) error {
	descriptor := fmt.Sprint("/proc/self/fd/", f.Fd())
	return os.NewSyscallError("linkat", unix.Linkat(unix.AT_FDCWD, descriptor, unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW))
}
