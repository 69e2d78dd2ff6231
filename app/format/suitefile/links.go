package suitefile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/prioritize/suite"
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

// Links are the ids that a test management tool has given to the tests of a suite.
type Links struct {
	// Tool is the name of the tool's format: "testrail", "xray" or "azure".
	Tool string
	// IDs has the tool's id under the test's.
	IDs map[string]string
}

// ReadLinks reads a CSV file or workbook that TestRail, Xray or Azure exported, with each case's id and title. A case
// belongs to the test whose title it has, since another suite in the tool may have a T1 too, and a wrong link would
// overwrite that case. A table with the columns "test" and "testrail id", "xray id" or "azure id" links by hand.
func ReadLinks(path string, s *suite.Suite) (Links, []string, error) {
	return read(path, func(data []byte, w *warnings) (Links, error) { return parseLinks(data, s, w) })
}

func judgeLinks(keys []string) int {
	h := newHeader(keys)
	if len(linksIn(h)) > 0 {
		return 1 + h.score(max(h.take(titleHeadings), h.take(idHeadings)))
	}
	return h.score(h.take("id key"), h.take(titleHeadings))
}

func parseLinks(data []byte, s *suite.Suite, w *warnings) (Links, error) {
	tables, err := findTables(data, judgeLinks)
	if err != nil {
		return Links{}, err
	}
	r := linkReader{testIndex: newTestIndex(s), Links: Links{IDs: map[string]string{}}}
	for _, t := range tables {
		if err := r.readTable(t); err != nil {
			return Links{}, err
		}
	}
	switch {
	case r.Tool == "":
		return Links{}, errors.New("no column has the ids of TestRail, Xray or Azure; export the cases with their id and title")
	case len(r.IDs) == 0:
		return Links{}, fmt.Errorf("no case has the title of a test in this suite: it has %s", r.others)
	}
	w.list("these cases have the title of no test, and were left out", r.others)
	w.list("these tests have several cases, of which the first was taken", r.doubled)
	return r.Links, nil
}

type linkReader struct {
	*testIndex
	Links
	others, doubled names
}

func (r *linkReader) readTable(t grid.Table) error {
	h := newHeader(grid.Keys(t.Header.Cells))
	links := linksIn(h)
	title, test := h.take(titleHeadings), h.take(idHeadings)
	if len(links) == 0 {
		// With only an id and a title, the look of the id tells the tool.
		for _, candidate := range tools {
			links = append(links, link{candidate, test, false})
		}
	}
	for row, err := range t.Rows {
		if err != nil {
			return err
		}
		i := slices.IndexFunc(links, func(l link) bool { return l.idIn(row) != "" && cmp.Or(r.Tool, l.name) == l.name })
		if i < 0 || !links[i].own && row.Cell(title) == "" {
			continue
		}
		r.Tool = links[i].name
		position := r.titled(row.Cell(title))
		if links[i].own && test >= 0 {
			position, _ = r.ids.position(row.Cell(test))
		}
		r.add(position, links[i].idIn(row), cmp.Or(row.Cell(title), row.Cell(test)))
	}
	return nil
}

// titled finds the test with a title, which may have the test's id before it. It gives -1 for none.
func (r *linkReader) titled(title string) int {
	position, rest := r.ids.split(title)
	if position >= 0 && (r.titleMatches(rest, r.suite.Tests[position]) || rest == "" && r.suite.Tests[position].Title == "") {
		return position
	}
	if same := r.withTitle(title); len(same) == 1 {
		return same[0]
	}
	return -1
}

func (r *linkReader) add(position int, id, title string) {
	if position < 0 {
		r.others.add(strings.TrimSpace(id + " " + title))
		return
	}
	test := r.suite.Tests[position].ID
	if r.IDs[test] = cmp.Or(r.IDs[test], id); r.IDs[test] != id {
		r.doubled.add(test)
	}
}
