package cluster

import (
	"context"
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"eventour/prioritize/internal/kmeans"
	"eventour/prioritize/internal/parallel"
	"eventour/prioritize/internal/seeded"
)

const (
	// fixedSeed draws the sample and the starts, so that the number of clusters follows from the rows alone.
	fixedSeed = 1
	// k-means starts maxStarts times for up to fewRows rows. More rows are also tried in more clusters, so the starts
	// then fall with the square of the rows, down to minStarts.
	fewRows              = 100
	minStarts, maxStarts = 3, 40
	sampleRows           = 2048
)

// chooseNumber returns the centres of k-means for the number of clusters from low to high that has the least validity
// index, and the index of each if there is a choice. Fuzzy clusters would not do: where their centres run together,
// the index measures how far they have come.
func chooseNumber(ctx context.Context, points kmeans.Points, low, high int, tick func()) ([][]float64, []Validity, error) {
	tried := make([]partition, high-low+1)
	err := parallel.For(ctx, len(tried), func(i int) {
		c := high - i // the longest first
		tried[c-low] = bestKMeans(ctx, points, c)
		tick()
	})
	if err != nil || len(tried) == 1 {
		return tried[0].centres, nil, err
	}
	validity := make([]Validity, len(tried))
	for i, p := range tried {
		validity[i] = measure(points, p)
	}
	return tried[choose(validity)].centres, validity, nil
}

// bestKMeans returns the partition with the least squared error of several starts. It is worthless once ctx is cancelled.
func bestKMeans(ctx context.Context, points kmeans.Points, c int) (best partition) {
	random, least := seeded.New(fixedSeed, "starts"+strconv.Itoa(c)), math.Inf(1)
	for range min(max(maxStarts*fewRows*fewRows/len(points.Rows)/len(points.Rows), minStarts), maxStarts) {
		centres := points.Start(ctx, c, random)
		cluster, err := points.Lloyd(ctx, centres)
		if err != nil {
			break
		}
		squares := 0.0
		for i, k := range cluster {
			squares += points.Counts[i] * kmeans.Squared(points.Rows[i], centres[k])
		}
		if squares < least {
			best, least = partition{centres: centres, cluster: cluster}, squares
		}
	}
	return best
}

// thin draws about sampleRows points from more than twice as many. Frequent and outlying points are likelier, and count
// for less to make up for it, so that a small far cluster is not missed (Bachem, Lucic and Krause's coreset).
func thin(points kmeans.Points) kmeans.Points {
	if len(points.Rows) <= 2*sampleRows {
		return points
	}
	mean, total := points.Means(make([]int, len(points.Rows)), 1)
	far := make([]float64, len(points.Rows))
	for i, row := range points.Rows {
		far[i] = kmeans.Squared(row, mean[0]) + nearZero
	}
	scatter := floats.Dot(far, points.Counts)
	random := seeded.New(fixedSeed, "sample")
	var sample kmeans.Points
	for i, row := range points.Rows {
		share := (1/float64(len(far)) + points.Counts[i]/total[0] + points.Counts[i]*far[i]/scatter) / 3
		if chance := min(1, sampleRows*share); random.Float64() < chance {
			sample.Rows, sample.Counts = append(sample.Rows, row), append(sample.Counts, points.Counts[i]/chance)
		}
	}
	return sample
}
