package data

import (
	"context"
	"math"
	"slices"

	"eventour/xmachine/expr"
)

// mostPairs bounds the pairs of values for which a range is searched for a value that allows them.
const mostPairs = 400

// columns returns the valid values to cover for each parameter. A range that the constraints read has the ends that
// they leave it, the boundaries that they draw in it, and whatever values those need beside them.
func (s Signature) columns(ctx context.Context, extra map[int][]expr.Value) ([][]expr.Value, error) {
	values := make([][]expr.Value, len(s.Params))
	add := func(i int, more ...expr.Value) {
		for _, v := range more {
			if indexOf(values[i], v) < 0 {
				values[i] = append(values[i], v)
			}
		}
	}
	var constrained []int
	for i, p := range s.Params {
		switch {
		case p.Values != nil:
			values[i] = distinct(p.Values)
		case slices.ContainsFunc(s.Constraints, func(c expr.Claim) bool { return slices.Contains(c.Expr.Params, i) }):
			constrained = append(constrained, i)
		default:
			add(i, p.Min, p.Max)
		}
		add(i, extra[i]...)
	}
	if len(constrained) == 0 {
		return values, nil
	}
	example, verdict := s.Solve(ctx)
	if verdict != Found {
		return nil, contradiction(ctx)
	}
	for _, i := range constrained {
		add(i, s.end(ctx, i, example[i], s.Params[i].Min), s.end(ctx, i, example[i], s.Params[i].Max))
	}
	// meet makes sure that some row of the columns' values satisfies the claims, if any arguments do.
	meet := func(within Signature, claims ...expr.Claim) {
		listed := within
		for _, i := range constrained {
			if within.Params[i].Values == nil {
				listed = listed.With(i, values[i]...)
			}
		}
		if _, verdict := listed.Solve(ctx, claims...); verdict == Found {
			return
		}
		if args, verdict := within.Solve(ctx, claims...); verdict == Found {
			for _, i := range constrained {
				add(i, args[i])
			}
		}
	}
	var wanted []Signature
	var read []int
	for _, c := range s.Constraints {
		read = append(read, c.Expr.Params...)
	}
	read = slices.Compact(slices.Sorted(slices.Values(read)))
	for n, i := range read {
		for _, v := range values[i] {
			wanted = append(wanted, s.With(i, v))
			for _, k := range read[:n] {
				for _, w := range values[k][:max(0, min(len(values[k]), mostPairs-len(wanted)))] {
					wanted = append(wanted, s.With(i, v).With(k, w))
				}
			}
		}
	}
	for _, pinned := range wanted {
		meet(pinned)
	}
	for _, claim := range s.Constraints {
		if !slices.ContainsFunc(claim.Expr.Params, func(i int) bool { return slices.Contains(constrained, i) }) {
			continue
		}
		for _, c := range claim.Expr.Cases() {
			meet(s, append(slices.Clip(c.Deciding), c.Claim)...)
		}
	}
	return values, ctx.Err()
}

func contradiction(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return ErrContradiction
}

func distinct(values []expr.Value) []expr.Value {
	seen := make(map[string]bool, len(values))
	return slices.DeleteFunc(slices.Clone(values), func(v expr.Value) bool {
		key := v.String()
		had := seen[key]
		seen[key] = true
		return had
	})
}

// end returns the allowed value of a range that is nearest to one of its ends, by halving the way from an allowed one.
// Floats go in hundredths.
func (s Signature) end(ctx context.Context, param int, allowed, end expr.Value) expr.Value {
	if _, verdict := s.With(param, end).Solve(ctx); verdict == Found {
		return end
	}
	s.Params = slices.Clone(s.Params)
	p := &s.Params[param]
	for forbidden := end; ctx.Err() == nil; {
		middle := between(allowed, forbidden)
		if expr.Equal(middle, allowed) || expr.Equal(middle, forbidden) {
			break
		}
		if p.Min, p.Max = forbidden, middle; expr.Compare(p.Min, p.Max) > 0 {
			p.Min, p.Max = p.Max, p.Min
		}
		if _, verdict := s.With(param, middle).Solve(ctx); verdict == Found {
			allowed = middle
		} else if args, verdict := s.Solve(ctx); verdict == Found && !expr.Equal(args[param], forbidden) {
			allowed = args[param]
		} else {
			forbidden = middle
		}
	}
	return allowed
}

func between(a, b expr.Value) expr.Value {
	if a.Kind() == expr.Int {
		return expr.OfInt(a.Int()&b.Int() + (a.Int()^b.Int())>>1)
	}
	low, high := min(a.Float(), b.Float()), max(a.Float(), b.Float())
	middle := low/2 + high/2
	if rounded := math.Round(middle*100) / 100; !math.IsInf(rounded, 0) {
		middle = max(low, min(rounded, high))
	}
	return expr.OfFloat(middle)
}
