package run

import (
	"encoding/json"
	"fmt"
	"io"

	"eventour/app/export"
	"eventour/app/internal/safefile"
	"eventour/app/suitefile"
	"eventour/prioritize/suite"
)

// marksField is the field that makes a JSON suite a run by hand.
const marksField = "marks"

// Save writes the run, whole or not at all. The file is a JSON suite with its results and marks, so it can be taken up
// whatever has become of the model, and be read wherever a suite or results can.
func (m *Manual) Save(path string) error {
	marks, err := json.Marshal(append([]mark{}, m.marks...))
	if err != nil {
		return err
	}
	extras := export.Extras{Results: m.Results(), Fields: []export.Field{{Name: marksField, Value: marks}}}
	return safefile.Write(path, func(w io.Writer) error { return export.WriteSuite(w, export.JSON, m.suite, extras) })
}

// OpenManual takes up a saved run at the step where it was put down.
func OpenManual(path string) (*Manual, error) {
	file, err := suitefile.ReadSuite(path)
	if err != nil {
		return nil, err
	}
	var marks []mark
	if json.Unmarshal(file.Fields[marksField], &marks) != nil {
		return nil, fmt.Errorf("%s: this is a suite, but not a saved run: it has no list of %q; start a new run of it", path, marksField)
	}
	m := NewManual(file.Suite)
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
