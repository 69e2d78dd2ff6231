package running

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/run"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
)

// pace is the least time between two showings of a run's results.
const pace = 200 * time.Millisecond

// A live is a run under way. Its Results are those so far, as the tests ended.
type live struct {
	session.Results
	job   *session.Job
	total int

	mu      sync.Mutex
	arrived []suite.Result
}

func (l *live) share() float64 { return float64(len(l.Results.Results)) / float64(max(l.total, 1)) }

func (l *live) String() string {
	if l == nil {
		return ""
	}
	return grid.Int(len(l.Results.Results)).Text + " of " + grid.Count(l.total, "test") + ": " + export.Count(l.Results.Results).String()
}

// A runner is [run.Run] against some system.
type runner func(context.Context, *suite.Suite, run.Options) ([]suite.Result, error)

// runOrStop is the Run button, and the only way that an adapter is started.
func (t *tab) runOrStop() {
	switch against, doc := t.against(), t.s.Document(); {
	case t.live != nil:
		t.live.job.Cancel()
	case against == otherModel && t.settings.Model == "":
		t.chooseModel(t.runOrStop)
	case against == byHand:
		t.s.WhenReady(t.startByHand)
	default:
		// Read now, so that what starts once the tests are ready is what was on show at the press.
		chosen := t.settings
		chosen.Against = against
		o, err := chosen.options(doc)
		if err == nil && against == adapter {
			o.Command, err = run.SplitCommand(chosen.Command)
		}
		if err != nil && chosen.Command == "" && against == adapter {
			t.s.Notify("Type your adapter's command first. Without an adapter, choose to run by hand or against the model itself.")
			t.s.Window.Canvas().Focus(t.bar.command)
		} else if !t.s.Fail("Could not run", err) {
			t.s.WhenReady(func(a *app.Analysis) { t.start(a, chosen, o) })
		}
	}
}

// runnerFor returns what runs the tests, and the Origin of its results.
func runnerFor(a *app.Analysis, s settings) (runner, string) {
	switch s.Against {
	case ownModel:
		return func(ctx context.Context, tests *suite.Suite, o run.Options) ([]suite.Result, error) {
			return a.RunAgainst(ctx, *a.Project, tests, o)
		}, "Run against the model itself, which says nothing of the real system."
	case otherModel:
		return func(ctx context.Context, tests *suite.Suite, o run.Options) ([]suite.Result, error) {
			opened, err := app.Open(s.Model, app.KindAuto)
			if err != nil {
				return nil, err
			}
			return a.RunAgainst(ctx, *opened.Project, tests, o)
		}, "Run against the model in " + filepath.Base(s.Model) + "."
	}
	return run.Run, "Adapter: " + s.Command
}

func (t *tab) start(a *app.Analysis, s settings, o run.Options) {
	if t.live != nil {
		return // pressed twice while the tests were on their way
	}
	l := &live{Results: t.plan(a)}
	work, origin := runnerFor(a, s)
	tests := l.Suite
	l.Origin, l.total = origin, min(len(tests.Tests), cmp.Or(o.Budget.Tests, len(tests.Tests)))
	o.OnResult = func(_ int, r suite.Result) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.arrived = append(l.arrived, r); len(l.arrived) == 1 {
			time.AfterFunc(pace, func() { t.s.Post(func() { t.showArrived(l) }) })
		}
	}
	l.job = session.Go(t.s, "Running the tests", func(ctx context.Context, progress task.Progress) ([]suite.Result, error) {
		o.Progress = func(done, total int) { progress("Running the tests", done, total) }
		return work(ctx, tests, o)
	}, func(results []suite.Result, err error) {
		if t.live = nil; results == nil {
			t.s.Fail("Could not run", err)
			t.update()
			return
		}
		ended := l.Results
		if ended.Results = results; errors.Is(err, context.Canceled) {
			ended.Origin = "Stopped before the end. " + origin
		}
		if s.Against == adapter && export.Count(results).Errors > 0 {
			// The wrong folder is a common cause.
			ended.Origin += " (in " + o.Dir + ")"
		}
		t.s.SetResults(&ended)
	})
	t.live = l
	t.update()
}

func (t *tab) showArrived(l *live) {
	l.mu.Lock()
	l.Results.Results, l.arrived = slices.Concat(l.Results.Results, l.arrived), nil
	l.mu.Unlock()
	if t.live == l {
		t.update()
	}
}
