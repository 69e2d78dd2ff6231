package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	manualFolder = "runs"
	marksSuffix  = ".marks"
)

// Manual is the path of a kept run by hand, or "". Its tests are written once, and its marks to a small file beside
// them, so that a mark costs the same however large the suite.
type Manual string

// KeepManual writes a run to a new file. Two windows therefore never overwrite each other's new runs.
func (s Store) KeepManual(write func(io.Writer) error) (Manual, error) {
	path := filepath.Join(s.folder(manualFolder), fmt.Sprint(time.Now().UnixNano(), ".json"))
	if err := writeFile(path, write); err != nil {
		return "", err
	}
	return Manual(path), nil
}

// LastManual returns the newest run by hand, or "".
func (s Store) LastManual() Manual {
	entries, _ := os.ReadDir(s.folder(manualFolder)) // without a folder there is none
	for _, entry := range slices.Backward(entries) {
		if strings.HasSuffix(entry.Name(), ".json") {
			return Manual(filepath.Join(s.folder(manualFolder), entry.Name()))
		}
	}
	return ""
}

// KeepMarks replaces the marks.
func (m Manual) KeepMarks(write func(io.Writer) error) error {
	return writeFile(string(m)+marksSuffix, write)
}

// Marks returns those last kept, or nil if the run's own file has the latest.
func (m Manual) Marks() ([]byte, error) {
	marks, err := os.ReadFile(string(m) + marksSuffix)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return marks, err
}

// Move puts the run in another store, and returns where it is afterwards.
func (m Manual) Move(s Store) (Manual, error) {
	to := filepath.Join(s.folder(manualFolder), filepath.Base(string(m)))
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return m, err
	}
	if err := os.Rename(string(m), to); err != nil {
		return m, err
	}
	if err := os.Rename(string(m)+marksSuffix, to+marksSuffix); !errors.Is(err, fs.ErrNotExist) {
		return Manual(to), err
	}
	return Manual(to), nil
}

// Discard deletes the run. It does nothing to "".
func (m Manual) Discard() error {
	if m == "" {
		return nil
	}
	return errors.Join(os.RemoveAll(string(m)), os.RemoveAll(string(m)+marksSuffix))
}
