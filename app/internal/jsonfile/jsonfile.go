// Package jsonfile decodes JSON text with errors that give the line and column, in words for testers.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"eventour/app/internal/textfile"
)

// Fields checks the syntax and nesting of text and returns its top-level fields, undecoded.
// It returns none when text is valid but no object.
func Fields(text []byte) (map[string][]byte, error) {
	if err := checkSyntax(text); err != nil {
		return nil, err
	}
	s := scanner{text: text}
	if s.peek() != '{' {
		return nil, nil
	}
	fields := map[string][]byte{}
	for s.at++; s.more(); {
		name := s.key()
		s.peek()
		start := s.at
		s.skip()
		fields[string(name)] = text[start:s.at]
	}
	return fields, nil
}

// Decode stores text, which [Fields] has accepted, in the value that v points to.
func Decode(text []byte, v any) error {
	err := json.Unmarshal(text, v)
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	what := "the file"
	if wrong.Field != "" {
		what = fmt.Sprintf("%q", wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:])
	}
	found := strings.NewReplacer("string", "text", "array", "a list", "object", "an object", "bool", "true or false",
		"number ", "", "number", "a number").Replace(wrong.Value)
	return textfile.ErrorAt(text, int(wrong.Offset)-1, fmt.Sprintf("%s has %s where it needs %s", what, found, describe(wrong.Type)))
}

func describe(t reflect.Type) string {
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

func checkSyntax(text []byte) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return errors.New("the file is empty")
	}
	if at, err := new(textfile.Brackets).Write(text); err != nil {
		return textfile.ErrorAt(text, at, err.Error())
	}
	if json.Valid(text) {
		return nil
	}
	err := json.Unmarshal(text, &struct{}{})
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return err
	}
	at := max(int(syntax.Offset)-1, 0)
	switch r, _ := utf8.DecodeRune(text[at:]); {
	case strings.HasPrefix(syntax.Error(), "unexpected end"):
		return textfile.ErrorAt(text, len(text), "the file ends too early; it is cut short, or a bracket or quote is not closed")
	case (text[at] == '}' || text[at] == ']') && bytes.HasSuffix(bytes.TrimSpace(text[:at]), []byte(",")):
		return textfile.ErrorAt(text, bytes.LastIndexByte(text[:at], ','), "JSON allows no comma after the last item; remove it")
	case text[at] == '/':
		return textfile.ErrorAt(text, at, "JSON allows no comments; remove this one")
	case strings.ContainsRune(textfile.CurlyQuotes, r):
		return textfile.ErrorAt(text, at, textfile.Curly)
	case r >= utf8.RuneSelf:
		// Package json would name the character's first byte.
		return textfile.ErrorAt(text, at, fmt.Sprintf("JSON allows the character %#U only between double quotes", r))
	}
	return textfile.ErrorAt(text, at, "this is not valid JSON: "+syntax.Error())
}

// Compact returns v as JSON on one line, with <, > and & left readable.
func Compact(v any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return bytes.TrimSpace(text.Bytes()), err
}
