package run

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/internal/safefile"
	"eventour/prioritize/suite"
)

// marksField is the field that makes a JSON suite a run by hand.
const marksField = "marks"

// Save writes the run, whole or not at all. The file is a JSON suite with its results and marks, so it can be taken up
// whatever has become of the model, and be read wherever a suite or results can.
func (m *Manual) Save(path string) error { return safefile.Write(path, m.Write) }

// Write writes what [Manual.Save] does.
func (m *Manual) Write(w io.Writer) error {
	marks, err := json.Marshal(append([]mark{}, m.marks...))
	if err != nil {
		return err
	}
	extras := export.Extras{Results: m.Results(), Fields: []export.Field{{Name: marksField, Value: marks}}}
	for _, name := range slices.Sorted(maps.Keys(m.Fields)) {
		extras.Fields = append(extras.Fields, export.Field{Name: name, Value: m.Fields[name]})
	}
	return export.WriteSuite(w, export.JSON, m.suite, extras)
}

// OpenManual takes up a saved run at the step where it was put down.
func OpenManual(path string) (*Manual, error) {
	file, err := suitefile.ReadSuite(path)
	if err != nil {
		return nil, err
	}
	return replay(path, file, file.Fields[marksField])
}

// IsManual reports whether a suite file is a saved run.
func IsManual(file *suitefile.File) bool { return file.Fields[marksField] != nil }

// replay makes the marks, which were read from path, on the file's tests.
func replay(path string, file *suitefile.File, list json.RawMessage) (*Manual, error) {
	var marks []mark
	if json.Unmarshal(list, &marks) != nil {
		return nil, fmt.Errorf("%s: this is a suite, but not a saved run: it has no list of %q; start a new run of it", path, marksField)
	}
	m := NewManual(file.Suite)
	m.Fields = maps.Clone(file.Fields)
	delete(m.Fields, marksField)
	delete(m.Fields, "results")
	for n, k := range marks {
		if k.Status != suite.Passed && k.Status != suite.Failed && k.Status != suite.Skipped {
			return nil, fmt.Errorf("%s: mark %d has the status %.60q; write passed, failed or skipped", path, n+1, k.Status)
		}
		if m.Done() || k.Test != m.suite.Tests[m.test].ID || k.Step != m.step+1 {
			return nil, fmt.Errorf("%s: mark %d is for step %d of test %.60q, which does not come next; "+
				"the tests were changed after the run was saved, so start a new run", path, n+1, k.Step, k.Test)
		}
		m.add(k.Status, k.Note)
	}
	return m, nil
}
