package app

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"

	"eventour/app/project"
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
	// Model names the graph or machine, and Kind says which it is. Kind is [KindAuto] for an imported suite.
	Model string
	Kind  Kind
	// Suite has the tests in the order they were made or read.
	Suite *suite.Suite

	// Events and Attributes have a row for each event, and are set by [Analysis.Measure].
	// A machine's events are its transitions, and an imported suite's are its distinct steps.
	Events     []Event
	Attributes *esg.Attributes

	// Scaled is what was clustered. It and Clusters are set by [Analysis.Cluster].
	Scaled   [][]float64
	Clusters *cluster.Result

	// Ranked is Suite in running order, and is set by [Analysis.Rank].
	Ranked *suite.Suite
	// TestClusters are set with it by the orders that cluster tests. They hold positions in Suite, not in Ranked.
	TestClusters []order.Cluster

	source source
	view   *view
	// coverage holds what each test covers, by id. It is nil unless given.
	coverage map[string][]int32
	// first holds the ids of an augmented suite's tests that touch the change.
	first map[string]bool
}

// An Event is one row of the attribute table.
type Event struct {
	// Graph names the graph or machine that holds the event.
	Graph, ID, Name string
	// Transition is the position of a machine's transition, and -1 for other events.
	Transition int
}

// A source is where a suite came from.
type source interface {
	// view returns the event sequence graph that the steps are events of.
	view(s *suite.Suite) (*view, error)
	// moves returns the way that a test takes through the diagrams.
	moves(s *suite.Suite, t suite.Test) []Move
}

// Analyze runs the pipeline up to the ranking, with the project's options. When a stage after [Generate] fails,
// it returns what it has along with the error.
func Analyze(ctx context.Context, p *project.Project, progress Progress) (*Analysis, error) {
	a, err := Generate(ctx, p, progress)
	if err != nil {
		return nil, err
	}
	return a.Complete(ctx, progress)
}

// Complete clusters and ranks, even where the order needs no clusters. On an error it also returns what it has.
func (a *Analysis) Complete(ctx context.Context, progress Progress) (*Analysis, error) {
	clustered, clusterErr := a.Cluster(ctx, progress)
	if clusterErr == nil {
		a = clustered
	} else if by, err := orderNamed(a.Options.Rank.By); err != nil || by.UsesClusters {
		return a, errors.Join(err, clusterErr)
	}
	ranked, err := a.Rank(ctx, progress)
	if err != nil {
		return a, err
	}
	ranked.changeFirst(ranked.Ranked)
	return ranked, clusterErr
}

// Generate makes the suite of the model that the project's options choose.
// A model with errors gives an [*InvalidError].
func Generate(ctx context.Context, p *project.Project, progress Progress) (*Analysis, error) {
	name, err := ChosenModel(p)
	if err != nil {
		return nil, err
	}
	a := &Analysis{Project: p, Options: p.Options, Model: name, Kind: KindGraph}
	if report, m := progress.begin("Generating"), p.Machine(name); m != nil {
		err = a.generateFromMachine(ctx, m, report)
	} else {
		err = a.generateFromGraph(ctx)
	}
	if err != nil {
		return nil, err
	}
	a.Suite.Model, a.Suite.Seed, a.Suite.Options = name, p.Options.SeedOrDefault(), recorded(p.Options.Generate)
	return a, nil
}

// recorded returns options as a suite keeps them. The limit has no part in which tests are made.
func recorded(o project.GenerateOptions) json.RawMessage {
	o.Limit = 0
	return jsonField("", o).Value
}

// FromSuite starts the pipeline from a suite that has no model.
func FromSuite(s *suite.Suite, o project.Options) *Analysis {
	return &Analysis{Options: o, Model: s.Model, Suite: s, source: importedSource{}}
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
