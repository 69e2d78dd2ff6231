package thorough

import (
	"slices"

	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/mutate"
	"eventour/xmachine/internal/search"
)

// hunt adds a test for each mutant that the tests so far do not kill, or proves it equivalent.
func (b *builder) hunt(mutants []*mutate.Mutant, walks []*search.Run) {
	killed := b.killed(mutants)
	prover := mutate.NewProver(b.Space)
	var added []*search.Run
	// The slow searches wait until every mutant has had a quick one.
	var left []int
	for i, u := range mutants {
		kills := func(r *search.Run) bool {
			failed, _ := b.exposer.Replay(u, r)
			return failed != nil
		}
		switch {
		case b.Cancelled():
			return
		case killed[i] || slices.ContainsFunc(added, kills):
			b.report.Mutants.add(true)
		case prover.Evident(u):
		default:
			if r := b.kill(u, b.shortApproach); r != nil {
				b.add(r)
				added = append(added, r)
				b.report.Mutants.add(true)
			} else {
				left = append(left, i)
			}
		}
	}
	b.stageEnd = b.Spent + stageWork
	for _, i := range left {
		r, equivalent := b.settle(mutants[i], prover, walks)
		if equivalent || r == nil && b.needsRefusal(mutants[i]) {
			continue
		}
		if b.report.Mutants.add(r != nil); r != nil {
			b.add(r)
		} else {
			b.report.Survivors = append(b.report.Survivors, i)
		}
	}
}

// needsRefusal reports whether a mutant that no allowed step was found to kill is killed by a refused one.
func (b *builder) needsRefusal(u *mutate.Mutant) bool {
	if b.Refusals {
		return false
	}
	lenient := *b
	lenient.Refusals, lenient.exposer = true, mutate.NewExposer(b.Space, true)
	return lenient.kill(u, lenient.shortApproach) != nil
}

// killed reports for each mutant whether a test fails on it.
func (b *builder) killed(mutants []*mutate.Mutant) []bool {
	var calls []core.Call
	var tests [][]int32
	for _, step := range b.tree.Steps {
		calls = append(calls, step.Call)
	}
	for test := range b.tree.Tests() {
		tests = append(tests, slices.Clone(test))
	}
	// The tests meet no fault of the machine, and the caller looks out for a cancellation.
	kills, _ := mutate.Kills(b.ctx, b.Machine, mutants, calls, tests, nil)
	killed := make([]bool, len(mutants))
	for _, i := range slices.Concat(kills...) {
		killed[i] = true
	}
	return killed
}

// kill looks for a step at which the mutant parts from the machine, and then for steps that make that show.
func (b *builder) kill(u *mutate.Mutant, approach func(states []int32, g *search.Goal) search.Approach) *search.Run {
	const mostTried = 8
	tried := 0
	for _, infection := range u.Infections() {
		g := b.NewGoal(infection.Input, infection.Claims...)
		if len(b.At[infection.State]) == 0 || b.Refuted(infection.State, g) {
			continue
		} else if tried++; tried > mostTried || b.overspent() {
			break
		}
		a := approach([]int32{infection.State}, g)
		if a.Verdict != search.Found {
			continue
		}
		if step := b.try(a.Run, a.Call); step != nil {
			if r := b.exposer.Expose(u, step); r != nil {
				return r
			}
		}
	}
	return nil
}

// settle tries the slower ways to kill a mutant, and to prove that nothing can.
func (b *builder) settle(u *mutate.Mutant, prover *mutate.Prover, walks []*search.Run) (r *search.Run, equivalent bool) {
	fromWalk := func(states []int32, g *search.Goal) search.Approach {
		for _, i := range b.random.Perm(len(walks)) {
			for _, step := range walks[i].Steps() {
				if a := b.Towards(step, states, g, 0, 0); a.Verdict == search.Found {
					return a
				}
			}
		}
		return search.Approach{}
	}
	seek := func(states []int32, g *search.Goal) search.Approach { return b.Seek(states[0], g) }
	for _, approach := range []func([]int32, *search.Goal) search.Approach{b.filledApproach, seek, fromWalk, fromWalk} {
		if r = b.kill(u, approach); r != nil {
			return r, false
		}
	}
	if b.overspent() {
		return nil, false
	}
	equivalent, calls := prover.Compare(u)
	if calls == nil {
		return nil, equivalent
	}
	r = b.start
	for i := 0; i < len(calls) && r != nil; i++ {
		r = b.try(r, calls[i])
	}
	return r, false
}
