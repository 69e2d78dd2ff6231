package covering

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	maxShrinking = 200_000_000 // work: roughly, combinations looked at
	patience     = 40          // steps for each combination, before a smaller array is given up
	tabuSteps    = 3           // for which a changed value stays
)

type builder struct {
	*table
	solver *solver
	random *rand.Rand
	steps  int
	wanted []Value // the combination being placed
}

// grow adds a row for the first missing combination until none is missing, and settles the forbidden ones.
func (b *builder) grow(ctx context.Context, base []int) error {
	for i := range int32(len(b.combinations)) {
		if b.combinations[i].count > 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		b.wanted = b.valuesOf(i, b.wanted[:0])
		values, err := b.solver.with(b.shuffled(base), b.wanted)
		if err != nil {
			return err
		}
		if values == nil {
			b.settle(i)
			continue
		}
		r := b.add(values)
		for range 2 {
			for _, c := range b.random.Perm(len(b.columns)) {
				if !slices.ContainsFunc(b.wanted, func(v Value) bool { return v.Column == c }) {
					b.improve(r, c)
				}
			}
		}
		base = r.values
	}
	return nil
}

// shuffled returns a row with random values wherever the constraints let one value change alone.
func (b *builder) shuffled(values []int) []int {
	values = slices.Clone(values)
	for c, column := range b.columns {
		if v := b.random.IntN(column.Values); b.solver.allows(values, c, v) {
			values[c] = v
		}
	}
	return values
}

// improve gives a row the allowed value that covers most in one column.
func (b *builder) improve(r *row, column int) {
	best, most := r.values[column], 0
	for v := range b.columns[column].Values {
		if v == r.values[column] {
			continue
		}
		if gain := b.gain(r, column, v); gain > most && b.solver.allows(r.values, column, v) {
			best, most = v, gain
		}
	}
	if most > 0 {
		b.change(r, column, best)
	}
}

// shrink returns the fewest rows with which it finds nothing missing.
func (b *builder) shrink(ctx context.Context, lowerBound int) ([][]int, error) {
	b.work, b.solver.work, b.solver.limit = 0, 0, maxShrinking
	b.steps = tabuSteps
	for {
		best := b.values()
		if len(best) <= max(lowerBound, 1) || b.work+b.solver.work > maxShrinking {
			return best, nil
		}
		b.removeLeastNeeded()
		for end := b.steps + patience*len(b.combinations); len(b.missing) > 0; b.steps++ {
			if b.steps%256 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			if b.steps > end || b.work+b.solver.work > maxShrinking {
				return best, nil
			}
			b.step()
		}
	}
}

// step puts a missing combination in the row where that does least harm.
func (b *builder) step() {
	target := b.missing[b.random.IntN(len(b.missing))]
	b.wanted = b.valuesOf(target, b.wanted[:0])
	b.combinations[target].weight++
	b.work += 2*len(b.rows) + 50
	var best *row
	var change Value
	most, ties := math.MinInt, 0
	for _, r := range b.rows {
		differing, v := 0, Value{}
		for _, w := range b.wanted {
			if r.values[w.Column] != w.Value {
				differing, v = differing+1, w
			}
		}
		if differing != 1 || b.steps-r.changed[v.Column] < tabuSteps {
			continue
		}
		gain := b.gain(r, v.Column, v.Value)
		if gain < most || !b.solver.allows(r.values, v.Column, v.Value) {
			continue
		}
		if gain > most {
			most, ties = gain, 0
		}
		if ties++; ties == 1 || b.random.IntN(ties) == 0 {
			best, change = r, v
		}
	}
	switch {
	case best == nil:
		b.force()
	case most >= 0:
		b.change(best, change.Column, change.Value)
		best.changed[change.Column] = b.steps
	}
}

// force puts the wanted combination in a random row, with whatever else the constraints then need changed.
func (b *builder) force() {
	r := b.rows[b.random.IntN(len(b.rows))]
	values, _ := b.solver.with(r.values, b.wanted) // out of work, it gives none, and shrinking ends
	for c, v := range values {
		if v != r.values[c] {
			b.change(r, c, v)
			r.changed[c] = b.steps
		}
	}
}
