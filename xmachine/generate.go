package xmachine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"eventour/esg"
	"eventour/esg/tour"
	"eventour/xmachine/expr"
	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/drive"
	"eventour/xmachine/internal/fsm"
	"eventour/xmachine/internal/search"
)

// A Method is a way to make a suite.
type Method string

// W, Wp, HSI and Short give the same guarantee, with ever fewer steps as a rule. Tour only fires every transition.
// Thorough adds to a complete suite the tests of arguments, boundaries and memory that [DataCoverage] counts. For a
// Mealy machine without parameters it is Short.
const (
	Thorough Method = "thorough"
	W        Method = "w"
	Wp       Method = "wp"
	HSI      Method = "hsi"
	Short    Method = "short"
	Tour     Method = "tour"
)

var completeMethods = map[Method]fsm.Method{W: fsm.W, Wp: fsm.Wp, HSI: fsm.HSI, Short: fsm.Short}

// Options choose a suite. The zero value is the W method with no extra states.
type Options struct {
	Method Method
	// ExtraStates is how many more states than the machine the system may have.
	ExtraStates int
	// W replaces the computed characterisation set. Each item is a sequence of function names, or of a Mealy
	// machine's input names, parted by spaces or full stops.
	W []string
	// DefinedOnly extends the state cover only by what has a transition, so an extra transition may go unnoticed.
	DefinedOnly bool
	// Refusals asks for steps that must be refused even from a machine with [Machine.NoRefusals].
	Refusals bool
	// MaxLength is the most steps in a test of a tour, or in one that [Thorough] adds. A test is longer where what it
	// aims at lies deeper. 0 means no bound.
	MaxLength int
	// Strength is how many parameters [Thorough] covers the values of together; 0 means 2.
	Strength int
	// Quick stops [Thorough] after its complete suite, to have something to show while the rest is made.
	Quick bool
	// KeepPrefixes keeps the tests that are proper prefixes of others.
	KeepPrefixes bool
	// Limit is the most steps in the suite; 0 means [esg.DefaultStepLimit].
	Limit int
	// Seed decides among the arguments that would do.
	Seed uint64
	// Progress, unless nil, is told how far the work has come.
	Progress func(done, total int)
}

// A LimitError refuses work that is past a limit.
type LimitError struct {
	// Size may be a lower bound.
	Size, Limit int64
	// what has a %s for the size.
	what, remedy string
}

func (e *LimitError) Error() string {
	return fmt.Sprintf(e.what+", and the limit is %s; %s", grouped(e.Size), grouped(e.Limit), e.remedy)
}

// grouped writes a number with thousands separators.
func grouped(n int64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func (o Options) tooManySteps(steps int64) error {
	remedy := "raise the limit with Options.Limit"
	if o.Method != Tour {
		remedy = "choose a method with shorter suites, or " + remedy
	}
	if o.ExtraStates > 0 {
		remedy = "allow fewer extra states, " + remedy
	}
	return &LimitError{steps, int64(o.Limit), "the suite would have at least %s steps", remedy}
}

// Generate makes a suite. Its size is worked out first, and one past the limit is refused with a [*LimitError].
// Two guards that are found to hold together, or a fault that is found, give an [*InvalidError] with a witness.
func (m *Model) Generate(ctx context.Context, o Options) (*Suite, error) {
	return m.generate(ctx, o, nil, nil)
}

// generate makes the tests that a suite needs beside the given ones, which may be none.
func (m *Model) generate(ctx context.Context, o Options, given []*search.Run, changed []bool) (*Suite, error) {
	o.Method, o.Limit = cmp.Or(o.Method, W), cmp.Or(max(o.Limit, 0), esg.DefaultStepLimit)
	g := &generator{Model: m, Options: o, solver: search.NewSolver(ctx, m.core, o.Seed), suite: &Suite{}, given: given, changed: changed}
	g.suite.NoRefusals = m.leavesOutRefusals(o)
	if o.Method == Thorough && m.core.Plain() {
		g.Method = Short
	}
	var err error
	if g.Method == Thorough {
		err = g.thorough(ctx)
	} else if _, ok := completeMethods[g.Method]; ok {
		err = g.complete(ctx)
	} else if o.Method != Tour {
		err = fmt.Errorf("there is no method %q; choose thorough, w, wp, hsi, short or tour", o.Method)
	} else if o.ExtraStates != 0 || len(o.W) > 0 || o.DefinedOnly {
		err = errors.New("extra states, W and the cover have no meaning for a tour; leave them out, or choose another method")
	} else {
		err = g.tour(ctx)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return g.suite, nil
}

func (m *Model) leavesOutRefusals(o Options) bool {
	return m.source.NoRefusals && !o.Refusals && m.core.MayRefuse()
}

type generator struct {
	*Model
	Options
	solver *search.Solver
	suite  *Suite
	// given are the tests that there are already, and changed marks the inputs whose handling they were not made for.
	given   []*search.Run
	changed []bool
}

// explore finds what the machine can reach. A suite would mean nothing for a machine that has the errors of [Model.Verify].
func (g *generator) explore() (*search.Space, error) {
	space := search.Glance(g.solver)
	g.overlaps(space)
	space.SeekFaults()
	if err := g.failures(space); err != nil {
		return nil, err
	}
	if broken, _ := g.breakInvariants(space, space.Seek); len(broken) > 0 {
		return nil, &InvalidError{broken}
	}
	dead, _ := space.Dead()
	for _, arc := range g.core.Distinct() {
		if g.suite.Transitions++; space.Fired[arc.ID] == nil {
			g.suite.Unfired = append(g.suite.Unfired, Unfired{int(arc.ID), dead[arc.ID]})
		}
	}
	return space, nil
}

// failures returns an [*InvalidError] if the searches have met faults of the machine.
func (g *generator) failures(space *search.Space) error {
	var problems []Problem
	for _, failure := range space.Failures {
		problems = append(problems, g.failureProblem(failure))
	}
	if len(problems) > 0 {
		return &InvalidError{problems}
	}
	return nil
}

func (g *generator) complete(ctx context.Context) error {
	a, err := g.automaton(ctx, g.solver)
	if err != nil {
		return err
	}
	plan, err := g.plan(ctx, a, g.Method, nil)
	if err != nil {
		return err
	}
	space, err := g.explore()
	if err != nil {
		return err
	}
	if g.Mealy() && !g.suite.NoRefusals && len(g.given) == 0 {
		return g.direct(ctx, a, plan, space)
	}
	tree, err := g.tests(ctx, a, plan, space)
	if err == nil && g.Method == Short {
		tree, err = g.reuseGiven(ctx, a, space, tree)
	}
	if err != nil {
		return err
	}
	return g.keep(tree)
}

// reuseGiven tries a Short suite that builds on the given tests, in place of one that only leaves them out.
func (g *generator) reuseGiven(ctx context.Context, a *automaton, space *search.Space, tree *drive.Tree) (*drive.Tree, error) {
	if len(g.given) == 0 || tree.AddedLength() == 0 {
		return tree, nil
	}
	return g.challenge(ctx, a, space, tree, Short, drive.Sequences(g.core, g.given))
}

// challenge makes another complete suite, and takes it if it has the guarantee that the tree lacks, or else if it builds
// on given sequences and adds fewer steps.
func (g *generator) challenge(ctx context.Context, a *automaton, space *search.Space, tree *drive.Tree, method Method, given [][]int32) (*drive.Tree, error) {
	rival := *g
	rival.suite = &Suite{NoRefusals: g.suite.NoRefusals, Transitions: g.suite.Transitions, Unfired: g.suite.Unfired}
	if given == nil {
		rival.Limit = min(g.Limit, mostRivalSteps)
	}
	plan, err := rival.plan(ctx, a, method, given)
	if _, large := errors.AsType[*LimitError](err); large {
		return tree, nil
	} else if err != nil {
		return nil, err
	}
	other, err := rival.tests(ctx, a, plan, space)
	if err != nil {
		return nil, err
	}
	wins := rival.suite.driven()
	if wins == g.suite.driven() {
		wins = given != nil && other.AddedLength() < tree.AddedLength()
	}
	if !wins {
		return tree, nil
	}
	g.suite = rival.suite
	return other, nil
}

// tests finds the inputs for a plan's sequences, and adds tests for the transitions that those leave out.
func (g *generator) tests(ctx context.Context, a *automaton, plan *fsm.Suite, space *search.Space) (*drive.Tree, error) {
	find := g.drive
	if g.Mealy() {
		find = g.send
	}
	tree, err := find(ctx, a, plan, space)
	if err != nil {
		return nil, err
	}
	for _, r := range drive.Remaining(space, tree.Fired(len(g.core.Arcs))) {
		tree.Add(r)
	}
	return tree, nil
}

// plan sizes the suite of sequences, and notes what it is built from.
func (g *generator) plan(ctx context.Context, a *automaton, method Method, given [][]int32) (*fsm.Suite, error) {
	w, err := a.parseAll(g.W)
	if err != nil {
		return nil, err
	}
	o := fsm.Options{Method: completeMethods[method], ExtraStates: g.ExtraStates, W: w, Given: given,
		DefinedOnly: g.DefinedOnly || g.suite.NoRefusals, KeepPrefixes: g.KeepPrefixes, Limit: int64(g.Limit), Progress: g.Progress}
	if g.Method == Thorough {
		o.MaxLength = g.MaxLength
	}
	plan, err := a.Plan(ctx, o)
	if large, ok := errors.AsType[*fsm.TooLargeError](err); ok {
		return nil, g.tooManySteps(large.Steps)
	} else if err != nil {
		return nil, err
	}
	s := g.suite
	s.States, s.Sequences = a.States(), int(plan.Tests)
	if len(w) > 0 {
		for _, group := range a.Unseparated(w) {
			ids := make([]string, len(group))
			for i, state := range group {
				ids[i] = g.source.States[state].ID
			}
			s.Unseparated = append(s.Unseparated, ids)
		}
	}
	s.basis = func(ctx context.Context) (Basis, error) { return a.basis(ctx, w) }
	return plan, nil
}

// direct streams a Mealy machine's tests. Its steps are the transitions that can be reached, in the model's order,
// and then the refusals that the tests meet.
func (g *generator) direct(ctx context.Context, a *automaton, plan *fsm.Suite, space *search.Space) error {
	type cell struct{ step, next int32 }
	s, inputs, start := g.suite, len(a.letters), g.core.Start.State
	cells := slices.Repeat([]cell{{step: -1}}, len(g.core.Out)*inputs)
	fill := func(state, input int32) {
		result, _ := g.core.Step(new(expr.Env), core.Config{State: state}, a.call(input)) // Exploring met no fault.
		cells[int(state)*inputs+int(input)] = cell{int32(len(s.Steps)), result.Next.State}
		s.Steps = append(s.Steps, g.step(core.Config{State: state}, a.call(input), result))
	}
	s.Steps = make([]Step, 0, len(g.core.Arcs))
	for _, arc := range g.core.Distinct() {
		if a.Reachable(arc.From) {
			fill(arc.From, arc.Input)
		}
	}
	s.Tests, s.Length = int(plan.Tests), int(plan.Steps)
	var remaining [][]int32
	s.each = func(ctx context.Context, yield func([]int32) bool) error {
		var test []int32
		more := true
		send := func(sequence []int32) bool {
			test = test[:0]
			state := start
			for _, input := range sequence {
				c := &cells[int(state)*inputs+int(input)]
				if c.step < 0 {
					fill(state, input)
				}
				test, state = append(test, c.step), c.next
			}
			more = yield(test)
			return more
		}
		err := plan.Each(ctx, send)
		for i := 0; i < len(remaining) && more && err == nil; i++ {
			send(remaining[i])
		}
		return err
	}
	if len(s.Steps) == len(cells) && s.States == len(g.core.Out) {
		return nil
	}
	// One pass now completes the table, so that later ones change nothing.
	fired := make([]bool, len(g.core.Arcs))
	err := s.each(ctx, func(test []int32) bool {
		for _, i := range test {
			if step := &s.Steps[i]; !step.Refused() {
				fired[step.Transition] = true
			}
		}
		return true
	})
	for _, r := range drive.Remaining(space, fired) {
		sequence := make([]int32, r.Length)
		for i, step := range r.Steps() {
			sequence[i] = step.Call.Input
		}
		remaining, s.Tests, s.Length = append(remaining, sequence), s.Tests+1, s.Length+r.Length
	}
	if s.Length > g.Limit {
		return g.tooManySteps(int64(s.Length))
	}
	return err
}

// send runs a Mealy machine's sequences. A refused step changes no state, so it can be left out.
func (g *generator) send(ctx context.Context, a *automaton, plan *fsm.Suite, space *search.Space) (*drive.Tree, error) {
	tree := drive.NewTree(g.core, g.given)
	return tree, plan.Each(ctx, func(sequence []int32) bool {
		r := search.Start(g.core)
		for _, input := range sequence {
			if next := space.Try(r, a.call(input)); next != nil && (next.Arc != nil || !g.suite.NoRefusals) {
				r = next
			}
		}
		tree.Require(r)
		return true
	})
}

// drive applies the test function to each sequence of functions.
func (g *generator) drive(ctx context.Context, a *automaton, plan *fsm.Suite, space *search.Space) (*drive.Tree, error) {
	d := drive.NewDriver(space, drive.NewTree(g.core, g.given), !g.suite.NoRefusals)
	var failure *search.Failure
	done := 0
	err := plan.Each(ctx, func(sequence []int32) bool {
		if done++; g.Progress != nil && done%64 == 0 {
			g.Progress(done, int(plan.Tests))
		}
		failure = d.Drive(sequence)
		return failure == nil && ctx.Err() == nil
	})
	if err != nil {
		return nil, err
	} else if failure != nil {
		return nil, &InvalidError{[]Problem{g.failureProblem(failure)}}
	}
	for _, gap := range d.Gaps {
		g.suite.Gaps = append(g.suite.Gaps, Gap{a.spell(gap.Functions)[0], gap.Sequences, gap.Proved, gap.Detour})
	}
	for _, pair := range d.Confused {
		g.suite.Confused = append(g.suite.Confused, [2]string{a.letters[pair[0]], a.letters[pair[1]]})
	}
	return d.Tree, nil
}

func (g *generator) tour(ctx context.Context) error {
	space, err := g.explore()
	if err != nil {
		return err
	}
	tree := drive.NewTree(g.core, g.given)
	runs, least, err := drive.Tour(ctx, space, tree.Fired(len(g.core.Arcs)), g.MaxLength, g.Limit)
	if costly, ok := errors.AsType[*tour.CostError](err); ok {
		return g.tooManySteps(int64(costly.AtLeast))
	} else if err != nil {
		return err
	}
	for _, r := range runs {
		tree.Add(r)
	}
	if len(g.given) == 0 {
		g.suite.Least = least
	}
	return g.keep(tree)
}

// keep makes the tests that were added to a tree the suite.
func (g *generator) keep(tree *drive.Tree) error {
	s, tests := g.suite, tree.Added(g.KeepPrefixes)
	fired := map[int]bool{}
	for _, r := range tree.Steps {
		step := g.step(r.Before.Next, r.Call, r.Result)
		s.Steps, fired[step.Transition] = append(s.Steps, step), true
	}
	// Revising a test's arguments can fire a transition that exploring did not.
	s.Unfired = slices.DeleteFunc(s.Unfired, func(u Unfired) bool { return fired[u.Transition] })
	for test := range tests {
		s.Tests, s.Length = s.Tests+1, s.Length+len(test)
	}
	if s.Length > g.Limit {
		return g.tooManySteps(int64(s.Length))
	}
	s.each = func(ctx context.Context, yield func([]int32) bool) error {
		for test := range tests {
			if ctx.Err() != nil || !yield(test) {
				break
			}
		}
		return ctx.Err()
	}
	return nil
}
