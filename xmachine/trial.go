package xmachine

import (
	"context"
	"fmt"
	"sync"

	"eventour/xmachine/internal/core"
	"eventour/xmachine/internal/search"
)

// Basis is [Suite.Basis] without a suite, so it also serves where that would be too large. W is as in [Options].
func (m *Model) Basis(ctx context.Context, w []string) (Basis, error) {
	a, err := m.automaton(ctx, search.NewSolver(ctx, m.core, 1))
	if err != nil {
		return Basis{}, err
	}
	given, err := a.parseAll(w)
	if err != nil {
		return Basis{}, err
	}
	return a.basis(ctx, given)
}

// A Trial is a sequence of a [Basis] with inputs found for it.
type Trial struct {
	Steps []Step
	// Tried counts the items of the sequence that have a step. It ends at a function without a transition, whose input
	// is sent all the same. Stuck says that it ends before a function for which no inputs were found.
	Tried int
	Stuck bool
	// Direct counts the last steps that stand for the last items tried. Any before them are a detour.
	Direct int
}

// Try finds inputs for sequences of functions, or of a Mealy machine's inputs, each from the start.
// A fault on the way gives an [*InvalidError].
func (m *Model) Try(ctx context.Context, seed uint64, sequences [][]string) ([]Trial, error) {
	solver := search.NewSolver(ctx, m.core, seed)
	t := trier{Model: m, solver: solver, space: sync.OnceValue(func() *search.Space { return search.Glance(solver) }), letters: m.functions}
	if m.Mealy() {
		t.letters = m.inputs
		for i := range m.core.Inputs {
			t.inputs = append(t.inputs, solver.NewGoal(int32(i)))
		}
	}
	trials := make([]Trial, len(sequences))
	for i, sequence := range sequences {
		var err error
		if trials[i], err = t.try(sequence); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, err
		}
	}
	return trials, nil
}

type trier struct {
	*Model
	solver  *search.Solver
	space   func() *search.Space
	letters map[string]int32
	// inputs has a goal for each input of a Mealy machine, and is nil for any other.
	inputs []*search.Goal
}

func (t trier) try(sequence []string) (trial Trial, err error) {
	run := search.Start(t.core)
	for _, name := range sequence {
		letter, ok := t.letters[name]
		if !ok {
			return trial, fmt.Errorf("the machine %s has no %s", quote(t.source.Name), quote(name))
		}
		a, detour := t.approach(run, letter)
		if trial.Stuck = a.Verdict != search.Found; trial.Stuck {
			break
		}
		var failure *search.Failure
		if run, failure = t.solver.Fire(a.Run, a.Call); failure != nil {
			return trial, &InvalidError{[]Problem{t.failureProblem(failure)}}
		}
		if trial.Tried, trial.Direct = trial.Tried+1, trial.Direct+1; detour {
			trial.Direct = 1
		}
		if t.inputs == nil && (run.Arc == nil || run.Arc.Function != letter) {
			break
		}
	}
	trial.Steps = t.steps(run)
	return trial, nil
}

// approach finds the call for a letter after a run or, failing that, after another run to the same state.
func (t trier) approach(run *search.Run, letter int32) (a search.Approach, detour bool) {
	if t.inputs != nil {
		return search.Approach{Run: run, Call: core.Call{Input: letter, Args: t.inputs[letter].Args}, Verdict: search.Found}, false
	}
	if a = t.solver.Revise(run, t.solver.Enabling(letter)); a.Verdict == search.Found {
		return a, false
	}
	return t.space().Reach(run.Next.State, t.solver.Enabling(letter)), true
}
