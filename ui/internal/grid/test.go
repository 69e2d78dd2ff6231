package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"eventour/app/format/export"
	"eventour/prioritize/suite"
	"eventour/ui/internal/look"
)

// ResultCell shows a result, which may be nil. Its value puts the failures first.
func ResultCell(r *suite.Result) Cell {
	if r == nil {
		return Cell{}
	}
	cell := Cell{Text: export.StatusText(*r), Ink: look.Muted, Value: 1}
	switch r.Status {
	case suite.Skipped:
		if r.Blocked {
			cell.Text, cell.Ink = "blocked", theme.ColorNameWarning
		} else if r.Step == 0 {
			cell.Text = "not run"
		}
	case suite.Passed:
		if cell.Value = 2; r.System != suite.Simulated {
			cell.Ink = theme.ColorNameSuccess
		}
	case suite.Error:
		cell.Ink, cell.Value = theme.ColorNameWarning, 3
	case suite.Failed:
		cell.Ink, cell.Value, cell.Bold = theme.ColorNameError, 4, true
	}
	return cell
}

// sharedStart counts the steps that every test starts with, leaving each test at least one more.
func sharedStart(s *suite.Suite) int {
	if len(s.Tests) < 2 {
		return 0
	}
	shared := s.Tests[0].Steps
	for _, t := range s.Tests {
		n := 0
		for n < min(len(shared), len(t.Steps)-1) && t.Steps[n] == shared[n] {
			n++
		}
		shared = shared[:n]
	}
	return len(shared)
}

// outline returns as much of a test's start and end as a line can show, without the first steps that all tests share.
func outline(s *suite.Suite, t suite.Test, skip int) Cell {
	const enough = 150
	name := func(i int32) string {
		if s.Steps[i].Refused {
			return s.Steps[i].Call() + " (refused)"
		}
		return s.Steps[i].Call()
	}
	var head, tail []string
	if skip > 0 {
		head = []string{"…"}
	}
	steps := t.Steps[skip:]
	for size := 0; size < enough && len(steps) > 0; steps = steps[1:] {
		head = append(head, name(steps[0]))
		size += len(head[len(head)-1]) + 3
	}
	for size := 0; size < enough && len(steps) > 0; steps = steps[:len(steps)-1] {
		tail = slices.Insert(tail, 0, name(steps[len(steps)-1]))
		size += len(tail[0]) + 3
	}
	if len(steps) > 0 {
		head = append(head, "…")
	}
	return Cell{Text: strings.Join(append(head, tail...), " › "), KeepEnd: true}
}

// Outlines returns what puts a test of s on one line: its title, or else its start and end.
func Outlines(s *suite.Suite) func(suite.Test) Cell {
	shared := sharedStart(s)
	return func(t suite.Test) Cell {
		if t.Title != "" {
			return Text(t.Title)
		}
		return outline(s, t, shared)
	}
}

// StepColumns returns the columns of a table with a row for each step of a test, and a function for their cells.
// Noun is the title for steps that are not a machine's.
func StepColumns(s *suite.Suite, test suite.Test, noun string) ([]Column, func(step, column int) Cell) {
	heads := []Column{{Title: "#", Number: true, Unsorted: true}}
	var cells []func(*suite.Step) Cell
	// A column is left out where this test has nothing for it.
	add := func(title string, cell func(*suite.Step) Cell) {
		if slices.ContainsFunc(test.Steps, func(i int32) bool { return cell(&s.Steps[i]).Text != "" }) {
			heads, cells = append(heads, Column{Title: title, Unsorted: true, Wrap: true, Stretch: true}), append(cells, cell)
		}
	}
	expect := func(s *suite.Step) Cell { return Text(s.Expected()) }
	if len(test.Steps) > 0 && s.Steps[test.Steps[0]].Input != "" {
		add("Input", func(s *suite.Step) Cell { return Text(s.Instruction()) })
		add("Expect", expect)
		add("Function", func(s *suite.Step) Cell { return Cell{Text: s.Name, Ink: look.Muted} })
		add("State after", func(s *suite.Step) Cell { return Cell{Text: s.To, Ink: look.Muted} })
	} else {
		add(noun, deed)
		add("Expect", expect)
	}
	return heads, func(row, column int) Cell {
		cell, step := Cell{Text: fmt.Sprint(row + 1), Ink: look.Muted}, &s.Steps[test.Steps[row]]
		if column > 0 {
			if cell = cells[column-1](step); step.Refused {
				cell.Ink = theme.ColorNameWarning
			}
		}
		return cell
	}
}

// deed names a step and says below that what to do, and with what data.
func deed(s *suite.Step) Cell {
	cell := Text(cmp.Or(s.Name, s.Call()))
	if strings.HasPrefix(s.Action, cell.Text) {
		cell.Text = s.Action
	} else if s.Action != "" {
		cell.Bold, cell.Below = true, []Cell{Text(s.Action)}
	}
	if s.Data != "" && s.Instruction() != s.Action {
		cell.Below = append(cell.Below, Cell{Text: s.Data, Ink: look.Muted})
	}
	return cell
}

// ResultsByID indexes results by their tests.
func ResultsByID(results []suite.Result) map[string]*suite.Result {
	index := make(map[string]*suite.Result, len(results))
	for i := range results {
		index[results[i].ID] = &results[i]
	}
	return index
}
