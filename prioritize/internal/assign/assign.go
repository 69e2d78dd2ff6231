// Package assign solves the assignment problem exactly.
package assign

import (
	"math"
	"slices"
)

// A Solver keeps its working space from one problem to the next. The zero value is ready.
type Solver struct {
	rowPrice, columnPrice, slack []float64
	owner, via                   []int
	reached                      []bool
}

// Most returns the greatest total of a pairing of rows with columns, each used once at most. The gains must not be
// negative. It is the Hungarian method with shortest augmenting paths, and takes O(n² m) for n ≤ m.
func (s *Solver) Most(gains [][]float32) float64 {
	if len(gains) == 0 {
		return 0
	}
	n, m := len(gains), len(gains[0])
	gain := func(i, j int) float64 { return float64(gains[i][j]) }
	if n > m {
		n, m = m, n
		gain = func(i, j int) float64 { return float64(gains[j][i]) }
	}
	// Column m is where the path of each new row starts.
	s.rowPrice, s.columnPrice, s.owner = filled(s.rowPrice, n, 0), filled(s.columnPrice, m+1, 0), filled(s.owner, m+1, -1)
	s.via = filled(s.via, m, 0)
	for row := range n {
		s.slack, s.reached = filled(s.slack, m+1, math.Inf(1)), filled(s.reached, m+1, false)
		s.owner[m] = row
		column := m
		for s.owner[column] >= 0 {
			s.reached[column] = true
			i, from, least := s.owner[column], column, math.Inf(1)
			for j := range m {
				if s.reached[j] {
					continue
				}
				if reduced := -gain(i, j) - s.rowPrice[i] - s.columnPrice[j]; reduced < s.slack[j] {
					s.slack[j], s.via[j] = reduced, from
				}
				if s.slack[j] < least {
					least, column = s.slack[j], j
				}
			}
			s.reprice(least)
		}
		for ; column != m; column = s.via[column] {
			s.owner[column] = s.owner[s.via[column]]
		}
	}
	total := 0.0
	for j, i := range s.owner[:m] {
		if i >= 0 {
			total += gain(i, j)
		}
	}
	return total
}

func (s *Solver) reprice(by float64) {
	for j, reached := range s.reached {
		if reached {
			s.rowPrice[s.owner[j]] += by
			s.columnPrice[j] -= by
		} else {
			s.slack[j] -= by
		}
	}
}

func filled[T any](space []T, n int, value T) []T {
	space = slices.Grow(space[:0], n)[:n]
	for i := range space {
		space[i] = value
	}
	return space
}
