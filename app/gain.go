package app

import (
	"context"
	"slices"
	"strings"

	"eventour/app/task"
	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

// learnedRuns is how many of the latest runs in [Analysis.History] the default order learns from.
const learnedRuns = 200

// WithResults returns the analysis with past runs, oldest first, for the default order to learn from after those of
// [Analysis.History].
func (a *Analysis) WithResults(runs [][]suite.Result) *Analysis {
	next := a.WithSuite(a.Suite)
	next.results = runs
	return next
}

// learn returns what the past runs teach.
func (a *Analysis) learn() *order.History {
	learned := &order.History{}
	a.History.Gists(learnedRuns, learned.Add)
	for _, run := range a.results {
		learned.Add(run)
	}
	return learned
}

// changed marks the tests that touch a change to the model since its suite was kept.
func (a *Analysis) changed() []bool {
	if a.Kept == nil {
		return nil
	}
	changed := make([]bool, len(a.Suite.Tests))
	for i, t := range a.Suite.Tests {
		changed[i] = a.Kept.Touched[t.ID]
	}
	return changed
}

func byGain(ctx context.Context, a *Analysis, o order.Options) (order.Ranking, error) {
	cost, err := a.Cost()
	if err != nil {
		return order.Ranking{}, err
	}
	in := order.GainInput{Importance: a.importance, History: a.learn(), Changed: a.changed()}
	if a.Project != nil && a.view != nil {
		in.Usage = a.view.Usage(a.Project.Graphs, a.Suite)
	}
	// A longer command line takes no longer to run.
	if given := a.Options.Rank; !a.Suite.IsText() || given.StartCost != nil || given.StepCost != nil {
		in.Costs = cost.Each(a.Suite)
	}
	if in.Emphasis, err = a.emphasis(); err != nil {
		return order.Ranking{}, err
	}
	return order.Gain(ctx, a.Suite, in, o)
}

// prepareGain weighs each step from 1 to 2 by the importance of its event's cluster. Words of plain text are no events,
// and weigh the same unless the clusters are steered.
func prepareGain(ctx context.Context, a *Analysis, progress task.Progress) (*Analysis, error) {
	if steered := a.Options.Cluster; a.Suite.IsText() && steered.Clusters == 0 && len(steered.Weights) == 0 {
		next := *a
		next.importance = nil
		return &next, nil
	}
	a, err := a.Cluster(ctx, progress)
	if err != nil {
		return nil, err
	}
	riskless, err := a.withoutRisk(ctx, progress)
	if err != nil {
		return nil, err
	}
	next, byRow := *a, riskless.Clusters.RowImportance()
	least, most := slices.Min(byRow), slices.Max(byRow)
	next.importance = slices.Repeat([]float64{1}, len(a.Suite.Steps))
	for step, event := range a.view.EventOf {
		if event >= 0 && most > least {
			next.importance[step] += (byRow[a.view.Graph.Row(event)] - least) / (most - least)
		}
	}
	return &next, nil
}

func isRisk(attribute string) bool { return strings.EqualFold(attribute, "risk") }

// withoutRisk clusters the events as if none had a risk. A risk goes into the emphasis, where raising it can only bring tests
// forward; among the attributes it would move the clusters, and any test with them.
func (a *Analysis) withoutRisk(ctx context.Context, progress task.Progress) (*Analysis, error) {
	names := a.Attributes.Names
	if !slices.ContainsFunc(names, isRisk) {
		return a, nil
	}
	weights, err := columnWeights(names, a.Options.Cluster.Weights)
	if err != nil {
		return nil, err
	}
	o := a.Options
	o.Cluster.Weights = map[string]float64{}
	for column, name := range names {
		if o.Cluster.Weights[name] = weights[column]; isRisk(name) {
			o.Cluster.Weights[name] = 0
		}
	}
	return a.With(o).Cluster(ctx, progress)
}

// emphasis marks each event once, however often its graph is used, and compound events too. It is nil where no event has a
// priority or a risk, which leaves it to the priorities of the steps.
func (a *Analysis) emphasis() (*order.Emphasis, error) {
	if a.view == nil {
		return nil, nil
	}
	weights, err := columnWeights(a.Attributes.Names, a.Options.Cluster.Weights)
	if err != nil {
		return nil, err
	}
	rows := a.view.Graph.Rows()
	marks := make([]order.Mark, len(rows))
	for i := range rows {
		marks[i].Priority = suite.ParsePriority(string(rows[i].Event.Priority))
	}
	for column, name := range a.Attributes.Names {
		if isRisk(name) {
			for i := range marks {
				marks[i].Risk += weights[column] * a.Attributes.Values[i][column]
			}
		}
	}
	if !slices.ContainsFunc(marks, func(m order.Mark) bool { return m != order.Mark{} }) {
		return nil, nil
	}
	marksOf := make([][]int32, len(a.Suite.Steps))
	for step, event := range a.view.EventOf {
		if event >= 0 {
			marksOf[step] = a.view.Graph.Path(event)
		}
	}
	return order.NewEmphasis(a.Suite, marks, marksOf), nil
}
