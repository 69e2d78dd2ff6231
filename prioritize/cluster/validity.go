package cluster

import (
	"math"

	"eventour/prioritize/internal/kmeans"
)

// Validity is Kim, Park and Park's index for one number of clusters.
type Validity struct {
	Clusters int
	// Under is the mean over clusters of their members' mean distance to the centre, and Over is the number of
	// clusters divided by the least distance between centres. Both are scaled to [0, 1] over the numbers tried.
	Under, Over float64
	// Index is Under + Over. The least is best.
	Index float64
}

// measure returns the two terms before scaling.
func measure(points kmeans.Points, p partition) Validity {
	c := len(p.centres)
	distances, sizes := make([]float64, c), make([]float64, c)
	for i, k := range p.cluster {
		distances[k] += points.Counts[i] * math.Sqrt(kmeans.Squared(points.Rows[i], p.centres[k]))
		sizes[k] += points.Counts[i]
	}
	under, filled := 0.0, 0
	for k := range p.centres {
		if sizes[k] > 0 {
			under += distances[k] / sizes[k]
			filled++
		}
	}
	return Validity{Clusters: c, Under: under / float64(filled), Over: float64(c) / max(leastDistance(p.centres), nearZero)}
}

// leastDistance is that between two centres, and infinite for one alone.
func leastDistance(centres [][]float64) float64 {
	least := math.Inf(1)
	for k, centre := range centres {
		_, d := kmeans.Nearest(centre, centres[:k])
		least = min(least, d)
	}
	return math.Sqrt(least)
}

// choose scales the terms, adds them, and returns the position of the best; ties go to fewer clusters.
func choose(all []Validity) int {
	terms := make([][]float64, len(all))
	for i, v := range all {
		terms[i] = []float64{v.Under, v.Over}
	}
	best := 0
	for i, scaled := range scale(terms, Scaling{}) {
		all[i].Under, all[i].Over, all[i].Index = scaled[0], scaled[1], scaled[0]+scaled[1]
		if all[i].Index < all[best].Index {
			best = i
		}
	}
	return best
}
