package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

// An Order is one way to rank tests.
type Order struct {
	// Name is the value of --by, and Title the name in full.
	Name, Title string
	// When says in a line when to choose it.
	When string
	// Score says what a test's score is, and is empty for an order without scores.
	Score string
	// UsesClusters is true for the orders that rest on the clusters of events.
	UsesClusters bool

	rank func(ctx context.Context, a *Analysis, o order.Options) (order.Ranking, error)
}

// Orders lists the orders, the default first.
func Orders() []Order {
	const degree = "preference degree: the sum of its events' importance times membership"
	return []Order{
		{"fcm", "Fuzzy c-means", "To run first the tests with the most important events. It favours long tests.", degree, true, byPreference},
		{"acl", "Competitive learning", "As fuzzy c-means, with each event wholly in one cluster.", degree, true, byPreference},
		{"gain", "Gain", "When time is short: the most new, important pairs for each step spent.", "importance of its new pairs per unit of cost", true, byGain},
		{"random", "Random", "As a baseline, or to vary the order from run to run.", "", false, byChance},
	}
}

func orderNamed(name string) (Order, error) {
	var names []string
	for _, o := range Orders() {
		if name == "" || strings.EqualFold(o.Name, name) {
			return o, nil
		}
		names = append(names, o.Name)
	}
	return Order{}, fmt.Errorf("there is no order named %q; choose one of %s", name, strings.Join(names, ", "))
}

// Rank orders the tests as the options say, clustering first if the order needs that.
func (a *Analysis) Rank(ctx context.Context, progress Progress) (*Analysis, error) {
	by, err := orderNamed(cmp.Or(a.Options.Rank.By, string(clusterMethod(a.Options))))
	if err != nil {
		return nil, err
	}
	cost, err := a.cost()
	if err != nil {
		return nil, err
	}
	var ranking order.Ranking
	if a.Suite.Length() == 0 {
		// Without steps there is nothing to tell the tests apart by.
		ranking = order.Random(a.Suite, a.Options.SeedOrDefault())
	} else {
		if by.UsesClusters {
			if a, err = a.Cluster(ctx, progress); err != nil {
				return nil, err
			}
		}
		ranking, err = by.rank(ctx, a, order.Options{
			Seed: a.Options.SeedOrDefault(), Cost: cost, Clusters: a.Options.Rank.TestClusters, Progress: progress.begin("Ranking"),
		})
		if err != nil {
			return nil, err
		}
	}
	next := *a
	next.Ranked = ranking.Apply(a.Suite, by.Name)
	next.Ranked.Seed = a.Options.SeedOrDefault()
	return &next, nil
}

// cost returns what a test costs to run under the options.
func (a *Analysis) cost() (order.Cost, error) {
	one := 1.0
	cost := order.Cost{Start: *cmp.Or(a.Options.Rank.StartCost, &one), Step: *cmp.Or(a.Options.Rank.StepCost, &one)}
	if cost == (order.Cost{}) {
		return cost, fmt.Errorf("a test must cost something; raise the cost to start it or the cost of a step")
	}
	return cost, cost.Check()
}

func byPreference(ctx context.Context, a *Analysis, _ order.Options) (order.Ranking, error) {
	expanded := make([][]int32, len(a.Suite.Tests))
	for i, t := range a.Suite.Tests {
		if err := ctx.Err(); err != nil {
			return order.Ranking{}, err
		}
		expanded[i] = a.Expanded(t)
	}
	return order.Preference(a.Suite, expanded, a.Clusters.Weights())
}

// byGain counts a refused step as an event of its own, since it tests something that the accepted one does not.
func byGain(ctx context.Context, a *Analysis, o order.Options) (order.Ranking, error) {
	byRow, model := a.Clusters.RowImportance(), a.view.model
	importance := make([]float64, model.Events())
	for v := range importance {
		importance[v] = byRow[model.Row(int32(v))]
	}
	counted := view{eventOf: slices.Clone(a.view.eventOf)}
	for i, event := range a.view.eventOf {
		if a.Suite.Steps[i].Refused {
			weight := 1.0
			if event >= 0 {
				weight = importance[event]
			}
			counted.eventOf[i], importance = int32(len(importance)), append(importance, weight)
		}
	}
	events := make([][]int32, len(a.Suite.Tests))
	for i, t := range a.Suite.Tests {
		events[i] = counted.test(t).Events
	}
	return order.Gain(ctx, a.Suite, events, importance, o)
}

func byChance(_ context.Context, a *Analysis, o order.Options) (order.Ranking, error) {
	return order.Random(a.Suite, o.Seed), nil
}

// Best returns the ranked suite, or the suite as it is before ranking.
func (a *Analysis) Best() *suite.Suite { return cmp.Or(a.Ranked, a.Suite) }
