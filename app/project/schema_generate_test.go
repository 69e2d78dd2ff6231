package project_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"eventour/app/internal/names"
	"eventour/app/internal/testfiles"
	"eventour/app/project"
	"eventour/xmachine"
)

var update = flag.Bool("update", false, "rewrite "+schemaPath)

func TestSchemaIsCurrent(t *testing.T) {
	want, err := json.MarshalIndent(generateSchema(t), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile(schemaPath, want, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(testfiles.Read(t, schemaPath), want) {
		t.Error("docs/eventour.schema.json is stale; run: go test ./app/project -update")
	}
}

// generateSchema returns the schema of the project file, with a definition for each struct type in it.
func generateSchema(t *testing.T) *jsonschema.Schema {
	root := reflect.TypeFor[project.Project]()
	refs := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[xmachine.Literal](): {Ref: "#/$defs/Value"}}
	defs := map[string]*jsonschema.Schema{"Value": literalSchema()}
	// define works from the leaves up, so that each struct's fields refer to definitions that exist.
	var define func(typ reflect.Type)
	define = func(typ reflect.Type) {
		switch kind := typ.Kind(); {
		case refs[typ] != nil:
		case kind == reflect.Pointer || kind == reflect.Slice || kind == reflect.Map:
			define(typ.Elem())
		case kind == reflect.Struct:
			for field := range typ.Fields() {
				define(field.Type)
			}
			name := typ.Name()
			if defs[name] != nil {
				name = typ.String()
			}
			defs[name] = structSchema(t, typ, refs)
			refs[typ] = &jsonschema.Schema{Ref: "#/$defs/" + name}
		}
	}
	define(root)
	schema := defs[root.Name()]
	delete(defs, root.Name())
	schema.Schema, schema.Title, schema.Defs = "https://json-schema.org/draft/2020-12/schema", "Eventour project", defs
	schema.Properties["format"].Const = new(any(project.Format))
	return schema
}

func literalSchema() *jsonschema.Schema {
	return &jsonschema.Schema{
		Description: "An integer, a float such as 2.0, a boolean, a string, a list, or an object for a record or a map. " +
			`A value not typed yet is null, and a half-typed one is {"unfinished": "its text"}.`,
		Types: []string{"number", "boolean", "string", "array", "object", "null"},
	}
}

// structSchema adds to the inferred schema of a struct what its comments and tags say.
func structSchema(t *testing.T, typ reflect.Type, refs map[reflect.Type]*jsonschema.Schema) *jsonschema.Schema {
	schema, err := jsonschema.ForType(typ, &jsonschema.ForOptions{TypeSchemas: refs})
	if err != nil {
		t.Fatal(err)
	}
	comments := readComments(t, typ)
	schema.Description = description(comments[""], typ.Name(), typ)
	for field := range typ.Fields() {
		name := jsonName(field)
		property := schema.Properties[name]
		if property == nil {
			continue
		}
		// Eventour writes no null for a list or a pointer.
		if slices.Contains(property.Types, "null") {
			property.Type, property.Types = strings.Join(property.Types[1:], ""), nil
		}
		if property.Type == "integer" { // each is a count or a seed
			property.Minimum = new(0.0)
		}
		property.Description = description(cmp.Or(comments[field.Name], field.Tag.Get("help")), field.Name, typ)
		property.Pattern = field.Tag.Get("pattern")
		property.Enum, property.Examples = tagValues(field, "enum"), tagValues(field, "examples")
		if _, optional := field.Tag.Lookup("optional"); optional || property.Type == "array" {
			schema.Required = slices.DeleteFunc(schema.Required, func(required string) bool { return required == name })
		}
	}
	return schema
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func tagValues(field reflect.StructField, key string) (values []any) {
	for value := range strings.FieldsFuncSeq(field.Tag.Get(key), func(r rune) bool { return r == ',' }) {
		values = append(values, value)
	}
	return values
}

// readComments returns the comments of a struct's fields by name, and the struct's own under "".
func readComments(t *testing.T, typ reflect.Type) map[string]string {
	comments := map[string]string{}
	paths, _ := filepath.Glob(filepath.Join("../..", strings.TrimPrefix(typ.PkgPath(), "eventour/"), "*.go"))
	for _, path := range paths {
		source := testfiles.Read(t, path)
		if !bytes.Contains(source, []byte("type "+typ.Name()+" struct")) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.GenDecl)
			if !ok || decl.Tok != token.TYPE || decl.Specs[0].(*ast.TypeSpec).Name.Name != typ.Name() {
				continue
			}
			comments[""] = decl.Doc.Text()
			above := ""
			for _, field := range decl.Specs[0].(*ast.TypeSpec).Type.(*ast.StructType).Fields.List {
				for _, name := range field.Names {
					// A comment such as "X and Y are…" serves both fields.
					if !strings.Contains(above, " and "+name.Name+" ") {
						above = ""
					}
					above = cmp.Or(field.Doc.Text(), field.Comment.Text(), above)
					comments[name.Name] = above
				}
			}
		}
	}
	return comments
}

// description turns the first paragraph of a Go comment about subject into a sentence about the JSON.
func description(comment, subject string, owner reflect.Type) string {
	text, _, _ := strings.Cut(comment, "\n\n")
	text = regexp.MustCompile(`^(An? )?`+subject+` (is|are) `).ReplaceAllString(names.OneLine(text), "")
	if text == "" {
		return ""
	}
	text = regexp.MustCompile(`\w+`).ReplaceAllStringFunc(text, func(word string) string {
		if field, ok := owner.FieldByName(word); ok {
			return jsonName(field)
		}
		if word == "nil" {
			return "missing"
		}
		return word
	})
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}
