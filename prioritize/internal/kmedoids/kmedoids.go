// Package kmedoids clusters points of which only the distances are known.
package kmedoids

import (
	"context"
	"math/rand/v2"
	"slices"

	"eventour/prioritize/internal/parallel"
)

// MaxMatrix is the most points whose distances are all kept. They take 100 MB.
const MaxMatrix = 5000

// block is how many of the other points are measured from each medoid at a time. So many stay in the cache.
const block = 512

// A Distance sets out[i] to the distance between the points from and to[i]. It is called concurrently, and may
// return early once ctx is cancelled.
type Distance func(ctx context.Context, from int, to []int, out []float32)

// Find returns up to k medoids, k ≥ 1, and for each point the index of the nearest. Point i counts weights[i] times.
// There are fewer medoids when there are fewer different points. Of more than [MaxMatrix] points, a random sample
// chooses the medoids, so that memory stays bounded.
func Find(ctx context.Context, weights []float64, distance Distance, k int, random *rand.Rand, progress func(done, total int)) (medoids, cluster []int, err error) {
	n := len(weights)
	points := random.Perm(n)
	sample, rest := points[:min(n, MaxMatrix)], points[min(n, MaxMatrix):]
	// Distances are several times quicker to measure when the points are read in order.
	slices.Sort(sample)
	slices.Sort(rest)
	blocks := slices.Collect(slices.Chunk(rest, block))
	tick := parallel.Counter(n+1, progress)
	m, err := newMatrix(ctx, sample, distance, tick)
	if err != nil {
		return nil, nil, err
	}
	sampleWeights := make([]float64, len(sample))
	for i, p := range sample {
		sampleWeights[i] = weights[p]
	}
	s := start(m, sampleWeights, k, random)
	if err := s.improve(ctx, random.Perm(len(sample))); err != nil {
		return nil, nil, err
	}
	tick()
	for _, i := range s.medoids {
		medoids = append(medoids, sample[i])
	}
	cluster = make([]int, n)
	for i, p := range sample {
		cluster[p] = int(s.near[i].first)
	}
	err = parallel.For(ctx, len(blocks), func(b int) {
		out, least := make([]float32, len(blocks[b])), make([]float32, len(blocks[b]))
		for c := 0; c < len(medoids) && ctx.Err() == nil; c++ {
			distance(ctx, medoids[c], blocks[b], out)
			for i, d := range out {
				if c == 0 || d < least[i] {
					least[i], cluster[blocks[b][i]] = d, c
				}
			}
		}
		for range out {
			tick()
		}
	})
	return medoids, cluster, err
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
