package xmachine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"eventour/esg"
	"eventour/xmachine/internal/core"
)

// A View reads a machine as an event sequence graph. Its events are the transitions that the diagram can reach, one
// following another where the states meet. A test starts in the initial state and may end anywhere.
type View struct {
	// Transitions has the position of each event's transition.
	Transitions []int
	// Events numbers the events and expands tests. It has none of the arcs between events, which can be millions, so
	// take attributes from [View.Attributes].
	Events *esg.Model

	machine *core.Machine
}

// View returns the machine's graph view, or a [*LimitError] if it has more transitions than a graph can have events.
func (m *Model) View() (*View, error) {
	v, distances := &View{machine: m.core}, m.core.Distances(nil)
	for _, arc := range m.core.Distinct() {
		if distances[arc.From] >= 0 {
			v.Transitions = append(v.Transitions, int(arc.ID))
		}
	}
	if len(v.Transitions) == 0 {
		return nil, errors.New("no transition leaves the initial state, so the machine has no events to measure; draw one")
	} else if len(v.Transitions) > esg.MaxEvents {
		return nil, &LimitError{int64(len(v.Transitions)), esg.MaxEvents, "the machine has %s transitions to measure",
			"choose an order that needs no clusters of events"}
	}
	g := esg.Graph{Name: cmp.Or(m.source.Name, "Machine")}
	for event := range v.Transitions {
		id := strconv.Itoa(event)
		g.Events, g.Arcs = append(g.Events, esg.Event{ID: id}), append(g.Arcs, esg.Arc{From: esg.Entry, To: id}, esg.Arc{From: id, To: esg.Exit})
	}
	var err error
	v.Events, err = esg.Compile([]esg.Graph{g}, g.Name)
	return v, err
}

// Attributes is [esg.Model.Attributes] for the whole view. What depends on the arcs is counted on the states.
func (v *View) Attributes(ctx context.Context, tests []esg.Test) (*esg.Attributes, error) {
	a, err := v.Events.Attributes(ctx, tests)
	if err != nil {
		return nil, err
	}
	m := v.machine
	into := make([][]int32, len(m.Out))
	for _, t := range v.Transitions {
		arc := m.Arcs[t]
		into[arc.To] = append(into[arc.To], arc.From)
	}
	reach, err := transitionsReached(ctx, m, into)
	if err != nil {
		return nil, err
	}
	distances := m.Distances(nil)
	for event, t := range v.Transitions {
		arc := m.Arcs[t]
		before, after := len(into[arc.From]), len(m.Out[arc.To])
		in, out, faulty := before, after+1, 2*len(v.Transitions)-1-before-after
		if arc.From == m.Start.State {
			in++
		}
		if arc.From == arc.To {
			faulty++
		}
		x := a.Values[event]
		x[0], x[1], x[2], x[4], x[5] = float64(distances[arc.From]+1), float64(in+out), float64(reach[arc.To]), float64(in-out), float64(faulty)
	}
	return a, nil
}

// transitionsReached counts the transitions that lie ahead of each state that some transition leads to.
// It searches once for each strongly connected component, whose states all have the same count.
func transitionsReached(ctx context.Context, m *core.Machine, into [][]int32) ([]int, error) {
	reach, seenFrom := slices.Repeat([]int{-1}, len(m.Out)), slices.Repeat([]int{-1}, len(m.Out))
	var queue []int32
	for root := range m.Out {
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if reach[root] >= 0 || len(into[root]) == 0 {
			continue
		}
		total := 0
		queue, seenFrom[root] = append(queue[:0], int32(root)), root
		for i := 0; i < len(queue); i++ {
			for _, arc := range m.Out[queue[i]] {
				if total++; seenFrom[arc.To] != root {
					queue, seenFrom[arc.To] = append(queue, arc.To), root
				}
			}
		}
		queue, reach[root] = queue[:1], total
		for i := 0; i < len(queue); i++ {
			for _, from := range into[queue[i]] {
				if seenFrom[from] == root && reach[from] < 0 {
					queue, reach[from] = append(queue, from), total
				}
			}
		}
	}
	return reach, nil
}
