package graph

import (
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
	events := make([]int32, len(t.Steps))
	for i, step := range t.Steps {
		events[i] = step % int32(g.compiled.Events())
	}
	refused := s.EndsRefused(t)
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
