package esg

import (
	"slices"
)

// events turns a walk of the network into the events it adds, in place.
func (n *network) events(walk []int32) []int32 {
	events := walk[:0]
	for _, i := range walk {
		if v := n.emits[i]; v >= 0 {
			events = append(events, v)
		}
	}
	return slices.Clip(events)
}

// walked returns 1 for each arc of the network that the complete tests among these walk, and else 0.
func (n *network) walked(tests []Test) []int32 {
	used := make([]int32, len(n.Arcs))
	entry, exit := int32(len(n.next)-2), int32(len(n.next)-1)
	for _, t := range tests {
		if t.Faulty {
			continue
		}
		node, v := n.Source, entry
		for _, w := range append(slices.Clip(t.Events), exit) {
			k, ok := slices.BinarySearch(n.next[v], w)
			if !ok {
				break
			}
			i := n.first[node] + int32(k)
			used[i], node, v = 1, n.Arcs[i].To, w
			if n.length == 1 && w != exit {
				used[n.first[node]], node = 1, node+1
			}
		}
	}
	return used
}

// waive makes the arcs that the tests walk optional.
func (n *network) waive(tests []Test) {
	if len(tests) == 0 {
		return
	}
	for i, used := range n.walked(tests) {
		n.Arcs[i].Min *= 1 - used
	}
}

// window returns the nodes of the graph that walking an arc of the network covers.
func (n *network) window(arc int) []int32 {
	into := make([]int32, n.Nodes)
	for i, a := range n.Arcs {
		into[a.To] = int32(i)
	}
	window := []int32{n.emits[arc]}
	if window[0] < 0 {
		window[0] = int32(len(n.next) - 1)
	}
	for v := n.Arcs[arc].From; len(window) < n.length; v = n.Arcs[into[v]].From {
		if v == n.Source {
			window = append(window, int32(len(n.next)-2))
			break
		}
		window = append(window, n.emits[into[v]])
	}
	slices.Reverse(window)
	return window
}
