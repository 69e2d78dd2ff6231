// Package names gives imported elements names that are readable and unique.
package names

import (
	"strconv"
	"strings"
)

// A Set remembers the names given out, each with the last number tried for it.
type Set map[string]int

// Unique returns name or, when that is taken, name followed by the separator and a number from 2.
func (s Set) Unique(name, separator string) string {
	free := name
	for s[free] > 0 {
		s[name]++
		free = name + separator + strconv.Itoa(s[name])
	}
	s[free] = 1
	return free
}

// OneLine returns text with each run of spaces and line breaks made one space.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Paragraphs joins the parts of a note that are not blank.
func Paragraphs(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n\n")
}

// Few lists the first of many items for a message, and counts the rest.
func Few(items []string) string {
	const shown = 8
	if len(items) <= shown {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:shown], ", ") + " and " + strconv.Itoa(len(items)-shown) + " more"
}
