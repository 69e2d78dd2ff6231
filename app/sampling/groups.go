package sampling

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/task"
	"eventour/app/trace"
	"eventour/prioritize/order"
)

// A Grouping splits a suite into disjoint groups, for proportional sampling.
type Grouping struct {
	// Name is the value of --groups, and Title the name in full.
	Name, Title string

	// groups names each test's group.
	groups func(context.Context, *app.Analysis, task.Progress) ([]string, error)
}

// Groupings lists the groupings, the default first.
func Groupings() []Grouping {
	return []Grouping{
		{"cluster", "dominant event cluster", byDominantCluster},
		{"test-cluster", "test cluster", byTestCluster},
		{"first-step", "first step", byFirstStep},
		{"requirement", "rarest requirement", byRarestRequirement},
	}
}

func groupingNamed(name string) (Grouping, error) {
	var names []string
	for _, g := range Groupings() {
		if name == "" || strings.EqualFold(g.Name, name) {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return Grouping{}, fmt.Errorf("tests cannot be grouped by %q; choose one of %s", name, strings.Join(names, ", "))
}

// byDominantCluster puts a test with the cluster that most of its events are in, or the more important of equals.
func byDominantCluster(ctx context.Context, a *app.Analysis, progress task.Progress) ([]string, error) {
	a, err := a.Cluster(ctx, progress)
	if err != nil {
		return nil, err
	}
	groups, counts := make([]string, len(a.Suite.Tests)), make([]int, len(a.Clusters.Centres))
	for i, t := range a.Suite.Tests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		clear(counts)
		for _, row := range a.Expanded(t) {
			counts[a.Clusters.Cluster[row]]++
		}
		groups[i] = "No event"
		if most := slices.Max(counts); most > 0 {
			groups[i] = fmt.Sprint("Cluster ", slices.Index(counts, most)+1)
		}
	}
	return groups, nil
}

// byTestCluster uses the clusters of the order dm. Unless the options give their number, there are few enough for
// each to have several tests in a sample of the usual size.
func byTestCluster(ctx context.Context, a *app.Analysis, progress task.Progress) ([]string, error) {
	const usual = 8
	count := cmp.Or(a.Options.Rank.TestClusters, min(usual, cmp.Or(a.Options.Sample.Size, usual), (len(a.Suite.Tests)+9)/10))
	ranking, err := order.DM(ctx, a.Suite, order.Options{Seed: a.Options.SeedOrDefault(), Clusters: count, Progress: progress.Begin("Clustering tests")})
	if err != nil {
		return nil, err
	}
	groups := make([]string, len(a.Suite.Tests))
	for _, c := range ranking.Clusters {
		for _, member := range c.Members {
			groups[member] = "Like " + a.Suite.Tests[c.Medoid].ID
		}
	}
	return groups, nil
}

func byFirstStep(_ context.Context, a *app.Analysis, _ task.Progress) ([]string, error) {
	groups := make([]string, len(a.Suite.Tests))
	for i, t := range a.Suite.Tests {
		if groups[i] = "No step"; len(t.Steps) > 0 {
			first := &a.Suite.Steps[t.Steps[0]]
			groups[i] = cmp.Or(first.Name, first.Input, first.ID)
		}
	}
	return groups, nil
}

// byRarestRequirement puts a test with that of its requirements which the fewest tests cover, since the common ones
// will be covered anyway.
func byRarestRequirement(ctx context.Context, a *app.Analysis, _ task.Progress) ([]string, error) {
	covering := map[string]int{}
	for _, r := range trace.Requirements(a, a.Suite, nil) {
		covering[r.Name] = len(r.Tests)
	}
	if len(covering) == 0 {
		return nil, errors.New("no step has a requirement; give the model some, or group the tests in another way")
	}
	groups := make([]string, len(a.Suite.Tests))
	for i, t := range a.Suite.Tests {
		groups[i] = "No requirement"
		if names := a.Suite.Requirements(t); len(names) > 0 {
			groups[i] = slices.MinFunc(names, func(x, y string) int { return covering[x] - covering[y] })
		}
	}
	return groups, ctx.Err()
}
