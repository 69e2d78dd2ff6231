package esg

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"eventour/esg/tour"
)

// A setting is the use of a graph that takes the fewest steps to reach and to leave.
type setting struct {
	// first is the place of the graph's first event, and enter and leave are the ends of its cheapest sequence there.
	first, enter, leave int32
	steps               int
}

// layerByLayer bounds a layered suite of sequences longer than pairs, which no resolved arcs stand for. Each graph
// gets tests of its own: the shortest way to it, one of its sequences with the cheapest fillings, and the shortest way out.
func (m *Model) layerByLayer(ctx context.Context, o Options, stocks []stock) (*Suite, error) {
	previous := make([][]int32, len(m.next))
	for v, heads := range m.next {
		for _, w := range heads {
			previous[w] = append(previous[w], int32(v))
		}
	}
	fromEntry, toExit := distances(m.next, m.entry()), distances(previous, m.exit())
	s := &Suite{MaxLength: o.MaxLength}
	needs, hardest := 0, 0
	for i, at := range m.settings(stocks, fromEntry, toExit) {
		n, err := m.layers[i].network(ctx, o.Length, stocks)
		if err != nil {
			return nil, err
		}
		t, err := o.tour(ctx, n.Network, at.steps)
		if beyond, ok := errors.AsType[*tour.BoundError](err); ok {
			t.Bound = beyond.Needs
		} else if err != nil {
			return nil, err
		}
		longest := at.steps + t.Bound
		sequences := n.short
		for _, walk := range t.Walks {
			sequences = append(sequences, n.events(walk))
		}
		// All the first events of a refinement follow the same events, and all its last lead to the same.
		lead, trail := descend(previous, fromEntry, at.enter), descend(m.next, toExit, at.leave)
		slices.Reverse(lead)
		for _, sequence := range sequences {
			events := append(m.fill(slices.Clone(lead), stocks, int32(i), at.first, sequence, false), trail...)
			if s.add(Test{Events: events}); s.Steps > o.Limit {
				return nil, tooManySteps(s.Steps, o.Limit)
			}
			longest = max(longest, len(events))
		}
		if longest > needs {
			needs, hardest = longest, i
		}
		s.Covers += n.goals
	}
	if !o.allow(needs) {
		return nil, fmt.Errorf("tests of at most %d steps cannot cover the graph %q; the least Options.MaxLength that covers everything is %d",
			o.MaxLength, m.layers[hardest].name, needs)
	}
	s.MaxLength = o.MaxLength
	return s, nil
}

// settings returns that of each layer.
func (m *Model) settings(stocks []stock, fromEntry, toExit []int32) []setting {
	settings := slices.Repeat([]setting{{steps: -1}}, len(m.layers))
	var visit func(layer, first int32)
	visit = func(layer, first int32) {
		events := m.fill(nil, stocks, layer, first, stocks[layer].cheapest, false)
		enter, leave := events[0], events[len(events)-1]
		steps := int(fromEntry[enter]+toExit[leave]) - 2
		if settings[layer].steps >= 0 && steps >= settings[layer].steps {
			return
		}
		settings[layer] = setting{first, enter, leave, steps}
		for v, child := range m.layers[layer].child {
			if child >= 0 {
				visit(child, m.places[first+int32(v)].inner)
			}
		}
	}
	visit(0, 0)
	return settings
}

// descend returns the events on a shortest way from v to the node at distance 0, without either.
func descend(neighbours [][]int32, dist []int32, v int32) (events []int32) {
	for dist[v] > 1 {
		nearer := dist[v] - 1
		v = neighbours[v][slices.IndexFunc(neighbours[v], func(w int32) bool { return dist[w] == nearer })]
		events = append(events, v)
	}
	return events
}
