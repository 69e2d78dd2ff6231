package fsm

import (
	"context"
	"math"
	"slices"
)

// harmonisedFrom draws harmonised identifiers from w: a state takes each sequence for as long as that separates it
// from states that the earlier sequences did not.
func (t *table) harmonisedFrom(w [][]int32) [][][]int32 {
	ids := make([][][]int32, t.states)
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
// set cover in which a sequence costs its length and restart.
func (t *table) identifiersFrom(ctx context.Context, w [][]int32, restart float64) ([][][]int32, error) {
	ids := make([][][]int32, t.states)
	for s := range int32(t.states) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		taken := make([]int, len(w)) // how much of each sequence
		for rivals := slices.Delete(upTo(t.states), int(s), int(s)+1); len(rivals) > 0; {
			i, length := t.mostUseful(s, rivals, w, taken, restart)
			if length == 0 {
				break
			}
			taken[i] = length
			rivals = slices.DeleteFunc(rivals, func(q int32) bool {
				n, _ := t.firstDifference(s, q, w[i][:length])
				return n > 0
			})
		}
		for i, length := range taken {
			if length > 0 {
				ids[s] = append(ids[s], w[i][:length])
			}
		}
	}
	return ids, nil
}

// mostUseful returns the prefix of w that removes the largest share of the rivals for its cost, or a length of 0.
func (t *table) mostUseful(s int32, rivals []int32, w [][]int32, taken []int, restart float64) (index, length int) {
	var best float64
	var removed []int
	for i, seq := range w {
		removed = append(removed[:0], make([]int, len(seq)+1)...)
		for _, q := range rivals {
			n, _ := t.firstDifference(s, q, seq)
			removed[n]++
		}
		left := len(rivals)
		for n := 1; n <= len(seq); n++ {
			if removed[n] == 0 {
				continue
			}
			left -= removed[n]
			cost := float64(n - taken[i])
			if taken[i] == 0 {
				cost += restart
			}
			if worth := math.Log(float64(len(rivals)+1)/float64(left+1)) / cost; worth > best {
				best, index, length = worth, i, n
			}
		}
	}
	return index, length
}
