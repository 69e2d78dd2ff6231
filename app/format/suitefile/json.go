package suitefile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"eventour/app/internal/jsonfile"
	"eventour/prioritize/suite"
)

type jsonSuite struct {
	Format    int             `json:"format"`
	Model     string          `json:"model"`
	Seed      uint64          `json:"seed"`
	Options   json.RawMessage `json:"options"`
	Guarantee string          `json:"guarantee"`
	Gaps      []string        `json:"gaps"`
	Order     string          `json:"order"`
	NextID    int             `json:"nextId"`
	Tests     span            `json:"tests"`
}

type jsonTest struct {
	ID            jsonID `json:"id"`
	Title         string `json:"title"`
	Priority      jsonID `json:"priority"`
	Preconditions string `json:"preconditions"`
	Data          string `json:"data"`
	// Fingerprint follows from the steps, and is worked out afresh.
	Fingerprint string            `json:"fingerprint"`
	Rank        int               `json:"rank"`
	Score       float64           `json:"score"`
	Status      string            `json:"status"`
	External    map[string]string `json:"external"`
	// These three belong to one ranking, and are not kept.
	Cluster int    `json:"cluster"`
	Medoid  string `json:"medoid"`
	Why     string `json:"why"`
	Objects []span `json:"objects"`
	Steps   []span `json:"steps"`
}

// A span is a json.RawMessage that refers to the text given to json.Unmarshal, where that would copy it.
type span []byte

func (s *span) UnmarshalJSON(text []byte) error {
	*s = text
	return nil
}

// A jsonID may be written as a number.
type jsonID string

func (id *jsonID) UnmarshalJSON(text []byte) error {
	if c := text[0]; c >= '0' && c <= '9' {
		*id = jsonID(text)
		return nil
	}
	return json.Unmarshal(text, (*string)(id))
}

func (b *builder) readJSON(text []byte) error {
	fields, err := jsonfile.Fields(text)
	if err != nil {
		return err
	}
	s := b.suite
	head := jsonSuite{Model: s.Model, Seed: s.Seed}
	if startsWith(text, "[") {
		head.Tests = text
	} else if err := jsonfile.Decode(text, &head); err != nil {
		return err
	}
	b.fields = otherFields[jsonSuite](fields)
	b.mayHoldResults = fields["results"] != nil
	if head.Format > 1 {
		return fmt.Errorf("the suite has format %d, and this Eventour reads format 1; install a newer Eventour", head.Format)
	}
	if head.Tests == nil && (fields["graphs"] != nil || fields["machines"] != nil || fields["models"] != nil) {
		return errors.New("this is a model; end its name in .json")
	}
	if !startsWith(head.Tests, "[") {
		return errors.New(`there is no list of "tests" in this file`)
	}
	s.Model, s.Seed, s.Guarantee, s.Gaps, s.Order, s.NextID = head.Model, head.Seed, head.Guarantee, head.Gaps, head.Order, head.NextID
	s.Options = head.Options
	var tests []span
	if err := json.Unmarshal(head.Tests, &tests); err != nil {
		return err
	}
	r := jsonReader{builder: b, known: map[string]int32{}}
	for n, text := range tests {
		test, err := r.test(text)
		if err != nil {
			return fmt.Errorf("test %d: %w", n+1, err)
		}
		s.Tests = append(s.Tests, test)
	}
	b.warnings.list("these fields are unknown, and were left out", r.unknown)
	return nil
}

type jsonReader struct {
	*builder
	// known finds a step by its text in the file, which saves decoding it again.
	known   map[string]int32
	unknown names
}

func (r *jsonReader) test(text span) (suite.Test, error) {
	var t jsonTest
	if startsWith(text, "[") {
		if err := json.Unmarshal(text, &t.Steps); err != nil {
			return suite.Test{}, err
		}
	} else if err := decodeNoting(text, &t, &r.unknown); err != nil {
		return suite.Test{}, err
	}
	test := suite.Test{ID: string(t.ID), Rank: max(t.Rank, 0), Score: t.Score, Status: t.Status,
		Title: t.Title, Priority: string(t.Priority), Preconditions: t.Preconditions, Data: t.Data, External: t.External, Steps: make([]int32, len(t.Steps))}
	for n, text := range t.Objects {
		object, err := r.object(text)
		if err != nil {
			return test, fmt.Errorf("object %d: %w", n+1, err)
		}
		test.Objects = append(test.Objects, object)
	}
	for n, text := range t.Steps {
		index, ok := r.known[string(text)]
		if !ok {
			var err error
			if index, err = r.newStep(text); err != nil {
				return test, fmt.Errorf("step %d: %w", n+1, err)
			}
			r.known[string(text)] = index
		}
		test.Steps[n] = index
	}
	return test, nil
}

// object takes an object, or just its name.
func (r *jsonReader) object(text span) (object suite.Object, err error) {
	if text[0] == '"' {
		err = json.Unmarshal(text, &object.Name)
		return object, err
	}
	err = decodeNoting(text, &object, &r.unknown)
	for name, value := range object.Attributes {
		object.Attributes[name] = compact(value)
	}
	return object, err
}

// newStep takes a step, or just its name.
func (r *jsonReader) newStep(text span) (index int32, err error) {
	var step suite.Step
	if text[0] == '"' {
		err = json.Unmarshal(text, &step.Name)
	} else {
		err = decodeNoting(text, &step, &r.unknown)
	}
	if err != nil {
		return 0, err
	}
	if step.Name = cmp.Or(step.Name, step.Input, step.ID, step.Action); step.Name == "" {
		return 0, errors.New(`it needs a "name"`)
	}
	return r.step(step)
}

// decodeNoting decodes an object, and notes the fields that it has no place for.
func decodeNoting[T any](text []byte, into *T, unknown *names) error {
	fields, err := jsonfile.Fields(text)
	for _, name := range slices.Sorted(maps.Keys(otherFields[T](fields))) {
		unknown.add(name)
	}
	return cmp.Or(err, explainJSONError(json.Unmarshal(text, into)))
}

// otherFields returns the fields that the struct T does not have.
func otherFields[T any](all map[string][]byte) map[string]json.RawMessage {
	for field := range reflect.TypeFor[T]().Fields() {
		own, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		maps.DeleteFunc(all, func(name string, _ []byte) bool { return strings.EqualFold(name, own) })
	}
	others := make(map[string]json.RawMessage, len(all))
	for name, value := range all {
		others[name] = bytes.Clone(value)
	}
	return others
}

// explainJSONError words a wrong type without the names of Go types.
func explainJSONError(err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case wrong.Field == "":
		return fmt.Errorf("a JSON %s does not belong here", wrong.Value)
	}
	return fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
}
