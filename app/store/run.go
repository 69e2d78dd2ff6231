package store

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"eventour/prioritize/suite"
)

// maxAttachment keeps a video from swelling the repository unnoticed.
const maxAttachment = 50 << 20

const nameLayout = "2006-01-02-150405"

// A Run is a file of the history.
type Run struct {
	Heading
	// Results leave out the tests that were not run.
	Results []suite.Result `json:"results"`
}

// A Heading says who ran what, and when.
type Heading struct {
	// Name is that of the file, without its extension.
	Name   string       `json:"-"`
	Model  string       `json:"model"`
	Date   time.Time    `json:"date"`
	Tester string       `json:"tester"`
	Build  string       `json:"build"`
	System suite.System `json:"system"`
	// Source says how the results came about, as in "By hand". It never holds a command, which may have a secret.
	Source string `json:"source"`
	Notes  string `json:"notes"`
}

// RunName returns a name that sorts by date and, by its random end, is no other run's.
func RunName(date time.Time, tester string) string {
	who := strings.FieldsFunc(strings.ToLower(tester), func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) })
	return fmt.Sprintf("%s-%.20s-%s", date.UTC().Format(nameLayout), cmp.Or(strings.Join(who, "-"), "run"), strings.ToLower(rand.Text()[:6]))
}

// RunNames lists the folder's runs.
func (f Folder) RunNames() ([]string, error) {
	names, err := f.names(runsFolder)
	for i := range names {
		names[i] = strings.TrimSuffix(names[i], ".json")
	}
	return names, err
}

// RunPath returns the file of a run.
func (f Folder) RunPath(name string) string { return f.path(runsFolder, name+".json") }

// ReadRun reads a run. Its attachments get their full paths.
func (f Folder) ReadRun(name string) (*Run, error) {
	run, err := f.readRun(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.RunPath(name), err)
	}
	return run, nil
}

func (f Folder) readRun(name string) (*Run, error) {
	text, err := readText(f.RunPath(name))
	if err != nil {
		return nil, err
	}
	var file struct {
		Format int `json:"format"`
		Run
	}
	file.Results = make([]suite.Result, 0, min(bytes.Count(text, []byte{'\n'}), len(text)/len(`{"id":"","status":""}`)))
	if err := decode(text, &file, &file.Format); err != nil {
		return nil, err
	}
	file.Name = name
	for i := range file.Results {
		r := &file.Results[i]
		if !slices.Contains([]suite.Status{suite.Passed, suite.Failed, suite.Error, suite.Skipped}, r.Status) {
			return nil, fmt.Errorf("result %d, of %.60s, has the status %.60q; write passed, failed, error or skipped", i+1, r.ID, r.Status)
		}
		r.System = cmp.Or(r.System, file.System)
		for k, a := range r.Attachments {
			if !filepath.IsLocal(filepath.FromSlash(a.Path)) {
				return nil, fmt.Errorf("result %d, of %.60s, has the attachment %.200q, which lies outside this folder", i+1, r.ID, a.Path)
			}
			r.Attachments[k].Path = f.path(runsFolder, filepath.FromSlash(a.Path))
		}
	}
	return &file.Run, nil
}

// WriteRun writes a run under its name, after copies of its attachments. It names those that it had to leave out.
func (f Folder) WriteRun(run *Run) (warnings []string, err error) {
	results := slices.Clone(run.Results)
	for i := range results {
		r := &results[i]
		if r.System == run.System {
			r.System = ""
		}
		attachments := r.Attachments
		r.Attachments = nil
		for _, a := range attachments {
			if copied, err := f.Attach(run.Name, a.Path); err != nil {
				warnings = append(warnings, fmt.Sprintf("an attachment of %s is not kept: %v", r.ID, err))
			} else {
				r.Attachments = append(r.Attachments, suite.Attachment{Step: a.Step, Path: path.Join(run.Name, filepath.Base(copied))})
			}
		}
	}
	w := &lineWriter{}
	writeField(w, "format", Format)
	writeField(w, "model", run.Model)
	writeField(w, "date", run.Date)
	writeField(w, "tester", run.Tester)
	writeField(w, "build", run.Build)
	writeField(w, "system", run.System)
	writeField(w, "source", run.Source)
	writeField(w, "notes", run.Notes)
	writeList(w, "results", results)
	text, err := w.close()
	if err != nil {
		return warnings, err
	}
	return warnings, writeText(f.RunPath(run.Name), text)
}

// Attach copies a file among a run's attachments, unless it is one already, and returns the path of the copy.
// That is named after its content, since a tool may save each screenshot under the same name.
func (f Folder) Attach(run, from string) (string, error) {
	if own := f.path(runsFolder, run, filepath.Base(from)); filepath.Base(filepath.Dir(from)) == run && exists(own) {
		return own, nil
	}
	info, err := os.Stat(from)
	switch {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a file", from)
	case info.Size() > maxAttachment:
		return "", fmt.Errorf("%s is larger than the limit of %d MB", from, maxAttachment>>20)
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return "", err
	}
	extension := filepath.Ext(from)
	name := fmt.Sprintf("%s-%.4x.%s", fileStem(strings.TrimSuffix(filepath.Base(from), extension)), sha256.Sum256(data), fileStem(extension))
	to := f.path(runsFolder, run, name)
	return to, writeText(to, data)
}

// RemoveRun deletes a run with its attachments.
func (f Folder) RemoveRun(name string) error {
	if name == "" || !filepath.IsLocal(name) {
		return fmt.Errorf("%q is not the name of a run", name)
	}
	if err := os.RemoveAll(f.RunPath(name)); err != nil {
		return err
	}
	return os.RemoveAll(f.path(runsFolder, name))
}
