package suitefile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/prioritize/suite"
)

// ReadCoverage reads a line of words for each test of s. The lines follow the suite's order, except that a test whose
// id is its position in the file it was imported from keeps that line after ranking or sampling.
func ReadCoverage(path string, s *suite.Suite) (*Matrix, []string, error) {
	return read(path, func(data []byte, w *warnings) (*Matrix, error) { return parseCoverage(data, s, w) })
}

func parseCoverage(data []byte, s *suite.Suite, w *warnings) (*Matrix, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	w.ofLists(text)
	var all, filled []string
	blank := func(line string) bool { return strings.TrimSpace(line) == "" }
	for line := range strings.Lines(string(text)) {
		if !blank(line) {
			filled = append(filled, line)
		}
		// Blank lines matter only while they may stand for tests.
		if !blank(line) || len(all) < len(s.Tests) {
			all = append(all, line)
		}
	}
	// A blank line is a test that covers nothing if the count needs it.
	lines := filled
	if len(filled) < len(s.Tests) && len(all) == len(s.Tests) {
		lines = all
	}
	order := linesByID(s, len(lines))
	if order != nil {
		w.add("the tests have been reordered or sampled, so each was given the line that its id names")
	} else if len(lines) != len(s.Tests) {
		return nil, fmt.Errorf("it has %d lines of coverage, and the suite has %d tests; give one line for each test, in the suite's order",
			len(filled), len(s.Tests))
	}
	matrix := newMatrix(s)
	for position := range s.Tests {
		line := position
		if order != nil {
			line = order[position]
		}
		for word := range strings.FieldsSeq(lines[line]) {
			matrix.add(position, word)
		}
	}
	return matrix.finish(), nil
}

// linesByID returns each test's line, if the ids are line numbers other than just 1, 2, 3 and so on.
func linesByID(s *suite.Suite, lines int) []int {
	order := make([]int, len(s.Tests))
	for position, t := range s.Tests {
		n, err := strconv.Atoi(t.ID)
		if err != nil || n < 1 || n > lines {
			return nil
		}
		order[position] = n - 1
	}
	if len(order) == 0 || slices.IsSorted(order) && order[len(order)-1] == len(order)-1 {
		return nil
	}
	return order
}
