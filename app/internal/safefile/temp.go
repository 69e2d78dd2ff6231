package safefile

import (
	"crypto/rand"
	"io/fs"
	"os"
	"regexp"

	"github.com/natefinch/atomic"
)

var tempName = regexp.MustCompile(`^\.eventour-[A-Z2-7]{10}\.tmp$`)

// A tempFile is the new file until it replaces the old one.
type tempFile struct {
	file *os.File
	path string
	// unnamed is set while the file is not yet at path, so that it vanishes if the process is killed.
	unnamed bool
	unlock  func()
}

// createTemp takes a folder that is empty or ends in a separator.
func createTemp(folder string, mode fs.FileMode) (*tempFile, error) {
	t := &tempFile{path: folder + ".eventour-" + rand.Text()[:10] + ".tmp"}
	var err error
	t.file, err = createUnnamed(folder+".", mode)
	t.unnamed = err == nil
	if !t.unnamed {
		t.file, err = os.OpenFile(t.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	}
	if err != nil {
		return nil, err
	}
	t.unlock = lock(t.file)
	return t, nil
}

// moveTo makes the file durable, and puts it in the place of path.
func (t *tempFile) moveTo(path string) error {
	if err := t.file.Sync(); err != nil {
		return err
	}
	if t.unnamed {
		if err := link(t.file, t.path); err != nil {
			return err
		}
	}
	if err := t.file.Close(); err != nil {
		return err
	}
	return atomic.ReplaceFile(t.path, path)
}

// discard does no harm once the file has been moved.
func (t *tempFile) discard() {
	_ = t.file.Close()
	_ = os.Remove(t.path)
	t.unlock()
}

// removeAbandoned deletes the temporary files whose writers are gone. A failure is no reason not to write.
func removeAbandoned(folder string) {
	f, err := os.Open(folder + ".")
	if err != nil {
		return
	}
	names, _ := f.Readdirnames(0)
	_ = f.Close()
	for _, name := range names {
		if !tempName.MatchString(name) {
			continue
		}
		info, err := os.Lstat(folder + name)
		if err == nil && info.Mode().IsRegular() && isAbandoned(folder+name, info) {
			_ = os.Remove(folder + name)
		}
	}
}
