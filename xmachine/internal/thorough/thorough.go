// Package thorough adds to a complete suite what the diagram leaves out: the values of the arguments, the boundaries
// of the comparisons, and the memory. All its budgets count evaluations, so the same seed gives the same tests.
package thorough

import (
	"context"
	"math/rand/v2"

	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/drive"
	"eventour/xmachine/internal/mutate"
	"eventour/xmachine/internal/search"
)

const (
	// unbounded is the length of the tests when no bound is given.
	unbounded = 200
	// stageWork is the number of evaluations after which a stage makes only its cheapest searches.
	stageWork = 3_000_000
)

// Options say what to add.
type Options struct {
	// MaxLength bounds each added test, except one whose aim lies deeper; 0 means no bound.
	MaxLength int
	// Refusals allows steps that the machine refuses.
	Refusals bool
	// CheckStates asks for a check of the state after each transition, where the complete suite fell short of that.
	CheckStates bool
	// Strength is how many parameters' values are covered together.
	Strength int
	// Given are the tests that the tree began with, and Changed marks the inputs whose handling is not the one that
	// they were made for.
	Given   []*search.Run
	Changed []bool
	Seed    uint64
	// Progress, unless nil, is told how far the work has come.
	Progress func(done, total int)
}

// A Count says how many of some things the tests check, and how many there are that are not proved impossible.
type Count struct{ Checked, Total int }

func (c *Count) add(checked bool) {
	if c.Total++; checked {
		c.Checked++
	}
}

// A Report says what the added tests check.
type Report struct {
	Values, Invalid, Pairs, Comparisons, Updates, Unchanged, Mutants Count
	Walks, WalkSteps                                                 int
	// Missed lists the comparisons and pairs for which the search was cut short.
	Missed []Miss
	// Survivors are the positions of the mutants that pass every test and are not proved equivalent.
	Survivors []int
}

// A Miss is a case of a function that no test meets.
type Miss struct {
	Function int32
	Text     string
}

// A builder adds tests to a tree, one draft at a time.
type builder struct {
	*search.Space
	Options
	ctx    context.Context
	tree   *drive.Tree
	start  *search.Run
	random *rand.Rand
	env    expr.Env
	report Report
	// arcs are the transitions that are known to fire.
	arcs []core.Arc
	// steps counts those of all the tests, and givenSteps those of the given ones.
	steps, givenSteps int
	// stageEnd is the value of Spent at which the stage's budget ends.
	stageEnd int

	current draft
	memory
	targets []*target
	// open lists the targets that are not settled, by state.
	open [][]*target
	// pairs counts the pairs of values met in planning, and stepLimit is the size at which the suite is no longer small.
	pairs, stepLimit int
}

// Extend adds tests to the tree, which holds a complete suite. Faults of the machine that it meets are left in
// [search.Space.Failures].
func Extend(ctx context.Context, space *search.Space, tree *drive.Tree, mutants []*mutate.Mutant, o Options) Report {
	if o.MaxLength <= 0 {
		o.MaxLength = unbounded
	}
	b := &builder{Space: space, Options: o, ctx: ctx, tree: tree, start: search.Start(space.Machine), random: rand.New(rand.NewPCG(o.Seed, 2+uint64(len(o.Given))))}
	b.current, b.memory = draft{run: b.start}, newMemory(space, o.Refusals)
	for _, arc := range space.Machine.Distinct() {
		if space.Fired[arc.ID] != nil {
			b.arcs = append(b.arcs, arc)
		}
	}
	for _, r := range o.Given {
		b.givenSteps += r.Length
	}
	b.steps = b.givenSteps + tree.AddedLength()
	var walks []*search.Run
	stages := []func(){b.cover, b.checkRemaining, func() { walks = b.walks() }, func() { b.hunt(mutants, walks) }}
	for i, stage := range stages {
		if o.Progress != nil {
			o.Progress(i, len(stages))
		}
		b.stageEnd = b.Spent + stageWork
		stage()
	}
	b.countTargets()
	b.countChecks()
	return b.report
}

// overspent reports whether the stage has used up its budget.
func (b *builder) overspent() bool { return b.Spent > b.stageEnd || b.Cancelled() }

// changed reports whether an input is handled in another way than the given tests were made for.
func (b *builder) changed(input int32) bool { return b.Changed != nil && b.Changed[input] }

// add makes a run a test.
func (b *builder) add(r *search.Run) { b.steps += len(b.tree.Add(r)) }

// try extends a run, and returns nil if the step is a fault, or a refusal that is not allowed.
func (b *builder) try(r *search.Run, call core.Call) *search.Run {
	next := b.Try(r, call)
	if next == nil || next.Arc == nil && !b.Refusals {
		return nil
	}
	return next
}
