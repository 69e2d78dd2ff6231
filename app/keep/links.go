package keep

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/internal/words"
	"eventour/app/store"
	"eventour/prioritize/suite"
)

// Links are the ids that other tools have given some tests, by the tests' own.
type Links map[string]string

var externalID = regexp.MustCompile(`^(?:(C\d+)|([A-Z][A-Z\d_]*-\d+)|(\d+))$`)

// toolOf tells a tool by the form of its ids.
func toolOf(id string) (export.Format, error) {
	if found := externalID.FindStringSubmatch(id); found != nil {
		return Tools[slices.Index(found[1:], id)], nil
	}
	return "", fmt.Errorf("%.40q is no id of TestRail, as C12 is, of Xray, as SHOP-12 is, or of Azure, as 12 is", id)
}

// Link records the ids that other tools have given some tests. An empty one makes a test forget them all.
func Link(base *store.Suite, links Links) (*store.Suite, error) {
	ids, n := slices.Sorted(maps.Keys(links)), 0
	var failure error
	linked, err := Edit(base, ids, func(t *store.Test) {
		id := strings.ToUpper(strings.TrimSpace(links[ids[n]]))
		if n++; id == "" {
			t.External = nil
		} else if tool, err := toolOf(id); err != nil {
			failure = err
		} else {
			t.External = with(t.External, string(tool), id)
		}
	})
	if err != nil || failure != nil {
		return nil, cmp.Or(err, failure)
	}
	owners := map[string]string{}
	for _, t := range linked.Tests {
		for _, id := range slices.Sorted(maps.Values(t.External)) {
			if other, taken := owners[id]; taken {
				return nil, fmt.Errorf("%s and %s would both be %s in the other tool", other, t.ID, id)
			}
			owners[id] = t.ID
		}
	}
	return linked, nil
}

// ReadLinks finds the tests of s in a tool's own export. A case must have the title that the test is exported under,
// since another suite's T1 may be in the same file, and an update would overwrite it.
func ReadLinks(path string, s *suite.Suite) (links Links, warnings []string, err error) {
	cases, err := suitefile.ReadCases(path)
	if err != nil {
		return nil, nil, err
	}
	plain := func(title string) string { return strings.ToLower(strings.Join(strings.Fields(title), " ")) }
	byTitle := map[string]string{}
	for _, t := range s.Tests {
		untitled := t
		untitled.Title = ""
		for _, title := range slices.Concat(export.CaseTitles(s, t), export.CaseTitles(s, untitled)) {
			byTitle[plain(title)] = t.ID
		}
	}
	links = Links{}
	for _, c := range cases {
		switch id := byTitle[plain(c.Title)]; {
		case id == "":
		case links[id] != "" && links[id] != c.ID:
			warnings = append(warnings, fmt.Sprintf("%s is there twice, as %s and %s; the first is taken", id, links[id], c.ID))
		default:
			links[id] = c.ID
		}
	}
	if len(links) == 0 {
		return nil, nil, fmt.Errorf("%s: none of its %s has the title of a test of %s", path, words.Count(len(cases), "case"), s.Model)
	}
	var missing []string
	for _, t := range s.Tests {
		if links[t.ID] == "" && len(t.External) == 0 {
			missing = append(missing, t.ID)
		}
	}
	if len(missing) > 0 {
		warnings = append(warnings, "no case there has the title of "+words.List(missing, 10))
	}
	return links, warnings, nil
}
