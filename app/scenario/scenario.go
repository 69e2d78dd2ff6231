// Package scenario builds a test step by step, offering only the steps that the model allows next.
package scenario

import (
	"context"
	"slices"

	"eventour/app"
	"eventour/app/compare"
	"eventour/app/model"
	"eventour/prioritize/suite"
)

// A Draft is the start of a test. It is never changed.
type Draft struct {
	// Suite holds the steps so far, as its one test.
	Suite *suite.Suite
	// Finished says that a test may end here.
	Finished bool
	Next     []Choice
}

// A Choice is a step that may come next, with the moves that lead to it from the last.
type Choice struct {
	// Step is a position in the steps of the analysis's suite, so a step's values are some that the suite tries.
	Step  int32
	Moves []model.Move
}

// Of returns the draft that has these steps of a's suite. It takes time in the suite's distinct steps times the draft's.
func Of(ctx context.Context, a *app.Analysis, steps []int32) (*Draft, error) {
	d := &Draft{Suite: &suite.Suite{Steps: a.Suite.Steps, Tests: []suite.Test{{Steps: steps}}}}
	if err := d.findNext(ctx, a, steps); err != nil || len(steps) == 0 {
		return d, err
	}
	diff, err := compare.Models(ctx, a.Project, a.Project, a.Model.Name())
	if err != nil {
		return nil, err
	}
	replayed, err := a.Model.(model.Revisable).Revise(ctx, model.Baseline{Model: a.Model, Diff: diff, Suite: d.Suite, Complete: true}, a.Options, nil)
	if err != nil {
		return nil, err
	}
	if d.Finished = len(replayed.Tests) == 1; d.Finished {
		// These steps expect what the model answers in this very test.
		d.Suite = &suite.Suite{Steps: replayed.Suite.Steps, Tests: []suite.Test{{Steps: replayed.Tests[0].Steps}}}
	}
	return d, nil
}

func (d *Draft) findNext(ctx context.Context, a *app.Analysis, steps []int32) error {
	table, simulation := a.Suite.Steps, a.Model.(model.Simulator).Simulate()
	state := ""
	if len(steps) > 0 {
		state = table[steps[len(steps)-1]].To
	} else if len(a.Suite.Tests) > 0 {
		state = table[a.Suite.Tests[0].Steps[0]].From
	}
	offered := map[[2]string]bool{}
	for i := range table {
		step := &table[i]
		if step.Refused || step.From != state || offered[[2]string{step.ID, step.Call()}] {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		longer := append(slices.Clip(steps), int32(i))
		if !allows(simulation, table, longer) {
			continue
		}
		moves := slices.DeleteFunc(a.Moves(suite.Test{Steps: longer}), func(m model.Move) bool { return m.Step != len(steps) })
		offered[[2]string{step.ID, step.Call()}], d.Next = true, append(d.Next, Choice{int32(i), moves})
	}
	return nil
}

// allows reports whether the model takes the steps, and answers the last with its output.
func allows(simulation model.Simulation, table []suite.Step, steps []int32) bool {
	simulation.Reset()
	var answer model.Answer
	var err error
	for _, i := range steps {
		if answer, err = simulation.Do(model.RequestOf(&table[i])); err != nil || answer.Refused {
			return false
		}
	}
	return answer.Output == table[steps[len(steps)-1]].Output
}

// Fork returns, for each choice, the first of its moves in which the choices differ, or its last.
func Fork(choices []Choice) []model.Move {
	same := func(a, b model.Move) bool { return a.Model == b.Model && a.To == b.To && a.Edge == b.Edge }
	depth := 0
	for len(choices) > 0 && !slices.ContainsFunc(choices, func(c Choice) bool {
		return depth >= len(c.Moves)-1 || !same(c.Moves[depth], choices[0].Moves[depth])
	}) {
		depth++
	}
	var moves []model.Move
	for _, c := range choices {
		moves = append(moves, c.Moves[depth])
	}
	return moves
}

// Through returns the choices that arrive at one of the nodes of a diagram, or take one of its edges.
func Through(choices []Choice, diagram string, nodes []string, edges []int) []Choice {
	return slices.DeleteFunc(slices.Clone(choices), func(c Choice) bool {
		return !slices.ContainsFunc(c.Moves, func(m model.Move) bool {
			return m.Model == diagram && (slices.Contains(nodes, m.To) || slices.Contains(edges, m.Edge))
		})
	})
}
