package export

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"eventour/app/internal/jsonfile"
	"eventour/prioritize/suite"
)

type jsonTest struct {
	ID            string            `json:"id"`
	Title         string            `json:"title,omitempty"`
	Fingerprint   string            `json:"fingerprint"`
	Rank          int               `json:"rank,omitempty"`
	Score         *float64          `json:"score,omitempty"`
	Cluster       int               `json:"cluster,omitempty"`
	Medoid        string            `json:"medoid,omitempty"`
	Why           string            `json:"why,omitempty"`
	Status        string            `json:"status,omitempty"`
	Priority      string            `json:"priority,omitempty"`
	Preconditions string            `json:"preconditions,omitempty"`
	Data          string            `json:"data,omitempty"`
	External      map[string]string `json:"external,omitempty"`
	Objects       []suite.Object    `json:"objects,omitempty"`
}

// writeJSONSuite streams a suite with a line for each step.
func writeJSONSuite(w io.Writer, s *suite.Suite, extras Extras) error {
	fields := []Field{field("format", 1), field("model", s.Model), field("seed", s.Seed)}
	if s.Options != nil {
		fields = append(fields, field("options", s.Options))
	}
	if s.Guarantee != "" {
		fields = append(fields, field("guarantee", s.Guarantee))
	}
	if len(s.Gaps) > 0 {
		fields = append(fields, field("gaps", s.Gaps))
	}
	if s.Order != "" {
		fields = append(fields, field("order", s.Order))
	}
	if s.NextID > 0 {
		fields = append(fields, field("nextId", s.NextID))
	}
	if len(extras.Results) > 0 {
		fields = append(fields, field("results", slices.DeleteFunc(outcomesOf(s, extras.Results), func(r suite.Result) bool { return r.Status == "" })))
	}
	out := buffered(w)
	if err := openObject(out, append(fields, extras.Fields...), "tests"); err != nil {
		return err
	}
	lines, fingerprints := make([][]byte, len(s.Steps)), s.Fingerprints()
	for n, t := range s.Tests {
		head := jsonTest{ID: t.ID, Title: t.Title, Fingerprint: fingerprints[n], Rank: t.Rank, Status: t.Status,
			Priority: t.Priority, Preconditions: t.Preconditions, Data: t.Data, External: t.External, Objects: t.Objects}
		if t.Rank > 0 {
			head.Score, head.Cluster, head.Medoid, head.Why = &t.Score, t.Cluster, t.Medoid, t.Why
		}
		text, err := jsonfile.Compact(head)
		if err != nil {
			return fmt.Errorf("test %s: %w", t.ID, err)
		}
		startItem(out, n)
		out.Write(text[:len(text)-1])
		out.WriteString(`,"steps":[`)
		for k, i := range t.Steps {
			if lines[i] == nil {
				if text, err = jsonfile.Compact(s.Steps[i]); err != nil {
					return fmt.Errorf("test %s, step %d: %w", t.ID, k+1, err)
				}
				lines[i] = append([]byte(",\n      "), text...)
			}
			if k == 0 {
				out.Write(lines[i][1:])
			} else {
				out.Write(lines[i])
			}
		}
		if out.WriteString("\n    ]}"); failed(out) {
			break
		}
	}
	return closeObject(out)
}

func field[T any](name string, value T) Field { return Field{name, json.RawMessage(jsonText(value))} }

// openObject writes the fields of a top-level object, and opens the array that is its last.
func openObject(out *bufio.Writer, fields []Field, array string) error {
	out.WriteString("{\n")
	seen := map[string]bool{array: true}
	for _, f := range fields {
		if seen[f.Name] {
			return fmt.Errorf("the field %q would be written twice", f.Name)
		}
		seen[f.Name] = true
		var value bytes.Buffer
		if err := json.Indent(&value, bytes.TrimSpace(f.Value), "  ", "  "); err != nil {
			return fmt.Errorf("the field %q: %w", f.Name, err)
		}
		fmt.Fprintf(out, "  %s: %s,\n", jsonText(f.Name), value.Bytes())
	}
	fmt.Fprintf(out, "  %q: [", array)
	return nil
}

func startItem(out *bufio.Writer, index int) {
	if index > 0 {
		out.WriteByte(',')
	}
	out.WriteString("\n    ")
}

func closeObject(out *bufio.Writer) error {
	out.WriteString("\n  ]\n}\n")
	return out.Flush()
}

// NewField is for the product's own records, whose numbers are finite and which therefore always marshal.
func NewField[T any](name string, value T) Field {
	text, _ := json.Marshal(value)
	return Field{Name: name, Value: text}
}
