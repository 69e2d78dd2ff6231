package thorough

import (
	"iter"
	"slices"
	"strings"

	"eventour/prioritize/covering"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
)

// A pin fixes the argument of one parameter.
type pin struct {
	param int
	value expr.Value
}

// notable returns the values of a parameter that tests must send: all that are listed, or both ends of its range.
func notable(p core.Param) []expr.Value {
	if p.Values != nil {
		return p.Values
	}
	return slices.Compact([]expr.Value{p.Min, p.Max})
}

// combinations yields every way to give notable values to strength of an input's parameters.
func combinations(in core.Input, strength int) iter.Seq[[]pin] {
	return func(yield func([]pin) bool) {
		var extend func(pins []pin, from int) bool
		extend = func(pins []pin, from int) bool {
			if len(pins) == strength {
				return yield(slices.Clone(pins))
			}
			for param := from; param < len(in.Params); param++ {
				for _, value := range notable(in.Params[param]) {
					if !extend(append(pins, pin{param, value}), param+1) {
						return false
					}
				}
			}
			return true
		}
		extend(nil, 0)
	}
}

// countCombinations counts what [combinations] yields, up to a billion.
func countCombinations(in core.Input, strength int) int {
	ways := make([]int, strength+1)
	ways[0] = 1
	for _, p := range in.Params {
		for n := strength; n > 0; n-- {
			ways[n] = min(ways[n]+ways[n-1]*len(notable(p)), 1e9)
		}
	}
	return ways[strength]
}

// coveringRows returns few lists of arguments that have every combination which a function's guard allows, as far as
// the guard reads no memory. It returns none where there is nothing to save, or no such lists are found.
func (b *builder) coveringRows(function int32, strength int) [][]pin {
	in := b.Machine.Inputs[b.Machine.Functions[function].Input]
	if strength < 2 || strength == len(in.Params) || len(b.Given) > 0 && !b.changed(b.Machine.Functions[function].Input) ||
		b.pairs+countCombinations(in, strength) > mostPairs {
		return nil
	}
	spec, values := covering.Spec{Strength: strength, Seed: b.Seed}, make([][]expr.Value, len(in.Params))
	for i, p := range in.Params {
		values[i] = notable(p)
		spec.Columns = append(spec.Columns, covering.Column{Values: len(values[i])})
	}
	for _, claim := range b.Enabling(function).Claims {
		if len(claim.Expr.Memory) > 0 || len(claim.Expr.Params) == 0 {
			continue
		}
		spec.Constraints = append(spec.Constraints, covering.Constraint{Columns: claim.Expr.Params, Holds: func(row []int) bool {
			args := make([]expr.Value, len(row))
			for _, param := range claim.Expr.Params {
				args[param] = values[param][row[param]]
			}
			return claim.Holds(&expr.Env{Args: args})
		}})
	}
	array, err := covering.Build(b.ctx, spec)
	if err != nil {
		// Each combination is still a target, and is then packed greedily.
		return nil
	}
	rows := make([][]pin, len(array.Rows))
	for i, row := range array.Rows {
		for param, value := range row {
			rows[i] = append(rows[i], pin{param, values[param][value]})
		}
	}
	return rows
}

// pinClaims returns the claims that the arguments are as pinned, and says them in words.
func pinClaims(in core.Input, pins []pin) (claims []expr.Claim, text string) {
	var scope expr.Scope
	for _, p := range in.Params {
		scope.Params = append(scope.Params, p.Name)
	}
	var parts []string
	for _, p := range pins {
		name := scope.Params[p.param].Name
		param, _ := expr.Compile(name, scope, expr.Type{}) // A parameter's name compiles.
		claims = append(claims, expr.Claim{Expr: expr.Same(param, expr.Constant(p.value)), Want: true})
		parts = append(parts, name+" = "+p.value.String())
	}
	return claims, strings.Join(parts, " and ")
}

// narrowed returns an input whose pinned parameters have no other value.
func narrowed(in core.Input, pins []pin) *core.Input {
	in.Params = slices.Clone(in.Params)
	for _, pin := range pins {
		p := &in.Params[pin.param]
		if p.Min, p.Max = pin.value, pin.value; p.Values != nil {
			p.Values = []expr.Value{pin.value}
		}
	}
	return &in
}

func pinned(args []expr.Value, pins []pin) []expr.Value {
	args = slices.Clone(args)
	for _, p := range pins {
		args[p.param] = p.value
	}
	return args
}

// pack changes arguments that meet a target at a memory so that they also meet as many of the other targets as a
// greedy pass finds.
func (b *builder) pack(t *target, others []*target, memory, args []expr.Value) []expr.Value {
	fixed := make([]bool, len(args))
	claims := slices.Clone(t.goal.Claims)
	fix := func(pins []pin) {
		for _, p := range pins {
			fixed[p.param] = true
		}
	}
	fix(t.pins)
	for _, other := range others {
		if other.settled() || other.goal.Input != t.goal.Input {
			continue
		}
		clashes := slices.ContainsFunc(other.pins, func(p pin) bool { return fixed[p.param] && !expr.Equal(args[p.param], p.value) })
		frees := slices.ContainsFunc(other.pins, func(p pin) bool { return !fixed[p.param] })
		if clashes || !frees {
			continue
		}
		if changed := pinned(args, other.pins); b.hold(other.goal.Claims, memory, changed) && b.hold(claims, memory, changed) {
			args, claims = changed, append(claims, other.goal.Claims...)
			fix(other.pins)
		}
	}
	return args
}

func (b *builder) hold(claims []expr.Claim, memory, args []expr.Value) bool {
	b.env.Memory, b.env.Args = memory, args
	return !slices.ContainsFunc(claims, func(c expr.Claim) bool { return !c.Holds(&b.env) })
}
