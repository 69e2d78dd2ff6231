package graph

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"eventour/app/model"
	"eventour/app/project"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// Moves implements [model.Drawn].
func (g *Model) Moves(s *suite.Suite, t suite.Test) []model.Move {
	walk := g.walk(newMatcher(context.Background(), g.compiled), s, t)
	if walk.Choices == nil {
		return g.movesBetween(walk.Events, walk.Faulty)
	}
	moves := g.movesAlong(walk)
	if walk.FaultyPair() {
		last := len(walk.Events) - 1
		moves = append(moves, slices.DeleteFunc(g.movesBetween(walk.Events, true), func(m model.Move) bool { return m.Step < last })...)
	}
	return moves
}

// movesBetween returns the moves from each event to the next, by the first arc that joins them.
func (g *Model) movesBetween(events []int32, refused bool) []model.Move {
	var moves []model.Move
	// at and graphs hold the latest event, and its graph, at each depth that is open.
	var at, graphs []string
	move := func(depth int, to string, step int) {
		moves = append(moves, model.Move{Model: graphs[depth], Within: slices.Clone(at[:depth]), From: at[depth], To: to,
			Edge: g.arcs().find(graphs[depth], at[depth], to), Step: step})
		at[depth] = to
	}
	leave := func(keep, step int) {
		for len(at) > keep {
			move(len(at)-1, esg.Exit, step)
			at, graphs = at[:len(at)-1], graphs[:len(at)-1]
		}
	}
	for _, v := range g.compiled.Expand(nil, events) {
		row, depth := g.compiled.Rows()[v.Row], int(v.Depth)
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

// movesAlong returns those of a test whose ways are known.
func (g *Model) movesAlong(t esg.Test) (moves []model.Move) {
	var within []string
	follow := func(way int32, step int, edges bool) {
		for _, p := range g.compiled.Passages(way) {
			if p.Arc == nil {
				return
			}
			if p.From == esg.Entry && len(moves) > 0 {
				within = append(slices.Clip(within), moves[len(moves)-1].To)
			}
			moves = append(moves, model.Move{Model: p.Graph, Within: within, From: p.From, To: p.Arc.To, Edge: -1, Step: step})
			if edges {
				moves[len(moves)-1].Edge = g.arcs().positions[p.Arc]
			}
			if p.Arc.To == esg.Exit && len(within) > 0 {
				within = slices.Clip(within[:len(within)-1])
			}
		}
	}
	for k, c := range t.Choices {
		if c.Way >= 0 {
			follow(c.Way, k, !t.Faulty || k < len(t.Choices)-1)
		}
	}
	if t.Exit >= 0 {
		follow(t.Exit, len(t.Choices), true)
	}
	return moves
}

// An arcIndex finds an arc's position in its graph, by the arc itself or by its graph and ends.
type arcIndex struct {
	positions map[*esg.Arc]int
	byEnds    map[[3]string]int
}

// newArcIndex builds the index when it is first asked for.
func newArcIndex(p *project.Project) func() arcIndex {
	return sync.OnceValue(func() arcIndex {
		index := arcIndex{map[*esg.Arc]int{}, map[[3]string]int{}}
		for _, g := range p.Graphs {
			for i, arc := range slices.Backward(g.Arcs) {
				index.positions[&g.Arcs[i]], index.byEnds[[3]string{g.Name, arc.From, arc.To}] = i, i
			}
		}
		return index
	})
}

func (x arcIndex) find(graph, from, to string) int {
	if i, ok := x.byEnds[[3]string{graph, from, to}]; ok {
		return i
	}
	return -1
}

// newLabels builds the labels when they are first asked for.
func newLabels(p *project.Project) func() map[[2]string]string {
	return sync.OnceValue(func() map[[2]string]string {
		labels := map[[2]string]string{}
		for _, g := range p.Graphs {
			labels[[2]string{g.Name, esg.Entry}], labels[[2]string{g.Name, esg.Exit}] = "the entry", "the exit"
			for _, e := range g.Events {
				labels[[2]string{g.Name, e.ID}] = fmt.Sprintf("%q", e.Label())
			}
		}
		return labels
	})
}

// EdgeName implements [model.Drawn].
func (g *Model) EdgeName(m model.Move) string {
	labels := g.labels()
	return fmt.Sprintf("the arc from %s to %s in %s", labels[[2]string{m.Model, m.From}], labels[[2]string{m.Model, m.To}], m.Model)
}

// StepElement implements [model.Drawn].
func (g *Model) StepElement(m model.Move) model.Element {
	return model.Element{Model: m.Model, Node: m.To, Edge: -1}
}

// Requirements implements [model.Drawn].
func (g *Model) Requirements() iter.Seq2[model.Element, []string] {
	return func(yield func(model.Element, []string) bool) {
		for _, row := range g.compiled.Rows() {
			if !yield(model.Element{Model: row.Graph, Node: row.Event.ID, Edge: -1}, row.Event.Requirements) {
				return
			}
		}
	}
}
