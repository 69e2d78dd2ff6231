// Package cluster groups events by their attributes and gives each group an importance, after Gökçe, Belli,
// Eminli and Dinçer, "Model-based test case prioritization using cluster analysis" (2015).
//
// [Scale] the attributes, [Find] the clusters, and pass [Result.Weights] to an order.
package cluster

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"eventour/prioritize/internal/kmeans"
	"eventour/prioritize/internal/parallel"
)

// The most clusters, and the greatest fuzziness, that can be asked for.
const (
	MaxClusters  = 100
	MaxFuzziness = 10
)

// A Method is a way to cluster.
type Method string

// FCM is fuzzy c-means. ACL is adaptive competitive learning, whose memberships are 0 or 1.
const (
	FCM Method = "fcm"
	ACL Method = "acl"
)

// Options steer [Find]. The zero value is fuzzy c-means with the number of clusters and m chosen automatically.
type Options struct {
	Method Method
	// Clusters is the number wanted, or 0 for the one with the least [Validity.Index]. There are never more
	// clusters than distinct rows, or for ACL distinct directions.
	Clusters int
	// Fuzziness is FCM's m, above 1, or 0 for the greatest of 2, 1.9 … 1.1 that keeps the centres apart.
	Fuzziness float64
	// Seed steers ACL's training. Neither the number of clusters nor FCM depends on it.
	Seed     uint64
	Progress func(done, total int)
}

// A Result holds c clusters, numbered from 0 in falling order of importance.
type Result struct {
	// Centres are in the space of the rows. For ACL they are the members' means.
	Centres [][]float64
	// Importance falls from c, for the cluster whose members' mean vector is longest, to 1.
	Importance []int
	// Sizes counts each cluster's members. A fuzzy cluster can have none.
	Sizes []int
	// Cluster is each row's cluster of greatest membership.
	Cluster []int
	// Memberships has, for each row, c values that add up to 1.
	Memberships [][]float64
	// Fuzziness is the m that FCM used, and 0 for ACL.
	Fuzziness float64
	// Merged means that fuzzy centres have run together, so that little decides between their clusters.
	Merged bool
	// Objective is the sum of memberships to the power of m times squared distances to the centres.
	Objective float64
	// Validity has an entry for each number of clusters tried, and none when there was no choice to make.
	Validity []Validity
}

// Weights returns what each row adds to a preference degree: its cluster's importance times its membership there.
func (r *Result) Weights() []float64 {
	weights := r.RowImportance()
	for i, k := range r.Cluster {
		weights[i] *= r.Memberships[i][k]
	}
	return weights
}

// RowImportance returns the importance of each row's cluster.
func (r *Result) RowImportance() []float64 {
	importance := make([]float64, len(r.Cluster))
	for i, k := range r.Cluster {
		importance[i] = float64(r.Importance[k])
	}
	return importance
}

// Between returns a row's second cluster, and reports whether the row belongs to it at least two thirds as much as to its first.
func (r *Result) Between(row int) (second int, between bool) {
	first, u := r.Cluster[row], r.Memberships[row]
	second = first
	for k := range u {
		if k != first && (second == first || u[k] > u[second]) {
			second = k
		}
	}
	return second, second != first && 3*u[second] >= 2*u[first]
}

// Means returns each cluster's mean of other values of its rows, weighted as its centre is. For the rows before scaling, that
// gives the centres in their units.
func (r *Result) Means(values [][]float64) [][]float64 {
	if len(values) == 0 {
		return nil
	}
	means, totals := kmeans.Table(len(r.Centres), len(values[0])), make([]float64, len(r.Centres))
	for i, row := range values {
		for k, u := range r.Memberships[i] {
			if u > 0 {
				weight := power(u, max(r.Fuzziness, 1))
				floats.AddScaled(means[k], weight, row)
				totals[k] += weight
			}
		}
	}
	for k, total := range totals {
		if total > 0 {
			floats.Scale(1/total, means[k])
		}
	}
	return means
}

// A partition is one clustering of the distinct rows. Its fuzziness is 0 where memberships are 0 or 1.
type partition struct {
	centres   [][]float64
	cluster   []int
	fuzziness float64
	merged    bool
}

func (o Options) check() error {
	switch {
	case o.Clusters < 0 || o.Clusters > MaxClusters:
		return fmt.Errorf("%d clusters were asked for; give 1 to %d, or leave the number to be chosen", o.Clusters, MaxClusters)
	case o.Method != "" && o.Method != FCM && o.Method != ACL:
		return fmt.Errorf("there is no clustering method %q; use %s or %s", o.Method, FCM, ACL)
	case o.Fuzziness != 0 && !(o.Fuzziness > 1 && o.Fuzziness <= MaxFuzziness):
		return fmt.Errorf("the fuzziness is %g; give more than 1 and at most %d, or leave it to be chosen", o.Fuzziness, MaxFuzziness)
	}
	return nil
}

// Find clusters the rows. As in the paper, the number of clusters is settled first, the same for both methods.
// Asking for the number or the fuzziness that it chose gives the same clusters again.
func Find(ctx context.Context, rows [][]float64, o Options) (*Result, error) {
	if err := cmp.Or(o.check(), check(rows)); err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return &Result{}, nil
	}
	points, of := kmeans.Distinct(rows)
	sample := thin(points)
	most := len(sample.Rows)
	var network *competitive
	if o.Method == ACL {
		network = newCompetitive(points)
		most = min(most, network.most())
	}
	low, high := o.Clusters, o.Clusters
	if o.Clusters == 0 {
		low, high = 2, min(12, max(3, int(math.Sqrt(float64(len(rows))))))
	}
	low, high = min(low, most), min(high, most)

	tick := parallel.Counter(high-low+2, o.Progress)
	centres, validity, err := chooseNumber(ctx, sample, low, high, tick)
	if err != nil {
		return nil, err
	}
	var p partition
	if network != nil {
		p = network.learn(ctx, len(centres), o.Seed)
	} else {
		p = fuzzyPartition(ctx, points, sample, centres, o.Fuzziness)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	tick()
	result := describe(points, of, p)
	result.Validity = validity
	return result, nil
}

// describe numbers the clusters by importance and gives each row its memberships.
func describe(points kmeans.Points, of []int, p partition) *Result {
	c := len(p.centres)
	means, sizes := points.Means(p.cluster, c)
	byLength := make([]int, c)
	for k := range byLength {
		byLength[k] = k
	}
	slices.SortStableFunc(byLength, func(a, b int) int {
		return cmp.Or(cmp.Compare(floats.Norm(means[b], 2), floats.Norm(means[a], 2)),
			slices.Compare(means[b], means[a]), cmp.Compare(sizes[b], sizes[a]))
	})
	r := &Result{Cluster: make([]int, len(of)), Memberships: kmeans.Table(len(of), c), Fuzziness: p.fuzziness, Merged: p.merged}
	number := make([]int, c)
	for place, k := range byLength {
		number[k] = place
		r.Centres = append(r.Centres, p.centres[k])
		r.Importance = append(r.Importance, c-place)
		r.Sizes = append(r.Sizes, int(sizes[k]))
	}
	for i, at := range of {
		r.Cluster[i] = number[p.cluster[at]]
		if p.fuzziness > 0 {
			r.Objective += memberships(r.Memberships[i], points.Rows[at], r.Centres, p.fuzziness)
		} else {
			r.Memberships[i][r.Cluster[i]] = 1
			r.Objective += kmeans.Squared(points.Rows[at], r.Centres[r.Cluster[i]])
		}
	}
	return r
}
