package run

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/store"
	"eventour/prioritize/suite"
)

// marksField is the field that makes a JSON suite a run by hand.
const marksField = "marks"

// Write writes the run as a JSON suite with its results and marks, so it can be resumed whatever has become of the
// model, and be read wherever a suite or results can.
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

// WriteMarks writes the marks alone, which costs the same however large the suite.
func (m *Manual) WriteMarks(w io.Writer) error { return json.NewEncoder(w).Encode(m.marks) }

// OpenManual resumes a saved run at the step where it was paused.
func OpenManual(path string) (*Manual, error) {
	file, err := suitefile.ReadSuite(path)
	if err != nil {
		return nil, err
	}
	return replay(path, file, file.Fields[marksField])
}

// OpenKept resumes a kept run at its latest mark.
func OpenKept(kept store.Manual) (*Manual, error) {
	marks, err := kept.Marks()
	if err != nil {
		return nil, err
	} else if marks == nil {
		return OpenManual(string(kept))
	}
	file, err := suitefile.ReadSuite(string(kept))
	if err != nil {
		return nil, err
	}
	return replay(string(kept), file, marks)
}

// IsManual reports whether a suite file is a saved run.
func IsManual(file *suitefile.File) bool { return file.Fields[marksField] != nil }

// replay makes a list of marks, which was read from path, on the file's tests.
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
		m.add(k)
	}
	return m, nil
}
