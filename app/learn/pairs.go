package learn

import (
	"maps"
	"slices"
)

// outside stands in a pair for the entry before a path's first event, and for the exit after its last.
const outside = -1

type pair struct{ from, to int32 }

// An arc is a pair that was seen, with how often: in all, and in the logs.
type arc struct {
	pair
	seen, used int
}

// walk calls visit for each pair of a path. A refused step is no part of any, and a test that ends with one never
// reaches the exit.
func (o Observed) walk(steps, eventOf []int32, visit func(pair)) {
	from, refused := int32(outside), false
	for _, step := range steps {
		if refused = o.paths.Steps[step].Refused; !refused {
			visit(pair{from, eventOf[step]})
			from = eventOf[step]
		}
	}
	if from != outside && !refused {
		visit(pair{from, outside})
	}
}

// arcs returns the pairs in the order in which they were first seen.
func (o Observed) arcs(eventOf []int32) (arcs []arc) {
	positions := map[pair]int{}
	for i, path := range o.paths.Tests {
		o.walk(path.Steps, eventOf, func(p pair) {
			at, known := positions[p]
			if !known {
				at, arcs = len(arcs), append(arcs, arc{pair: p})
				positions[p] = at
			}
			arcs[at].seen, arcs[at].used = arcs[at].seen+o.weight(i), arcs[at].used+o.cases[i]
		})
	}
	return arcs
}

// widest returns, by event, the arc by which it is reached from the entry, or backwards from the exit, on the way whose
// rarest arc is commonest; -1 means that there is none. It adds the arcs from the commonest on, and spreads from each.
func widest(arcs []arc, events int, backwards bool) []int {
	order := make([]int, len(arcs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return arcs[b].seen - arcs[a].seen })
	by, waiting := slices.Repeat([]int{-1}, events), make([][]int, events)
	for _, i := range order {
		for queue := []int{i}; len(queue) > 0; queue = queue[1:] {
			near, far := arcs[queue[0]].from, arcs[queue[0]].to
			if backwards {
				near, far = far, near
			}
			switch {
			case far == outside || by[far] >= 0:
			case near != outside && by[near] < 0:
				waiting[near] = append(waiting[near], queue[0])
			default:
				by[far], queue = queue[0], append(queue, waiting[far]...)
			}
		}
	}
	return by
}

// closeDeadEnds adds an arc to the exit wherever no other way leads there, as after steps that only a test with a refusal
// takes. It returns the events that got one.
func closeDeadEnds(arcs []arc, events int) (_ []arc, closed []int32) {
	into, reaches := make([][]int32, events), make([]bool, events)
	for _, a := range arcs {
		if a.to != outside && a.from != outside {
			into[a.to] = append(into[a.to], a.from)
		}
	}
	spread := func(e int32) {
		for queue := []int32{e}; len(queue) > 0; queue = queue[1:] {
			if !reaches[queue[0]] {
				reaches[queue[0]], queue = true, append(queue, into[queue[0]]...)
			}
		}
	}
	for _, a := range arcs {
		if a.to == outside {
			spread(a.from)
		}
	}
	for e := int32(events - 1); e >= 0; e-- {
		if !reaches[e] {
			arcs, closed = append(arcs, arc{pair: pair{e, outside}}), append(closed, e)
			spread(e)
		}
	}
	return arcs, closed
}

// common returns the arcs seen at least that often, and the commonest ways that join them to the entry and the exit.
func common(arcs []arc, events, least int) []arc {
	if least <= 1 {
		return arcs
	}
	in, out := widest(arcs, events, false), widest(arcs, events, true)
	kept, entered, left := make([]bool, len(arcs)), make([]bool, events), make([]bool, events)
	for i, a := range arcs {
		if a.seen < least {
			continue
		}
		kept[i] = true
		for e := a.from; e != outside && !entered[e]; e = arcs[in[e]].from {
			entered[e], kept[in[e]] = true, true
		}
		for e := a.to; e != outside && !left[e]; e = arcs[out[e]].to {
			left[e], kept[out[e]] = true, true
		}
	}
	var shown []arc
	for i, a := range arcs {
		if kept[i] {
			shown = append(shown, a)
		}
	}
	return shown
}

// levels returns the distinct counts of the arcs, from 1 up.
func levels(arcs []arc) []int {
	counts := map[int]bool{}
	for _, a := range arcs {
		counts[max(a.seen, 1)] = true
	}
	all := slices.Sorted(maps.Keys(counts))
	all[0] = 1
	return all
}

// eventsOf counts the events that the arcs join.
func eventsOf(arcs []arc) int {
	reached := map[int32]bool{outside: true}
	for _, a := range arcs {
		reached[a.to] = true
	}
	return len(reached) - 1
}
