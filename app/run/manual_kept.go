package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"eventour/app/format/suitefile"
	"eventour/app/internal/safefile"
)

const (
	runSuffix   = ".json"
	marksSuffix = ".marks"
)

// Kept is the path of a run by hand that is kept safe from a crash. Its tests are written once, and its marks to a
// small file beside them, so that a mark costs the same however large the suite.
type Kept string

// Keep writes a run to a new file in folder. Two windows therefore never overwrite each other's new runs.
func Keep(folder string, m *Manual) (Kept, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	path := filepath.Join(folder, fmt.Sprint(time.Now().UnixNano(), runSuffix))
	if err := m.Save(path); err != nil {
		return "", err
	}
	return Kept(path), nil
}

// LastKept returns the newest run in folder, or "".
func LastKept(folder string) Kept {
	entries, _ := os.ReadDir(folder) // without a folder there is none
	for _, entry := range slices.Backward(entries) {
		if strings.HasSuffix(entry.Name(), runSuffix) {
			return Kept(filepath.Join(folder, entry.Name()))
		}
	}
	return ""
}

// Update writes the marks of the run that was kept.
func (k Kept) Update(m *Manual) error {
	return safefile.Write(string(k)+marksSuffix, func(w io.Writer) error { return json.NewEncoder(w).Encode(m.marks) })
}

// Open takes the run up as it was at the latest update.
func (k Kept) Open() (*Manual, error) {
	marks, err := os.ReadFile(string(k) + marksSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return OpenManual(string(k))
	} else if err != nil {
		return nil, err
	}
	file, err := suitefile.ReadSuite(string(k))
	if err != nil {
		return nil, err
	}
	return replay(string(k)+marksSuffix, file, marks)
}

// Move puts the run in another folder, and returns where it is afterwards.
func (k Kept) Move(folder string) (Kept, error) {
	to := filepath.Join(folder, filepath.Base(string(k)))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return k, err
	}
	if err := os.Rename(string(k), to); err != nil {
		return k, err
	}
	if err := os.Rename(string(k)+marksSuffix, to+marksSuffix); !errors.Is(err, fs.ErrNotExist) {
		return Kept(to), err
	}
	return Kept(to), nil
}

// Discard deletes the run. It does nothing to "".
func (k Kept) Discard() error {
	if k == "" {
		return nil
	}
	return errors.Join(os.RemoveAll(string(k)), os.RemoveAll(string(k)+marksSuffix))
}
