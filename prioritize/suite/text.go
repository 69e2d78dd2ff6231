package suite

import (
	"strings"
	"unicode"
)

// IsWord reports whether the step is just one word of plain text, such as an option of a command line.
func (s *Step) IsWord() bool {
	return s.ID == "" && s.Input == "" && s.Name != "" && !strings.ContainsFunc(s.Name, unicode.IsSpace)
}

// IsText reports whether the tests are lines of plain text, whose words take no time of their own.
func (s *Suite) IsText() bool {
	for i := range s.Steps {
		if step := &s.Steps[i]; !step.IsWord() || step.Action != "" || step.Expect != "" || step.Minutes != nil {
			return false
		}
	}
	return true
}
