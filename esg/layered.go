package esg

import (
	"context"
	"slices"

	"eventour/esg/tour"
)

// A stock is the sequences of one graph, over its own events, that the layered suite must use.
type stock struct {
	sequences [][]int32
	// cheapest fills a compound event once all sequences are used. It resolves to cost steps.
	cheapest []int32
	cost     int
	// passages counts the compound events that will be filled from this stock; users, the graphs yet to add some.
	passages, users int
	used            int
}

// layered covers each graph on its own, the deepest first. A graph's sequences must pass through each compound event
// often enough to use up its refinement's, so the last graph to use a refinement makes up what is missing.
func (m *Model) layered(ctx context.Context, o Options) (*Suite, error) {
	stocks := make([]stock, len(m.layers))
	for _, l := range m.layers {
		for _, child := range l.children() {
			stocks[child].users++
		}
	}
	s := &Suite{}
	for _, i := range m.bottomUp() {
		covers, err := m.layers[i].cover(ctx, o, stocks, &stocks[i])
		if err != nil {
			return nil, err
		}
		s.Covers += covers
	}
	steps := 0
	for _, own := range stocks {
		// Fillers apart, this is every step of the suite.
		for _, sequence := range own.sequences {
			steps += len(sequence)
		}
		steps -= own.passages
		steps += (max(own.passages, len(own.sequences)) - len(own.sequences)) * own.cost
	}
	if steps > o.Limit {
		return nil, tooManySteps(steps, o.Limit)
	}
	for _, sequence := range stocks[0].sequences {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.add(Test{Events: m.fill(nil, stocks, 0, 0, sequence, true)})
	}
	tooLong := o.MaxLength > 0 && slices.ContainsFunc(s.Tests, func(t Test) bool { return len(t.Events) > o.MaxLength })
	if !tooLong && len(o.Have) == 0 {
		s.MaxLength = o.MaxLength
		return s, nil
	}
	if o.Length > 2 {
		cut, err := m.layerByLayer(ctx, o, stocks)
		if err != nil {
			return nil, err
		}
		cut.Unbounded = s.Steps
		return cut, nil
	}
	// Each of a graph's own arcs shows as some resolved arc, so covering the same resolved arcs keeps the guarantee.
	again, err := m.cover(ctx, o, s.Tests)
	if err != nil {
		return nil, err
	}
	again.Covers, again.Least = s.Covers, 0
	if len(o.Have) == 0 {
		again.Unbounded = s.Steps
	}
	return again, nil
}

// children returns the layers that refine this one's events, each once.
func (l *layer) children() []int32 {
	children := slices.Compact(slices.Sorted(slices.Values(l.child)))
	return slices.DeleteFunc(children, func(child int32) bool { return child < 0 })
}

// network returns the layer's own, in which a compound event costs the steps of its cheapest filling.
func (l *layer) network(ctx context.Context, length int, stocks []stock) (*network, error) {
	next := make([][]int32, len(l.next))
	for v := range next {
		next[v] = slices.Sorted(slices.Values(l.next[v]))
	}
	n, err := newNetwork(ctx, next, length)
	if err != nil {
		return nil, err
	}
	short := make([]Test, len(n.short))
	for i, events := range n.short {
		short[i].Events = events
	}
	n.waive(short)
	for i, v := range n.emits {
		if v >= 0 && l.child[v] >= 0 {
			n.Arcs[i].Cost = int32(stocks[l.child[v]].cost)
		}
	}
	return n, nil
}

// cover fills own, and returns the number of sequences covered.
func (l *layer) cover(ctx context.Context, o Options, stocks []stock, own *stock) (int, error) {
	n, err := l.network(ctx, o.Length, stocks)
	if err != nil {
		return 0, err
	}
	gates := n.addGates(l.child)
	if own.cheapest, own.cost, err = n.cheapest(ctx); err != nil {
		return 0, err
	}
	for _, child := range l.children() {
		stocks[child].users--
	}
	for {
		t, err := tour.Cover(ctx, n.Network, o.Limit)
		if err != nil {
			return 0, err
		}
		times := make([]int32, len(n.Arcs))
		own.sequences = slices.Clone(n.short)
		for _, walk := range t.Walks {
			for _, i := range walk {
				times[i]++
			}
			own.sequences = append(own.sequences, n.events(walk))
		}
		passages := map[int32]int{}
		for _, sequence := range own.sequences {
			for _, v := range sequence {
				passages[l.child[v]]++
			}
		}
		enough := true
		for _, child := range l.children() {
			inner := &stocks[child]
			if missing := len(inner.sequences) - inner.passages - passages[child]; inner.users == 0 && missing > 0 {
				enough = false
				for _, gate := range gates[child] {
					n.Arcs[gate].Min = times[gate]
				}
				n.Arcs[gates[child][0]].Min += int32(missing)
			}
		}
		if enough {
			for _, child := range l.children() {
				stocks[child].passages += passages[child]
			}
			return n.goals, nil
		}
	}
}

// addGates leads all arcs that add a compound event to a node through one new arc, whose lower bound can then ask for
// more passages by whichever way is cheapest. It returns those arcs for each refinement.
func (n *network) addGates(child []int32) map[int32][]int {
	gates, porch := map[int32][]int{}, map[int32]int32{}
	for i, v := range n.emits {
		if v < 0 || child[v] < 0 {
			continue
		}
		head := n.Arcs[i].To
		if _, ok := porch[head]; !ok {
			porch[head] = int32(n.Nodes)
			gates[child[v]] = append(gates[child[v]], len(n.Arcs))
			n.Arcs, n.emits = append(n.Arcs, tour.Arc{From: int32(n.Nodes), To: head}), append(n.emits, -1)
			n.Nodes++
		}
		n.Arcs[i].To = porch[head]
	}
	return gates
}

// cheapest returns the complete sequence of least cost: the cover of one new arc beyond the sink, and nothing else.
func (n *network) cheapest(ctx context.Context) ([]int32, int, error) {
	free := tour.Network{Nodes: n.Nodes + 1, Source: n.Source, Sink: int32(n.Nodes)}
	for _, a := range n.Arcs {
		a.Min = 0
		free.Arcs = append(free.Arcs, a)
	}
	free.Arcs = append(free.Arcs, tour.Arc{From: n.Sink, To: free.Sink, Min: 1})
	t, err := tour.Cover(ctx, free, MaxEvents)
	if err != nil {
		return nil, 0, err
	}
	return n.events(t.Walks[0][:len(t.Walks[0])-1]), t.Cost, nil
}

// fill appends the plain events for a sequence of one layer, whose places start at first. Only a sequence from the
// stock draws on the stocks beneath it.
func (m *Model) fill(events []int32, stocks []stock, layer, first int32, sequence []int32, fromStock bool) []int32 {
	for _, v := range sequence {
		p, child := m.places[first+v], m.layers[layer].child[v]
		if child < 0 {
			events = append(events, p.leaf)
			continue
		}
		if inner := &stocks[child]; fromStock && inner.used < len(inner.sequences) {
			inner.used++
			events = m.fill(events, stocks, child, p.inner, inner.sequences[inner.used-1], true)
		} else {
			events = m.fill(events, stocks, child, p.inner, inner.cheapest, false)
		}
	}
	return events
}
