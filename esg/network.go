package esg

import (
	"context"
	"fmt"
	"slices"

	"eventour/esg/tour"
)

// A network restates "cover every sequence of K events" as "cover every arc". A node remembers the last K-1 events,
// or all of them while there are fewer, and an arc adds one event or leads to the exit.
type network struct {
	tour.Network
	length int
	// next is the graph that the network was made from: events, then entry, then exit.
	next [][]int32
	// emits is the event that each arc adds, or -1.
	emits []int32
	// first is each node's first arc. Its arcs lie side by side, in the order of next.
	first []int32
	// short lists the complete sequences that must be tests of their own.
	short [][]int32
	goals int
}

// newNetwork takes each node's successors in rising order.
func newNetwork(ctx context.Context, next [][]int32, length int) (*network, error) {
	n := &network{length: length, next: next}
	if length == 1 {
		n.split()
		return n, nil
	}
	if err := n.checkSize(ctx); err != nil {
		return nil, err
	}
	entry, exit := int32(len(next)-2), int32(len(next)-1)
	// A level holds the paths of one length, those from the entry first. A path's extensions lie side by side from
	// longer in the level above, and rest is the path without its first node in the level below.
	type path struct{ last, rest, longer int32 }
	level := []path{{last: entry}}
	for v := range entry {
		level = append(level, path{last: v})
	}
	var below []path
	// extend finds the extension by the k-th successor of a path in the level below.
	extend := func(p path, k int, w int32) int32 {
		if below == nil {
			return w + 1
		}
		return below[p.rest].longer + int32(k)
	}
	// Node 0 is the sink. The paths from the entry are nodes at every level, and the others at the last one only.
	n.Source, n.first = 1, []int32{0}
	begun := [][]int32{nil}
	for size := 1; size < length-1; size++ {
		var above []path
		var stillBegun [][]int32
		base := int32(len(n.first) + len(begun))
		for i, p := range level {
			if i%(1<<12) == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			level[i].longer = int32(len(above))
			if i < len(begun) {
				n.addNode(p.last, func(k int, _ int32) int32 { return base + level[i].longer + int32(k) })
			}
			for k, w := range next[p.last] {
				if w != exit {
					above = append(above, path{last: w, rest: extend(p, k, w)})
				}
				if i < len(begun) && w != exit {
					stillBegun = append(stillBegun, append(slices.Clip(begun[i]), w))
				}
			}
		}
		n.noteShort(stillBegun)
		below, level, begun = level, above, stillBegun
	}
	base := int32(len(n.first))
	for i, p := range level {
		n.addNode(p.last, func(k int, w int32) int32 { return base + extend(p, k, w) })
		if length > 2 && i < len(begun) {
			for _, w := range next[p.last] {
				if w != exit {
					n.noteShort([][]int32{append(slices.Clip(begun[i]), w)})
				}
			}
		}
	}
	n.Nodes = len(n.first)
	return n, nil
}

// addNode adds a node whose last event is v; head gives the node that its k-th successor w leads to.
func (n *network) addNode(v int32, head func(k int, w int32) int32) {
	from := int32(len(n.first))
	n.first = append(n.first, int32(len(n.Arcs)))
	for k, w := range n.next[v] {
		if int(w) == len(n.next)-1 {
			n.Arcs, n.emits = append(n.Arcs, tour.Arc{From: from, To: n.Sink, Min: 1}), append(n.emits, -1)
		} else {
			n.Arcs, n.emits = append(n.Arcs, tour.Arc{From: from, To: head(k, w), Cost: 1, Min: 1}), append(n.emits, w)
		}
	}
}

// noteShort keeps those sequences from the entry that are complete.
func (n *network) noteShort(sequences [][]int32) {
	for _, events := range sequences {
		if heads := n.next[events[len(events)-1]]; int(heads[len(heads)-1]) == len(n.next)-1 {
			n.short = append(n.short, events)
		}
	}
}

// split makes the network for single events: each becomes an arc to be covered, and the graph's arcs are optional.
// Node 2v+1 comes before event v and node 2v+2 after it.
func (n *network) split() {
	entry := int32(len(n.next) - 2)
	n.Source, n.first, n.goals = 2*entry+1, []int32{0}, int(entry)
	for v := range entry + 1 {
		if v < entry {
			n.first = append(n.first, int32(len(n.Arcs)))
			n.Arcs, n.emits = append(n.Arcs, tour.Arc{From: 2*v + 1, To: 2*v + 2, Cost: 1, Min: 1}), append(n.emits, v)
		}
		first := len(n.Arcs)
		n.addNode(v, func(_ int, w int32) int32 { return 2*w + 1 })
		for i := first; i < len(n.Arcs); i++ {
			n.Arcs[i].Cost, n.Arcs[i].Min, n.emits[i] = 0, 0, -1
		}
	}
	n.Nodes = len(n.first)
}

// checkSize counts the paths of each length up to the one asked for.
func (n *network) checkSize(ctx context.Context) error {
	entry := len(n.next) - 2
	// onward counts the paths of the current size that start at each node; whole, those among them that end at the exit.
	onward, whole := slices.Repeat([]float64{1}, len(n.next)), make([]float64, len(n.next))
	whole[entry+1] = 1
	var goals, most, begun, short float64
	for size := 2; size <= n.length; size++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		longer, wholeLonger := make([]float64, len(n.next)), make([]float64, len(n.next))
		goals = 0
		for v, heads := range n.next {
			for _, w := range heads {
				longer[v] += onward[w]
				wholeLonger[v] += whole[w]
			}
			goals += longer[v]
		}
		onward, whole = longer, wholeLonger
		if size < n.length {
			begun, short = begun+onward[entry], short+whole[entry]
		}
		most = max(most, goals+short, begun)
	}
	if most > MaxTuples {
		return &LimitError{fmt.Sprintf("covering sequences of %d events means covering %%s of them", n.length), most, MaxTuples,
			"choose a smaller Options.Length, or Options.Layered if the graph has refinements"}
	}
	n.goals = int(goals + short)
	return nil
}
