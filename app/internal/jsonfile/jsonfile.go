// Package jsonfile decodes JSON text with errors that give the line and column, in words for testers.
package jsonfile

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"eventour/app/internal/textfile"
)

var (
	// lenient reads and writes as encoding/json does, but its errors have exact positions.
	lenient = json.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false), jsontext.EscapeForHTML(false))
	known   = json.JoinOptions(lenient, json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(false))
	strict  = json.JoinOptions(known, jsontext.AllowDuplicateNames(false))
)

// Fields checks the syntax and nesting of text and returns its top-level fields, undecoded.
// It returns none when text is valid but no object.
func Fields(text []byte) (map[string][]byte, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("the file is empty")
	}
	if err := checkNesting(text); err != nil {
		return nil, err
	}
	if jsontext.Value(text).Kind() != '{' {
		return nil, Decode(text, &span{})
	}
	var members map[string]span
	if err := Decode(text, &members); err != nil {
		return nil, err
	}
	fields := make(map[string][]byte, len(members))
	for name, value := range members {
		fields[name] = text[value.start:value.end]
	}
	return fields, nil
}

// A span is where a value lies in its text. Unlike a jsontext.Value, it copies nothing.
type span struct{ start, end int64 }

func (s *span) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	value, err := decoder.ReadValue()
	s.end = decoder.InputOffset()
	s.start = s.end - int64(len(value))
	return err
}

// checkNesting applies our limit, which is lower than the library's own.
func checkNesting(text []byte) error {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = StringEnd(text, i) - 1
		case '{', '[':
			if depth++; depth > textfile.MaxNesting {
				return textfile.ErrorAt(text, i, textfile.ErrTooDeep.Error())
			}
		case '}', ']':
			depth--
		}
	}
	return nil
}

// Decode stores text in the value that v points to. It matches fields in any letter case, and skips unknown ones.
func Decode(text []byte, v any) error { return explain(text, json.Unmarshal(text, v, lenient)) }

// DecodeKnown is [Decode], but refuses a field that v's type lacks, letter case included.
func DecodeKnown(text []byte, v any) error { return explain(text, json.Unmarshal(text, v, known)) }

// DecodeStrict is [DecodeKnown], but also refuses a field that is repeated.
func DecodeStrict(text []byte, v any) error { return explain(text, json.Unmarshal(text, v, strict)) }

// Compact returns v as JSON on one line, with <, > and & left readable.
func Compact(v any) ([]byte, error) { return json.Marshal(v, lenient) }

// StringEnd returns the offset just past the quoted string that opens at text[start].
func StringEnd(text []byte, start int) int {
	i := start + 1
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return min(i+1, len(text))
}
