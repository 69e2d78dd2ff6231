package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/app/project"
	"eventour/prioritize/suite"
)

// A Suite is the kept suite of one model. Like a project it is never changed in place.
type Suite struct {
	Model string `json:"model"`
	// Formerly lists the model's earlier names, under which its older runs were recorded.
	Formerly []string `json:"formerly"`
	// NextID is the number of the first id that no test has had.
	NextID     int         `json:"nextId"`
	Guarantee  string      `json:"guarantee"`
	Gaps       []string    `json:"gaps"`
	Conditions []Condition `json:"conditions"`
	// Seed and Options are what the tests were made with.
	Seed    uint64                  `json:"seed"`
	Options project.GenerateOptions `json:"options"`

	// MadeFor holds the model as it was, without its drawing, and the project's options then.
	MadeFor *project.Project `json:"-"`
	// Complete says that the tests have all that this model needs. A merge or an edit by hand clears it.
	Complete bool `json:"-"`
	// Steps is the table that the tests refer to. [Essence] says what counts of each.
	Steps    []suite.Step `json:"-"`
	Tests    []Test       `json:"-"`
	Obsolete []Test       `json:"-"`
}

// A Condition is something that the guarantee rests on.
type Condition struct {
	Standing string `json:"standing"`
	Text     string `json:"text"`
}

// A Test is a line of a kept suite.
type Test struct {
	ID    string `json:"id"`
	Title string `json:"title,omitempty"`
	// Named is set where a tester gave the title.
	Named bool `json:"named,omitempty"`
	// A Pinned test outlasts tightening. An Excluded one keeps its id, and is left out of everything.
	Pinned   bool `json:"pinned,omitempty"`
	Excluded bool `json:"excluded,omitempty"`
	// Preconditions are the test's own, which follow the model's.
	Preconditions string `json:"preconditions,omitempty"`
	Data          string `json:"data,omitempty"`
	Priority      string `json:"priority,omitempty"`
	Fingerprint   string `json:"fingerprint,omitempty"`
	// External holds its id in other tools, and Exported a digest of what each was last given, by the tool's format.
	External map[string]string `json:"external,omitempty"`
	Exported map[string]string `json:"exported,omitempty"`
	// Reason says why an obsolete test was dropped.
	Reason string  `json:"reason,omitempty"`
	Steps  []int32 `json:"-"`
}

// Essence returns a step without what its model can give again, so that rewording an event rewrites no test's steps.
func Essence(s suite.Step) suite.Step {
	if s.ID == "" && s.Input == "" {
		return s
	}
	s.Name, s.From, s.To, s.Action, s.Data, s.Expect = "", "", "", "", "", ""
	s.Requirements, s.Priority, s.Minutes = nil, "", nil
	return s
}

type suiteFile struct {
	Format int `json:"format"`
	Suite
	// Checksum is that of the model, the options and the steps, while the suite is complete.
	Checksum string          `json:"checksum"`
	MadeFor  json.RawMessage `json:"madeFor"`
	Obsolete []testLine      `json:"obsolete"`
	Tests    []testLine      `json:"tests"`
}

// A testLine has an event's id for a step that is no more than that, and else an object.
type testLine struct {
	Test
	Steps []json.RawMessage `json:"steps,omitempty"`
}

// stepObject leaves out the name that a suite's step always has.
type stepObject struct {
	suite.Step
	Name string `json:"name,omitempty"`
}

func encodeStep(step suite.Step) (json.RawMessage, error) {
	step = Essence(step)
	object, err := jsonfile.Compact(stepObject{step, step.Name})
	id, _ := jsonfile.Compact(step.ID) // text always encodes
	if string(object) == `{"id":`+string(id)+`}` {
		return id, nil
	}
	return object, err
}

func decodeStep(text json.RawMessage) (suite.Step, error) {
	var object stepObject
	if text[0] == '"' {
		err := json.Unmarshal(text, &object.ID)
		return object.Step, err
	}
	err := jsonfile.DecodeStrict(text, &object)
	object.Step.Name = object.Name
	return object.Step, err
}

func (s *Suite) checksum(madeFor []byte, tests []testLine) string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%s\n%d %s\n", madeFor, s.Seed, s.Options.Record())
	for _, t := range tests {
		for _, step := range t.Steps {
			sum.Write(step)
		}
		sum.Write([]byte{'\n'})
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// Marshal returns the suite's file. The same suite always gives the same bytes.
func (s *Suite) Marshal() ([]byte, error) {
	madeFor, err := jsonfile.Compact(s.MadeFor)
	w := &lineWriter{err: err}
	steps := make([]json.RawMessage, len(s.Steps))
	lines := func(tests []Test) (lines []testLine) {
		for _, t := range tests {
			line := testLine{t, make([]json.RawMessage, len(t.Steps))}
			for k, i := range t.Steps {
				if steps[i] == nil {
					if steps[i], err = encodeStep(s.Steps[i]); err != nil {
						w.err = err
					}
				}
				line.Steps[k] = steps[i]
			}
			lines = append(lines, line)
		}
		return lines
	}
	tests, checksum := lines(s.Tests), ""
	if s.Complete {
		checksum = s.checksum(madeFor, tests)
	}
	writeField(w, "format", Format)
	writeField(w, "model", s.Model)
	if len(s.Formerly) > 0 {
		writeField(w, "formerly", s.Formerly)
	}
	// The lines that every update changes stand together, away from the lists, so that a conflict stays among them.
	writeField(w, "nextId", s.NextID)
	writeField(w, "guarantee", s.Guarantee)
	if len(s.Gaps) > 0 {
		writeField(w, "gaps", s.Gaps)
	}
	if len(s.Conditions) > 0 {
		writeField(w, "conditions", s.Conditions)
	}
	writeField(w, "checksum", checksum)
	writeField(w, "madeFor", json.RawMessage(madeFor))
	writeField(w, "seed", s.Seed)
	writeField(w, "options", s.Options)
	writeList(w, "obsolete", lines(s.Obsolete))
	writeList(w, "tests", tests)
	return w.close()
}

func parseSuite(text []byte) (*Suite, error) {
	var file suiteFile
	if err := decode(text, &file, &file.Format); err != nil {
		return nil, err
	}
	s := &file.Suite
	file.MadeFor = compacted(file.MadeFor)
	var err error
	if s.MadeFor, err = project.Parse(file.MadeFor); err != nil {
		return nil, fmt.Errorf(`in "madeFor", %w`, err)
	} else if !s.MadeFor.Has(s.Model) {
		return nil, fmt.Errorf(`"madeFor" has no model named %.60q; restore the file, and rename the model in the project alone`, s.Model)
	}
	positions := map[string]int32{}
	if s.Tests, err = s.parseTests(file.Tests, positions); err != nil {
		return nil, err
	}
	s.Obsolete, err = s.parseTests(file.Obsolete, positions)
	s.Complete = file.Checksum == s.checksum(file.MadeFor, file.Tests)
	return s, err
}

func (s *Suite) parseTests(lines []testLine, positions map[string]int32) ([]Test, error) {
	tests := make([]Test, len(lines))
	for n, line := range lines {
		if strings.TrimSpace(line.ID) == "" {
			return nil, fmt.Errorf(`test %d of its list has no "id"`, n+1)
		}
		tests[n] = line.Test
		for k, text := range line.Steps {
			text = compacted(text)
			line.Steps[k] = text
			i, known := positions[string(text)]
			if !known {
				step, err := decodeStep(text)
				if err != nil {
					return nil, fmt.Errorf("in step %d of %.60s, %w", k+1, line.ID, err)
				}
				i, s.Steps = int32(len(s.Steps)), append(s.Steps, step)
				positions[string(text)] = i
			}
			tests[n].Steps = append(tests[n].Steps, i)
		}
	}
	return tests, nil
}

// compacted undoes what a formatter does, so that the checksum outlasts one.
func compacted(value json.RawMessage) json.RawMessage {
	var text bytes.Buffer
	if !bytes.ContainsAny(value, " \t\r\n") || json.Compact(&text, value) != nil {
		return value
	}
	return text.Bytes()
}
