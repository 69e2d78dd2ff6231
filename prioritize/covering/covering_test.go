package covering

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// columns takes pairs of a number of values and a number of columns.
func columns(shape ...int) []Column {
	var all []Column
	for i := 0; i < len(shape); i += 2 {
		all = append(all, slices.Repeat([]Column{{Values: shape[i]}}, shape[i+1])...)
	}
	return all
}

func is(column, value int, equal bool) Constraint {
	return Constraint{Columns: []int{column}, Holds: func(row []int) bool { return (row[column] == value) == equal }}
}

func holds(c Constraint, row []int) bool {
	switch {
	case c.Holds != nil:
		return c.Holds(row)
	case len(c.Any) > 0:
		return slices.ContainsFunc(c.Any, func(part Constraint) bool { return holds(part, row) })
	}
	return !slices.ContainsFunc(c.All, func(part Constraint) bool { return !holds(part, row) })
}

// allowedRows lists by brute force the rows that satisfy the constraints and have at most one invalid value.
func allowedRows(spec Spec) [][]int {
	rows := [][]int{{}}
	for _, c := range spec.Columns {
		var longer [][]int
		for _, row := range rows {
			for v := range c.Values + c.Invalid {
				longer = append(longer, append(slices.Clone(row), v))
			}
		}
		rows = longer
	}
	return slices.DeleteFunc(rows, func(row []int) bool {
		return spec.invalidIn(row) > 1 || !holds(Constraint{All: spec.Constraints}, row)
	})
}

// covered names what rows cover: the combinations of valid rows, and the invalid values.
func covered(spec Spec, rows [][]int) map[string]bool {
	seen := map[string]bool{}
	groups := map[uint]int{1<<len(spec.Columns) - 1: spec.Strength}
	for _, g := range spec.Groups {
		var mask uint
		for _, c := range g.Columns {
			mask |= 1 << c
		}
		groups[mask] = max(groups[mask], g.Strength)
	}
	for _, row := range rows {
		for c, v := range row {
			if v >= spec.Columns[c].Values {
				seen[fmt.Sprint("invalid", c, v)] = true
			}
		}
		for mask := uint(1); spec.invalidIn(row) == 0 && mask < 1<<len(row); mask++ {
			for group, strength := range groups {
				if mask&^group == 0 && bits.OnesCount(mask) <= strength {
					name := make([]byte, len(row))
					for c, v := range row {
						name[c] = byte('-' + int(mask>>c&1)*(v+3))
					}
					seen[string(name)] = true
				}
			}
		}
	}
	return seen
}

func drawConstraint(t *rapid.T, columns []Column, depth int) Constraint {
	column := rapid.IntRange(0, len(columns)-1)
	a, b := column.Draw(t, "a"), column.Draw(t, "b")
	switch kind := rapid.IntRange(0, 1+3*min(depth, 1)).Draw(t, "kind"); kind {
	case 0:
		return is(a, rapid.IntRange(0, columns[a].Values).Draw(t, "value"), rapid.Bool().Draw(t, "equal"))
	case 1:
		return Constraint{Columns: []int{a, b}, Holds: func(row []int) bool { return row[a]+row[b] != 2 }}
	case 2:
		return Constraint{All: []Constraint{drawConstraint(t, columns, depth-1), drawConstraint(t, columns, depth-1)}}
	}
	return Constraint{Any: []Constraint{drawConstraint(t, columns, depth-1), drawConstraint(t, columns, depth-1)}}
}

func TestRowsCoverWhatBruteForceAllows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		spec := Spec{Strength: rapid.IntRange(1, 3).Draw(t, "strength"), Seed: rapid.Uint64().Draw(t, "seed")}
		for range rapid.IntRange(1, 5).Draw(t, "columns") {
			spec.Columns = append(spec.Columns, Column{rapid.IntRange(1, 4).Draw(t, "values"), rapid.IntRange(0, 1).Draw(t, "invalid")})
		}
		for range rapid.IntRange(0, 4).Draw(t, "constraints") {
			spec.Constraints = append(spec.Constraints, drawConstraint(t, spec.Columns, 2))
		}
		if len(spec.Columns) > 3 {
			spec.Groups = []Group{{[]int{3, 0, 1}, rapid.IntRange(1, 3).Draw(t, "group")}}
		}
		allowed := allowedRows(spec)
		if len(allowed) > 0 {
			spec.Given = rapid.SliceOfN(rapid.SampledFrom(allowed), 0, 3).Draw(t, "given")
		}
		array, err := Build(context.Background(), spec)
		if !slices.ContainsFunc(allowed, func(row []int) bool { return spec.invalidIn(row) == 0 }) {
			if _, ok := errors.AsType[*ContradictionError](err); !ok {
				t.Fatalf("no row is allowed, yet the error is %v", err)
			}
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range array.Rows {
			if !slices.ContainsFunc(allowed, func(a []int) bool { return slices.Equal(a, row) }) {
				t.Fatalf("row %v is not allowed", row)
			}
		}
		got, want := covered(spec, slices.Concat(array.Rows, spec.Given)), covered(spec, allowed)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%v covers %d of %d", array.Rows, len(got), len(want))
		}
		var excluded []Value
		for c, column := range spec.Columns {
			for v := range column.Values + column.Invalid {
				if !slices.ContainsFunc(allowed, func(row []int) bool { return row[c] == v && (spec.invalidIn(row) == 0 || v >= column.Values) }) {
					excluded = append(excluded, Value{c, v})
				}
			}
		}
		if again, _ := Build(context.Background(), spec); !reflect.DeepEqual(again, array) || !slices.Equal(excluded, array.Excluded) || array.LowerBound > len(array.Rows) {
			t.Fatalf("got %+v, then %+v; excluded are %v", array, again, excluded)
		}
	})
}

// The optima are known from the theory of covering arrays (Kleitman and Spencer for two values).
func TestSmallArraysAreOptimal(t *testing.T) {
	for _, c := range []struct{ values, columns, strength, rows int }{{2, 10, 2, 6}, {2, 15, 2, 7}, {3, 4, 2, 9}, {3, 5, 2, 11}, {4, 5, 2, 16}, {2, 4, 3, 8}, {7, 0, 2, 1}} {
		array, err := Build(t.Context(), Spec{Columns: columns(c.values, c.columns), Strength: c.strength})
		if err != nil || len(array.Rows) != c.rows {
			t.Errorf("%+v: %d rows, %v", c, len(array.Rows), err)
		}
	}
}

func TestAContradictionIsNamedAmongManyConstraints(t *testing.T) {
	spec := Spec{Columns: columns(3, 60)}
	for c := 0; c < 58; c += 2 {
		spec.Constraints = append(spec.Constraints, Constraint{Any: []Constraint{is(c, 0, false), is(c+1, 0, false)}})
	}
	spec.Constraints = append(spec.Constraints, is(59, 1, true), is(59, 2, true))
	_, err := Build(t.Context(), spec)
	if e, ok := errors.AsType[*ContradictionError](err); !ok || e.Constraint != 30 {
		t.Errorf("got %v", err)
	}
}

func TestExplosionsAreRefused(t *testing.T) {
	for _, spec := range []Spec{{Columns: columns(200, 2)}, {Columns: columns(2, 5000)}, {Columns: columns(5, 200), Strength: 6}} {
		if _, err := Build(t.Context(), spec); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%d columns: %v", len(spec.Columns), err)
		}
	}
}

// BenchmarkPairs builds the arrays by which pairwise tools are usually compared. The target for each is 2 s.
func BenchmarkPairs(b *testing.B) {
	most := []int{17, 33, 24, 11, 200}
	for n, shape := range [][]int{{3, 13}, {4, 15, 3, 17, 2, 29}, {4, 1, 3, 39, 2, 35}, {2, 100}, {10, 20}} {
		name := ""
		for i := 0; i < len(shape); i += 2 {
			name += fmt.Sprintf("_%d^%d", shape[i], shape[i+1])
		}
		b.Run(name[1:], func(b *testing.B) {
			spec := Spec{Columns: columns(shape...)}
			var array Array
			for b.Loop() {
				array, _ = Build(b.Context(), spec)
			}
			for i, x := range spec.Columns {
				for j, y := range spec.Columns[:i] {
					pairs := map[[2]int]bool{}
					for _, row := range array.Rows {
						pairs[[2]int{row[i], row[j]}] = true
					}
					if len(pairs) != x.Values*y.Values {
						b.Fatalf("columns %d and %d have %d pairs", j, i, len(pairs))
					}
				}
			}
			if b.ReportMetric(float64(len(array.Rows)), "rows"); len(array.Rows) > most[n] {
				b.Errorf("want at most %d rows", most[n])
			}
		})
	}
}
