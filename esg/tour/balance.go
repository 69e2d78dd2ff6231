package tour

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

const (
	// balanceWork bounds the arcs looked at while balancing, beyond the rounds that are always made.
	balanceWork          = 1_500_000
	minRounds, maxRounds = 8, 60
	// maxVisits bounds how many earlier visits to a node are tried for each cut.
	maxVisits = 16
)

// balance evens out the walks' costs without changing how often any arc is walked. Each round pairs dear walks with
// cheap ones; where two meet at a node they can trade their tails, or one can hand the other a loop.
func (g *graph) balance(ctx context.Context, walks [][]int32) error {
	if len(walks) < 2 {
		return nil
	}
	b := balancer{graph: g, last: slices.Repeat([]int32{-1}, g.Nodes), shared: make([]int32, g.Nodes)}
	costs := make([]int, len(walks))
	order := make([]int, len(walks))
	length := 0
	for i, w := range walks {
		costs[i], order[i] = g.cost(w), i
		length += len(w)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for round := range min(max(balanceWork/length, minRounds), maxRounds) {
		slices.SortFunc(order, func(i, j int) int { return cmp.Or(costs[j]-costs[i], i-j) })
		if costs[order[0]]-costs[order[len(order)-1]] < 2 {
			break
		}
		// The dearest and the cheapest may never meet, so later rounds try other partners.
		if others := order[len(order)/2*(round%2):]; round > 1 {
			random.Shuffle(len(others), func(i, j int) { others[i], others[j] = others[j], others[i] })
		}
		for k := range len(order) / 2 {
			if err := ctx.Err(); err != nil {
				return err
			}
			dear, cheap := order[k], order[len(order)-1-k]
			if costs[dear] < costs[cheap] {
				dear, cheap = cheap, dear
			}
			if gap := costs[dear] - costs[cheap]; gap > 1 {
				moved := b.trade(&walks[dear], &walks[cheap], gap)
				costs[dear] -= moved
				costs[cheap] += moved
			}
		}
	}
	return nil
}

type balancer struct {
	*graph
	// last is the latest position of each node in the dear walk, or -1; earlier links to the position before it.
	last, earlier []int32
	// shared is a position of each node in the cheap walk, plus one.
	shared []int32
	spent  []int
}

// trade makes the exchange that moves closest to half the gap from dear to cheap, and returns the cost moved.
func (b *balancer) trade(dear, cheap *[]int32, gap int) int {
	d, c := *dear, *cheap
	b.earlier, b.spent = b.earlier[:0], b.spent[:0]
	cost := 0
	for i, a := range d {
		arc := &b.Arcs[a]
		b.earlier, b.spent = append(b.earlier, b.last[arc.From]), append(b.spent, cost)
		b.last[arc.From] = int32(i)
		cost += int(arc.Cost)
	}
	// The exchange hands over d[from:to] at position at of the cheap walk; to is -1 when the tails are traded.
	var from, to, at int32
	moved, miss := 0, gap
	try := func(amount int, i, k, j int32) {
		if m := max(gap-2*amount, 2*amount-gap); m < miss {
			moved, miss, from, to, at = amount, m, i, k, j
		}
	}
	cost = 0
	for j, a := range c {
		arc := &b.Arcs[a]
		b.shared[arc.From] = int32(j) + 1
		for i, tries := b.last[arc.From], 0; i >= 0 && tries < maxVisits; i, tries = b.earlier[i], tries+1 {
			try(gap-b.spent[i]+cost, i, -1, int32(j))
		}
		cost += int(arc.Cost)
	}
	for k, a := range d {
		j := b.shared[b.Arcs[a].From] - 1
		for i, tries := b.earlier[k], 0; j >= 0 && i >= 0 && tries < maxVisits; i, tries = b.earlier[i], tries+1 {
			try(b.spent[k]-b.spent[i], i, int32(k), j)
		}
	}
	for _, a := range d {
		b.last[b.Arcs[a].From] = -1
	}
	for _, a := range c {
		b.shared[b.Arcs[a].From] = 0
	}
	switch {
	case moved == 0:
	case to < 0:
		*dear, *cheap = slices.Concat(d[:from], c[at:]), slices.Concat(c[:at], d[from:])
	default:
		*dear, *cheap = slices.Concat(d[:from], d[to:]), slices.Concat(c[:at], d[from:to], c[at:])
	}
	return moved
}
