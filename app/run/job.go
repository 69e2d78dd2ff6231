package run

import (
	"context"
	"errors"
	"slices"

	"eventour/prioritize/suite"
)

// A queue gives the position of the next test to run, until there is none.
type queue func() (position int, ok bool)

// work runs the tests of a queue on one session, which it starts afresh after each error. It returns the last extra
// answers that it met, or nil, and fails only if the system has never started.
func (r *runner) work(ctx context.Context, next queue) (last *extraAnswers, err error) {
	for position, ok := next(); ok; position, ok = next() {
		session, err := r.system.Start(ctx, r.suite)
		if err != nil && !r.started.Load() {
			return nil, err
		}
		if err != nil {
			r.record(position, suite.Result{Status: suite.Error, Message: err.Error()})
			continue
		}
		r.started.Store(true)
		ran, extra := r.runSession(ctx, session, position, next)
		if extra != nil {
			r.locate(ctx, ran, extra)
			last = extra
		}
	}
	return last, nil
}

// runSession runs the test at position and then those of the queue, until one has an error, and ends the session.
func (r *runner) runSession(ctx context.Context, session Session, position int, next queue) (ran []int, extra *extraAnswers) {
	var result suite.Result
	var err error
	for ok := true; ok; position, ok = next() {
		ran = append(ran, position)
		result, err = session.Run(position)
		if err == nil || result.Step > 0 {
			r.ready.Store(true)
		}
		if err != nil {
			break
		}
		r.record(position, result)
	}
	if err == nil {
		err = session.Close()
	}
	extra, _ = errors.AsType[*extraAnswers](err)
	if extra != nil {
		result.Step = extra.sent
	}
	// After a cancellation, any other error is not the system's fault.
	if extra != nil || err != nil && ctx.Err() == nil {
		r.record(ran[len(ran)-1], suite.Result{Status: suite.Error, Step: result.Step, Message: err.Error(), Seconds: result.Seconds,
			Attachments: result.Attachments})
	}
	return ran, extra
}

// locate finds the tests that a session's extra answers belong to, and the true results of the others, by running them
// again: the last alone and, unless that accounts for the answers, the earlier ones in halves.
func (r *runner) locate(ctx context.Context, ran []int, extra *extraAnswers) {
	earlier, last := ran[:len(ran)-1], ran[len(ran)-1]
	if len(earlier) == 0 && !extra.first {
		return
	}
	noticed := r.result(last)
	alone := r.rerun(ctx, []int{last})
	if alone != nil && alone.sent <= extra.sent && alone.count >= extra.count {
		return
	}
	r.withdraw(earlier)
	found := alone != nil
	for half := range slices.Chunk(earlier, len(earlier)/2+1) {
		found = r.rerun(ctx, half) != nil || found
	}
	if found {
		return
	}
	if len(earlier) > 0 {
		noticed.Message = "in this test or an earlier one, " + noticed.Message
	}
	r.record(last, noticed)
}

func (r *runner) rerun(ctx context.Context, positions []int) *extraAnswers {
	extra, _ := r.work(ctx, func() (int, bool) { // it cannot fail, since the system has started
		if len(positions) == 0 || !r.mayStart(ctx) {
			return 0, false
		}
		position := positions[0]
		positions = positions[1:]
		return position, true
	})
	return extra
}
