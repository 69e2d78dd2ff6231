package machine

import (
	"fmt"
	"iter"

	"eventour/app/model"
	"eventour/prioritize/suite"
)

// Moves implements [model.Drawn].
func (m *Model) Moves(s *suite.Suite, t suite.Test) []model.Move {
	moves := make([]model.Move, len(t.Steps))
	for i, position := range t.Steps {
		step := &s.Steps[position]
		moves[i] = model.Move{Model: m.compiled.Machine().Name, From: step.From, To: step.To, Edge: m.transition(step), Step: i}
	}
	return moves
}

// EdgeName implements [model.Drawn].
func (m *Model) EdgeName(move model.Move) string {
	return fmt.Sprintf("%s from %s to %s", m.compiled.Machine().Transitions[move.Edge].Function, m.labels[move.From], m.labels[move.To])
}

// StepElement implements [model.Drawn]. A refused step has no transition, so its state stands for it.
func (m *Model) StepElement(move model.Move) model.Element {
	if move.Edge < 0 {
		return model.Element{Model: move.Model, Node: move.From, Edge: -1}
	}
	return model.Element{Model: move.Model, Edge: move.Edge}
}

// Requirements implements [model.Drawn]. A function comes with each of its transitions, and once on its own, since it
// may have none.
func (m *Model) Requirements() iter.Seq2[model.Element, []string] {
	machine := m.compiled.Machine()
	return func(yield func(model.Element, []string) bool) {
		for _, s := range machine.States {
			if !yield(model.Element{Model: machine.Name, Node: s.ID, Edge: -1}, s.Requirements) {
				return
			}
		}
		for _, f := range machine.Functions {
			if !yield(model.Element{Model: machine.Name, Edge: -1}, f.Requirements) {
				return
			}
		}
		ofFunction := requirementsOf(machine).ofFunction
		for i, t := range machine.Transitions {
			if !yield(model.Element{Model: machine.Name, Edge: i}, ofFunction[t.Function]) {
				return
			}
		}
	}
}
