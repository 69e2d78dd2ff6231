package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"eventour/app/internal/words"
	"eventour/app/model"
	"eventour/app/walk"
	"eventour/prioritize/suite"
)

// The stages of a run, as its progress names them.
const (
	running   = "Running the tests"
	Exploring = "Exploring"
	Shrinking = "Shrinking the failures"
)

// An Outcome is what came of [Investigate].
type Outcome struct {
	// Results has one for each test, and then those of the random walks that went wrong.
	Results []suite.Result
	// Explored is nil unless walks were made.
	Explored *Exploration
	// CutShort is true if shrinking ran out of time.
	CutShort bool
}

// Investigate is [Run] for the tests of a model. It goes on with the random walks that the options ask for, and then
// shrinks the failures. A model that is not [model.Walkable] allows neither. The outcome is nil where Run gives no results.
func Investigate(ctx context.Context, system System, m model.Model, s *suite.Suite, o Options) (*Outcome, error) {
	walkable, unwalkable := walk.Of(m)
	if unwalkable != nil && o.Explore > 0 {
		return nil, fmt.Errorf("nothing can be explored: %w", unwalkable)
	}
	began := time.Now()
	results, err := Run(ctx, system, s, o)
	if results == nil {
		return nil, err
	}
	out, took := &Outcome{Results: results}, time.Since(began)
	if err != nil || unwalkable != nil {
		return out, err
	}
	deadline := func(allowed time.Duration) time.Time {
		if o.Budget.Time > 0 {
			allowed = min(allowed, o.Budget.Time-time.Since(began))
		}
		return time.Now().Add(allowed)
	}
	has := func(status suite.Status) bool {
		return slices.ContainsFunc(results, func(r suite.Result) bool { return r.Status == status })
	}
	// With nothing but errors, the adapter is at fault.
	broken := has(suite.Error) && !has(suite.Passed) && !has(suite.Failed)
	if o.Explore > 0 && !broken && (!o.FailFast || !has(suite.Failed) && !has(suite.Error)) {
		out.explore(ctx, system, walk.NewWalker(walkable, o.Seed, s), deadline(o.Explore), o)
	}
	if failures := failuresOf(s.WithWalks(out.Results), out.Results); failures != nil && !o.NoShrink {
		out.CutShort = shrinkFailures(ctx, system, walkable, failures, deadline(min(max(leastShrinkTime, took), mostShrinkTime)), o)
	}
	for i := len(results); i < len(out.Results); i++ {
		settleWalk(&out.Results[i])
	}
	return out, ctx.Err()
}

// Notes says in sentences what was done beyond the tests.
func (out *Outcome) Notes() (notes []string) {
	if e := out.Explored; e != nil {
		notes = append(notes, fmt.Sprintf("Explored %s of %s in all, with seed %d; %s went wrong.",
			words.Count(e.Walks, "random walk"), words.Count(e.Steps, "step"), e.Seed, words.Number(e.Failed)))
	}
	if out.CutShort {
		notes = append(notes, "Shrinking ran out of time, so there may be shorter failures.")
	}
	return notes
}
