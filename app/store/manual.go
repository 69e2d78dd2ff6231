package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	manualFolder = "runs"
	marksSuffix  = ".marks"
	// recordedSuffix ends an empty file that says the run has been put in the history, so that one deleted there stays so.
	recordedSuffix = ".recorded"
)

// Manual is the path of a kept run by hand, or "". Its tests are written once, and its marks to a small file beside
// them, so that a mark costs the same however large the suite.
type Manual string

// KeepManual writes a run to a new file. Two windows therefore never overwrite each other's new runs.
func (s Settings) KeepManual(write func(io.Writer) error) (Manual, error) {
	path := filepath.Join(s.folder(manualFolder), fmt.Sprint(time.Now().UnixNano(), ".json"))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	if err := writeFile(path, write); err != nil {
		return "", err
	}
	return Manual(path), nil
}

// LastManual returns the newest run by hand, or "".
func (s Settings) LastManual() Manual {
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

// Move puts the run in the settings of another project, and returns where it is afterwards.
func (m Manual) Move(s Settings) (Manual, error) {
	to := filepath.Join(s.folder(manualFolder), filepath.Base(string(m)))
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return m, err
	}
	if err := os.Rename(string(m), to); err != nil {
		return m, err
	}
	for _, suffix := range []string{marksSuffix, recordedSuffix} {
		if err := os.Rename(string(m)+suffix, to+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Manual(to), err
		}
	}
	return Manual(to), nil
}

// Discard deletes the run. It does nothing to "".
func (m Manual) Discard() error {
	if m == "" {
		return nil
	}
	return errors.Join(os.RemoveAll(string(m)), os.RemoveAll(string(m)+marksSuffix), os.RemoveAll(string(m)+recordedSuffix))
}

// RunName returns the run's name in the history. It comes from the nanosecond at which the run was first kept.
func (m Manual) RunName() string {
	nanoseconds, _ := strconv.ParseInt(strings.TrimSuffix(filepath.Base(string(m)), ".json"), 10, 64) // KeepManual names it so
	began := time.Unix(0, nanoseconds).UTC()
	return fmt.Sprintf("%s-by-hand-%s", began.Format(nameLayout), strconv.FormatInt(int64(began.Nanosecond()), 36))
}

// LastMarked returns when the run was last written.
func (m Manual) LastMarked() time.Time {
	for _, path := range []string{string(m) + marksSuffix, string(m)} {
		if info, err := os.Stat(path); err == nil {
			return info.ModTime().Truncate(time.Millisecond)
		}
	}
	return time.Time{}
}

// Recorded reports whether [Manual.SetRecorded] has been called.
func (m Manual) Recorded() bool { return exists(string(m) + recordedSuffix) }

// SetRecorded notes that the run has been put in the history.
func (m Manual) SetRecorded() error { return writeText(string(m)+recordedSuffix, nil) }
