package export

import (
	"strconv"
	"strings"

	"eventour/prioritize/suite"
)

// The longest titles that the tools accept.
const (
	titleLimit      = 250
	azureTitleLimit = 128
)

// priority gives the first third of a ranked suite High and its last third Low.
func priority(s *suite.Suite, position int) string {
	if s.Tests[position].Rank == 0 {
		return "Medium"
	}
	return [...]string{"High", "Medium", "Low"}[3*position/len(s.Tests)]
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

func testRailSheet(s *suite.Suite) sheet {
	header := []string{"Title", "Section", "Priority", "Type", "Preconditions", "References",
		"Steps (Step)", "Steps (Expected Result)"}
	return caseSheet(s, header, func(position, n int) []Cell {
		t := s.Tests[position]
		head := make([]string, 6, 8)
		if n == 0 {
			head = []string{title(s, t, titleLimit), harmless(modelName(s)), priority(s, position), "Functional",
				"The system is reset.", strings.Join(s.Requirements(t), ", ")}
		}
		step := stepAt(s, t, n)
		return texts(append(head, step.Instruction(), step.Expected()))
	}, rowForEachStep)
}

func xraySheet(s *suite.Suite) sheet {
	header := []string{"Issue Id", "Test type", "Test Summary", "Test Priority", "Action", "Data", "Result"}
	return caseSheet(s, header, func(position, n int) []Cell {
		t := s.Tests[position]
		var summary, level string
		if n == 0 {
			summary, level = title(s, t, titleLimit), priority(s, position)
		}
		step := stepAt(s, t, n)
		return texts([]string{strconv.Itoa(position + 1), "Manual", summary, level,
			step.Instruction(), arguments(step), step.Expected()})
	}, rowForEachStep)
}

// azureSheet leaves ID empty, which asks for a new work item.
func azureSheet(s *suite.Suite) sheet {
	header := []string{"ID", "Work Item Type", "Title", "Test Step", "Step Action", "Step Expected",
		"Area Path", "Assigned To", "State"}
	return caseSheet(s, header, func(position, n int) []Cell {
		t := s.Tests[position]
		if n == 0 {
			return texts([]string{"", "Test Case", title(s, t, azureTitleLimit), "", "", "", "", "", "Design"})
		}
		step := stepAt(s, t, n-1)
		return texts([]string{"", "", "", strconv.Itoa(n), step.Instruction(), step.Expected()})
	}, func(t suite.Test) int { return 1 + len(t.Steps) })
}
