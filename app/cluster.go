package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/cluster"
	"eventour/prioritize/suite"
)

// graphNumberColumn is x11, which is turned round so that graphs with higher numbers count for less in it.
const graphNumberColumn = 10

// clusterMethod follows the order where that is named after a way to cluster.
func clusterMethod(o project.Options) cluster.Method {
	if by := cluster.Method(o.Rank.By); by == cluster.FCM || by == cluster.ACL {
		return by
	}
	return cmp.Or(cluster.Method(o.Cluster.By), cluster.FCM)
}

// Cluster groups the events by their attributes, unless that is done.
func (a *Analysis) Cluster(ctx context.Context, progress task.Progress) (*Analysis, error) {
	if a.Clusters != nil {
		return a, nil
	}
	a, err := a.Measure(ctx, progress)
	if err != nil {
		return nil, err
	}
	o := a.Options.Cluster
	if o.Scale != "" && o.Scale != "minmax" && o.Scale != "none" {
		return nil, fmt.Errorf("the scale is minmax or none, not %q", o.Scale)
	}
	weights, err := columnWeights(a.Attributes.Names, o.Weights)
	if err != nil {
		return nil, err
	}
	next := *a
	next.Scaled, err = cluster.Scale(a.Attributes.Values, cluster.Scaling{Raw: o.Scale == "none", Reversed: []int{graphNumberColumn}, Weights: weights})
	if err != nil {
		return nil, err
	}
	next.Clusters, err = cluster.Find(ctx, next.Scaled, cluster.Options{
		Method: clusterMethod(a.Options), Clusters: o.Clusters, Fuzziness: o.Fuzziness,
		Seed: a.Options.SeedOrDefault(), Progress: progress.Begin("Clustering"),
	})
	if err != nil {
		return nil, err
	}
	return &next, nil
}

// columnWeights finds each weight's column. A standard one also answers to its name, and the tester's own to x14 and onwards.
func columnWeights(names []string, given map[string]float64) ([]float64, error) {
	weights := slices.Repeat([]float64{1}, len(names))
	for _, key := range slices.Sorted(maps.Keys(given)) {
		column := slices.Index(names, key)
		for i, name := range names {
			if column < 0 && (strings.EqualFold(key, name) || strings.EqualFold(key, fmt.Sprint("x", i+1))) {
				column = i
			}
		}
		if column < 0 {
			column = slices.IndexFunc(standardAttributes[:], func(a Attribute) bool { return plainName(a.Name) == plainName(key) })
		}
		if column < 0 {
			return nil, fmt.Errorf("there is a weight for %q, but the attributes are %s", key, strings.Join(names, ", "))
		}
		weights[column] = given[key]
	}
	return weights, nil
}

// plainName lets "test-share" name the attribute "Test share".
func plainName(name string) string {
	return strings.NewReplacer(" ", "", "-", "", "_", "", ".", "").Replace(strings.ToLower(name))
}

// A Share is what one event adds to a test's preference degree.
type Share struct {
	// Event is a position in [Analysis.Events].
	Event, Times int
	// Score is Times × the importance of the event's cluster × its membership there.
	Score float64
}

// Shares breaks a test's preference degree down by event, greatest first. It is nil before [Analysis.Cluster].
func (a *Analysis) Shares(t suite.Test) []Share {
	if a.Clusters == nil {
		return nil
	}
	var shares []Share
	for _, row := range slices.Sorted(slices.Values(a.Expanded(t))) {
		if len(shares) == 0 || shares[len(shares)-1].Event != int(row) {
			shares = append(shares, Share{Event: int(row)})
		}
		share, c := &shares[len(shares)-1], a.Clusters.Cluster[row]
		share.Times++
		share.Score += float64(a.Clusters.Importance[c]) * a.Clusters.Memberships[row][c]
	}
	slices.SortStableFunc(shares, func(x, y Share) int { return cmp.Compare(y.Score, x.Score) })
	return shares
}
