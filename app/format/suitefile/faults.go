package suitefile

import (
	"errors"
	"slices"
	"strings"

	"eventour/app/format/suitefile/internal/grid"
	"eventour/prioritize/suite"
)

// A Matrix says which items, faults or covered words, belong to each test of a suite.
type Matrix struct {
	// Names lists the items in the order in which the file first gives them to a test of the suite.
	Names []string
	// Tests holds for each test, in the suite's order, sorted indexes into Names.
	Tests [][]int32
}

type matrixBuilder struct {
	Matrix
	index map[string]int32
}

func newMatrix(s *suite.Suite) *matrixBuilder {
	return &matrixBuilder{Matrix{Tests: make([][]int32, len(s.Tests))}, map[string]int32{}}
}

func (m *matrixBuilder) add(position int, name string) {
	item, ok := m.index[name]
	if !ok {
		item, name = int32(len(m.Names)), strings.Clone(name)
		m.index[name], m.Names = item, append(m.Names, name)
	}
	m.Tests[position] = append(m.Tests[position], item)
}

func (m *matrixBuilder) finish() *Matrix {
	for position, items := range m.Tests {
		slices.Sort(items)
		m.Tests[position] = slices.Compact(items)
	}
	return &m.Matrix
}

// ReadFaults reads which tests of s find which faults, from a CSV file or workbook with the columns test and fault.
// A fault that no test of s finds is left out, with a warning.
func ReadFaults(path string, s *suite.Suite) (*Matrix, []string, error) {
	return read(path, func(data []byte, w *warnings) (*Matrix, error) { return parseFaults(data, s, w) })
}

func faultColumns(keys []string) (h *header, test, fault int) {
	h = newHeader(keys)
	fault = h.take("fault faultid faults bug bugid defect defectid mutant mutantid")
	// A plain "id" beside "test" numbers the rows.
	return h, h.take("test " + strings.TrimPrefix(idHeadings, "id ") + " id " + titleHeadings), fault
}

func parseFaults(data []byte, s *suite.Suite, w *warnings) (*Matrix, error) {
	tables, err := findTables(data, func(keys []string) int {
		h, test, fault := faultColumns(keys)
		return h.score(test, fault)
	})
	if err != nil {
		return nil, err
	}
	if len(tables) == 0 {
		return nil, errors.New(`no row names the columns; add a header with "test" and "fault"`)
	}
	matrix, tests := newMatrix(s), newMatcher(s)
	var unused, unfound names
	var unmatched []string
	for _, t := range tables {
		h, testColumn, faultColumn := faultColumns(grid.Keys(t.Header.Cells))
		h.noteUnused(t, &unused)
		for row, err := range t.Rows {
			if err != nil {
				return nil, err
			}
			position, found := 0, false
			if id := row.Cell(testColumn); id != "" {
				position, found = tests.find(id)
			}
			for _, fault := range splitList(row.Cell(faultColumn)) {
				if found {
					matrix.add(position, fault)
				} else {
					unmatched = append(unmatched, fault)
				}
			}
		}
	}
	if err := tests.report(w); err != nil {
		return nil, err
	}
	if len(matrix.Names) == 0 {
		return nil, errors.New("no row gives both a test of the suite and a fault that it finds")
	}
	for _, fault := range unmatched {
		if _, found := matrix.index[fault]; !found {
			unfound.add(fault)
		}
	}
	w.list("no test of the suite finds these faults, which were left out", unfound)
	w.list("these columns were left out", unused)
	return matrix.finish(), nil
}
