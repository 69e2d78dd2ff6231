package covering

import "slices"

// maxSolving bounds the work of making rows satisfy the constraints, for one array.
const maxSolving = 1 << 29

// solver changes a row as little as it readily can until the constraints hold. It branches on a column of a broken
// constraint, so it is complete, and leaves alone what the change does not concern.
type solver struct {
	columns  []Column
	formulas []*formula
	on       [][]*formula // the constraints in force that read each column
	row      []int        // whole
	chosen   []int        // row, open where the search may still change it
	touched  []int        // the chosen columns: only their constraints can be broken
	work     int
	limit    int
}

func newSolver(spec Spec) *solver {
	n := len(spec.Columns)
	s := &solver{columns: spec.Columns, on: make([][]*formula, n), chosen: slices.Repeat([]int{open}, n), limit: maxSolving}
	for _, c := range spec.Constraints {
		s.formulas = append(s.formulas, newFormula(c, spec.Columns))
	}
	return s
}

// firstRow puts the constraints in force one by one, and returns a row that satisfies them all.
func (s *solver) firstRow() ([]int, error) {
	s.row = make([]int, len(s.columns))
	for i, f := range s.formulas {
		for _, c := range f.columns {
			s.on[c] = append(s.on[c], f)
		}
		found := s.search(f)
		s.release()
		if !found && s.work > s.limit {
			return nil, ErrTooHard
		} else if !found {
			return nil, &ContradictionError{i}
		}
	}
	return s.row, nil
}

// with returns a row near base that has the values and satisfies the constraints, as base must; nil if there is none.
func (s *solver) with(base []int, values []Value) ([]int, error) {
	s.row = slices.Clone(base)
	for _, v := range values {
		s.choose(v.Column, v.Value)
	}
	defer s.release()
	if s.search(nil) {
		return s.row, nil
	} else if s.work > s.limit {
		return nil, ErrTooHard
	}
	return nil, nil
}

func (s *solver) choose(column, value int) {
	s.row[column], s.chosen[column] = value, value
	s.touched = append(s.touched, column)
}

func (s *solver) release() {
	for _, c := range s.touched {
		s.chosen[c] = open
	}
	s.touched = s.touched[:0]
}

// search mends s.row, of whose constraints only extra and those on chosen columns may be broken.
func (s *solver) search(extra *formula) bool {
	column, values, broken := s.branch(extra)
	if !broken {
		return true
	}
	for _, v := range values {
		if s.work > s.limit {
			return false
		}
		before := s.row[column]
		s.choose(column, v)
		if s.search(extra) {
			return true
		}
		s.row[column], s.chosen[column] = before, open
		s.touched = s.touched[:len(s.touched)-1]
	}
	return false
}

// branch returns, among the open columns of broken constraints, the one with the fewest values left.
func (s *solver) branch(extra *formula) (column int, values []int, broken bool) {
	var candidates []int
	mendable := func(f *formula) bool {
		if f.allows(s.row, &s.work) {
			return true
		}
		broken = true
		candidates = append(candidates, f.columns...)
		return f.allows(s.chosen, &s.work)
	}
	if extra != nil && !mendable(extra) {
		return 0, nil, true
	}
	for _, c := range s.touched {
		for _, f := range s.on[c] {
			if !mendable(f) {
				return 0, nil, true
			}
		}
	}
	slices.Sort(candidates)
	column = open
	for _, c := range slices.Compact(candidates) {
		if s.chosen[c] != open {
			continue
		}
		if left := s.valuesLeft(c); column == open || len(left) < len(values) {
			column, values = c, left
		}
		if len(values) <= 1 {
			break
		}
	}
	return column, values, broken
}

// valuesLeft lists the values that the chosen columns allow an open one, from its present value on.
func (s *solver) valuesLeft(column int) []int {
	var left []int
	n := s.columns[column].Values
	for i := range n {
		if v := (s.row[column] + i) % n; s.allows(s.chosen, column, v) {
			left = append(left, v)
		}
	}
	return left
}

// allows reports whether the constraints on a column allow the row with another value there.
func (s *solver) allows(row []int, column, value int) bool {
	before := row[column]
	row[column] = value
	allowed := true
	for _, f := range s.on[column] {
		if allowed = f.allows(row, &s.work); !allowed {
			break
		}
	}
	row[column] = before
	return allowed
}
