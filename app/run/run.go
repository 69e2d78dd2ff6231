// Package run runs a suite against a [System]: the real one through the tester's adapter or by hand, or a model.
// docs/adapters.md describes the adapters' protocol.
package run

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"eventour/app/task"
	"eventour/prioritize/suite"
)

// maxFalseStarts is how often an adapter that has never answered a reset is started before the run gives up on it.
const maxFalseStarts = 5

// Options say how to run a suite.
type Options struct {
	// Jobs is how many sessions run side by side, each taking the next test in order; by default, 1.
	Jobs   int
	Budget Budget
	// FailFast starts no test after one has failed or ended in an error.
	FailFast bool
	// OnResult is given each test's position and result as it ends. It and Progress are called from any goroutine, though
	// never from two at once. A test that has to be run again is reported again.
	OnResult func(position int, r suite.Result)
	Progress task.Progress

	// The rest is for [Investigate]. Explore is how long to go on with random walks, which Seed decides.
	Explore  time.Duration
	Seed     uint64
	NoShrink bool
	// Replay is from [ReplayStart]. Without it, results have no replay command.
	Replay []string
}

func (o Options) report(stage string, done, total int) {
	if o.Progress != nil {
		o.Progress(stage, done, total)
	}
}

// Run runs the tests of s in order, and returns a result for each, in the suite's order. A test that was left out by
// the budget or cut short by cancellation is skipped. No session is open when it returns.
//
// With wrong options, or a system that cannot be started at all, there is an error and no results. After
// cancellation there are results, and the context's error.
func Run(ctx context.Context, system System, s *suite.Suite, o Options) ([]suite.Result, error) {
	if o.Jobs < 0 {
		return nil, fmt.Errorf("%d jobs cannot run; give 1 or more", o.Jobs)
	}
	if o.Budget.Time < 0 || o.Budget.Tests < 0 {
		return nil, errors.New("the budget is negative; give a time such as 10m, or a number of tests")
	}
	r := &runner{Options: o, system: system, suite: s, fingerprints: s.Fingerprints()}
	return r.run(ctx)
}

// A runner hands tests to jobs and gathers their results.
type runner struct {
	Options
	system       System
	suite        *suite.Suite
	fingerprints []string
	began        time.Time
	total        int
	// started is set once any session has been started, and ready once any has got through a reset.
	started, ready atomic.Bool

	mu         sync.Mutex
	next, done int
	results    []suite.Result
	withdrawn  map[int]bool
	// halted is set by the first failure of a run that fails fast.
	halted bool
}

func (r *runner) run(ctx context.Context) ([]suite.Result, error) {
	r.results, r.withdrawn = make([]suite.Result, len(r.suite.Tests)), map[int]bool{}
	r.total, r.began = len(r.results), time.Now()
	if r.Budget.Tests > 0 {
		r.total = min(r.total, r.Budget.Tests)
	}
	jobs, jobsCtx := errgroup.WithContext(ctx)
	for range min(max(1, r.Jobs), r.total) {
		jobs.Go(func() error {
			_, err := r.work(jobsCtx, func() (int, bool) { return r.take(jobsCtx) })
			return err
		})
	}
	if err := jobs.Wait(); err != nil {
		return nil, err
	}
	for position := range r.results {
		if r.results[position].Status == "" {
			r.results[position] = r.identify(position, r.notRun(ctx, position))
		}
	}
	if r.done == r.total {
		return r.results, nil
	}
	return r.results, ctx.Err()
}

func (r *runner) take(ctx context.Context) (position int, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.next == r.total || r.halted || r.hopeless() || !r.mayStart(ctx) {
		return 0, false
	}
	r.next++
	return r.next - 1, true
}

func (r *runner) mayStart(ctx context.Context) bool {
	return ctx.Err() == nil && (r.Budget.Time == 0 || time.Since(r.began) < r.Budget.Time)
}

// hopeless saves waiting for a timeout on each of thousands of tests when the command is simply wrong.
func (r *runner) hopeless() bool { return r.done >= maxFalseStarts && !r.ready.Load() }

// identify says what was run, and against what.
func (r *runner) identify(position int, result suite.Result) suite.Result {
	result.ID, result.Fingerprint, result.System = r.suite.Tests[position].ID, r.fingerprints[position], r.system.Kind()
	return result
}

func (r *runner) record(position int, result suite.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.results[position].Status == "" {
		r.done++
	}
	r.results[position] = r.identify(position, result)
	if r.OnResult != nil {
		r.OnResult(position, r.results[position])
	}
	r.halted = r.halted || r.FailFast && (result.Status == suite.Failed || result.Status == suite.Error)
	r.report(running, r.done, r.total)
}

func (r *runner) result(position int) suite.Result {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.results[position]
}

// withdraw takes back results that cannot be trusted.
func (r *runner) withdraw(positions []int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, position := range positions {
		r.results[position], r.withdrawn[position] = suite.Result{}, true
	}
	r.done -= len(positions)
}

func (r *runner) notRun(ctx context.Context, position int) suite.Result {
	result := suite.Result{Status: suite.Skipped, Message: "not run: beyond the budget"}
	switch {
	case position >= r.total:
	case r.withdrawn[position]:
		result.Status = suite.Error
		result.Message = "the adapter gave an extra answer in this test or one near it, and the run ended before it could be run again"
	case ctx.Err() != nil:
		result.Message = "not run: the run was stopped"
	case r.halted:
		result.Message = "not run: an earlier test went wrong"
	case r.hopeless():
		result.Status = suite.Error
		result.Message = fmt.Sprintf("not run: the adapter was started %d times and never got through a reset", maxFalseStarts)
	}
	return result
}

// seconds rounds to a microsecond, and never to the 0 that means unknown.
func seconds(d time.Duration) float64 { return float64(max(d.Microseconds(), 1)) / 1e6 }
