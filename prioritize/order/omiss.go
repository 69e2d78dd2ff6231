package order

import (
	"context"
	"sync"

	"eventour/prioritize/internal/kmedoids"
)

// omiss returns the distance of Chen and others: the cheapest pairing of two tests' objects, plus the distance of
// their method sequences.
func (c *catalogue) omiss() kmedoids.Distance {
	type ruler struct {
		*pairer
		has []uint8
	}
	rulers := sync.Pool{New: func() any { return &ruler{newPairer(c), make([]uint8, c.methods)} }}
	return func(ctx context.Context, from int, to []int, out []float32) {
		r := rulers.Get().(*ruler)
		defer rulers.Put(r)
		a := &c.tests[from]
		r.from(a.objects)
		mark(r.has, a.set, 1)
		defer mark(r.has, a.set, 0)
		for i, test := range to {
			if i%16 == 0 && ctx.Err() != nil {
				return
			}
			b := &c.tests[test]
			out[i] = float32(r.to(b.objects) + sequenceDistance(a, b, r.has))
		}
	}
}

func mark(has []uint8, set []int32, value uint8) {
	for _, item := range set {
		has[item] = value
	}
}

// marked counts the items of a set that are marked with 1.
func marked(has []uint8, set []int32) (n int) {
	for _, item := range set {
		n += int(has[item])
	}
	return n
}

// sequenceDistance is the difference in length, plus the Jaccard distance of the methods, plus the share of
// positions that differ. The methods of a are marked in has.
func sequenceDistance(a, b *profile, has []uint8) float64 {
	short, long := a.sequence, b.sequence
	if len(short) > len(long) {
		short, long = long, short
	}
	differ := 0
	for i, method := range short {
		if method != long[i] {
			differ++
		}
	}
	return float64(len(long)-len(short)) + jaccard(marked(has, b.set), len(a.set), len(b.set)) + float64(differ)/float64(max(1, len(short)))
}
