package covering

import "slices"

// Constraint is a condition on every row: either Holds, or All of its parts, or Any of them. Give a formula as a
// tree, with negations in the leaves: a part can then rule out a row of which only some columns are chosen.
type Constraint struct {
	Columns []int                // those that Holds reads
	Holds   func(row []int) bool // asked once for each combination of a few columns; it must not keep row
	All     []Constraint
	Any     []Constraint
}

const (
	open       = -1      // in a row, a column whose value is not chosen
	maxAnswers = 1 << 16 // remembered for one leaf
)

type answer uint8

const (
	unasked answer = iota
	yes
	no
)

// formula is a Constraint that remembers its answers.
type formula struct {
	columns []int // of a leaf, or of all the leaves beneath
	holds   func(row []int) bool
	sizes   []int
	answers []answer
	parts   []*formula
	any     bool
}

func newFormula(c Constraint, columns []Column) *formula {
	f := &formula{holds: c.Holds, any: len(c.Any) > 0, columns: slices.Clone(c.Columns)}
	for _, part := range slices.Concat(c.All, c.Any) {
		p := newFormula(part, columns)
		f.parts = append(f.parts, p)
		f.columns = append(f.columns, p.columns...)
	}
	slices.Sort(f.columns)
	f.columns = slices.Compact(f.columns)
	if f.holds == nil {
		return f
	}
	n := 1
	for _, column := range f.columns {
		size := columns[column].Values + columns[column].Invalid
		f.sizes = append(f.sizes, size)
		n = min(n*size, maxAnswers+1)
	}
	if n <= maxAnswers {
		f.answers = make([]answer, n)
	}
	return f
}

// allows is false only if no choice for the row's open columns satisfies f. It is exact for a whole row.
// It adds its cost to work.
func (f *formula) allows(row []int, work *int) bool {
	*work += 4
	if f.holds == nil {
		for _, part := range f.parts {
			if part.allows(row, work) == f.any {
				return f.any
			}
		}
		return !f.any
	}
	at := 0
	for i, c := range f.columns {
		if row[c] == open {
			return true
		}
		at = at*f.sizes[i] + row[c]
	}
	if f.answers == nil {
		*work += 100
		return f.holds(row)
	}
	if f.answers[at] == unasked {
		f.answers[at] = no
		if f.holds(row) {
			f.answers[at] = yes
		}
	}
	return f.answers[at] == yes
}
