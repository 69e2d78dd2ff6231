package app

import (
	"context"
	"errors"
	"reflect"

	"eventour/app/history"
	"eventour/app/keep"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/model/imported"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/esg"
	"eventour/prioritize/cluster"
	"eventour/prioritize/order"
	"eventour/prioritize/suite"
)

// An Analysis is a suite and what has been worked out about it so far. It is never changed once returned.
type Analysis struct {
	// Project is nil for an imported suite.
	Project *project.Project
	Options project.Options
	Model   model.Model
	// Suite has the tests in the order they were made or read.
	Suite *suite.Suite
	// Conditions are what the guarantee of a generated suite rests on.
	Conditions []model.Condition
	// Provisional marks a [Preview], which is only to be looked at.
	Provisional bool

	// Kept says how Suite stands to the model's kept suite. It is nil for an imported suite.
	Kept *keep.Suite
	// Past is what is kept beside the file, and History its runs of this model, which [Analysis.WithRuns] sets.
	Past    Past
	History *history.History

	// Events and Attributes have a row for each event, and are set by [Analysis.Measure].
	// A machine's events are its transitions, and an imported suite's are its distinct steps.
	Events     []model.Event
	Attributes *esg.Attributes

	// Scaled is what was clustered. It and Clusters are set by [Analysis.Cluster].
	Scaled   [][]float64
	Clusters *cluster.Result

	// Ranked is Suite in running order, and is set by [Analysis.Rank].
	Ranked *suite.Suite
	// TestClusters are set with it by the orders that cluster tests. They hold positions in Suite, not in Ranked.
	TestClusters []order.Cluster

	// Urgent holds the ids of the tests that [Analysis.Complete] puts first: those that touch a change.
	Urgent map[string]bool

	view *model.View
	// coverage holds what each test covers, by id. It is nil unless given.
	coverage map[string][]int32
	// results are those of [Analysis.WithResults], and ranking is what Ranked was made from.
	results [][]suite.Result
	ranking order.Ranking
	// importance is the weight of each step in the order gain, or nil where all weigh the same.
	importance []float64
}

// Analyze runs the pipeline up to the ranking, with the project's options. When a stage after [Generate] fails,
// it returns what it has along with the error.
func Analyze(ctx context.Context, p *project.Project, progress task.Progress) (*Analysis, error) {
	a, err := Generate(ctx, p, progress)
	if err != nil {
		return nil, err
	}
	return a.Complete(ctx, progress)
}

// Complete clusters and ranks, even where the order needs no clusters. On an error it also returns what it has.
func (a *Analysis) Complete(ctx context.Context, progress task.Progress) (*Analysis, error) {
	clustered, clusterErr := a.Cluster(ctx, progress)
	if clusterErr == nil {
		a = clustered
	} else if by, err := OrderNamed(a.Options.Rank.By); err != nil || by.UsesClusters {
		return a, errors.Join(err, clusterErr)
	}
	ranked, err := a.Rank(ctx, progress)
	if err != nil {
		return a, err
	}
	ranked.urgentFirst(ranked.Ranked)
	return ranked, clusterErr
}

// Generate makes a new suite for the model that the project's options choose.
// A model with errors gives a [*model.InvalidError].
func Generate(ctx context.Context, p *project.Project, progress task.Progress) (*Analysis, error) {
	return Carry(ctx, p, Past{}, progress)
}

// Carry is [Generate], but starts from the model's kept suite if the past has one.
func Carry(ctx context.Context, p *project.Project, past Past, progress task.Progress) (*Analysis, error) {
	progress.Begin("Generating")
	m, err := catalog.CompileChosen(ctx, p)
	if err != nil {
		return nil, err
	}
	return carry(ctx, m, p, past, progress)
}

// Preview is [Carry] for the quick part of a suite that takes longer. It returns nil if there is none, or on an error.
func Preview(ctx context.Context, p *project.Project, past Past) *Analysis {
	m := catalog.QuickPart(p)
	if m == nil {
		return nil
	}
	a, err := carry(ctx, m, p, past, nil)
	if err == nil {
		a, err = a.Complete(ctx, nil)
	}
	if err != nil {
		return nil
	}
	a.Provisional = true
	return a
}

func carry(ctx context.Context, m model.Model, p *project.Project, past Past, progress task.Progress) (*Analysis, error) {
	base, err := past.Suites.Of(p, m.Name())
	if err != nil {
		return nil, err
	}
	a := &Analysis{Project: p, Options: keep.Options(p, base), Model: m, Past: past}
	kept, err := keep.Carry(ctx, keep.Request{Model: m, Project: p, Options: a.Options, Base: base, Progress: progress})
	if err != nil {
		return nil, err
	}
	return a.WithKept(kept), nil
}

// WithKept returns the analysis of another suite of the same model, before any later stage.
func (a *Analysis) WithKept(kept *keep.Suite) *Analysis {
	next := &Analysis{Project: a.Project, Options: a.Options, Model: a.Model, Past: a.Past, Kept: kept, Suite: kept.Tests, Conditions: kept.Conditions}
	if a.Past.History == nil {
		return next
	}
	return next.WithRuns(a.Past.History)
}

// FromSuite starts the pipeline from a suite that has no model.
func FromSuite(s *suite.Suite, o project.Options) *Analysis {
	return &Analysis{Options: o, Model: imported.Model{Suite: s}, Suite: s}
}

// With returns the analysis under other options for clustering and ranking, without the stages that they outdate.
// The suite stays, so options for generating have no effect.
func (a *Analysis) With(o project.Options) *Analysis {
	next := *a
	next.Options, next.Ranked, next.TestClusters = o, nil, nil
	if clusterMethod(o) != clusterMethod(a.Options) || o.SeedOrDefault() != a.Options.SeedOrDefault() ||
		!reflect.DeepEqual(o.Cluster, a.Options.Cluster) {
		next.Scaled, next.Clusters = nil, nil
	}
	return &next
}

// WithSuite returns the analysis of other tests of the same model, such as a sample. They must share its step table.
func (a *Analysis) WithSuite(s *suite.Suite) *Analysis {
	next := *a
	next.Suite, next.Ranked, next.TestClusters = s, nil, nil
	return &next
}

// Moves returns the way that a test takes through the diagrams. It is nil for a model that is not drawn.
func (a *Analysis) Moves(t suite.Test) []model.Move {
	if drawn, ok := a.Model.(model.Drawn); ok {
		return drawn.Moves(a.Suite, t)
	}
	return nil
}
