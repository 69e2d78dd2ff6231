package app

import (
	"context"
	"slices"
	"sync"

	"eventour/app/project"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// A Move is one arc or transition that a test takes, in the diagram where it is drawn.
type Move struct {
	// Model names the graph or machine. Within lists the ids of the compound events around it, from the root down.
	Model  string
	Within []string
	// From and To are ids of events or states, or the entry or exit. Edge is the position of the arc or transition,
	// or -1 for a step that is refused.
	From, To string
	Edge     int
	// Step is the position in the test of the step that the move leads to; the moves after the last step have the
	// test's length. The last move of each step arrives at its plain event or state.
	Step int
}

// Moves returns the way that a test takes through the diagrams. It is nil for an imported suite.
func (a *Analysis) Moves(t suite.Test) []Move { return a.source.moves(a.Suite, t) }

// Walked counts how often the tests take each edge, by the name of its graph or machine and its position there.
func (a *Analysis) Walked(ctx context.Context, tests []suite.Test) (map[string]map[int]int, error) {
	counts := map[string]map[int]int{}
	for _, t := range tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, move := range a.Moves(t) {
			if counts[move.Model] == nil {
				counts[move.Model] = map[int]int{}
			}
			if move.Edge >= 0 {
				counts[move.Model][move.Edge]++
			}
		}
	}
	return counts, nil
}

func (g graphSource) moves(s *suite.Suite, t suite.Test) []Move {
	events := make([]int32, len(t.Steps))
	for i, step := range t.Steps {
		events[i] = step % int32(g.model.Events())
	}
	refused := len(t.Steps) > 0 && s.Steps[t.Steps[len(t.Steps)-1]].Refused
	var moves []Move
	// at and graphs hold the latest event, and its graph, at each depth that is open.
	var at, graphs []string
	move := func(depth int, to string, step int) {
		moves = append(moves, Move{Model: graphs[depth], Within: slices.Clone(at[:depth]), From: at[depth], To: to,
			Edge: g.arcs().find(graphs[depth], at[depth], to), Step: step})
		at[depth] = to
	}
	leave := func(keep, step int) {
		for len(at) > keep {
			move(len(at)-1, esg.Exit, step)
			at, graphs = at[:len(at)-1], graphs[:len(at)-1]
		}
	}
	for _, v := range g.model.Expand(nil, events) {
		row, depth := g.model.Rows()[v.Row], int(v.Depth)
		if leave(depth+1, int(v.Step)); depth == len(at) {
			at, graphs = append(at, esg.Entry), append(graphs, row.Graph)
		}
		move(depth, row.Event.ID, int(v.Step))
	}
	if !refused {
		leave(0, len(events))
	}
	for i := range moves {
		if refused && moves[i].Step == len(events)-1 {
			moves[i].Edge = -1
		}
	}
	return moves
}

// An arcIndex finds an arc's position in its graph.
type arcIndex map[[3]string]int

// newArcIndex builds the index when it is first asked for.
func newArcIndex(p *project.Project) func() arcIndex {
	return sync.OnceValue(func() arcIndex {
		index := arcIndex{}
		for _, g := range p.Graphs {
			for i, arc := range g.Arcs {
				index[[3]string{g.Name, arc.From, arc.To}] = i
			}
		}
		return index
	})
}

func (x arcIndex) find(graph, from, to string) int {
	if i, ok := x[[3]string{graph, from, to}]; ok {
		return i
	}
	return -1
}
