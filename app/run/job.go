package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"eventour/prioritize/suite"
)

// A job runs tests one after the other on one adapter, which it starts afresh after each error.
type job struct {
	*runner
	adapter *adapter
}

// work fails only if no adapter has ever started.
func (j *job) work(ctx context.Context) error {
	defer func() {
		if j.adapter != nil {
			j.adapter.stop()
		}
	}()
	for {
		position, ok := j.take(ctx)
		if !ok {
			return nil
		}
		result, err := j.test(ctx, j.suite.Tests[position])
		switch {
		case err == nil:
		case !j.started.Load():
			return err
		case ctx.Err() != nil:
			// The fault is the cancellation's, not the adapter's.
			continue
		case j.adapter == nil:
			result.Status, result.Message = suite.Error, err.Error()
		default:
			result.Status, result.Message = suite.Error, j.adapter.kill(err)
			j.adapter = nil
		}
		j.record(position, result)
	}
}

// test stops at the first step that disagrees. With an error, the result says how far it came.
func (j *job) test(ctx context.Context, t suite.Test) (suite.Result, error) {
	result := suite.Result{ID: t.ID, Status: suite.Passed}
	if err := j.reset(ctx); err != nil {
		return result, err
	}
	for n, index := range t.Steps {
		step := &j.suite.Steps[index]
		r, err := j.adapter.ask(questionFor(step), j.Timeout)
		if err != nil {
			result.Step = n + 1
			return result, err
		}
		if !agrees(step, r) {
			return suite.Result{ID: t.ID, Status: suite.Failed, Step: n + 1,
				Expected: expected(step), Actual: r.actual(step), Message: r.Message}, nil
		}
	}
	return result, nil
}

func (j *job) reset(ctx context.Context) (err error) {
	timeout := j.Timeout
	if j.adapter == nil {
		if j.adapter, err = startAdapter(ctx, &j.Options); err != nil {
			return err
		}
		j.started.Store(true)
		timeout = j.StartTimeout
	}
	r, err := j.adapter.ask(question{Reset: true}, timeout)
	if err == nil && r.broken() {
		err = errors.New(cmp.Or(r.Message, "the adapter could not reset the system"))
	}
	if err != nil {
		return fmt.Errorf("at the reset: %w", err)
	}
	j.ready.Store(true)
	return nil
}
