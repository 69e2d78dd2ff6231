package store

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"eventour/app/format/suitefile"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

const suitesFolder = "accepted"

// A Suite is the kept suite of one model, with the project as it was then.
type Suite struct {
	Project *project.Project
	Suite   *suite.Suite
}

// SuitePath returns the file of a model's suite.
func (s Store) SuitePath(model string) string {
	return filepath.Join(s.folder(suitesFolder), hashed(model)+".json")
}

// KeepSuite replaces the suite of a model of p with the JSON suite that write gives.
func (s Store) KeepSuite(p *project.Project, model string, write func(io.Writer) error) error {
	text, err := project.Marshal(p)
	if err != nil {
		return err
	}
	return writeFile(s.SuitePath(model), func(w io.Writer) error {
		_, before := fmt.Fprintf(w, `{"project": %s, "suite": `, text)
		err := write(w)
		_, after := io.WriteString(w, "}\n")
		return cmp.Or(before, err, after)
	})
}

// Suites returns those that can be read, and an error that names the others.
func (s Store) Suites() (found []Suite, err error) {
	err = eachFile(s.folder(suitesFolder), func(name string, data []byte) error {
		var both struct{ Project, Suite json.RawMessage }
		if err := json.Unmarshal(data, &both); err != nil {
			return err
		}
		p, err := project.Parse(both.Project)
		if err != nil {
			return err
		}
		file, err := suitefile.ParseSuite(name, both.Suite)
		if err == nil {
			found = append(found, Suite{p, file.Suite})
		}
		return err
	})
	return found, err
}

// ForgetSuite deletes a model's suite, if it has one.
func (s Store) ForgetSuite(model string) error { return os.RemoveAll(s.SuitePath(model)) }

// CopySuites gives the suites to another store, as when the project is saved under another name.
func (s Store) CopySuites(to Store) error { return s.copyTo(to, suitesFolder) }
