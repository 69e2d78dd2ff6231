package search

import (
	"slices"

	"eventour/xmachine/internal/lang"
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
func (g groups) of(x *lang.Expr, variables []int, first int) int {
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

// chooseGenes picks the arguments that the claims which failed at the last measure are tied to.
// It returns false when it can prove that no arguments will help.
func (p *path) chooseGenes() bool {
	var all []gene
	var sets groups
	var failing []int
	variables := slices.Repeat([]int{fixed}, len(p.memory))
	memory, k := p.memory, 0
	for i, leg := range p.legs {
		first, failed, input := len(all), len(failing), p.Machine.Inputs[leg.Input]
		for j := range input.Params {
			all, sets = append(all, gene{&input.Params[j], &p.args[i][j]}), append(sets, first+j)
		}
		for _, claim := range leg.Claims {
			if group := sets.of(claim.Expr, variables, first); p.distances[k] > 0 {
				failing = append(failing, group)
			}
			k++
		}
		if p.faulted {
			continue
		}
		if slices.Contains(failing, fixed) || len(failing) > failed && input.Refute(known(memory, variables), leg.Claims...) {
			return false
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
	for a, g := range all {
		if p.faulted || slices.ContainsFunc(failing, func(b int) bool { return sets.find(a) == sets.find(b) }) {
			p.genes = append(p.genes, g)
		}
	}
	return true
}

// known returns the memory without the values that depend on arguments.
func known(memory []lang.Value, variables []int) []lang.Value {
	values := make([]lang.Value, len(memory))
	for v, group := range variables {
		if group == fixed {
			values[v] = memory[v]
		}
	}
	return values
}
