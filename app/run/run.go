// Package run runs a suite against the real system, through the tester's adapter or by hand, and lets a model stand
// in for an adapter. docs/adapters.md describes the protocol.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"eventour/prioritize/suite"
)

// DefaultTimeout is how long an adapter may take over an answer, unless the options say otherwise.
const DefaultTimeout = 30 * time.Second

// LeastStartTimeout is what an adapter should be allowed for its start, however short the timeout.
const LeastStartTimeout = 10 * time.Second

// maxFalseStarts is how often an adapter that has never answered a reset is started before the run gives up on it.
const maxFalseStarts = 5

// Options say how to run a suite. Only Command is needed.
type Options struct {
	// Command is the adapter and its arguments. No shell reads it; see [SplitCommand].
	Command []string
	// Dir is the folder that the adapter runs in; by default, the current one.
	Dir string
	// Timeout bounds each answer. StartTimeout bounds the first after each start, and is Timeout by default.
	Timeout, StartTimeout time.Duration
	// Jobs is how many adapters run side by side, each taking the next test in order; by default, 1.
	Jobs   int
	Budget Budget
	// Log gets the adapters' standard error as it comes. An error's message holds the end of it in any case.
	Log io.Writer
	// OnResult is given each test's position and result as it ends, and Progress the count so far. They are called
	// from any goroutine, though never from two at once.
	OnResult func(position int, r suite.Result)
	Progress func(done, total int)
}

func (o *Options) complete() error {
	switch {
	case len(o.Command) == 0 || o.Command[0] == "":
		return errNoCommand
	case o.Timeout < 0 || o.StartTimeout < 0:
		return errors.New("the timeout is negative; give a time such as 30s")
	case o.Jobs < 0:
		return fmt.Errorf("%d jobs cannot run; give 1 or more", o.Jobs)
	case o.Budget.Time < 0 || o.Budget.Tests < 0:
		return errors.New("the budget is negative; give a time such as 10m, or a number of tests")
	}
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.StartTimeout = cmp.Or(o.StartTimeout, o.Timeout)
	o.Log = &sharedWriter{w: cmp.Or(o.Log, io.Discard)}
	return nil
}

// Run runs the tests of s in order, and returns a result for each, in the suite's order. A test that was left out by
// the budget or cut short by cancellation is skipped. No adapter is running when it returns.
//
// With wrong options, or an adapter that cannot be started at all, there is an error and no results. After
// cancellation there are results, and the context's error.
func Run(ctx context.Context, s *suite.Suite, o Options) ([]suite.Result, error) {
	if err := o.complete(); err != nil {
		return nil, err
	}
	r := &runner{Options: o, suite: s, results: make([]suite.Result, len(s.Tests)), total: len(s.Tests), began: time.Now()}
	if o.Budget.Tests > 0 {
		r.total = min(r.total, o.Budget.Tests)
	}
	jobs, jobsCtx := errgroup.WithContext(ctx)
	for range min(max(1, o.Jobs), r.total) {
		jobs.Go(func() error { return (&job{runner: r}).work(jobsCtx) })
	}
	if err := jobs.Wait(); err != nil {
		return nil, err
	}
	for position, t := range s.Tests {
		if r.results[position].Status == "" {
			r.results[position] = r.notRun(ctx, t, position)
		}
	}
	if r.done == r.total {
		return r.results, nil
	}
	return r.results, ctx.Err()
}

// A runner hands tests to jobs and gathers their results.
type runner struct {
	Options
	suite *suite.Suite
	began time.Time
	total int
	// started is set once any adapter has been started, and ready once any has answered a reset.
	started, ready atomic.Bool

	mu         sync.Mutex
	next, done int
	results    []suite.Result
}

func (r *runner) take(ctx context.Context) (position int, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	spent := r.Budget.Time > 0 && time.Since(r.began) >= r.Budget.Time
	if r.next == r.total || spent || r.hopeless() || ctx.Err() != nil {
		return 0, false
	}
	r.next++
	return r.next - 1, true
}

// hopeless saves waiting for a timeout on each of thousands of tests when the command is simply wrong.
func (r *runner) hopeless() bool { return r.done >= maxFalseStarts && !r.ready.Load() }

func (r *runner) record(position int, result suite.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.results[position] = result
	r.done++
	if r.OnResult != nil {
		r.OnResult(position, result)
	}
	if r.Progress != nil {
		r.Progress(r.done, r.total)
	}
}

func (r *runner) notRun(ctx context.Context, t suite.Test, position int) suite.Result {
	result := suite.Result{ID: t.ID, Status: suite.Skipped, Message: "not run: beyond the budget"}
	switch {
	case position >= r.total:
	case ctx.Err() != nil:
		result.Message = "not run: the run was stopped"
	case r.hopeless():
		result.Status = suite.Error
		result.Message = fmt.Sprintf("not run: the adapter was started %d times and never got through a reset", maxFalseStarts)
	}
	return result
}

// A sharedWriter lets several adapters write to one log.
type sharedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (s *sharedWriter) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.w.Write(p)
}
