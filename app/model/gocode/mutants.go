package gocode

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"os"
	"runtime"
	"slices"

	"eventour/app/internal/subset"
	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/reach"
	"eventour/app/model/gocode/internal/source"
	"eventour/app/model/gocode/internal/testbin"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// DefaultMutants implements [model.Costly]. Each mutant costs a run of every test that reaches it.
func (*Model) DefaultMutants() int { return 200 }

// Mutate implements [model.Mutable]. It runs the tests. Generated files get no mutants, nor do functions that can reach
// outside, where a fault could do harm.
func (m *Model) Mutate(ctx context.Context, s *suite.Suite, most int, seed uint64, progress task.Progress) (model.Mutants, error) {
	progress.Begin("Making mutants")
	program, err := source.Load(ctx, m.path, source.Dependencies)
	if err != nil {
		return model.Mutants{}, err
	}
	code, effects := instrument.Instrument(program, nil), reach.NewGraph(program)
	var all []instrument.Mutant
	var omitted []string
	for _, f := range code.Funcs {
		switch {
		case len(f.Mutants) == 0 || ast.IsGenerated(f.File.File):
		case effects.Judge(f.Object).Effect == reach.Outside:
			omitted = append(omitted, f.Name())
		default:
			all = append(all, f.Mutants...)
		}
	}
	if len(all) == 0 {
		return model.Mutants{}, errors.New("there is nothing to mutate: the code has no condition, arithmetic or update outside the functions that can reach files, the network or other processes")
	}
	folder, err := os.MkdirTemp("", "eventour-mutants-")
	if err != nil {
		return model.Mutants{}, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	traces, err := m.trace(ctx, code, s, folder, progress)
	if err != nil {
		return model.Mutants{}, err
	}
	chosen := subset.Draw(all, most, seed)
	result := model.Mutants{Made: len(all), Kills: make([][]int32, len(traces)), Survivors: func(alive []int) ([]model.Survivor, error) {
		survivors := []model.Survivor{}
		for _, mutant := range subset.Pick(chosen, alive) {
			survivors = append(survivors, model.Survivor{Kind: mutant.Kind, Description: mutant.Description})
		}
		return survivors, nil
	}}
	if len(omitted) > 0 {
		result.Omitted = "Functions that can reach files, the network or other processes got no mutants: " + words.List(omitted, 5) + "."
	}
	for _, mutant := range chosen {
		result.Kinds = append(result.Kinds, mutant.Kind)
	}
	err = m.eachTest(ctx, s, progress.Begin("Running the tests against the mutants"), func(ctx context.Context, position int) error {
		for i, mutant := range chosen {
			if killed, err := traces[position].Kills(ctx, mutant); err != nil {
				return err
			} else if killed {
				result.Kills[position] = append(result.Kills[position], int32(i))
			}
		}
		return nil
	})
	return result, err
}

// trace builds the instrumented tests in a folder, and runs each once.
func (m *Model) trace(ctx context.Context, code *instrument.Code, s *suite.Suite, folder string, progress task.Progress) ([]*instrument.Trace, error) {
	packages, err := m.packagesOf(s)
	if err != nil {
		return nil, err
	}
	binaries := make([]testbin.Binary, len(m.packages))
	err = testbin.InParallel(ctx, len(packages), builds, progress.Begin("Building the tests"), func(ctx context.Context, n int) (err error) {
		i := packages[n]
		binaries[i], err = code.Build(ctx, m.packages[i].dir, testbin.PathIn(folder, i), nil)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("the tests cannot be built:\n%w", err)
	}
	traces := make([]*instrument.Trace, len(s.Tests))
	err = m.eachTest(ctx, s, progress.Begin("Running the tests"), func(ctx context.Context, position int) (err error) {
		test := m.tests[s.Tests[position].Data]
		traces[position], err = instrument.RunTraced(ctx, binaries[test.pkg], test.name)
		return err
	})
	if err == nil && !slices.ContainsFunc(traces, func(t *instrument.Trace) bool { return t.Result.Status == suite.Passed }) {
		err = errors.New("no test passes on the code as it is, so none can kill a mutant")
	}
	return traces, err
}

// eachTest works on packages side by side and on each one's tests in turn, as go test does, since they may share files.
func (m *Model) eachTest(ctx context.Context, s *suite.Suite, report func(done, total int), work func(ctx context.Context, position int) error) error {
	count := testbin.Counter(len(s.Tests), report)
	return testbin.InParallel(ctx, len(m.packages), runtime.GOMAXPROCS(0), nil, func(ctx context.Context, pkg int) error {
		for position, t := range s.Tests {
			if m.tests[t.Data].pkg != pkg {
				continue
			}
			if err := work(ctx, position); err != nil {
				return err
			}
			count()
		}
		return nil
	})
}
