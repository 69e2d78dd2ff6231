// Package augment writes tests for the functions that a new version of a Go package changes, after Wang, Gao and Sun,
// "Search-Based Hierarchical Regression Test Suite Augmentation Method". It never changes a file of either version.
package augment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"eventour/app/model/gocode/internal/instrument"
	"eventour/app/model/gocode/internal/probe"
	"eventour/app/model/gocode/internal/reach"
	"eventour/app/model/gocode/internal/search"
	"eventour/app/model/gocode/internal/source"
	"eventour/app/model/gocode/internal/testbin"
	"eventour/app/task"
)

// entryTime bounds the search through one function whose calls are slow.
const entryTime = 30 * time.Second

// A Request says what to compare. New is needed, and one of Old and Since.
type Request struct {
	// Old and New are the folders of a package's versions. Since is a git revision of New that stands for Old.
	Old, New, Since string
	// Output is the file that the tests are meant for, or "". If it holds tests from an earlier time, they are kept.
	Output string
	// Allow names functions, as Parse or Stack.Push, that may be called whatever they can reach.
	Allow []string
	Seed  uint64
	// Budget is the time after which no search goes on, or 0.
	Budget time.Duration
}

// A version is one of the two. The old one has no program if the package did not exist.
type version struct {
	program *source.Program
	code    *instrument.Code
	effects *reach.Graph
	subject *search.Subject
}

type augmenter struct {
	Request
	progress task.Progress
	// scratch is the folder for binaries.
	scratch  string
	old, now version
	file     *testFile

	targets []*target
	entries []*entry
	// traces are those of the existing tests, and added those of the new ones.
	traces, added []*instrument.Trace
	report        *Report
}

// Run finds the changed functions, searches for tests of them and checks those. It runs the new version's existing tests,
// and both versions' functions that cannot reach outside.
func Run(ctx context.Context, q Request, progress task.Progress) (*Report, error) {
	scratch, err := os.MkdirTemp("", "eventour-augment-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	a := &augmenter{Request: q, progress: progress, scratch: scratch, report: &Report{Seed: q.Seed, Findings: []Finding{}, Targets: []Target{}}}
	if err := a.load(ctx); err != nil {
		return nil, err
	}
	if err := a.findTargets(); err != nil || len(a.targets) == 0 {
		return a.report, err
	}
	for _, stage := range []func(context.Context) error{a.buildAndTrace, a.scoreBefore, a.searchAll, a.writeAndCheck} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	a.fillReport()
	return a.report, nil
}

func (a *augmenter) load(ctx context.Context) (err error) {
	a.progress.Begin("Reading")
	for _, path := range []string{a.Old, a.New} {
		if _, recursive := source.Split(path); recursive {
			return fmt.Errorf("%s: the tests go into one file, so name the folder of one package", path)
		}
	}
	if a.now.program, err = source.Load(ctx, a.New, source.Dependencies); err != nil {
		return fmt.Errorf("%s: %w", a.New, err)
	}
	pkg := a.now.program.Roots[0]
	a.report.Package = pkg.ImportPath
	if a.file, err = openTestFile(a.Output, pkg); err != nil {
		return err
	}
	oldName := a.Old
	if a.Since != "" {
		oldName = "revision " + a.Since
		if a.Old, err = exportRevision(ctx, a.New, a.Since, filepath.Join(a.scratch, "old")); err != nil {
			return fmt.Errorf("%s: %w", a.New, err)
		}
	}
	if a.old.program, err = source.Load(ctx, a.Old, source.Dependencies); errors.Is(err, source.ErrNoCode) {
		a.warn("%s has no Go package, so every function counts as new", oldName)
	} else if err != nil {
		return fmt.Errorf("%s: %w", oldName, err)
	} else {
		a.old.effects = reach.NewGraph(a.old.program)
	}
	a.now.effects = reach.NewGraph(a.now.program)
	if missing := a.now.program.Missing; len(missing) > 0 {
		a.warn("%s is not on this computer, so what uses it cannot be judged; go mod download fetches it", missing[0])
	}
	return nil
}

func (a *augmenter) warn(format string, args ...any) {
	a.report.Warnings = append(a.report.Warnings, fmt.Sprintf(format, args...))
}

// buildAndTrace builds the existing tests and both drivers, and runs those tests.
func (a *augmenter) buildAndTrace(ctx context.Context) error {
	pkg := a.now.program.Roots[0]
	tests := pkg.Tests()
	var binary testbin.Binary
	var oldErr error
	var now, old []*search.Entry
	for _, e := range a.entries {
		if now = append(now, e.Entry); e.old != nil {
			old = append(old, e.old)
		}
	}
	err := testbin.InParallel(ctx, 3, 3, a.progress.Begin("Building"), func(ctx context.Context, i int) (err error) {
		switch path := testbin.PathIn(a.scratch, i); {
		case i == 0 && len(tests) > 0:
			binary, err = a.now.code.Build(ctx, pkg.Dir, path, nil)
		case i == 1 && len(now) > 0:
			a.now.subject, err = search.Build(ctx, a.now.code, now, path)
		case i == 2 && len(old) > 0:
			a.old.subject, oldErr = search.Build(ctx, a.old.code, old, path)
		}
		return err
	})
	if err != nil {
		// The message about the code as the user wrote it is the one to show, if there is one.
		err = cmp.Or(a.now.program.Build(ctx, pkg.Dir, testbin.PathIn(a.scratch, 0), nil), err)
		return fmt.Errorf("%s cannot be built:\n%w", a.New, err)
	}
	if oldErr != nil {
		a.old.subject = nil
		a.warn("the old version cannot be built, so the two are not compared:\n%v", oldErr)
	}
	a.traces = make([]*instrument.Trace, len(tests))
	return testbin.InParallel(ctx, len(tests), 1, a.progress.Begin("Running the existing tests"), func(ctx context.Context, i int) (err error) {
		a.traces[i], err = instrument.RunTraced(ctx, binary, tests[i].Name)
		return err
	})
}

// recorded returns the values that the existing tests call a function with, a few from each test in turn.
func (a *augmenter) recorded(f *types.Func) (calls [][]probe.Value) {
	const most = 200
	instrumented := a.now.code.Func(f)
	for i, more := 0, instrumented != nil; more && len(calls) < most; i++ {
		more = false
		for _, trace := range a.traces {
			if args := trace.Args[instrumented.Start]; i < len(args) {
				calls, more = append(calls, args[i]), true
			}
		}
	}
	return calls[:min(len(calls), most)]
}

// searchAll searches through each entry, in the order of the targets.
func (a *augmenter) searchAll(ctx context.Context) error {
	a.orderTargets()
	covered, began := taken(a.traces), time.Now()
	return testbin.InParallel(ctx, len(a.entries), runtime.GOMAXPROCS(0), a.progress.Begin("Searching"), func(ctx context.Context, i int) error {
		e := a.entries[i]
		job := search.Job{New: search.Version{Subject: a.now.subject, Entry: e.Entry}, Covered: covered, Recorded: a.recorded, Seed: a.Seed, Time: entryTime}
		if a.Budget > 0 {
			if job.Time = min(job.Time, a.Budget-time.Since(began)); job.Time <= 0 {
				e.skip("the budget was spent on the functions before it")
				return nil
			}
		}
		if e.old != nil && a.old.subject != nil {
			job.Old = search.Version{Subject: a.old.subject, Entry: e.old}
		}
		for _, t := range e.targets {
			job.New.Targets, job.Survivors = append(job.New.Targets, t.Func), append(job.Survivors, t.survivors...)
			if job.Old.Subject == nil {
				continue
			}
			if at := slices.IndexFunc(a.old.code.Funcs, func(f *instrument.Func) bool { return f.Name() == t.Name() }); at >= 0 {
				job.Old.Targets = append(job.Old.Targets, a.old.code.Funcs[at])
			}
		}
		var err error
		if e.outcome, err = search.Run(ctx, job); err != nil {
			e.outcome = nil
			e.skip(err.Error())
		}
		return ctx.Err()
	})
}

func taken(traces []*instrument.Trace) map[instrument.Branch]bool {
	all := map[instrument.Branch]bool{}
	for _, trace := range traces {
		for b := range trace.Taken {
			all[b] = true
		}
	}
	return all
}
