package history

import (
	"cmp"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"eventour/app/store"
	"eventour/prioritize/suite"
)

// Tester returns the name of whoever is at the keyboard: EVENTOUR_TESTER, or else the user's.
func Tester() string {
	if name := os.Getenv("EVENTOUR_TESTER"); name != "" {
		return name
	}
	u, err := user.Current()
	if err != nil {
		return ""
	}
	fullName, _, _ := strings.Cut(u.Name, ",")
	return cmp.Or(fullName, u.Username)
}

// NewRun returns the run to record for results of tests of s, or nil if none of them was run. It fills in what the
// heading lacks.
func NewRun(heading store.Heading, s *suite.Suite, results []suite.Result) *store.Run {
	run := &store.Run{Heading: heading}
	fingerprints := map[string]string{}
	if slices.ContainsFunc(results, func(r suite.Result) bool { return r.Fingerprint == "" }) {
		for i, fingerprint := range s.Fingerprints() {
			fingerprints[s.Tests[i].ID] = fingerprint
		}
	}
	for _, r := range results {
		if r.Status == suite.Skipped && r.Step == 0 && !r.Blocked {
			continue
		}
		r.Fingerprint, r.Message = cmp.Or(r.Fingerprint, fingerprints[r.ID]), r.PublicMessage()
		// One simulated result makes the whole run so, or it could pass for a real one.
		if len(run.Results) == 0 || r.System == suite.Simulated {
			run.System = r.System
		}
		run.Results = append(run.Results, r)
	}
	if len(run.Results) == 0 {
		return nil
	}
	if run.Date.IsZero() {
		run.Date = time.Now().Truncate(time.Millisecond)
	}
	run.Model, run.Tester = s.Model, cmp.Or(run.Tester, Tester())
	run.Name = cmp.Or(run.Name, store.RunName(run.Date, run.Tester))
	return run
}

// OwnAttachments finds the attachments of results that were read from a file in folder. It removes and names those that
// lie outside it, so that a file from elsewhere cannot have a private one copied into the history.
func OwnAttachments(results []suite.Result, folder string) (warnings []string) {
	root, err := resolved(folder)
	for i := range results {
		r := &results[i]
		named := r.Attachments
		r.Attachments = nil
		for _, a := range named {
			if !filepath.IsAbs(a.Path) {
				a.Path = filepath.Join(folder, a.Path)
			}
			path, missing := resolved(a.Path)
			if within, _ := filepath.Rel(root, path); err != nil || missing != nil || !filepath.IsLocal(within) {
				warnings = append(warnings, fmt.Sprintf("an attachment of %s is not kept, since %.200q is not in the folder of the results", r.ID, a.Path))
				continue
			}
			r.Attachments = append(r.Attachments, suite.Attachment{Step: a.Step, Path: path})
		}
	}
	return warnings
}

func resolved(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
