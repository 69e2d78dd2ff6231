package cluster

import (
	"context"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"eventour/prioritize/internal/kmeans"
	"eventour/prioritize/internal/seeded"
)

const (
	// tolerance is the movement of the centres, relative to the spread of the clusters, that counts as none.
	tolerance = 1e-8
	// maxIterations bounds a run. Larger tables get fewer, down to minIterations, to stay within maxVisits rows.
	maxIterations = 300
	minIterations = 30
	maxVisits     = 600_000
	// previewRows is the size of the sample on which a table of more than twice as many rows is clustered first.
	previewRows = 2048
)

// fuzzy is Bezdek's fuzzy c-means with m = 2.
type fuzzy struct {
	all *packed
	// preview is all, or a sample that brings the centres close at a fraction of the cost.
	preview *packed
}

func newFuzzy(points kmeans.Points, seed uint64) *fuzzy {
	f := &fuzzy{all: pack(points)}
	f.preview = f.all
	if len(points.Rows) > 2*previewRows {
		f.preview = pack(thin(points, seed))
	}
	return f
}

// thin draws about previewRows points. Frequent and outlying points are likelier, and count for less to make up
// for it, so that a small far cluster is not missed (Bachem, Lucic and Krause's lightweight coreset).
func thin(points kmeans.Points, seed uint64) kmeans.Points {
	mean, total := points.Means(make([]int, len(points.Rows)), 1)
	far := make([]float64, len(points.Rows))
	for i, row := range points.Rows {
		far[i] = kmeans.Squared(row, mean[0]) + nearZero
	}
	scatter := floats.Dot(far, points.Counts)
	random := seeded.New(seed, "preview")
	var sample kmeans.Points
	for i, row := range points.Rows {
		share := (1/float64(len(far)) + points.Counts[i]/total[0] + points.Counts[i]*far[i]/scatter) / 3
		if chance := min(1, previewRows*share); random.Float64() < chance {
			sample.Rows, sample.Counts = append(sample.Rows, row), append(sample.Counts, points.Counts[i]/chance)
		}
	}
	return sample
}

func (f *fuzzy) most() int { return len(f.all.Rows) }

func (f *fuzzy) learn(ctx context.Context, c int, seed uint64) partition {
	flat := slices.Concat(f.preview.Start(ctx, c, seeded.New(seed, "fcm"+strconv.Itoa(c)))...)
	flat = f.preview.converge(ctx, flat, c)
	if f.preview != f.all {
		flat = f.all.converge(ctx, flat, c)
	}
	if ctx.Err() != nil {
		return partition{}
	}
	p := partition{kmeans.Table(c, f.all.columns), make([]int, len(f.all.Rows))}
	for k, centre := range p.centres {
		copy(centre, flat[k*len(centre):])
	}
	for i, row := range f.all.Rows {
		p.cluster[i], _ = kmeans.Nearest(row, p.centres)
	}
	return p
}

func (*fuzzy) memberships(u, row []float64, centres [][]float64, _ int) {
	for k, centre := range centres {
		u[k] = 1 / (kmeans.Squared(row, centre) + nearZero)
	}
	sum := floats.Sum(u)
	for k := range u {
		if u[k] /= sum; u[k] < 1e-30 {
			u[k] = 0
		}
	}
}

// converge iterates from the centres v. Plain iteration creeps where clusters overlap, so after every two steps
// it leaps along their path, and keeps the leap if the objective fell (Varadhan and Roland's SQUAREM).
func (p *packed) converge(ctx context.Context, v []float64, c int) []float64 {
	n := len(v)
	v1, v2, leap, first, bend := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	sums, weight, reach := p.newSums(c), floats.Sum(p.Counts), 4.0
	iterations := min(maxIterations, max(minIterations, maxVisits/len(p.Rows)))
	for done := 0; done < iterations && ctx.Err() == nil; done += 3 {
		objective := p.iterate(ctx, v1, v, sums)
		floats.SubTo(first, v1, v)
		if floats.Norm(first, 2) <= tolerance*math.Sqrt(objective/weight) {
			return v1
		}
		objective = p.iterate(ctx, v2, v1, sums)
		floats.Sub(floats.SubTo(bend, v2, v1), first)
		stride := min(reach, max(1, floats.Norm(first, 2)/floats.Norm(bend, 2)))
		floats.AddScaled(floats.AddScaledTo(leap, v, 2*stride, first), stride*stride, bend)
		// The slack is for rounding, which near the optimum is all that moves the objective.
		if p.iterate(ctx, v, leap, sums) > objective*(1+1e-13) {
			copy(v, v2)
			reach = max(2, stride/4)
		} else if stride == reach {
			reach *= 4
		}
	}
	return v
}
