// Package covering builds covering arrays: few rows of values in which every allowed combination of any t columns
// occurs. Rows are made greedily and then taken away one at a time, while a weighted tabu search mends the coverage.
// The search is bounded by counted work, not by time, so a seed gives the same rows on every machine.
package covering

import (
	"context"
	"errors"
	"fmt"

	"eventour/prioritize/internal/seeded"
)

// Limits of one array.
const (
	MaxCombinations = 1_000_000 // to cover
	MaxRows         = 20_000    // that some t columns alone call for
	maxCells        = 16 << 20  // such rows times sets of columns: the search holds a number for each
)

var (
	// ErrTooLarge is wrapped by the error for a Spec past the limits.
	ErrTooLarge = errors.New("too many combinations")
	// ErrTooHard means that the search could not tell whether the constraints allow some combination.
	ErrTooHard = errors.New("the constraints are too intricate to solve")
)

// ContradictionError reports that no row satisfies the constraints.
type ContradictionError struct {
	Constraint int // the first that cannot hold together with those before it
}

func (e *ContradictionError) Error() string {
	return fmt.Sprintf("no values satisfy constraint %d and those before it", e.Constraint+1)
}

// Spec describes an array. A row has one value for each column, numbered from 0.
type Spec struct {
	Columns     []Column
	Strength    int // how many columns' values are covered together; 0 means 2
	Groups      []Group
	Constraints []Constraint
	Given       [][]int // rows that exist already: what they cover is not covered again
	Seed        uint64
}

// Column counts the values of a parameter. The invalid ones are numbered after the others; each gets one row, in
// which every other value is valid.
type Column struct{ Values, Invalid int }

// Group asks for a greater strength among some columns.
type Group struct {
	Columns  []int
	Strength int
}

// Value is one value of one column.
type Value struct{ Column, Value int }

// Array is the result of Build.
type Array struct {
	Rows       [][]int // without the given ones; rows with an invalid value come last
	LowerBound int     // no array for the Spec has fewer rows
	Excluded   []Value // the values that the constraints allow in no row
}

// Build returns a small covering array. The search takes about a second for the largest, and much less for the
// few parameters of a usual step. Errors are ErrTooLarge, ErrTooHard, a *ContradictionError or the context's.
func Build(ctx context.Context, spec Spec) (Array, error) {
	if err := spec.check(); err != nil {
		return Array{}, err
	}
	table, err := newTable(spec)
	if err != nil {
		return Array{}, err
	}
	solver := newSolver(spec)
	base, err := solver.firstRow()
	if err != nil {
		return Array{}, err
	}
	b := builder{table: table, solver: solver, random: seeded.New(spec.Seed, "covering")}
	if err := b.grow(ctx, base); err != nil {
		return Array{}, err
	}
	array := Array{LowerBound: table.lowerBound()}
	if array.Rows, err = b.shrink(ctx, array.LowerBound); err != nil {
		return Array{}, err
	}
	if len(spec.Columns) == 0 && len(spec.Given) == 0 {
		return Array{Rows: [][]int{{}}, LowerBound: 1}, nil
	}
	err = array.addInvalid(spec, solver, base)
	return array, err
}

func (s Spec) check() error {
	for i, c := range s.Columns {
		if c.Values < 1 || c.Invalid < 0 {
			return fmt.Errorf("column %d has no valid value", i+1)
		}
	}
	for i, row := range s.Given {
		fits := len(row) == len(s.Columns)
		for c := 0; fits && c < len(row); c++ {
			fits = row[c] >= 0 && row[c] < s.Columns[c].Values+s.Columns[c].Invalid
		}
		if !fits {
			return fmt.Errorf("given row %d does not fit the columns", i+1)
		}
	}
	return nil
}

// invalidIn counts the invalid values of a row.
func (s Spec) invalidIn(row []int) int {
	n := 0
	for c, v := range row {
		if v >= s.Columns[c].Values {
			n++
		}
	}
	return n
}

// addInvalid adds a row for each invalid value that has none, and lists the values that no row can have.
func (a *Array) addInvalid(spec Spec, solver *solver, base []int) error {
	used := map[Value]bool{}
	for _, rows := range [][][]int{spec.Given, a.Rows} {
		for _, row := range rows {
			invalid := spec.invalidIn(row)
			for c, v := range row {
				if invalid == 0 || invalid == 1 && v >= spec.Columns[c].Values {
					used[Value{c, v}] = true
				}
			}
		}
	}
	valid := len(a.Rows)
	for c, column := range spec.Columns {
		for v := range column.Values + column.Invalid {
			if used[Value{c, v}] {
				continue
			}
			if valid > 0 {
				base = a.Rows[len(a.Rows)%valid] // so that the other values vary
			}
			row, err := solver.with(base, []Value{{c, v}})
			switch {
			case err != nil:
				return err
			case row == nil:
				a.Excluded = append(a.Excluded, Value{c, v})
			default:
				a.Rows = append(a.Rows, row)
				a.LowerBound++
			}
		}
	}
	return nil
}
