package covering

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
)

// settled is the count of a combination that needs no row: a given row has it, or the constraints forbid it.
const settled = 1 << 30

// columnSet is t columns. Their combinations are numbered from first, with the last column counting fastest.
type columnSet struct {
	columns     []int
	first, size int
}

// membership says that a column is in a set, and how far its next value moves the combination's number.
type membership struct{ set, stride int32 }

type combination struct {
	count  int32 // of the rows that have it
	weight int32 // grows while it is missing, which draws the search to it
}

type row struct {
	values  []int
	has     []int32 // its combination in each set
	changed []int   // for each column, the step of the search that last changed it
}

// table holds rows and counts what they cover. Changing a value costs one update for each set with its column.
type table struct {
	columns      []Column
	sets         []columnSet // the largest first
	in           [][]membership
	combinations []combination
	missing      []int32
	place        []int32 // of a combination in missing
	rows         []*row
	work         int
}

func newTable(spec Spec) (*table, error) {
	t := &table{columns: spec.Columns, in: make([][]membership, len(spec.Columns))}
	if err := t.listSets(spec); err != nil {
		return nil, err
	}
	total := 0
	for i := range t.sets {
		set := &t.sets[i]
		set.first = total
		total += set.size
		stride := 1
		for _, c := range slices.Backward(set.columns) {
			t.in[c] = append(t.in[c], membership{int32(i), int32(stride)})
			stride *= t.columns[c].Values
		}
	}
	t.combinations = slices.Repeat([]combination{{weight: 1}}, total)
	t.place = make([]int32, total)
	for i := range int32(total) {
		t.miss(i)
	}
	for _, values := range spec.Given {
		if spec.invalidIn(values) == 0 {
			for _, i := range t.combinationsOf(values) {
				t.settle(i)
			}
		}
	}
	return t, nil
}

// listSets lists the sets of columns to cover, and stops as soon as they are past the limits.
func (t *table) listSets(spec Spec) error {
	all := Group{Strength: cmp.Or(spec.Strength, 2)}
	for c := range spec.Columns {
		all.Columns = append(all.Columns, c)
	}
	groups := []Group{all}
	for _, g := range spec.Groups {
		if g.Strength > all.Strength {
			groups = append(groups, Group{slices.Compact(slices.Sorted(slices.Values(g.Columns))), g.Strength})
		}
	}
	total, largest := 0, 0
	var extend func(chosen, rest []int, more, size int) error
	extend = func(chosen, rest []int, more, size int) error {
		if size > MaxRows {
			return fmt.Errorf("%w: they need over %d rows", ErrTooLarge, MaxRows)
		}
		if more <= 0 {
			total, largest = total+size, max(largest, size)
			t.sets = append(t.sets, columnSet{columns: slices.Clone(chosen), size: size})
			if total > MaxCombinations || largest*len(t.sets) > maxCells {
				return fmt.Errorf("%w of %d values at a time", ErrTooLarge, len(chosen))
			}
			return nil
		}
		for i, c := range rest[:len(rest)-more+1] {
			if err := extend(append(chosen, c), rest[i+1:], more-1, size*t.columns[c].Values); err != nil {
				return err
			}
		}
		return nil
	}
	for _, g := range groups {
		if len(g.Columns) > 0 {
			if err := extend(nil, g.Columns, min(max(g.Strength, 1), len(g.Columns)), 1); err != nil {
				return err
			}
		}
	}
	slices.SortStableFunc(t.sets, func(a, b columnSet) int { return b.size - a.size })
	return nil
}

func (t *table) combinationsOf(values []int) []int32 {
	has := make([]int32, len(t.sets))
	for i, set := range t.sets {
		at := 0
		for _, c := range set.columns {
			at = at*t.columns[c].Values + values[c]
		}
		has[i] = int32(set.first + at)
	}
	return has
}

// valuesOf appends the values of a combination to values.
func (t *table) valuesOf(combination int32, values []Value) []Value {
	set := t.sets[sort.Search(len(t.sets), func(i int) bool { return t.sets[i].first > int(combination) })-1]
	at := int(combination) - set.first
	for _, c := range slices.Backward(set.columns) {
		values = append(values, Value{c, at % t.columns[c].Values})
		at /= t.columns[c].Values
	}
	return values
}

func (t *table) miss(i int32) {
	t.place[i] = int32(len(t.missing))
	t.missing = append(t.missing, i)
}

func (t *table) cover(i int32) {
	if t.combinations[i].count++; t.combinations[i].count == 1 {
		last := t.missing[len(t.missing)-1]
		t.missing[t.place[i]], t.place[last] = last, t.place[i]
		t.missing = t.missing[:len(t.missing)-1]
	}
}

func (t *table) uncover(i int32) {
	if t.combinations[i].count--; t.combinations[i].count == 0 {
		t.miss(i)
	}
}

func (t *table) settle(i int32) {
	t.cover(i)
	t.combinations[i].count = settled
}

func (t *table) add(values []int) *row {
	r := &row{values: values, has: t.combinationsOf(values), changed: make([]int, len(values))}
	for _, i := range r.has {
		t.cover(i)
	}
	t.rows = append(t.rows, r)
	return r
}

// removeLeastNeeded removes the row that alone has the fewest combinations.
func (t *table) removeLeastNeeded() {
	least, fewest := 0, len(t.sets)+1
	for at, r := range t.rows {
		alone := 0
		for _, i := range r.has {
			if t.combinations[i].count == 1 {
				alone++
			}
		}
		if alone < fewest {
			least, fewest = at, alone
		}
	}
	t.work += len(t.rows) * len(t.sets)
	for _, i := range t.rows[least].has {
		t.uncover(i)
	}
	t.rows = slices.Delete(t.rows, least, least+1)
}

// gain is the weight that a change of one value would cover, less the weight that it would leave missing.
func (t *table) gain(r *row, column, value int) int {
	by, gain := int32(value-r.values[column]), 0
	for _, m := range t.in[column] {
		at := r.has[m.set]
		// Sign bits stand in for the tests count == 1 and count == 0, which no branch predictor can guess.
		from, to := t.combinations[at], t.combinations[at+by*m.stride]
		gain += int(to.weight&((to.count-1)>>31) - from.weight&((from.count-2)>>31))
	}
	t.work += len(t.in[column]) + 4
	return gain
}

func (t *table) change(r *row, column, value int) {
	by := int32(value - r.values[column])
	for _, m := range t.in[column] {
		t.uncover(r.has[m.set])
		r.has[m.set] += by * m.stride
		t.cover(r.has[m.set])
	}
	r.values[column] = value
	t.work += 4 * len(t.in[column])
}

// lowerBound is the most combinations that one set needs rows for. It holds once the forbidden ones are settled.
func (t *table) lowerBound() int {
	most := 0
	for _, set := range t.sets {
		needed := 0
		for _, c := range t.combinations[set.first:][:set.size] {
			if c.count < settled/2 {
				needed++
			}
		}
		most = max(most, needed)
	}
	return most
}

// values returns a copy of the rows.
func (t *table) values() [][]int {
	rows := make([][]int, len(t.rows))
	for i, r := range t.rows {
		rows[i] = slices.Clone(r.values)
	}
	t.work += len(rows) * (len(t.columns) + 20)
	return rows
}
