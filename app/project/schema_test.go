package project_test

import (
	"bytes"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/xmachine"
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
	for _, path := range append(examples, frozen) {
		if err := validate(testfiles.Read(t, path)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, text := range []string{`{}`, `{"format": 2}`, `{"format": 1, "colour": 1}`, `{"format": 1, "graphs": [{"name": "G", "events": [{"id": "a/b"}]}]}`} {
		if validate([]byte(text)) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}

func TestSchemaFollowsTheTypes(t *testing.T) {
	jsonTypes := map[reflect.Kind]string{reflect.String: "string", reflect.Bool: "boolean", reflect.Int: "integer", reflect.Int64: "integer",
		reflect.Uint64: "integer", reflect.Float64: "number", reflect.Slice: "array", reflect.Map: "object", reflect.Struct: "object"}
	var compare func(path string, typ reflect.Type, s *jsonschema.Schema)
	compare = func(path string, typ reflect.Type, s *jsonschema.Schema) {
		if typ.Kind() == reflect.Pointer {
			typ = typ.Elem()
		}
		if s != nil && s.Ref != nil {
			s = s.Ref
		}
		if s != nil && typ == reflect.TypeFor[xmachine.Literal]() {
			return
		}
		if want := jsonTypes[typ.Kind()]; s == nil || s.Types == nil || !reflect.DeepEqual(s.Types.ToStrings(), []string{want}) {
			t.Errorf("%s must give %s the type %q", schemaPath, path, want)
			return
		}
		switch typ.Kind() {
		case reflect.Slice:
			compare(path+"[]", typ.Elem(), s.Items2020)
		case reflect.Map:
			values, _ := s.AdditionalProperties.(*jsonschema.Schema)
			compare(path+".*", typ.Elem(), values)
		case reflect.Struct:
			for field := range typ.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				compare(path+"."+name, field.Type, s.Properties[name])
			}
			if len(s.Properties) > typ.NumField() || s.AdditionalProperties != false {
				t.Errorf("%s allows fields in %s that %v lacks", schemaPath, path, typ)
			}
		}
	}
	compare("project", reflect.TypeFor[project.Project](), compileSchema(t))
}
