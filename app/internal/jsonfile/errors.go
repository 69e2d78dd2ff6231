package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"eventour/app/internal/textfile"
)

// explain rewords an error of the library, which names Go types and byte offsets.
func explain(text []byte, err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntaxError(text, syntax)
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	if !ok || wrong.GoType == nil {
		return err
	}
	at := int(wrong.ByteOffset)
	if errors.Is(wrong.Err, json.ErrUnknownName) {
		var allowed []string
		for _, field := range jsonFields(wrong.GoType) {
			allowed = append(allowed, field.name)
		}
		return textfile.ErrorAt(text, at,
			fmt.Sprintf("unknown field %.80q; the fields allowed here are %s", wrong.JSONPointer.LastToken(), strings.Join(allowed, ", ")))
	}
	// A type with a decoder of its own gives its own reason.
	if wrong.Err != nil && reflect.PointerTo(wrong.GoType).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return textfile.ErrorAt(text, at, fmt.Sprintf("%s cannot be read: %v", fieldName(wrong.JSONPointer), wrong.Err))
	}
	return textfile.ErrorAt(text, at, fmt.Sprintf("%s has %s where it needs %s", fieldName(wrong.JSONPointer), found(wrong), needed(wrong.GoType)))
}

// fieldName names the innermost field of a pointer, passing over the indexes of lists.
func fieldName(pointer jsontext.Pointer) string {
	name := "the file"
	for token := range pointer.Tokens() {
		if _, err := strconv.Atoi(token); err != nil {
			name = fmt.Sprintf("%.80q", token)
		}
	}
	return name
}

func found(wrong *json.SemanticError) string {
	switch wrong.JSONKind {
	case '"':
		return "text"
	case '[':
		return "a list"
	case '{':
		return "an object"
	case 't', 'f':
		return "true or false"
	}
	if wrong.JSONValue != nil {
		return fmt.Sprintf("%.80s", wrong.JSONValue)
	}
	return "a number"
}

func needed(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text in double quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list in [ ]"
	case reflect.Struct, reflect.Map:
		return "an object in { }"
	case reflect.Float64:
		return "a number"
	case reflect.Uint64:
		return "a whole number, 0 or more"
	}
	return "a whole number"
}

// syntaxError names the slips that people make in JSON, for which the library says only "invalid character".
func syntaxError(text []byte, syntax *jsontext.SyntacticError) error {
	at := min(int(syntax.ByteOffset), len(text))
	r, _ := utf8.DecodeRune(text[at:])
	message := "this is not valid JSON: " + syntax.Err.Error()
	// The library points either at a trailing comma or at the bracket after it.
	comma := bytes.LastIndexByte(text[:min(at+1, len(text))], ',')
	next := bytes.TrimLeft(text[comma+1:], " \t\r\n")
	switch {
	case errors.Is(syntax.Err, io.ErrUnexpectedEOF):
		at, message = len(text), "the file ends too early; it is cut short, or a bracket or quote is not closed"
	case errors.Is(syntax.Err, jsontext.ErrDuplicateName):
		message = repeated(syntax.JSONPointer.LastToken())
	case comma >= 0 && at <= len(text)-len(next) && (bytes.HasPrefix(next, []byte("}")) || bytes.HasPrefix(next, []byte("]"))):
		at, message = comma, "JSON allows no comma after the last item; remove it"
	case r == '/':
		message = "JSON allows no comments; remove this one"
	case strings.ContainsRune(textfile.CurlyQuotes, r):
		message = textfile.Curly
	case r >= utf8.RuneSelf:
		message = fmt.Sprintf("JSON allows the character %#U only between double quotes", r)
	}
	return textfile.ErrorAt(text, at, message)
}

func repeated(name string) string {
	return fmt.Sprintf("the field %.80q is repeated; keep one of the two", name)
}
