package suitefile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"eventour/app/format/internal/sniff"
	"eventour/prioritize/suite"
)

// ReadCoverage reads a line of words for each test of s. A line may start with its test's id. Otherwise the lines
// follow the order that the tests had before they were ranked or sampled, and are refused if the ids do not tell it.
func ReadCoverage(path string, s *suite.Suite) (*Matrix, []string, error) {
	return read(path, func(data []byte, w *warnings) (*Matrix, error) { return parseCoverage(data, s, w) })
}

func parseCoverage(data []byte, s *suite.Suite, w *warnings) (*Matrix, error) {
	const wanted = "and no coverage; give a line for each test, with the names of what it covers"
	if kind := sniff.Binary(data); kind != "" {
		return nil, fmt.Errorf("this seems to be %s, %s", kind, wanted)
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	if kind := sniff.Marked(text); kind != "" {
		return nil, fmt.Errorf("this seems to be %s, %s", kind, wanted)
	}
	var all, filled []string
	blank := func(line string) bool { return strings.TrimSpace(line) == "" }
	for line := range strings.Lines(string(text)) {
		if !blank(line) {
			filled = append(filled, line)
		}
		// Blank lines matter only while they may stand for tests.
		if !blank(line) || len(all) < max(len(s.Tests), 1<<20) {
			all = append(all, line)
		}
	}
	lines, err := linesByLabel(filled, s)
	if lines == nil && err == nil {
		lines, err = linesByPlace(all, filled, s, w)
	}
	if err != nil {
		return nil, err
	}
	matrix, sep := newMatrix(s), lineSeparator(text)
	for position, line := range lines {
		for _, word := range sep.split(line) {
			matrix.add(position, word)
		}
	}
	return matrix.finish(), nil
}

// linesByLabel returns the rest of the line that starts with each test's id, or nil if the lines have no ids.
func linesByLabel(lines []string, s *suite.Suite) ([]string, error) {
	tests := make(map[string]int, len(s.Tests))
	for position, t := range s.Tests {
		tests[t.ID] = position
	}
	byTest, found := make([]string, len(s.Tests)), make([]bool, len(s.Tests))
	matches, colons := 0, 0
	for _, line := range lines {
		line = strings.TrimSpace(line) + " "
		id, rest, colon := strings.Cut(line, ": ")
		position, known := tests[id]
		if colon {
			colons++
		} else {
			end := strings.IndexAny(line, " \t,;")
			id, rest = line[:end], line[end+1:]
			// A bare number may as well be a line or a branch that is covered.
			position, known = tests[id]
			known = known && strings.TrimLeft(id, "0123456789") != ""
		}
		if known {
			byTest[position], found[position], matches = byTest[position]+rest, true, matches+1
		}
	}
	var missing names
	for position, t := range s.Tests {
		if !found[position] {
			missing.add(t.ID)
		}
	}
	switch {
	case len(missing.first) == 0:
		return byTest, nil
	case matches > 0 && matches == len(lines) || colons > 0 && colons == len(lines):
		return nil, fmt.Errorf("no line starts with the id of these tests: %s; give one that covers nothing a line with only its id", missing)
	}
	return nil, nil
}

// linesByPlace returns each test's line from lines without ids.
func linesByPlace(all, filled []string, s *suite.Suite, w *warnings) ([]string, error) {
	numbers := idNumbers(s)
	ranked := s.Order != "" || slices.ContainsFunc(s.Tests, func(t suite.Test) bool { return t.Rank > 0 })
	needed := len(s.Tests)
	if numbers != nil && slices.Max(numbers) <= len(all) && len(filled) != len(s.Tests) {
		needed = max(needed, slices.Max(numbers))
	}
	// A blank line is a test that covers nothing if the count needs it.
	lines := filled
	if len(filled) < needed && len(all) >= needed && (needed > len(s.Tests) || strings.TrimSpace(strings.Join(all[needed:], "")) == "") {
		if lines = all; needed == len(s.Tests) {
			lines = all[:needed]
		}
	}
	const label = `; start each line with its test's id and a colon, as in "%s: main parse"`
	inOrder := numbers != nil && slices.IsSorted(numbers)
	first := 1
	if numbers != nil && len(lines) == len(s.Tests) {
		first = slices.Min(numbers)
	}
	numbered := numbers != nil && slices.Min(numbers) >= first && slices.Max(numbers)-first < len(lines)
	// Ids that are bare numbers were given by position, and others may have been written in any order.
	positions := numbers != nil && s.Tests[0].ID == strconv.Itoa(numbers[0])
	// Further lines are those of tests that a sample left out, which shows as a gap in the ids.
	whole := numbers != nil && slices.Max(numbers) == len(s.Tests)
	switch {
	case len(lines) == len(s.Tests) && (inOrder || !ranked && !numbered || len(lines) < 2):
		return lines, nil
	case numbered && (positions || ranked) && (!whole || len(lines) == len(s.Tests)):
		w.add("the tests have been reordered or sampled, so each was given the line that the number in its id names")
		byTest := make([]string, len(numbers))
		for position, number := range numbers {
			byTest[position] = lines[number-first]
		}
		return byTest, nil
	case len(lines) == len(s.Tests):
		return nil, fmt.Errorf("the tests have been reordered, and nothing tells which line is whose"+label, s.Tests[0].ID)
	case len(s.Tests) == 0:
		return nil, errors.New("the suite has no tests")
	}
	return nil, fmt.Errorf("it has %d lines of coverage, and the suite has %d tests; give one line for each test, or else"+label[1:],
		len(filled), len(s.Tests), s.Tests[0].ID)
}

// idNumbers returns the number at the end of each id, if the ids are distinct numbers after one prefix, as in T1, T2.
func idNumbers(s *suite.Suite) []int {
	var numbers []int
	var prefix string
	seen := make(map[int]bool, len(s.Tests))
	for position, t := range s.Tests {
		start := strings.TrimRight(t.ID, "0123456789")
		number, err := strconv.Atoi(t.ID[len(start):])
		if err != nil || seen[number] || position > 0 && start != prefix {
			return nil
		}
		numbers, prefix, seen[number] = append(numbers, number), start, true
	}
	return numbers
}
