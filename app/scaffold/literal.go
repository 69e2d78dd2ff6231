package scaffold

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// A notation writes JSON values as a language's literals. Whatever a text holds, it stays inside its quotes.
type notation struct {
	yes, no, null string
	quote         func(string) string
	// key writes the name of a field; by default, quote does.
	key func(string) string
}

var jsonNotation = notation{yes: "true", no: "false", null: "null", quote: func(text string) string { return quoteUTF16(text, '"', "`") }}

// A field is one of an object whose fields have an order.
type field struct {
	name  string
	value json.RawMessage
}

func (n notation) object(fields []field) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		parts[i] = n.field(f.name, decode(f.value))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (n notation) field(name string, value any) string {
	if n.key != nil {
		return n.key(name) + ": " + n.value(value)
	}
	return n.quote(name) + ": " + n.value(value)
}

func (n notation) value(value any) string {
	var parts []string
	switch value := value.(type) {
	case string:
		return n.quote(value)
	case json.Number:
		return string(value)
	case bool:
		return map[bool]string{true: n.yes, false: n.no}[value]
	case []any:
		for _, item := range value {
			parts = append(parts, n.value(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, n.field(name, value[name]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return n.null
}

// decode keeps numbers as text, so that large integers stay exact.
func decode(text json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // a suite holds only valid JSON
	return value
}

// inexactInteger returns an integer in the value that a float64 cannot hold, or "".
func inexactInteger(value any) string {
	var items []any
	switch value := value.(type) {
	case json.Number:
		if n, err := value.Int64(); !strings.ContainsAny(string(value), ".eE") && (err != nil || n >= 1<<53 || n <= -1<<53) {
			return string(value)
		}
	case []any:
		items = value
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			items = append(items, value[name])
		}
	}
	for _, item := range items {
		if found := inexactInteger(item); found != "" {
			return found
		}
	}
	return ""
}

// quoteUTF16 quotes as JSON and JavaScript do. It also escapes the given characters, and all that do not print.
func quoteUTF16(text string, quote rune, alsoEscaped string) string {
	var b strings.Builder
	b.WriteRune(quote)
	for _, r := range text {
		switch {
		case r == quote || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\r':
			b.WriteString(`\r`)
		case unicode.IsPrint(r) && !strings.ContainsRune(alsoEscaped, r):
			b.WriteRune(r)
		default:
			for _, unit := range utf16.Encode([]rune{r}) {
				fmt.Fprintf(&b, `\u%04x`, unit)
			}
		}
	}
	b.WriteRune(quote)
	return b.String()
}

// quotePython uses Go's escapes, all of which mean the same in Python.
func quotePython(text string) string { return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD")) }

// maxCommentLength bounds a line of a comment, in characters.
const maxCommentLength = 400

// oneLine leaves nothing that could end a comment's line, or reorder it on the screen.
func oneLine(text string) string {
	line := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	if len(line) > maxCommentLength {
		return string(line[:maxCommentLength]) + "…"
	}
	return string(line)
}
