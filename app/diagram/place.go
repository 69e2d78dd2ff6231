package diagram

import (
	"context"
	"slices"

	"eventour/app/project"
	"eventour/esg"
	"eventour/xmachine"
)

// Place returns p with a position for every event, state, entry and exit; those present are kept.
// It changes nothing that p holds, and returns p itself when no position is missing. Its only error is ctx's.
func Place(ctx context.Context, p *project.Project) (*project.Project, error) {
	return reshapeProject(ctx, p, place)
}

// Spread is [Place] for a project drawn in another tool: it also moves nodes apart until none overlap,
// keeping the look of the drawing, and takes edges round the nodes and labels that they would run through.
func Spread(ctx context.Context, p *project.Project) (*project.Project, error) {
	return reshapeProject(ctx, p, spread)
}

// ArrangeGraph returns a copy of g laid out afresh from left to right, with bends that take arcs round nodes.
func ArrangeGraph(ctx context.Context, g esg.Graph) (esg.Graph, error) {
	d := graphDraft(&g)
	if _, err := arrange(ctx, d); err != nil {
		return g, err
	}
	return d.intoGraph(g), nil
}

// ArrangeMachine is [ArrangeGraph] for a machine.
func ArrangeMachine(ctx context.Context, m xmachine.Machine) (xmachine.Machine, error) {
	d := machineDraft(&m)
	if _, err := arrange(ctx, d); err != nil {
		return m, err
	}
	return d.intoMachine(m), nil
}

// A reshaper sets the positions and bends of a draft.
type reshaper func(context.Context, draft) (changed bool, err error)

func reshapeProject(ctx context.Context, p *project.Project, reshape reshaper) (*project.Project, error) {
	next, result := *p, p
	next.Graphs, next.Machines = slices.Clone(p.Graphs), slices.Clone(p.Machines)
	for i, g := range p.Graphs {
		d := graphDraft(&g)
		if changed, err := reshape(ctx, d); err != nil {
			return nil, err
		} else if changed {
			next.Graphs[i], result = d.intoGraph(g), &next
		}
	}
	for i, m := range p.Machines {
		d := machineDraft(&m)
		if changed, err := reshape(ctx, d); err != nil {
			return nil, err
		} else if changed {
			next.Machines[i], result = d.intoMachine(m), &next
		}
	}
	return result, nil
}

func (d draft) intoGraph(g esg.Graph) esg.Graph {
	g.Events, g.Arcs = slices.Clone(g.Events), slices.Clone(g.Arcs)
	for i := range g.Events {
		at := d.Nodes[i].At
		g.Events[i].X, g.Events[i].Y = &at.X, &at.Y
	}
	entry, exit := esg.Point(d.Nodes[len(g.Events)].At), esg.Point(d.Nodes[len(g.Events)+1].At)
	g.Entry, g.Exit = &entry, &exit
	for i := range g.Arcs {
		g.Arcs[i].Bend, g.Arcs[i].Via = d.Edges[i].Bend, ModelPoints(d.Edges[i].Via)
	}
	return g
}

func (d draft) intoMachine(m xmachine.Machine) xmachine.Machine {
	m.States, m.Transitions = slices.Clone(m.States), slices.Clone(m.Transitions)
	for i := range m.States {
		at := d.Nodes[i].At
		m.States[i].X, m.States[i].Y = &at.X, &at.Y
	}
	for i := range m.Transitions {
		m.Transitions[i].Bend, m.Transitions[i].Via = d.Edges[i].Bend, ModelPoints(d.Edges[i].Via)
	}
	return m
}
