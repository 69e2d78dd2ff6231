package suitefile

import (
	"regexp"

	"eventour/app/format/suitefile/internal/grid"
)

// A tool is a test management tool, under the name of its format.
type tool struct {
	name string
	// idHeadings are those of its id for a case, which looks like id.
	idHeadings string
	id         *regexp.Regexp
	// marks are headings by which its files differ from a team's own spreadsheet.
	marks string
}

var tools = []tool{
	{"azure", "id testcaseid", regexp.MustCompile(`^\d+$`), "workitemtype"},
	{"xray", "issuekey testkey key", regexp.MustCompile(`^[A-Z][A-Z0-9_]*-\d+$`), "issuekey testkey issuetype testtype"},
	{"testrail", "caseid id", regexp.MustCompile(`^C\d+$`), "section sectionhierarchy stepsstep template caseid"},
}

// A link is a column that holds the tests' ids in a tool.
type link struct {
	tool
	column int
	// own is set under Eventour's heading, such as "xray id", and not in the tool's own file.
	own bool
}

// linksIn finds such columns, and marks them as taken.
func linksIn(h *header) (links []link) {
	for _, t := range tools {
		l := link{t, h.take(t.name + "id"), true}
		if l.column < 0 && newHeader(h.keys).take(t.marks) >= 0 {
			l.column, l.own = newHeader(h.keys).take(t.idHeadings), false
		}
		if l.column >= 0 {
			links, h.taken[l.column] = append(links, l), true
		}
	}
	return links
}

// idIn returns "" for a row without an id of the tool's.
func (l link) idIn(row grid.Row) string {
	if id := row.Cell(l.column); l.own || l.id.MatchString(id) {
		return id
	}
	return ""
}
