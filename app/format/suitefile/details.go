package suitefile

import (
	"cmp"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/prioritize/suite"
)

// describe adds what a row says about its test as a whole. Any of a test's rows may say it, and may repeat it.
func (l layout) describe(t *suite.Test, row grid.Row) {
	t.Title = cmp.Or(t.Title, row.Cell(l.title))
	t.Priority = cmp.Or(t.Priority, row.Cell(l.priority))
	for _, link := range l.links {
		if id := link.idIn(row); id != "" && t.External[link.name] == "" {
			if t.External == nil {
				t.External = map[string]string{}
			}
			t.External[link.name] = id
		}
	}
	addLine(&t.Data, row.Cell(l.testData))
	if l.rowIsTest() {
		addLine(&t.Data, row.Cell(l.data))
	}
	addLabelled(t, &t.Preconditions, row.Cell(l.preconditions))
	var description string
	addLabelled(t, &description, row.Cell(l.description))
	if l.title < 0 {
		t.Title = cmp.Or(t.Title, description)
	} else if description != "" && description != t.Title {
		l.taken[l.description] = false
	}
}

// addLabelled adds text to a field of t, except that a label of [suite.Test.Details] turns to the field that it names.
func addLabelled(t *suite.Test, field *string, text string) {
	var part []string
	for line := range strings.SplitSeq(text, "\n") {
		label, rest, _ := strings.Cut(line, ": ")
		var next *string
		switch label {
		case "Priority":
			next = &t.Priority
		case "Preconditions":
			next = &t.Preconditions
		case "Test data":
			next = &t.Data
		default:
			part = append(part, line)
			continue
		}
		addLine(field, strings.Join(part, "\n"))
		field, part = next, []string{rest}
	}
	addLine(field, strings.Join(part, "\n"))
}

// addLine adds text to a field that does not have it yet.
func addLine(field *string, text string) {
	switch {
	case *field == "":
		*field = text
	case text != "" && !strings.Contains("\n"+*field+"\n", "\n"+text+"\n"):
		*field += "\n" + text
	}
}

// takeIDsFromTitles undoes what the exports for test management tools do: if every title is like "T1: Log in", with
// an id of its own, that is the test's id.
func takeIDsFromTitles(tests []suite.Test) {
	ids := make(map[string]bool, len(tests))
	for _, t := range tests {
		id, _, found := strings.Cut(t.Title, ": ")
		if !found || ids[id] || strings.Contains(id, " ") || !strings.ContainsAny(id, "0123456789") {
			return
		}
		ids[id] = true
	}
	for i := range tests {
		tests[i].ID, tests[i].Title, _ = strings.Cut(tests[i].Title, ": ")
	}
}
