package app

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"eventour/app/format/suitefile"
	"eventour/app/internal/words"
	"eventour/app/task"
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
	// ClustersTests is true for those that give [Analysis.TestClusters].
	ClustersTests bool
	// UsesCoverage is true for those that heed [Analysis.WithCoverage].
	UsesCoverage bool
	// UsesHistory is true for those that learn from [Analysis.History] and [Analysis.WithResults].
	UsesHistory bool

	// prepare does what is needed once, however often the suite is shuffled and ranked. Without it that is clustering.
	prepare func(ctx context.Context, a *Analysis, progress task.Progress) (*Analysis, error)
	rank    ranker
}

type ranker func(ctx context.Context, a *Analysis, o order.Options) (order.Ranking, error)

const preferenceDegree = "preference degree: the sum of its events' importance times membership"

// Orders lists the orders, the default first.
func Orders() []Order {
	return []Order{
		{Name: "gain", Title: "Gain", UsesClusters: true, UsesHistory: true, prepare: prepareGain, rank: byGain,
			When:  "To find faults soonest: what is new, important or likely to fail comes first.",
			Score: "worth of what it adds to the earlier tests, for its cost"},
		{Name: "fcm", Title: "Fuzzy c-means", UsesClusters: true, rank: byPreference,
			When:  "To run first the tests with the most important events. It favours long tests.",
			Score: preferenceDegree},
		{Name: "acl", Title: "Competitive learning", UsesClusters: true, rank: byPreference,
			When:  "As fuzzy c-means, with each event wholly in one cluster.",
			Score: preferenceDegree},
		{Name: "diverse", Title: "Diverse", rank: bySuite(order.Diverse),
			When:  "To spread the tests by their content alone, whatever they cost.",
			Score: "amount in it that earlier tests tried little or not at all"},
		{Name: "mo-means", Title: "Clusters by size (k-means)", ClustersTests: true, rank: bySuite(order.MOMeans),
			When: "To mix short and long tests, whatever is in them."},
		{Name: "mo-medoids", Title: "Clusters by size (k-medoids)", ClustersTests: true, rank: bySuite(order.MOMedoids),
			When: "As mo-means, when a few tests are far longer than the rest."},
		{Name: "dm", Title: "Clusters by content", ClustersTests: true, rank: bySuite(order.DM),
			When: "To see families of like tests, and run one from each in turn."},
		{Name: "art", Title: "Adaptive random", rank: bySuite(order.ART),
			When:  "For a new order with each seed that still keeps like tests apart.",
			Score: "distance from the nearest earlier test, from 0 to 1"},
		{Name: "total", Title: "Total coverage", UsesCoverage: true, rank: byTotal,
			When:  "To run the broadest tests first, even if they overlap.",
			Score: "items it covers"},
		{Name: "additional", Title: "Additional coverage", UsesCoverage: true, rank: byAdditional,
			When:  "To cover every step, or all code in a coverage file, in few tests.",
			Score: "items it is the first to cover"},
		{Name: "random", Title: "Random", rank: byChance,
			When: "As a baseline, or to vary the order from run to run."},
	}
}

// OrderNamed finds an order in any letter case; "" names the default.
func OrderNamed(name string) (Order, error) {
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
func (a *Analysis) Rank(ctx context.Context, progress task.Progress) (*Analysis, error) {
	by, err := OrderNamed(a.Options.Rank.By)
	if err != nil {
		return nil, err
	}
	a, o, err := a.readyFor(ctx, by, progress)
	if err != nil {
		return nil, err
	}
	o.Progress = progress.Begin("Ranking")
	ranking, err := by.rank(ctx, a, o)
	if err != nil {
		return nil, err
	}
	next := *a
	next.Ranked, next.TestClusters, next.ranking = ranking.Apply(a.Suite, by.Name), ranking.Clusters, ranking
	next.Ranked.Seed = o.Seed
	return &next, nil
}

// readyFor returns the analysis with the stages that the order needs, and the order's options.
func (a *Analysis) readyFor(ctx context.Context, by Order, progress task.Progress) (*Analysis, order.Options, error) {
	_, err := a.Cost()
	o := order.Options{Seed: a.Options.SeedOrDefault(), Clusters: a.Options.Rank.TestClusters}
	switch {
	case err != nil || a.Suite.Length() == 0:
	case by.prepare != nil:
		a, err = by.prepare(ctx, a, progress)
	case by.UsesClusters:
		a, err = a.Cluster(ctx, progress)
	}
	return a, o, err
}

// WithCoverage returns the analysis with what each test of [Analysis.Suite] covers, as [suitefile.ReadCoverage] gives
// it, or with nil for the tests' own steps again. The coverage stays with the tests through [Analysis.WithSuite].
func (a *Analysis) WithCoverage(m *suitefile.Matrix) (*Analysis, error) {
	next := a.WithSuite(a.Suite)
	if next.coverage = nil; m == nil {
		return next, nil
	}
	if len(m.Tests) != len(a.Suite.Tests) {
		return nil, fmt.Errorf("the coverage is of %s, and the suite has %d; read it again for this suite", words.Count(len(m.Tests), "test"), len(a.Suite.Tests))
	}
	next.coverage = make(map[string][]int32, len(m.Tests))
	for i, t := range a.Suite.Tests {
		next.coverage[t.ID] = m.Tests[i]
	}
	return next, nil
}

// givenCoverage returns each test's items, or nil where none were given.
func (a *Analysis) givenCoverage() (items [][]int32) {
	if a.coverage != nil {
		for _, t := range a.Suite.Tests {
			items = append(items, a.coverage[t.ID])
		}
	}
	return items
}

// Cost returns what a test costs to run under the options. A step that gives its minutes costs those.
func (a *Analysis) Cost() (order.Cost, error) {
	one := 1.0
	cost := order.Cost{Start: *cmp.Or(a.Options.Rank.StartCost, &one), Step: *cmp.Or(a.Options.Rank.StepCost, &one)}
	if cost == (order.Cost{}) {
		return cost, fmt.Errorf("a test must cost something; raise the cost to start it or the cost of a step")
	}
	return cost.WithMinutes(a.Suite), cost.Check()
}

func byPreference(ctx context.Context, a *Analysis, o order.Options) (order.Ranking, error) {
	if a.Suite.Length() == 0 {
		// Without steps there are no events to tell the tests apart by.
		return byChance(ctx, a, o)
	}
	expanded := make([][]int32, len(a.Suite.Tests))
	for i, t := range a.Suite.Tests {
		if err := ctx.Err(); err != nil {
			return order.Ranking{}, err
		}
		expanded[i] = a.Expanded(t)
	}
	return order.Preference(a.Suite, expanded, a.Clusters.Weights())
}

func bySuite(rank func(context.Context, *suite.Suite, order.Options) (order.Ranking, error)) ranker {
	return func(ctx context.Context, a *Analysis, o order.Options) (order.Ranking, error) {
		return rank(ctx, a.Suite, o)
	}
}

func byTotal(ctx context.Context, a *Analysis, _ order.Options) (order.Ranking, error) {
	return order.Total(ctx, a.Suite, a.givenCoverage())
}

func byAdditional(ctx context.Context, a *Analysis, o order.Options) (order.Ranking, error) {
	return order.Additional(ctx, a.Suite, a.givenCoverage(), o)
}

func byChance(_ context.Context, a *Analysis, o order.Options) (order.Ranking, error) {
	return order.Random(a.Suite, o.Seed), nil
}

// Best returns the ranked suite, or the suite as it is before ranking.
func (a *Analysis) Best() *suite.Suite { return cmp.Or(a.Ranked, a.Suite) }

// urgentFirst moves the urgent tests to the front of a ranking, each part staying in its order.
func (a *Analysis) urgentFirst(ranked *suite.Suite) {
	if len(a.Urgent) == 0 {
		return
	}
	part := map[bool]int{true: -1}
	slices.SortStableFunc(ranked.Tests, func(s, t suite.Test) int { return part[a.Urgent[s.ID]] - part[a.Urgent[t.ID]] })
	for i := range ranked.Tests {
		ranked.Tests[i].Rank = i + 1
	}
}

// First returns the first n tests of [Analysis.Best], with a guarantee that says they are only a part.
// For an n of 0, or of all the tests or more, it returns the whole suite.
func (a *Analysis) First(n int) *suite.Suite {
	s := a.Best()
	if n <= 0 || n >= len(s.Tests) {
		return s
	}
	part := *s
	part.Tests = s.Tests[:n:n]
	if part.Guarantee = fmt.Sprintf("The first %s of %s.", words.Number(n), words.Count(len(s.Tests), "test")); s.Guarantee != "" {
		part.Guarantee += " All of them together: " + s.Guarantee
	}
	return &part
}

// SameCoverage reports whether both analyses were given the same coverage, or none.
func (a *Analysis) SameCoverage(other *Analysis) bool {
	return reflect.DeepEqual(a.coverage, other.coverage)
}
