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

// MaxClusters is the most clusters that can be asked for.
const MaxClusters = 100

// A Method is a way to cluster.
type Method string

// FCM is fuzzy c-means with m = 2. ACL is adaptive competitive learning, whose memberships are 0 or 1.
const (
	FCM Method = "fcm"
	ACL Method = "acl"
)

// Options steer [Find]. The zero value is fuzzy c-means with the number of clusters chosen automatically.
type Options struct {
	Method Method
	// Clusters is the number wanted, or 0 for the one with the least [Validity.Index]. There are never more
	// clusters than distinct rows, or for ACL distinct directions.
	Clusters int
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
	// Objective is the sum of squared memberships times squared distances to the centres.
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

// A partition is one clustering of the distinct rows.
type partition struct {
	centres [][]float64
	cluster []int
}

// A learner is a method prepared for one set of points.
type learner interface {
	// most returns the number of clusters that the points allow.
	most() int
	// learn may be called concurrently. Its result is worthless once ctx is cancelled.
	learn(ctx context.Context, c int, seed uint64) partition
	// memberships fills u, which is zero, for a row of cluster k.
	memberships(u, row []float64, centres [][]float64, k int)
}

// Find clusters the rows. Asking for the number of clusters that it chose gives the same clusters again.
func Find(ctx context.Context, rows [][]float64, o Options) (*Result, error) {
	if o.Clusters < 0 || o.Clusters > MaxClusters {
		return nil, fmt.Errorf("%d clusters were asked for; give 1 to %d, or leave the number to be chosen", o.Clusters, MaxClusters)
	}
	if o.Method != "" && o.Method != FCM && o.Method != ACL {
		return nil, fmt.Errorf("there is no clustering method %q; use %s or %s", o.Method, FCM, ACL)
	}
	if err := check(rows); err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return &Result{}, nil
	}
	points, of := kmeans.Distinct(rows)
	var method learner
	if o.Method == ACL {
		method = newCompetitive(points)
	} else {
		method = newFuzzy(points, o.Seed)
	}
	low, high := o.Clusters, o.Clusters
	if o.Clusters == 0 {
		low, high = 2, min(12, max(3, int(math.Sqrt(float64(len(rows))))))
	}
	low, high = min(low, method.most()), min(high, method.most())

	tried := make([]partition, high-low+1)
	validity := make([]Validity, len(tried))
	tick := parallel.Counter(len(tried), o.Progress)
	err := parallel.For(ctx, len(tried), func(i int) {
		c := high - i // the longest first
		if p := method.learn(ctx, c, o.Seed); ctx.Err() == nil {
			tried[c-low], validity[c-low] = p, measure(points, p)
			tick()
		}
	})
	if err != nil {
		return nil, err
	}
	if len(tried) == 1 {
		return describe(points, of, tried[0], method), nil
	}
	result := describe(points, of, tried[choose(validity)], method)
	result.Validity = validity
	return result, nil
}

// describe numbers the clusters by importance and gives each row its memberships.
func describe(points kmeans.Points, of []int, p partition, method learner) *Result {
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
	r := &Result{Cluster: make([]int, len(of)), Memberships: kmeans.Table(len(of), c)}
	number := make([]int, c)
	for place, k := range byLength {
		number[k] = place
		r.Centres = append(r.Centres, p.centres[k])
		r.Importance = append(r.Importance, c-place)
		r.Sizes = append(r.Sizes, int(sizes[k]))
	}
	for i, at := range of {
		r.Cluster[i] = number[p.cluster[at]]
		method.memberships(r.Memberships[i], points.Rows[at], r.Centres, r.Cluster[i])
		for k, u := range r.Memberships[i] {
			r.Objective += u * u * kmeans.Squared(points.Rows[at], r.Centres[k])
		}
	}
	return r
}
