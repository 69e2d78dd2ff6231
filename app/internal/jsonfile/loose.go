package jsonfile

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventour/app/internal/textfile"
)

// DecodeLoose is [Decode] for other tools' files. It refuses a repeated field of v's type, and returns the names of
// the fields that the type lacks, each once. The library can only skip those, or stop at the first.
func DecodeLoose(text []byte, v any) (unknown []string, err error) {
	if err := Decode(text, v); err != nil {
		return nil, err
	}
	w := walker{text: text, decoder: jsontext.NewDecoder(bytes.NewBuffer(text), lenient),
		fields: map[reflect.Type][]field{}, unknown: map[string]bool{}}
	if err := w.value(reflect.TypeOf(v)); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(w.unknown)), nil
}

type field struct {
	name string
	typ  reflect.Type
}

func jsonFields(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			fields = append(fields, field{name, f.Type})
		}
	}
	return fields
}

// A walker follows valid JSON and its Go type together.
type walker struct {
	text    []byte
	decoder *jsontext.Decoder
	fields  map[reflect.Type][]field
	unknown map[string]bool
}

func (w *walker) value(t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	kind := w.decoder.PeekKind()
	isStruct, isList := kind == '{' && t.Kind() == reflect.Struct, kind == '[' && t.Kind() == reflect.Slice
	if !isStruct && !isList {
		return w.decoder.SkipValue()
	}
	seen := map[string]bool{}
	_, err := w.decoder.ReadToken()
	for err == nil && w.decoder.PeekKind() != '}' && w.decoder.PeekKind() != ']' {
		if isList {
			err = w.value(t.Elem())
		} else {
			err = w.member(t, seen)
		}
	}
	if err == nil {
		_, err = w.decoder.ReadToken()
	}
	return err
}

func (w *walker) member(t reflect.Type, seen map[string]bool) error {
	before := int(w.decoder.InputOffset())
	token, err := w.decoder.ReadToken()
	if err != nil {
		return err
	}
	if w.fields[t] == nil {
		w.fields[t] = jsonFields(t)
	}
	name := token.String()
	for _, f := range w.fields[t] {
		if !strings.EqualFold(f.name, name) {
			continue
		}
		if seen[f.name] {
			return textfile.ErrorAt(w.text, before+bytes.IndexByte(w.text[before:], '"'), repeated(name))
		}
		seen[f.name] = true
		return w.value(f.typ)
	}
	w.unknown[name] = true
	return w.decoder.SkipValue()
}
