package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"eventour/prioritize/suite"
)

// The longest titles that the tools accept.
const (
	titleLimit      = 250
	azureTitleLimit = 128
)

// testRailPriority is never empty, since the tool asks for one.
func testRailPriority(s *suite.Suite, t suite.Test) string {
	return cmp.Or(s.Priority(t), suite.Normal.String())
}

// xrayPriority uses Jira's word for the top level, unless the test has a priority of its own.
func xrayPriority(s *suite.Suite, t suite.Test) string {
	priority := testRailPriority(s, t)
	if t.Priority == "" && priority == suite.Critical.String() {
		return "Highest"
	}
	return priority
}

// caseSheet gives each test rows(test) rows, each made by row from the position of the test and its own.
func caseSheet(s *suite.Suite, header []string, row func(position, n int) []Cell, rows func(suite.Test) int) sheet {
	return sheet{header: header, rows: func(yield func([]Cell) bool) {
		for position, t := range s.Tests {
			for n := range rows(t) {
				if !yield(row(position, n)) {
					return
				}
			}
		}
	}}
}

func rowForEachStep(t suite.Test) int { return max(1, len(t.Steps)) }

// stepAt returns the zero step for the one row of a test without steps.
func stepAt(s *suite.Suite, t suite.Test, n int) suite.Step {
	if n >= len(t.Steps) {
		return suite.Step{}
	}
	return s.Steps[t.Steps[n]]
}

// joinLines puts each text that is not empty on a line of its own.
func joinLines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}

// preconditions also holds the test's data, for which TestRail has no field.
func preconditions(t suite.Test) string {
	return joinLines(cmp.Or(t.Preconditions, "The system is reset."), joinLines(suite.Test{Data: t.Data}.Details()...))
}

// withDescription adds a column for the details that a tool has no field for, if some test has any.
func withDescription(s *suite.Suite, header []string, details func(suite.Test) []string) []string {
	if slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return len(details(t)) > 0 }) {
		return append(header, "Description")
	}
	return header
}

// CaseTitles returns the titles under which the tools get a test.
func CaseTitles(s *suite.Suite, t suite.Test) []string {
	return []string{title(s, t, titleLimit), title(s, t, azureTitleLimit)}
}

// withExternalIDs adds a last column with each test's id in a tool, if some test has one. The tool then updates that case.
func withExternalIDs(s *suite.Suite, tool Format, heading string, header []string, row func(position, n int) []Cell) sheet {
	if !slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return t.External[string(tool)] != "" }) {
		return caseSheet(s, header, row, rowForEachStep)
	}
	return caseSheet(s, append(slices.Clip(header), heading), func(position, n int) []Cell {
		if n > 0 {
			return append(row(position, n), Text(""))
		}
		return append(row(position, n), Text(s.Tests[position].External[string(tool)]))
	}, rowForEachStep)
}

func testRailSheet(s *suite.Suite) sheet {
	header := []string{"Title", "Section", "Priority", "Type", "Preconditions", "References",
		"Steps (Step)", "Steps (Expected Result)"}
	return withExternalIDs(s, TestRail, "ID", header, func(position, n int) []Cell {
		t := s.Tests[position]
		head := make([]string, 6, 8)
		if n == 0 {
			head = []string{title(s, t, titleLimit), harmless(modelName(s)), testRailPriority(s, t), "Functional",
				preconditions(t), strings.Join(s.Requirements(t), ", ")}
		}
		step := stepAt(s, t, n)
		return texts(append(head, step.Instruction(), step.Expected()))
	})
}

func xraySheet(s *suite.Suite) sheet {
	details := func(t suite.Test) []string { return suite.Test{Preconditions: t.Preconditions}.Details() }
	header := withDescription(s, []string{"Issue Id", "Test type", "Test Summary", "Test Priority", "Action", "Data", "Result"}, details)
	return withExternalIDs(s, Xray, "Issue Key", header, func(position, n int) []Cell {
		t := s.Tests[position]
		var summary, level, data, description string
		if n == 0 {
			summary, level, data, description = title(s, t, titleLimit), xrayPriority(s, t), t.Data, joinLines(details(t)...)
		}
		step := stepAt(s, t, n)
		if step.Input == "" && step.Data != "" {
			// An event's data are its arguments, in words.
			step.Args = nil
		}
		return texts([]string{strconv.Itoa(position + 1), "Manual", summary, level,
			cmp.Or(step.Action, step.Call()), joinLines(data, step.Data, arguments(step)), step.Expected(), description}[:len(header)])
	})
}

// azureSheet asks for a new work item by an empty ID.
func azureSheet(s *suite.Suite) sheet {
	header := withDescription(s, []string{"ID", "Work Item Type", "Title", "Test Step", "Step Action", "Step Expected",
		"Area Path", "Assigned To", "State"}, s.Details)
	return caseSheet(s, header, func(position, n int) []Cell {
		t := s.Tests[position]
		if n == 0 {
			return texts([]string{t.External[string(Azure)], "Test Case", title(s, t, azureTitleLimit), "", "", "", "", "", "Design",
				joinLines(s.Details(t)...)}[:len(header)])
		}
		step := stepAt(s, t, n-1)
		return texts([]string{"", "", "", strconv.Itoa(n), step.Instruction(), step.Expected()})
	}, func(t suite.Test) int { return 1 + len(t.Steps) })
}
