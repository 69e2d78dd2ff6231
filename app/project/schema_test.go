package project_test

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"eventour/app/internal/testfiles"
)

const schemaPath = "../../docs/eventour.schema.json"

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSchemaAcceptsProjectsOnly(t *testing.T) {
	schema := compileSchema(t)
	validate := func(data []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	examples, _ := filepath.Glob("../../assets/examples/*")
	if len(examples) == 0 {
		t.Fatal("there are no examples")
	}
	for _, path := range append(examples, samples(t)...) {
		if err := validate(testfiles.Read(t, path)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	if err := validate([]byte(`{"format": 1, "graphs": [{"name": "G"}], "machines": [{"name": "M"}]}`)); err != nil {
		t.Errorf("an unfinished project: %v", err)
	}
	for _, text := range []string{
		`{}`, `{"format": 2}`, `{"format": 1, "colour": 1}`, `{"format": 1, "graphs": null}`,
		`{"format": 1, "graphs": [{"name": "G", "events": [{"id": "a/b"}]}]}`,
		`{"format": 1, "graphs": [{"name": "G", "arcs": [{"from": "a"}]}]}`,
		`{"format": 1, "machines": [{"name": "M", "inputs": [{"name": "i", "params": [{"name": "n", "type": "long"}]}]}]}`,
		`{"format": 1, "options": {"sample": {"rounds": -1}}}`,
	} {
		if validate([]byte(text)) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}
