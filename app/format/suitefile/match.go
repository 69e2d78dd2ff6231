package suitefile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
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
	for position, t := range s.Tests {
		for _, id := range t.External {
			if m.lookUp(id) < 0 {
				m.exact[id] = position
			}
		}
	}
	return m
}

// fold also evens out the two ways in which Unicode spells an accent.
func fold(id string) string { return norm.NFC.String(strings.ToLower(id)) }

// find is [matcher.position], and notes for the report whether the name was found.
func (m *matcher) find(name string) (int, bool) {
	position, found := m.position(name)
	if m.matched = m.matched || found; !found {
		m.unknown.add(strings.TrimSpace(name))
	}
	return position, found
}

// position finds the test with this id in any letter case. It also takes the titles that exports give to tests,
// "T1: …", and the names of test functions, "test_T1". It gives -1 for no test.
func (m *matcher) position(name string) (int, bool) {
	position, _ := m.split(name)
	return position, position >= 0
}

// split is [matcher.position], and also returns the title after the id.
func (m *matcher) split(name string) (position int, title string) {
	name = strings.TrimSpace(name)
	if position = m.lookUp(name); position >= 0 {
		return position, ""
	}
	if id, title, found := strings.Cut(name, ": "); found {
		return m.lookUp(id), strings.TrimSpace(title)
	}
	if len(name) > 4 && strings.EqualFold(name[:4], "test") {
		return m.lookUp(strings.TrimLeft(name[4:], "_ ")), ""
	}
	// A column of numbers may have been saved with decimals.
	if whole, ok := strings.CutSuffix(name, ".0"); ok && strings.TrimFunc(whole, unicode.IsDigit) == "" {
		return m.lookUp(whole), ""
	}
	return -1, ""
}

func (m *matcher) lookUp(id string) int {
	if position, ok := m.exact[id]; ok {
		return position
	}
	if position, ok := m.folded[fold(id)]; ok {
		return position
	}
	return -1
}

// A location is the test that a record names, at position -1 if there is none, and the title that it gives it.
type location struct {
	position  int
	id, title string
}

// leadingID is an id such as T13 that starts a title without a colon after it.
var leadingID = regexp.MustCompile(`^\[?(\pL+[-_]?\d+)\]?(?::\s*|\s+(?:[-–—]\s+)?)(.*)$`)

// locate finds the test that each record names. A tool that tests were exported to gives them ids of its own, which
// may look like ours, and keeps ours in the title.
func (m *matcher) locate(records []record) []location {
	column := m.bestIDColumn(records)
	byID, byTitle := make([]location, len(records)), make([]location, len(records))
	loose := make([]location, len(records))
	looseCount := 0
	for i, r := range records {
		byID[i], byTitle[i], loose[i] = location{-1, r.name(), ""}, location{-1, r.title, r.title}, location{position: -1}
		if column < len(r.ids) && r.ids[column] != "" {
			byID[i].id = r.ids[column]
			byID[i].position, byID[i].title = m.split(r.ids[column])
		}
		byID[i].title = cmp.Or(byID[i].title, r.title)
		if p := byID[i].position; r.title == "" || p >= 0 && m.suite.Tests[p].Title == r.title {
			continue
		}
		if position, title := m.split(r.title); position >= 0 {
			byTitle[i] = location{position, m.suite.Tests[position].ID, title}
		} else if found := leadingID.FindStringSubmatch(r.title); found != nil && m.lookUp(found[1]) >= 0 {
			loose[i] = location{m.lookUp(found[1]), found[1], found[2]}
			looseCount++
		}
	}
	foreign := false
	for i, r := range records {
		// One title may start like an id by chance, but not most.
		if loose[i].position >= 0 && 2*looseCount > len(records) {
			byTitle[i] = loose[i]
		}
		foreign = foreign || byTitle[i].position >= 0 && byTitle[i].position != byID[i].position && cmp.Or(r.ids...) != ""
	}
	for i := range records {
		if foreign || byTitle[i].position >= 0 {
			byID[i] = location{byTitle[i].position, cmp.Or(byTitle[i].id, byID[i].id), byTitle[i].title}
		}
	}
	return byID
}

// bestIDColumn returns which of the records' ids names the most tests. One with titles after it counts double, since
// that is no chance likeness.
func (m *matcher) bestIDColumn(records []record) int {
	scores := []int{0}
	for _, r := range records {
		for column, id := range r.ids {
			if column == len(scores) {
				scores = append(scores, 0)
			}
			if position, title := m.split(id); position >= 0 {
				scores[column] += 1 + min(1, len(title))
			}
		}
	}
	return slices.Index(scores, slices.Max(scores))
}

// report warns of the ids that matched no test, and fails if none did.
func (m *matcher) report(w *warnings) error {
	if !m.matched && len(m.unknown.first) > 0 && len(m.suite.Tests) > 0 {
		return fmt.Errorf("none of its ids is in the suite: it has %s, and the suite has ids such as %.60q", m.unknown, m.suite.Tests[0].ID)
	}
	w.list("these ids match no test, and were left out", m.unknown)
	return nil
}
