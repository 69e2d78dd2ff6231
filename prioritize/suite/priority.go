package suite

import (
	"strings"
	"unicode"
)

// A Priority says how much a step or a test matters. The zero value is Normal.
type Priority int

// The priorities, in rising order.
const (
	Low Priority = iota - 1
	Normal
	High
	Critical
)

// String returns the priority as an export spells it.
func (p Priority) String() string { return [...]string{"Low", "Medium", "High", "Critical"}[p-Low] }

var priorityWords = map[string]Priority{
	"critical": Critical, "blocker": Critical, "highest": Critical, "urgent": Critical,
	"high": High, "major": High, "must": High,
	"normal": Normal, "medium": Normal, "should": Normal,
	"low": Low, "lowest": Low, "minor": Low, "trivial": Low, "could": Low,
}

var priorityNumbers = map[string]Priority{"0": Critical, "1": High, "2": Normal, "3": Low, "4": Low, "5": Low}

// ParsePriority reads a priority in the words of the usual tools, such as "High", "Blocker" or "P1". A word goes before a
// number, as in "4 - Critical", since tools number in both directions. Any other text is Normal.
func ParsePriority(text string) Priority {
	if text == "" {
		return Normal
	}
	priority := Normal
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if p, ok := priorityWords[word]; ok {
			return p
		}
		if p, ok := priorityNumbers[strings.TrimPrefix(word, "p")]; ok {
			priority = p
		}
	}
	return priority
}

// Priority returns a test's own priority, in its team's words. A test without one has the highest of its accepted steps,
// or "" if that is Normal.
func (s *Suite) Priority(t Test) string {
	if t.Priority != "" {
		return t.Priority
	}
	highest, found := Low, false
	for _, i := range t.Steps {
		if step := &s.Steps[i]; !step.Refused {
			highest, found = max(highest, ParsePriority(step.Priority)), true
		}
	}
	if !found || highest == Normal {
		return ""
	}
	return highest.String()
}

// Details is [Test.Details] with the priority that the test has from its steps.
func (s *Suite) Details(t Test) []string {
	t.Priority = s.Priority(t)
	return t.Details()
}
