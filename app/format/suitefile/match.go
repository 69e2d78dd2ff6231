package suitefile

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"eventour/prioritize/suite"
)

// A matcher finds the tests that another file names.
type matcher struct {
	suite *suite.Suite
	// folded holds -1 for ids that differ only in letter case.
	exact, folded map[string]int
	matched       bool
	unknown       names
}

func newMatcher(s *suite.Suite) *matcher {
	m := &matcher{suite: s, exact: make(map[string]int, len(s.Tests)), folded: make(map[string]int, len(s.Tests))}
	for position, t := range s.Tests {
		m.exact[t.ID] = position
		key := fold(t.ID)
		if _, taken := m.folded[key]; taken {
			position = -1
		}
		m.folded[key] = position
	}
	return m
}

// fold also evens out the two ways in which Unicode spells an accent.
func fold(id string) string { return norm.NFC.String(strings.ToLower(id)) }

// find returns the position of the test with this id in any letter case. It also takes the titles that exports give
// to tests, "T1: …", and the names of test functions, "test_T1".
func (m *matcher) find(name string) (int, bool) {
	name = strings.TrimSpace(name)
	title, _, _ := strings.Cut(name, ": ")
	candidates := []string{name, title}
	if len(name) > 4 && strings.EqualFold(name[:4], "test") {
		candidates = append(candidates, strings.TrimLeft(name[4:], "_ "))
	}
	// A column of numbers may have been saved with decimals.
	if whole, ok := strings.CutSuffix(name, ".0"); ok && strings.TrimFunc(whole, unicode.IsDigit) == "" {
		candidates = append(candidates, whole)
	}
	for _, id := range candidates {
		position, ok := m.exact[id]
		if !ok {
			position, ok = m.folded[fold(id)]
		}
		if ok && position >= 0 {
			m.matched = true
			return position, true
		}
	}
	m.unknown.add(name)
	return 0, false
}

// report warns of the ids that matched no test, and fails if none did.
func (m *matcher) report(w *warnings) error {
	if !m.matched && len(m.unknown.first) > 0 && len(m.suite.Tests) > 0 {
		return fmt.Errorf("none of its ids is in the suite: it has %s, and the suite has ids such as %.60q", m.unknown, m.suite.Tests[0].ID)
	}
	w.list("these ids match no test, and were left out", m.unknown)
	return nil
}
