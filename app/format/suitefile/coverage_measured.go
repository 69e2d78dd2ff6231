package suitefile

import (
	"fmt"
	"io"
	"strings"

	"eventour/prioritize/suite"
)

// MatrixOf returns the matrix of what each test of s covers.
func MatrixOf(s *suite.Suite, covered [][]string) *Matrix {
	matrix := newMatrix(s)
	for position, names := range covered {
		for _, name := range names {
			matrix.add(position, name)
		}
	}
	return matrix.finish()
}

// WriteCoverage writes what each test of s covers, for [ReadCoverage].
func WriteCoverage(w io.Writer, s *suite.Suite, covered [][]string) error {
	for position, t := range s.Tests {
		if _, err := fmt.Fprintf(w, "%s: %s\n", t.ID, strings.Join(covered[position], " ")); err != nil {
			return err
		}
	}
	return nil
}
