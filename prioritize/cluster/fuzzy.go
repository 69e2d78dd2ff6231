package cluster

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"eventour/prioritize/internal/kmeans"
)

const (
	// tolerance is the movement of the centres, relative to the spread of the clusters, that counts as none.
	tolerance = 1e-8
	// maxIterations bounds a run. Larger tables get fewer, down to minIterations, to stay within maxVisits rows.
	maxIterations = 300
	minIterations = 15
	maxVisits     = 600_000
	// Centres are apart while the closest two keep this share of the distance of the closest two in k-means.
	apartShare = 0.5
)

// fuzzyPartition is Bezdek's fuzzy c-means from the centres of k-means. With m = 0 it takes the greatest m, in tenths
// from 2 down, that keeps the centres apart. The sample brings them close at a fraction of the cost.
func fuzzyPartition(ctx context.Context, points, sample kmeans.Points, start [][]float64, m float64) partition {
	stages := []*packed{pack(sample)}
	if len(sample.Rows) < len(points.Rows) {
		stages = append(stages, pack(points))
	}
	candidates := []float64{2, 1.9, 1.8, 1.7, 1.6, 1.5, 1.4, 1.3, 1.2, 1.1}
	if m > 0 {
		candidates = []float64{m}
	}
	apart := apartShare * leastDistance(start)
	var p partition
	for i, m := range candidates {
		p = partition{centres: start, fuzziness: m}
		giveUpBelow := apart
		if i == len(candidates)-1 {
			giveUpBelow = 0
		}
		for _, stage := range stages {
			p.centres = stage.converge(ctx, p.centres, m, giveUpBelow)
			p.merged = leastDistance(p.centres) < apart
			if p.merged && i < len(candidates)-1 {
				break
			}
		}
		if !p.merged {
			break
		}
	}
	p.cluster = make([]int, len(points.Rows))
	for i, row := range points.Rows {
		p.cluster[i], _ = kmeans.Nearest(row, p.centres)
	}
	return p
}

// memberships fills u for one row, and returns the row's share of the objective.
func memberships(u, row []float64, centres [][]float64, m float64) float64 {
	for k, centre := range centres {
		u[k] = kmeans.Squared(row, centre) + nearZero
	}
	least := floats.Min(u)
	for k := range u {
		u[k] = power(least/u[k], 1/(m-1))
	}
	sum := floats.Sum(u)
	for k := range u {
		if u[k] /= sum; u[k] < 1e-30 {
			u[k] = 0
		}
	}
	return (least - nearZero) * power(sum, 1-m)
}

// converge iterates from the given centres. Plain iteration creeps where clusters overlap, so after every two steps
// it leaps along their path, and keeps the leap if the objective fell (Varadhan and Roland's SQUAREM). It gives up once
// two centres are closer than giveUpBelow, since their running together is what takes longest.
func (p *packed) converge(ctx context.Context, start [][]float64, m, giveUpBelow float64) [][]float64 {
	v, c := slices.Concat(start...), len(start)
	n := len(v)
	v1, v2, leap, first, bend := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	sums, weight, reach := p.newSums(c), floats.Sum(p.Counts), 4.0
	iterations := min(maxIterations, max(minIterations, maxVisits/len(p.Rows)))
	for done := 0; done < iterations && ctx.Err() == nil; done += 3 {
		objective := p.iterate(ctx, v1, v, m, sums)
		floats.SubTo(first, v1, v)
		if floats.Norm(first, 2) <= tolerance*math.Sqrt(objective/weight) || leastDistance(slices.Collect(slices.Chunk(v1, p.columns))) < giveUpBelow {
			v = v1
			break
		}
		objective = p.iterate(ctx, v2, v1, m, sums)
		floats.Sub(floats.SubTo(bend, v2, v1), first)
		stride := min(reach, max(1, floats.Norm(first, 2)/floats.Norm(bend, 2)))
		floats.AddScaled(floats.AddScaledTo(leap, v, 2*stride, first), stride*stride, bend)
		// The slack is for rounding, which near the optimum is all that moves the objective.
		if p.iterate(ctx, v, leap, m, sums) > objective*(1+1e-13) {
			copy(v, v2)
			reach = max(2, stride/4)
		} else if stride == reach {
			reach *= 4
		}
	}
	centres := kmeans.Table(c, p.columns)
	for k, centre := range centres {
		copy(centre, v[k*p.columns:])
	}
	return centres
}
