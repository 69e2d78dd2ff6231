package kmedoids

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// maxPasses is far above the handful of passes that the search takes.
const maxPasses = 50

// nearest holds a point's two nearest medoids and the distances to them.
type nearest struct {
	first, second     int32
	toFirst, toSecond float32
}

func (n *nearest) offer(medoid int, d float32) {
	if d < n.toFirst {
		*n = nearest{int32(medoid), n.first, d, n.toFirst}
	} else if d < n.toSecond {
		n.second, n.toSecond = int32(medoid), d
	}
}

// search is Schubert and Rousseeuw's FasterPAM. It weighs swapping a point for each of the medoids in one pass
// over that point's row, and makes any swap that helps at once.
type search struct {
	matrix
	weights []float64
	medoids []int
	near    []nearest
	// none is farther than any point, and stands in for a second medoid where there is only one.
	none nearest
}

func newSearch(m matrix, weights []float64) *search {
	var far float32
	for i, row := range m {
		for _, d := range row[:i] {
			if d > far {
				far = d
			}
		}
	}
	none := nearest{-1, -1, 2*far + 1, 2*far + 1}
	return &search{matrix: m, weights: weights, near: slices.Repeat([]nearest{none}, len(m)), none: none}
}

func (s *search) add(point int) {
	for i, d := range s.matrix[point] {
		s.near[i].offer(len(s.medoids), d)
	}
	s.medoids = append(s.medoids, point)
}

// start draws each medoid in proportion to its distance from those before.
func start(m matrix, weights []float64, k int, random *rand.Rand) *search {
	s, cumulative := newSearch(m, weights), make([]float64, len(m))
	for len(s.medoids) < k {
		total := 0.0
		for i, near := range s.near {
			total += weights[i] * float64(near.toFirst)
			cumulative[i] = total
		}
		if total == 0 {
			break
		}
		drawn, _ := slices.BinarySearch(cumulative, (1-random.Float64())*total)
		s.add(drawn)
	}
	return s
}

// improve swaps until a whole pass over the points, in the given order, finds no swap that helps.
func (s *search) improve(ctx context.Context, order []int) error {
	n := len(s.matrix)
	loss, change := make([]float64, len(s.medoids)), make([]float64, len(s.medoids))
	cost := s.removal(loss)
	for tried, idle := 0, 0; idle < n && tried < maxPasses*n; tried, idle = tried+1, idle+1 {
		if err := ctx.Err(); err != nil {
			return err
		}
		point := order[tried%n]
		if s.near[point].toFirst == 0 {
			continue
		}
		copy(change, loss)
		shared := 0.0
		for i, d := range s.matrix[point] {
			if near := &s.near[i]; d < near.toFirst {
				shared += s.weights[i] * (float64(d) - float64(near.toFirst))
				change[near.first] += s.weights[i] * (float64(near.toFirst) - float64(near.toSecond))
			} else if d < near.toSecond {
				change[near.first] += s.weights[i] * (float64(d) - float64(near.toSecond))
			}
		}
		// The slack keeps rounding from swapping equals for ever.
		if best := floats.MinIdx(change); change[best]+shared < -1e-9*cost {
			s.swap(best, point)
			cost, idle = s.removal(loss), 0
		}
	}
	return nil
}

// removal sets loss to what removing each medoid would cost, and returns the cost as it is.
func (s *search) removal(loss []float64) (cost float64) {
	clear(loss)
	for i, near := range s.near {
		loss[near.first] += s.weights[i] * (float64(near.toSecond) - float64(near.toFirst))
		cost += s.weights[i] * float64(near.toFirst)
	}
	return cost
}

func (s *search) swap(medoid, point int) {
	s.medoids[medoid] = point
	for i, d := range s.matrix[point] {
		near := &s.near[i]
		if int(near.first) != medoid && int(near.second) != medoid {
			near.offer(medoid, d)
			continue
		}
		*near = s.none
		for c, p := range s.medoids {
			near.offer(c, s.matrix[i][p])
		}
	}
}
