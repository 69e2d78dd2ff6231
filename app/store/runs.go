package store

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/prioritize/suite"
)

const resultsFolder = "results"

// A Run is tests with a result for each.
type Run struct {
	*suitefile.File
	Results []suite.Result
	Ended   time.Time
}

func (s Store) runPath() string { return filepath.Join(s.folder(resultsFolder), "last.json") }

// KeepRun replaces the last run. The fields, such as a sample's record, come back in its File.
func (s Store) KeepRun(tests *suite.Suite, results []suite.Result, fields ...export.Field) error {
	return writeFile(s.runPath(), func(w io.Writer) error {
		return export.WriteSuite(w, export.JSON, tests, export.Extras{Results: results, Fields: fields})
	})
}

// LastRun returns nil if there is none.
func (s Store) LastRun() (*Run, error) {
	info, _ := os.Stat(s.runPath())
	if info == nil {
		return nil, nil
	}
	file, err := suitefile.ReadSuite(s.runPath())
	if err != nil {
		return nil, err
	}
	run := &Run{File: file, Ended: info.ModTime()}
	if json.Unmarshal(file.Fields["results"], &run.Results) != nil || !run.fitsItsTests() {
		return nil, fmt.Errorf("%s: the results are not those of its tests", s.runPath())
	}
	return run, nil
}

func (r *Run) fitsItsTests() bool {
	if len(r.Results) != len(r.Suite.Tests) {
		return false
	}
	for i, t := range r.Suite.Tests {
		if r.Results[i].ID != t.ID || r.Results[i].Step > len(t.Steps) {
			return false
		}
	}
	return true
}

// ForgetRun deletes the last run, if there is one.
func (s Store) ForgetRun() error { return os.RemoveAll(s.runPath()) }

// CopyRun gives the last run to another store.
func (s Store) CopyRun(to Store) error { return s.copyTo(to, resultsFolder) }
