package fsm

import (
	"math"
	"math/rand/v2"
	"slices"
)

// splitter searches for the sequence to apply next to blocks of strands that have responded alike so far. It prefers
// the least cost for each bit learnt. Inputs cost, and so does driving strands of a block into one state, since only a
// further test can then tell them apart. Its work is counted, never timed, so that results repeat.
type splitter struct {
	*refinement
	weight  []float64 // by origin: how often its identifier is run
	restart float64   // the price of a further test, in inputs
	noise   float64   // how far choices stray from greedy
	random  *rand.Rand
	work    int

	// The transitions by input and then state, and scratch counts of their outputs and arrows.
	columns           []cell
	byOutput, byArrow []int32
	log2, mergedPrice []float64 // by number of strands
	seen              map[uint64]bool
}

// A cell is a transition, with dense numbers for its output and for its output and target together.
type cell struct{ output, arrow, next int32 }

const (
	maxExpansions = 48
	searchWork    = 40_000 // strand steps in one search, beyond its first level
	tuningWork    = 3_000_000
)

func newSplitter(r *refinement, weight []float64, restart float64) *splitter {
	sp := &splitter{
		refinement: r, weight: weight, restart: restart, random: rand.New(rand.NewPCG(1, 1)),
		columns: make([]cell, len(r.out)),
		log2:    make([]float64, r.states+1), mergedPrice: make([]float64, r.states+1), seen: map[uint64]bool{},
	}
	outputs, arrows := map[int32]int32{}, map[[2]int32]int32{}
	for i, out := range r.out {
		sp.columns[i%r.inputs*r.states+i/r.inputs] = cell{number(outputs, out), number(arrows, [2]int32{out, r.next[i]}), r.next[i]}
	}
	sp.byOutput, sp.byArrow = make([]int32, len(outputs)), make([]int32, len(arrows))
	for n := 2; n <= r.states; n++ {
		sp.log2[n] = math.Log2(float64(n))
		sp.mergedPrice[n] = (1 + sp.log2[n]) / 2
	}
	return sp
}

func number[K comparable](numbers map[K]int32, key K) int32 {
	n, ok := numbers[key]
	if !ok {
		n = int32(len(numbers))
		numbers[key] = n
	}
	return n
}

// effect is what one input does to blocks.
type effect struct {
	bits   float64 // weighted information; 0 if no block splits
	merged float64 // weighted further tests that the strands would need
	hash   uint64  // of the states reached
}

func (sp *splitter) try(blocks [][]strand, x int32) (e effect) {
	column := sp.columns[int(x)*sp.states:][:sp.states]
	for _, block := range blocks {
		sp.work += len(block)
		for _, s := range block {
			c := &column[s.state]
			sp.byOutput[c.output]++
			sp.byArrow[c.arrow]++
		}
		all := sp.log2[len(block)]
		for _, s := range block {
			c, w := &column[s.state], sp.weight[s.origin]
			e.bits += w * (all - sp.log2[sp.byOutput[c.output]])
			e.merged += w * sp.mergedPrice[sp.byArrow[c.arrow]]
			e.hash = (e.hash + uint64(c.next+2)) * 0x9e3779b97f4a7c15
		}
		for _, s := range block {
			c := &column[s.state]
			sp.byOutput[c.output], sp.byArrow[c.arrow] = 0, 0
		}
	}
	return e
}

// after returns a copy of blocks moved along seq, which must not split them.
func (sp *splitter) after(blocks [][]strand, seq []int32) [][]strand {
	var moved [][]strand
	for _, block := range blocks {
		block = slices.Clone(block)
		sp.move(block, seq)
		if block[0].state != none {
			moved = append(moved, block)
		}
	}
	return moved
}

func (sp *splitter) move(block []strand, seq []int32) {
	sp.work += len(block) * len(seq)
	for i := range block {
		for _, x := range seq {
			if block[i].state != none {
				block[i].state, _ = sp.step(block[i].state, x)
			}
		}
	}
}

// apply moves a block along seq, in place, and divides it by the last output: the only one that may differ.
func (sp *splitter) apply(block []strand, seq []int32) [][]strand {
	last := len(seq) - 1
	if sp.move(block, seq[:last]); block[0].state == none {
		return [][]strand{block}
	}
	sp.work += len(block)
	return sp.advance(block, seq[last])
}

// search is the state of one call of best.
type search struct {
	*splitter
	blocks                  [][]strand
	perInput, perTest, sunk float64 // prices; sunk is the merging that has already happened
	choice                  []int32
	costPerBit              float64
}

// best returns a sequence whose last input, and no earlier one, splits a block. No block may be stuck. It tries some
// shortest sequences, which always serve, and then a bounded cheapest-first search for one that merges less.
func (sp *splitter) best(blocks [][]strand) []int32 {
	s := search{splitter: sp, blocks: blocks, perTest: sp.restart * sp.jitter() * sp.jitter(), costPerBit: math.Inf(1)}
	var allBits float64
	for _, block := range blocks {
		together := map[int32]int{}
		for _, t := range block {
			together[t.state]++
		}
		for _, t := range block {
			w := sp.weight[t.origin]
			s.perInput += w
			s.sunk += w * sp.mergedPrice[together[t.state]]
			allBits += w * sp.log2[len(block)]
		}
	}
	for range 3 {
		s.tryShortest(blocks[sp.random.IntN(len(blocks))])
	}
	type prefix struct {
		seq  []int32
		cost float64
	}
	queue, stop := []prefix{{}}, sp.work+searchWork
	clear(sp.seen)
	for n := 0; n < maxExpansions && len(queue) > 0 && (n == 0 || sp.work < stop); n++ {
		cheapest := 0
		for i := range queue {
			if queue[i].cost < queue[cheapest].cost {
				cheapest = i
			}
		}
		p := queue[cheapest]
		if (p.cost+s.perInput)/allBits >= s.costPerBit {
			break
		}
		queue = slices.Delete(queue, cheapest, cheapest+1)
		moved := sp.after(blocks, p.seq)
		for x := range int32(sp.inputs) {
			if e := sp.try(moved, x); e.bits > 0 {
				s.consider(p.seq, x, e)
			} else if !sp.seen[e.hash] {
				sp.seen[e.hash] = true
				queue = append(queue, prefix{append(slices.Clip(p.seq), x), s.cost(len(p.seq)+1, e)})
			}
		}
	}
	return s.choice
}

// tryShortest considers a shortest sequence that splits the block, up to where it first splits any.
func (s *search) tryShortest(block []strand) {
	p := block[s.random.IntN(len(block))].state
	var q, least int32
	for _, t := range block {
		if d := s.distance(p, t.state); d > 0 && (least == 0 || d < least) {
			q, least = t.state, d
		}
	}
	seq, moved := s.separate(p, q, s.random.Int32N(int32(s.inputs))), s.blocks
	for i, x := range seq {
		if e := s.try(moved, x); e.bits > 0 {
			s.consider(seq[:i], x, e)
			return
		}
		moved = s.after(moved, seq[i:i+1])
	}
}

func (s *search) cost(length int, e effect) float64 {
	return float64(length)*s.perInput + s.perTest*max(0, e.merged-s.sunk)
}

func (s *search) consider(prefix []int32, last int32, e effect) {
	if c := s.cost(len(prefix)+1, e) / e.bits * s.jitter(); c < s.costPerBit {
		s.costPerBit, s.choice = c, append(slices.Clip(prefix), last)
	}
}

// jitter is a random factor about 1.
func (sp *splitter) jitter() float64 {
	return (1 + sp.noise*sp.random.Float64()) / (1 + sp.noise*sp.random.Float64())
}
