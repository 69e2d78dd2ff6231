// Package kmedoids clusters points of which only the distances are known.
package kmedoids

import (
	"context"
	"math/rand/v2"
	"slices"

	"eventour/prioritize/internal/parallel"
)

// The medoids are chosen among samplePerMedoid times as many points, from groupPoints to maxMatrix.
const samplePerMedoid, maxMatrix = 10, 1000

// block is how many of the other points are measured from each medoid at a time. So many stay in the cache.
const block = 512

// A Distance sets out[i] to the distance between the points from and to[i]. It is called concurrently, and may
// return early once ctx is cancelled.
type Distance func(ctx context.Context, from int, to []int, out []float32)

// Find returns up to k medoids, k ≥ 1, and for each point the index of its own. Point i counts weights[i] times.
// There are fewer medoids when there are fewer different points.
//
// The time is nearly linear in the points. For that, 1,000 or more with 60 or more medoids are first split into groups of
// near points, and a point's medoid is the nearest in its group. In a large group, a random sample chooses them.
func Find(ctx context.Context, weights []float64, distance Distance, k int, random *rand.Rand, progress func(done, total int)) (medoids, cluster []int, err error) {
	f := finder{weights: weights, distance: distance, random: random, cluster: make([]int, len(weights)), tick: parallel.Counter(len(weights), progress)}
	groups := 1
	if len(weights) >= maxMatrix {
		groups = max(1, min(len(weights)/groupPoints, k/groupMedoids))
	}
	if err := f.split(ctx, random.Perm(len(weights)), k, groups); err != nil {
		return nil, nil, err
	}
	return f.medoids, f.cluster, nil
}

// A finder gathers the clusters of one group after another.
type finder struct {
	weights  []float64
	distance Distance
	random   *rand.Rand
	// tick counts a point as done.
	tick             func()
	medoids, cluster []int
}

// group finds k medoids among the points, which come in random order, and gives each point to the nearest.
func (f *finder) group(ctx context.Context, points []int, k int) error {
	size := min(len(points), max(groupPoints, samplePerMedoid*k), maxMatrix)
	sample, rest := points[:size], points[size:]
	// Distances are several times quicker to measure when the points are read in order.
	slices.Sort(sample)
	slices.Sort(rest)
	m, err := newMatrix(ctx, sample, f.distance, f.tick)
	if err != nil {
		return err
	}
	sampleWeights := make([]float64, len(sample))
	for i, p := range sample {
		sampleWeights[i] = f.weights[p]
	}
	s := start(m, sampleWeights, k, f.random)
	if err := s.improve(ctx, f.random.Perm(len(sample))); err != nil {
		return err
	}
	first := len(f.medoids)
	for _, i := range s.medoids {
		f.medoids = append(f.medoids, sample[i])
	}
	for i, p := range sample {
		f.cluster[p] = first + int(s.near[i].first)
	}
	blocks := slices.Collect(slices.Chunk(rest, block))
	return parallel.For(ctx, len(blocks), func(b int) {
		out, least := make([]float32, len(blocks[b])), make([]float32, len(blocks[b]))
		for c := first; c < len(f.medoids) && ctx.Err() == nil; c++ {
			f.distance(ctx, f.medoids[c], blocks[b], out)
			for i, d := range out {
				if c == first || d < least[i] {
					least[i], f.cluster[blocks[b][i]] = d, c
				}
			}
		}
		for range out {
			f.tick()
		}
	})
}

// A matrix holds both halves, since the search reads whole rows.
type matrix [][]float32

func newMatrix(ctx context.Context, points []int, distance Distance, tick func()) (matrix, error) {
	n := len(points)
	m, all := make(matrix, n), make([]float32, n*n)
	for i := range m {
		m[i] = all[i*n:][:n]
	}
	err := parallel.For(ctx, n, func(job int) {
		// Long and short rows take turns, which keeps progress even.
		i := job / 2
		if job%2 == 0 {
			i = n - 1 - i
		}
		distance(ctx, points[i], points[:i], m[i][:i])
		tick()
	})
	if err != nil {
		return nil, err
	}
	const band = 16 // a cache line
	return m, parallel.For(ctx, (n+band-1)/band, func(b int) {
		for i := b * band; i < n; i++ {
			for j := b * band; j < min(i, (b+1)*band); j++ {
				m[j][i] = m[i][j]
			}
		}
	})
}
