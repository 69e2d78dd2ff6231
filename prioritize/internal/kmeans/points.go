// Package kmeans has k-means, and the points and the start that its relatives share.
package kmeans

import (
	"context"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Points are distinct rows, each with the number of times it occurs.
type Points struct {
	Rows   [][]float64
	Counts []float64
}

// Distinct merges equal rows, and returns which point each row became.
func Distinct(rows [][]float64) (p Points, of []int) {
	of = make([]int, len(rows))
	seen := make(map[string]int, len(rows))
	var key []byte
	for i, row := range rows {
		key = key[:0]
		for _, v := range row {
			key = binary.LittleEndian.AppendUint64(key, math.Float64bits(v+0)) // -0 + 0 is 0
		}
		at, ok := seen[string(key)]
		if !ok {
			at = len(p.Rows)
			seen[string(key)] = at
			p.Rows, p.Counts = append(p.Rows, row), append(p.Counts, 0)
		}
		p.Counts[at]++
		of[i] = at
	}
	return p, of
}

// Squared returns the square of the Euclidean distance.
func Squared(a, b []float64) float64 {
	b = b[:len(a)]
	sum := 0.0
	for j, v := range a {
		sum += (v - b[j]) * (v - b[j])
	}
	return sum
}

// Nearest returns the first of the centres nearest to row, and the squared distance to it.
func Nearest(row []float64, centres [][]float64) (best int, least float64) {
	least = math.Inf(1)
	for k, centre := range centres {
		if d := Squared(row, centre); d < least {
			best, least = k, d
		}
	}
	return best, least
}

// Start returns copies of k different points, k ≤ len(p.Rows), by Arthur and Vassilvitskii's k-means++: each is
// drawn in proportion to its squared distance from those before, and the best of three draws is kept.
// Once ctx is cancelled the remaining centres are zero.
func (p Points) Start(ctx context.Context, k int, random *rand.Rand) [][]float64 {
	n := len(p.Rows)
	nearest, trial, best := make([]float64, n), make([]float64, n), make([]float64, n)
	floats.AddConst(math.Inf(1), nearest)
	cumulative := floats.CumSum(make([]float64, n), p.Counts)
	centres := Table(k, len(p.Rows[0]))
	for c := 0; c < k && ctx.Err() == nil; c++ {
		least := math.Inf(1)
		for range 3 {
			drawn, _ := slices.BinarySearch(cumulative, (1-random.Float64())*cumulative[n-1])
			for i, row := range p.Rows {
				trial[i] = min(nearest[i], Squared(row, p.Rows[drawn]))
			}
			if cost := floats.Dot(trial, p.Counts); cost < least {
				least, centres[c] = cost, slices.Clone(p.Rows[drawn])
				best, trial = trial, best
			}
		}
		nearest, best = best, nearest
		floats.CumSum(cumulative, floats.MulTo(trial, nearest, p.Counts))
	}
	return centres
}

// Means returns the mean and the size of each of k clusters. The mean of an empty one is zero.
func (p Points) Means(cluster []int, k int) (means [][]float64, sizes []float64) {
	means, sizes = Table(k, len(p.Rows[0])), make([]float64, k)
	for i, row := range p.Rows {
		floats.AddScaled(means[cluster[i]], p.Counts[i], row)
		sizes[cluster[i]] += p.Counts[i]
	}
	for c, mean := range means {
		floats.Scale(1/max(sizes[c], 1), mean)
	}
	return means, sizes
}

// Table returns rows of zeros in one allocation.
func Table(rows, columns int) [][]float64 {
	all := make([]float64, rows*columns)
	table := make([][]float64, rows)
	for i := range table {
		table[i] = all[i*columns : (i+1)*columns : (i+1)*columns]
	}
	return table
}
