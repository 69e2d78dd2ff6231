package jsonfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"eventour/app/internal/textfile"
)

// DecodeStrict is [Decode], but refuses a field that is repeated or that v's type lacks, letter case included.
// Package json would keep the last of the one, and cannot say where the other is.
func DecodeStrict(text []byte, v any) error {
	s := scanner{text: text, structs: map[reflect.Type]*fieldList{}}
	if err := s.check(reflect.TypeOf(v)); err != nil {
		return err
	}
	return Decode(text, v)
}

// DecodeLoose is [DecodeStrict] for other tools' files. It matches fields in any letter case, and returns the names of
// those that v's type lacks, each once.
func DecodeLoose(text []byte, v any) (unknown []string, err error) {
	s := scanner{text: text, structs: map[reflect.Type]*fieldList{}, unknown: map[string]bool{}}
	if err := s.check(reflect.TypeOf(v)); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(s.unknown)), Decode(text, v)
}

// A scanner steps through JSON that is known to be valid.
type scanner struct {
	text    []byte
	at      int
	structs map[reflect.Type]*fieldList
	// unknown gathers the fields that are not known. When it is nil they are refused.
	unknown map[string]bool
}

type fieldList struct {
	names []string
	types []reflect.Type
}

// check passes over one value. A value of the wrong type is left for package json to report.
func (s *scanner) check(t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch c := s.peek(); {
	case c == '{' && t.Kind() == reflect.Struct:
		return s.checkStruct(t)
	case c == '{' && t.Kind() == reflect.Map:
		seen := map[string]bool{}
		for s.at++; s.more(); {
			start := s.at
			name := string(s.key())
			if seen[name] {
				return s.repeated(start, name)
			}
			seen[name] = true
			if err := s.check(t.Elem()); err != nil {
				return err
			}
		}
	case c == '[' && t.Kind() == reflect.Slice:
		for s.at++; s.more(); {
			if err := s.check(t.Elem()); err != nil {
				return err
			}
		}
	default:
		s.skip()
	}
	return nil
}

func (s *scanner) checkStruct(t reflect.Type) error {
	fields := s.structs[t]
	if fields == nil {
		fields = &fieldList{}
		for _, f := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
				fields.names, fields.types = append(fields.names, name), append(fields.types, f.Type)
			}
		}
		s.structs[t] = fields
	}
	seen := make([]int, 0, 16)
	for s.at++; s.more(); {
		start := s.at
		name := string(s.key())
		i := slices.Index(fields.names, name)
		if i < 0 && s.unknown != nil {
			if i = slices.IndexFunc(fields.names, func(known string) bool { return strings.EqualFold(known, name) }); i < 0 {
				s.unknown[name] = true
				s.skip()
				continue
			}
		}
		if i < 0 {
			return textfile.ErrorAt(s.text, start,
				fmt.Sprintf("unknown field %.80q; the fields allowed here are %s", name, strings.Join(fields.names, ", ")))
		}
		if slices.Contains(seen, i) {
			return s.repeated(start, name)
		}
		seen = append(seen, i)
		if err := s.check(fields.types[i]); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) repeated(at int, name string) error {
	return textfile.ErrorAt(s.text, at, fmt.Sprintf("the field %.80q is repeated; keep one of the two", name))
}

// peek moves to the next token and returns its first byte.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c > ' ' && c != ',' && c != ':' {
			return c
		}
	}
	return 0
}

// more reports whether the open list or object has another item, and leaves it if not.
func (s *scanner) more() bool {
	if c := s.peek(); c == '}' || c == ']' {
		s.at++
		return false
	}
	return true
}

// quoted passes over the string that starts here, and returns it with its quotes.
func (s *scanner) quoted() []byte {
	start := s.at
	s.at = StringEnd(s.text, start)
	return s.text[start:s.at]
}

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

func (s *scanner) key() []byte {
	raw := s.quoted()
	var name string
	if bytes.IndexByte(raw, '\\') >= 0 && json.Unmarshal(raw, &name) == nil {
		return []byte(name)
	}
	return raw[1 : len(raw)-1]
}

func (s *scanner) skip() {
	switch s.peek() {
	case '"':
		s.quoted()
	case '{', '[':
		for s.at++; s.more(); {
			s.skip()
		}
	default:
		for s.at < len(s.text) && strings.IndexByte(",]} \t\r\n", s.text[s.at]) < 0 {
			s.at++
		}
	}
}
