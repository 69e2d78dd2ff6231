// Package evaluate measures a suite and its orders against mutants or known faults.
package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/internal/subset"
	"eventour/app/internal/words"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/effect"
)

// Every order is worked out afresh in every run, so what is quick once is slow here. These keep the defaults to seconds.
const (
	// manyTests is the size beyond which the orders that compare every two tests take part only when named.
	manyTests = 1000
	// mostTests and mostSteps bound the part of a suite on which the orders are compared.
	mostTests, mostSteps = 10_000, 100_000
)

// Options steer [Orders]. Each zero value stands for the default.
type Options struct {
	// Orders names those to compare; by default, those of [DefaultOrders].
	Orders []string
	// Faults says which tests of the suite find which faults. Without it, the model's mutants stand in for them.
	Faults *suitefile.Matrix
	// Runs is 30 by default. After is the number of tests after which faults are counted; by default, a tenth.
	Runs, After int
	// Mutants and Tests are the most that are used. Beyond them the seed draws a part.
	Mutants, Tests int
}

// An Evaluation says how soon each order finds faults.
type Evaluation struct {
	*effect.Comparison
	// Of is the analysis whose suite was evaluated.
	Of *app.Analysis
	// Mutation is nil where the faults were given.
	Mutation *Mutation

	// slow names the orders that were left out to save time.
	slow []string
}

// DefaultOrders names the orders that are compared on so many tests unless others are chosen: all, but for the slow
// ones on a large suite.
func DefaultOrders(tests int) (names []string) {
	for _, o := range app.Orders() {
		if tests <= manyTests || !o.ClustersTests && o.Name != "art" {
			names = append(names, o.Name)
		}
	}
	return names
}

// Orders compares orders on the suite, over shuffled runs. No order sees the faults. An imported suite without
// faults gives [ErrNoModel].
func Orders(ctx context.Context, a *app.Analysis, o Options, progress task.Progress) (*Evaluation, error) {
	e := &Evaluation{Of: a}
	cost, err := a.Cost()
	if err != nil {
		return nil, err
	}
	if o.Tests < 0 {
		return nil, fmt.Errorf("%d tests were asked for; give 1 or more", o.Tests)
	}
	if len(o.Orders) == 0 {
		o.Orders = e.chooseOrders()
	}
	clustered := false
	for _, name := range o.Orders {
		by, err := app.OrderNamed(name)
		if err != nil {
			return nil, err
		}
		clustered = clustered || by.UsesClusters
	}
	faults, err := e.findFaults(ctx, o, progress)
	if err != nil {
		return nil, err
	}
	// Events are measured on the whole suite, as they are when an order is adopted.
	if clustered && a.Suite.Length() > 0 {
		if a, err = a.Measure(ctx, progress); err != nil {
			return nil, err
		}
	}
	part := e.choosePart(o.Tests)
	a = a.WithSuite(a.Suite.Pick(part))
	contenders, err := a.Contenders(ctx, o.Orders, progress)
	if err != nil {
		return nil, err
	}
	e.Comparison, err = effect.Compare(ctx, a.Suite, subset.Pick(faults, part), contenders, effect.Options{
		Cost: cost, After: o.After, AllStepsCatch: e.Mutation != nil, Runs: o.Runs,
		Seed: a.Options.SeedOrDefault(), Progress: progress.Begin("Comparing the orders"),
	})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return e, nil
}

func (e *Evaluation) chooseOrders() []string {
	names := DefaultOrders(len(e.Of.Suite.Tests))
	for _, o := range app.Orders() {
		if !slices.Contains(names, o.Name) {
			e.slow = append(e.slow, o.Name)
		}
	}
	return names
}

// findFaults returns those of each test.
func (e *Evaluation) findFaults(ctx context.Context, o Options, progress task.Progress) (faults [][]int32, err error) {
	tests := len(e.Of.Suite.Tests)
	switch {
	case tests == 0:
		return nil, errors.New("the suite has no tests to put in order")
	case o.Faults == nil:
		if e.Mutation, err = Mutants(ctx, e.Of, o.Mutants, progress); err != nil {
			return nil, err
		}
		return e.Mutation.kills, nil
	case len(o.Faults.Tests) != tests:
		return nil, fmt.Errorf("the faults are of %s, and the suite has %d; read them again for this suite", words.Count(len(o.Faults.Tests), "test"), tests)
	}
	return o.Faults.Tests, nil
}

// choosePart returns the positions of the tests on which the orders are compared.
func (e *Evaluation) choosePart(most int) []int {
	s := e.Of.Suite
	if most == 0 {
		// Below manyTests a part would save little and say much less.
		fit := int(float64(len(s.Tests)) * mostSteps / float64(max(s.Length(), 1)))
		most = min(mostTests, max(fit, manyTests))
	}
	all := make([]int, len(s.Tests))
	for i := range all {
		all[i] = i
	}
	return subset.Draw(all, most, e.Of.Options.SeedOrDefault())
}

// Fits reports whether evaluating a would give the same. The order that it is ranked by does not matter.
func (e *Evaluation) Fits(a *app.Analysis) bool {
	bearing := func(o project.Options) project.Options {
		o.Rank.By, o.Sample = "", project.SampleOptions{}
		return o
	}
	return a != nil && a.Suite == e.Of.Suite && reflect.DeepEqual(bearing(a.Options), bearing(e.Of.Options)) &&
		a.SameCoverage(e.Of)
}
