package data

import (
	"encoding/json"
	"strings"

	"eventour/xmachine/expr"
)

// Word returns a value as a tester reads it. A text has quotes only where it is empty or starts or ends with a space.
func Word(v expr.Value) string {
	var text string
	if v.Kind() != expr.String || json.Unmarshal([]byte(v.String()), &text) != nil || text == "" || text != strings.TrimSpace(text) {
		return v.String()
	}
	return text
}

// Fill replaces each {name} for which lookup has a text. Other braces stay, and what is filled in is not read again.
func Fill(text string, lookup func(name string) (string, bool)) string {
	var filled strings.Builder
	for {
		end := strings.IndexByte(text, '}')
		if end < 0 {
			return filled.String() + text
		}
		replacement, start := "", strings.LastIndexByte(text[:end], '{')
		known := start >= 0
		if known {
			replacement, known = lookup(text[start+1 : end])
		}
		if known {
			filled.WriteString(text[:start] + replacement)
		} else {
			filled.WriteString(text[:end+1])
		}
		text = text[end+1:]
	}
}
