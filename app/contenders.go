package app

import (
	"context"
	"slices"

	"eventour/app/task"
	"eventour/prioritize/effect"
	"eventour/prioritize/order"
)

// Contenders prepares the named orders, or all if none is named, for [effect.Compare] on [Analysis.Suite]. The events
// are clustered once, with the options' seed, so that the orders are judged as they would be adopted.
func (a *Analysis) Contenders(ctx context.Context, names []string, progress task.Progress) ([]effect.Contender, error) {
	var orders []Order
	for _, name := range names {
		by, err := OrderNamed(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(orders, func(o Order) bool { return o.Name == by.Name }) {
			orders = append(orders, by)
		}
	}
	if len(names) == 0 {
		orders = Orders()
	}
	var contenders []effect.Contender
	for _, by := range orders {
		options := a.Options
		options.Rank.By = by.Name
		ready, o, err := a.With(options).readyFor(ctx, by, progress)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, effect.Contender{Name: by.Name, Rank: func(ctx context.Context, t effect.Trial) (order.Ranking, error) {
			o.Seed = t.Seed
			return by.rank(ctx, ready.inTrial(t), o)
		}})
	}
	return contenders, nil
}

// inTrial returns the analysis of the shuffled tests, each with its coverage under its new id. It has no past runs,
// which would give the faults away.
func (a *Analysis) inTrial(t effect.Trial) *Analysis {
	next := a.WithSuite(t.Suite)
	next.History, next.results, next.Kept = nil, nil, nil
	if a.coverage != nil {
		next.coverage = make(map[string][]int32, len(t.Origins))
		for i, origin := range t.Origins {
			next.coverage[t.Suite.Tests[i].ID] = a.coverage[a.Suite.Tests[origin].ID]
		}
	}
	return next
}
