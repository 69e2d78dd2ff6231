package fsm

import (
	"context"
	"slices"
)

// experiment is an adaptive test that identifies a state: a sequence, and what to do after each response to it. It is
// an adaptive distinguishing sequence if it never has to restart, which many machines do not allow.
type experiment struct {
	restart bool // go back to the unknown state first, in a further test
	seq     []int32
	next    []*experiment // in the order of the last output; nil where one state is left
	cost    float64       // weighted inputs, with all that follows
}

// harmonised returns an identifier for each state such that any two share a prefix that separates their states. They
// are the branches of one experiment, which is built greedily and then tuned part by part while the work allows.
func (sp *splitter) harmonised(ctx context.Context) (family, error) {
	all := func() []strand { return strandsOf(upTo(sp.states)) }
	root := sp.design(ctx, all())
	sp.noise = 2
	for pass := 0; pass < sp.states && sp.work < tuningWork && ctx.Err() == nil; pass++ {
		root = sp.tune(ctx, root, all())
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return sp.branches(root), nil
}

// variants returns up to n more harmonised families, untuned and varied, as the work allows.
func (sp *splitter) variants(ctx context.Context, n int) (families []family) {
	for sp.noise = 2; len(families) < n && sp.work < tuningWork; {
		root := sp.design(ctx, strandsOf(upTo(sp.states)))
		if ctx.Err() != nil {
			break
		}
		families = append(families, sp.branches(root))
	}
	return families
}

func (sp *splitter) branches(root *experiment) family {
	ids := make(family, sp.states)
	sp.collect(root, strandsOf(upTo(sp.states)), nil, ids)
	return ids
}

// design makes an experiment for the block, which it uses up. The result is incomplete if ctx is cancelled.
func (sp *splitter) design(ctx context.Context, block []strand) *experiment {
	if len(block) == 1 || ctx.Err() != nil {
		return nil
	}
	e := &experiment{restart: stuck(block)}
	e.begin(block)
	e.seq = sp.best([][]strand{block})
	e.cost = sp.ownCost(e, block)
	for _, part := range sp.apply(block, e.seq) {
		next := sp.design(ctx, part)
		e.next = append(e.next, next)
		e.cost += next.total()
	}
	return e
}

// tune designs each part of e afresh, from the top down, and keeps whichever is cheaper.
func (sp *splitter) tune(ctx context.Context, e *experiment, block []strand) *experiment {
	if e == nil || sp.work >= tuningWork {
		return e
	}
	rival := sp.design(ctx, slices.Clone(block))
	if ctx.Err() != nil {
		return e
	}
	if rival.cost < e.cost {
		e = rival
	}
	e.begin(block)
	e.cost = sp.ownCost(e, block)
	for i, part := range sp.apply(block, e.seq) {
		e.next[i] = sp.tune(ctx, e.next[i], part)
		e.cost += e.next[i].total()
	}
	return e
}

func (e *experiment) begin(block []strand) {
	if e.restart {
		for i := range block {
			block[i].state = block[i].origin
		}
	}
}

func (e *experiment) total() float64 {
	if e == nil {
		return 0
	}
	return e.cost
}

func (sp *splitter) ownCost(e *experiment, block []strand) (cost float64) {
	each := float64(len(e.seq))
	if e.restart {
		each += sp.restart
	}
	for _, s := range block {
		cost += each * sp.weight[s.origin]
	}
	return cost
}

// collect adds to ids the sequences that e runs on each origin of the block, after the inputs so far.
func (sp *splitter) collect(e *experiment, block []strand, sofar []int32, ids family) {
	if (e == nil || e.restart) && len(sofar) > 0 {
		done := slices.Clone(sofar)
		for _, s := range block {
			ids[s.origin] = append(ids[s.origin], done)
		}
		sofar = nil
	}
	if e != nil {
		e.begin(block)
		sofar = append(sofar, e.seq...)
		for i, part := range sp.apply(block, e.seq) {
			sp.collect(e.next[i], part, sofar, ids)
		}
	}
}
