package fsm

import (
	"cmp"
	"context"
	"math"
)

// family holds an identifier for each state: sequences that together tell it from the other states.
type family [][][]int32

// harmonisedFrom draws harmonised identifiers from w: a state takes each sequence for as long as that separates it
// from states that the earlier sequences did not.
func (t *table) harmonisedFrom(w [][]int32) family {
	ids := make(family, t.states)
	blocks := t.confused(nil)
	for _, seq := range w {
		for _, block := range blocks {
			for i, need := range t.needs(block, seq) {
				if need > 0 {
					ids[block[i]] = append(ids[block[i]], seq[:need])
				}
			}
		}
		blocks = t.split(blocks, seq)
	}
	return ids
}

// identifiersFrom picks for each state prefixes of w that separate it from all the states that w does. It is a greedy
// set cover in which a sequence costs its length and restart. States that have picked and responded alike share their
// rivals and so their work, which keeps the cost near n log n runs of w.
func (t *table) identifiersFrom(ctx context.Context, w [][]int32, restart float64) (family, error) {
	p := picker{
		table: t, ctx: ctx, w: w, restart: restart,
		taken: make([]int, len(w)), picks: make([]pick, t.states), ids: make(family, t.states),
	}
	p.identify(upTo(t.states), upTo(t.states))
	return p.ids, ctx.Err()
}

type picker struct {
	*table
	ctx     context.Context
	w       [][]int32
	restart float64
	taken   []int  // by sequence: how much of it the states in hand have taken
	picks   []pick // by state: the best so far in this round
	ids     family
}

// pick is a prefix of a sequence of w, with the states that respond to it as the picking state does.
type pick struct {
	index, length int
	worth         float64
	alike         []strand
}

// identify completes the identifiers of the owners, which are among the rivals: the states that p.taken confuses.
func (p *picker) identify(owners, rivals []int32) {
	for _, s := range rivals {
		p.picks[s] = pick{}
	}
	for i := range p.w {
		if p.ctx.Err() != nil {
			return
		}
		p.offer(i, 0, strandsOf(rivals), len(rivals), pick{})
	}
	type choice struct {
		owner int32
		pick
	}
	var choices []choice
	for _, s := range owners {
		if p.picks[s].length > 0 {
			choices = append(choices, choice{s, p.picks[s]})
			continue
		}
		for i, length := range p.taken {
			if length > 0 {
				p.ids[s] = append(p.ids[s], p.w[i][:length])
			}
		}
	}
	for _, same := range groups(choices, func(a, b choice) int {
		return cmp.Or(a.index-b.index, a.length-b.length, int(a.alike[0].origin-b.alike[0].origin))
	}) {
		c := same[0]
		owners, rivals := make([]int32, len(same)), make([]int32, len(c.alike))
		for i := range same {
			owners[i] = same[i].owner
		}
		for i, s := range c.alike {
			rivals[i] = s.origin
		}
		before := p.taken[c.index]
		p.taken[c.index] = c.length
		p.identify(owners, rivals)
		p.taken[c.index] = before
	}
}

// offer runs the rest of w[index] on a block that has responded alike to its first inputs, and records for each state
// the prefix that removes the largest share of all the rivals for its cost. The best of the shorter prefixes is given.
func (p *picker) offer(index, length int, block []strand, rivals int, best pick) {
	for seq := p.w[index]; length < len(seq) && !stuck(block) && p.ctx.Err() == nil; {
		parts := p.advance(block, seq[length])
		if length++; len(parts) == 1 {
			continue
		}
		cost := float64(length - p.taken[index])
		if p.taken[index] == 0 {
			cost += p.restart
		}
		for _, part := range parts {
			better := best
			if worth := math.Log(float64(rivals)/float64(len(part))) / cost; worth > best.worth {
				better = pick{index, length, worth, part}
			}
			p.offer(index, length, part, rivals, better)
		}
		return
	}
	for _, s := range block {
		if best.worth > p.picks[s.origin].worth {
			p.picks[s.origin] = best
		}
	}
}
