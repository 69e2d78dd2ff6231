package data

import (
	"context"
	"errors"
	"slices"

	"eventour/prioritize/covering"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// ErrContradiction means that no arguments were found that satisfy the constraints.
var ErrContradiction = errors.New("no values satisfy the constraint")

// A Signature is the parameters of one step, and constraints that read nothing else.
type Signature struct {
	Params      []Domain
	Constraints []expr.Claim
}

// Coverage says which combinations of a step's values are wanted.
type Coverage struct {
	// Strength is how many parameters' values are covered together, and Groups ask for more among some of them.
	Strength int
	Groups   []covering.Group
	// Given are rows that exist already.
	Given [][]expr.Value
	// Extra lists for each parameter further values of its range to cover.
	Extra map[int][]expr.Value
	// Allows, if set, rules out rows by their values for the parameters in Reads.
	Allows func(row []expr.Value) bool
	Reads  []int
}

// Rows are lists of arguments that give a [Coverage].
type Rows struct {
	// Rows leave out the given ones. Those with an invalid value come last.
	Rows [][]expr.Value
	// Least is a number of rows that none can beat.
	Least int
}

// Invalid returns the position of the first argument that is one of its parameter's invalid values, or -1.
func (s Signature) Invalid(args []expr.Value) int {
	for i := range s.Params {
		if indexOf(s.Params[i].Invalid, args[i]) >= 0 {
			return i
		}
	}
	return -1
}

func indexOf(values []expr.Value, v expr.Value) int {
	return slices.IndexFunc(values, func(w expr.Value) bool { return expr.Equal(v, w) })
}

// Solve looks for arguments that satisfy the constraints and the further claims, starting from the first values.
func (s Signature) Solve(ctx context.Context, claims ...expr.Claim) ([]expr.Value, Verdict) {
	leg := search.Leg{Args: make([]expr.Value, len(s.Params))}
	for i, p := range s.Params {
		leg.Args[i] = p.Min
	}
	for _, claim := range slices.Concat(s.Constraints, claims) {
		leg.Claims = append(leg.Claims, claim.Parts()...)
	}
	solver := search.NewSolver(ctx, &core.Machine{Inputs: []core.Input{{Params: s.Params}}}, 1)
	args, verdict := solver.Solve(nil, []search.Leg{leg})
	if verdict != Found {
		return nil, verdict
	}
	return args[0], Found
}

// With returns the signature in which a parameter has only the given values.
func (s Signature) With(param int, values ...expr.Value) Signature {
	s.Params = slices.Clone(s.Params)
	p := &s.Params[param]
	p.Values, p.Min, p.Max = values, values[0], values[len(values)-1]
	return s
}

// Cover returns few rows that satisfy the constraints and have every allowed combination of the listed values, the ends
// of the ranges and the boundaries that the constraints draw in them, and each invalid value alone. Its errors are
// [ErrContradiction] and those of [covering.Build].
func (s Signature) Cover(ctx context.Context, c Coverage) (Rows, error) {
	values, err := s.columns(ctx, c.Extra)
	if err != nil {
		return Rows{}, err
	}
	spec := covering.Spec{Strength: c.Strength, Groups: c.Groups, Seed: 1}
	for i, p := range s.Params {
		spec.Columns = append(spec.Columns, covering.Column{Values: len(values[i]), Invalid: len(p.Invalid)})
		values[i] = append(values[i], p.Invalid...)
	}
	env := &expr.Env{Args: make([]expr.Value, len(s.Params))}
	leaf := func(reads []int, holds func() bool) covering.Constraint {
		return covering.Constraint{Columns: reads, Holds: func(row []int) bool {
			for _, i := range reads {
				env.Args[i] = values[i][row[i]]
			}
			return holds()
		}}
	}
	for _, claim := range s.Constraints {
		spec.Constraints = append(spec.Constraints, formula(claim, func(c expr.Claim) covering.Constraint {
			return leaf(c.Expr.Params, func() bool { return Holds(c, env) })
		}))
	}
	if c.Allows != nil {
		spec.Constraints = append(spec.Constraints, leaf(c.Reads, func() bool { return c.Allows(env.Args) }))
	}
	for _, args := range c.Given {
		row := make([]int, len(args))
		for i, v := range args {
			row[i] = indexOf(values[i], v)
		}
		if !slices.Contains(row, -1) {
			spec.Given = append(spec.Given, row)
		}
	}
	array, err := covering.Build(ctx, spec)
	if _, contradiction := errors.AsType[*covering.ContradictionError](err); contradiction {
		return Rows{}, ErrContradiction
	} else if err != nil {
		return Rows{}, err
	}
	rows := Rows{Least: array.LowerBound}
	for _, row := range array.Rows {
		args := make([]expr.Value, len(row))
		for i, v := range row {
			args[i] = values[i][v]
		}
		rows.Rows = append(rows.Rows, args)
	}
	return rows, nil
}

// Holds reports whether a claim is true, and can be evaluated without a fault.
func Holds(c expr.Claim, env *expr.Env) bool {
	v, fault := c.Expr.Eval(env)
	return fault == nil && v.Bool() == c.Want
}

// formula splits a claim at its logic, so that a part can rule out a row of which only some values are chosen.
func formula(claim expr.Claim, leaf func(expr.Claim) covering.Constraint) covering.Constraint {
	var f covering.Constraint
	if parts := claim.Parts(); len(parts) > 1 {
		for _, part := range parts {
			f.All = append(f.All, formula(part, leaf))
		}
	} else if parts := (expr.Claim{Expr: claim.Expr, Want: !claim.Want}).Parts(); len(parts) > 1 {
		for _, part := range parts {
			f.Any = append(f.Any, formula(expr.Claim{Expr: part.Expr, Want: !part.Want}, leaf))
		}
	} else {
		return leaf(claim)
	}
	return f
}
