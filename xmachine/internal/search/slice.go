package search

import (
	"slices"

	"eventour/xmachine/expr"
)

// fixed is the group of what depends on no argument.
const fixed = -1

// groups is a union-find over the arguments of a path. Two are in one group when an expression depends on both.
type groups []int

func (g groups) find(a int) int {
	for a != fixed && g[a] != a {
		g[a] = g[g[a]]
		a = g[a]
	}
	return a
}

// of joins all that an expression reads and returns the group, given the groups of the variables and the number of
// the step's first argument.
func (g groups) of(x *expr.Expr, variables []int, first int) int {
	group := fixed
	join := func(a int) {
		if a = g.find(a); group == fixed {
			group = a
		} else if a != fixed {
			g[a] = group
		}
	}
	if x != nil {
		for _, v := range x.Memory {
			join(variables[v])
		}
		for _, i := range x.Params {
			join(first + i)
		}
	}
	return group
}

// A puzzle is a group of arguments, with a weight of 1 for each claim that depends on them and 0 for the others.
type puzzle struct {
	genes   []gene
	weights []float64
}

// puzzles returns the groups with a claim that failed at the last measure, each of which can be solved on its own.
// It returns false when it can prove that no arguments will help.
func (p *path) puzzles() ([]puzzle, bool) {
	var all []gene
	var sets groups
	var failing, groupOf []int
	variables := slices.Repeat([]int{fixed}, len(p.memory))
	memory := p.memory
	for i, leg := range p.legs {
		first, failed, input := len(all), len(failing), p.domain(leg)
		for j := range input.Params {
			all, sets = append(all, gene{&input.Params[j], &p.args[i][j]}), append(sets, first+j)
		}
		for _, claim := range leg.Claims {
			k := len(groupOf)
			if groupOf = append(groupOf, sets.of(claim.Expr, variables, first)); p.distances[k] > 0 {
				failing = append(failing, groupOf[k])
			}
		}
		if p.faulted {
			continue
		}
		if slices.Contains(failing, fixed) || len(failing) > failed && input.Refute(known(memory, variables), leg.Claims...) {
			return nil, false
		}
		if leg.Then != nil {
			before := slices.Clone(variables)
			for _, u := range leg.Then.Updates {
				variables[u.Variable] = sets.of(u.Value, before, first)
			}
			p.env.Memory, p.env.Args = memory, p.args[i]
			_, memory, _ = leg.Then.Apply(&p.env) // The last measure met no fault.
		}
	}
	if p.faulted {
		return []puzzle{{all, p.weights}}, true
	}
	for i, group := range failing {
		failing[i] = sets.find(group)
	}
	slices.Sort(failing)
	var puzzles []puzzle
	for _, group := range slices.Compact(failing) {
		z := puzzle{weights: make([]float64, len(groupOf))}
		for a, g := range all {
			if sets.find(a) == group {
				z.genes = append(z.genes, g)
			}
		}
		for k, other := range groupOf {
			if sets.find(other) == group {
				z.weights[k] = 1
			}
		}
		puzzles = append(puzzles, z)
	}
	return puzzles, true
}

// known returns the memory without the values that depend on arguments.
func known(memory []expr.Value, variables []int) []expr.Value {
	values := make([]expr.Value, len(memory))
	for v, group := range variables {
		if group == fixed {
			values[v] = memory[v]
		}
	}
	return values
}
