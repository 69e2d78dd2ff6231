package running

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/history"
	"eventour/app/model"
	"eventour/app/run"
	"eventour/app/store"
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

	// rows and arrived go by the tests' positions, since a test that is run again has a second result.
	rows map[int]int

	mu      sync.Mutex
	arrived map[int]suite.Result
}

func (l *live) share() float64 { return float64(len(l.Results.Results)) / float64(max(l.total, 1)) }

func (l *live) String() string {
	if l == nil {
		return ""
	}
	if stage, _, _ := l.job.Progress(); stage == run.Exploring || stage == run.Shrinking {
		return stage + "… " + export.Count(l.Results.Results).String()
	}
	return grid.Int(len(l.Results.Results)).Text + " of " + grid.Count(l.total, "test") + ": " + export.Count(l.Results.Results).String()
}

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
		program, o, err := chosen.options(doc)
		if err == nil && against == adapter {
			program.Command, err = run.SplitCommand(chosen.Command)
		}
		if err != nil && chosen.Command == "" && against == adapter {
			t.s.Notify("Type your adapter's command first. Without an adapter, choose to run by hand or against the model itself.")
			t.s.Window.Canvas().Focus(t.bar.command)
		} else if !t.s.Fail("Could not run", err) {
			t.s.WhenReady(func(a *app.Analysis) { t.start(a, chosen, program, o) })
		}
	}
}

// system returns what the settings run the tests against. It may read a file, and compile a model or code.
func (s settings) system(ctx context.Context, a *app.Analysis, tests *suite.Suite, program *run.Adapter, progress task.Progress) (run.System, error) {
	switch s.Against {
	case ownCode:
		var o model.BuildOptions
		if s.Timeout != "" {
			o.Timeout = program.Timeout
		}
		built, err := a.Model.(model.Runnable).Build(ctx, tests, o, progress)
		return run.Code{Executable: built}, err
	case ownModel:
		return run.ModelOf(ctx, *a.Project, a.Model.Name())
	case otherModel:
		opened, err := format.OpenModel("", s.Model)
		if err != nil {
			return nil, err
		}
		return run.ModelOf(ctx, *opened.Project, a.Model.Name())
	}
	return program, nil
}

func (s settings) origin() string {
	switch s.Against {
	case ownCode:
		return run.CodeSource + "."
	case ownModel:
		return "Run against the model itself."
	case otherModel:
		return "Run against the model in " + filepath.Base(s.Model) + "."
	}
	return "Adapter: " + s.Command
}

// source is origin for the history, which others read.
func (s settings) source() string {
	if s.Against == adapter {
		return "By an adapter"
	}
	return strings.TrimSuffix(s.origin(), ".")
}

func (t *tab) start(a *app.Analysis, s settings, program *run.Adapter, o run.Options) {
	if t.live != nil {
		return // pressed twice while the tests were on their way
	}
	t.s.Keep(a)
	plan, origin, folder := t.plan(a), s.origin(), t.s.Document().Past().Folder
	l := &live{Results: plan, arrived: map[int]suite.Result{}, rows: map[int]int{}}
	l.Origin, l.total = origin, min(len(plan.Suite.Tests), cmp.Or(o.Budget.Tests, len(plan.Suite.Tests)))
	o.OnResult = func(position int, r suite.Result) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if len(l.arrived) == 0 {
			time.AfterFunc(pace, func() { t.s.Post(func() { t.showArrived(l) }) })
		}
		l.arrived[position] = r
	}
	var recorded *store.Run
	var warnings, notes []string
	if o.Seed = a.Options.SeedOrDefault(); t.s.Document().Source() != "" {
		o.Replay = run.ReplayStart(filepath.Base(t.s.Document().Source()), a.Project, a.Model.Name())
	}
	l.job = session.Go(t.s, "Running the tests", func(ctx context.Context, progress task.Progress) ([]suite.Result, error) {
		o.Progress = progress
		system, err := s.system(ctx, a, plan.Suite, program, progress)
		if err != nil {
			return nil, err
		}
		if code, ok := system.(run.Code); ok {
			defer code.Close()
		}
		out, err := run.Investigate(ctx, system, a.Model, plan.Suite, o)
		if out == nil {
			return nil, err
		}
		results := out.Results
		notes = out.Notes()
		// Written here, since closing the window stops the run and waits only for this. A failure is met again below.
		if recorded = history.NewRun(s.heading(s.source()), plan.Suite, results); recorded != nil {
			var unwritten error
			if warnings, unwritten = folder.WriteRun(recorded); unwritten != nil {
				folder = ""
			}
		}
		return results, err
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
			ended.Origin += " (in " + program.Dir + ")"
		}
		ended.Origin = strings.Join(append(notes, ended.Origin), "\n")
		t.record(recorded, folder, &ended)
		t.s.Warn("About this run", warnings)
	})
	t.live = l
	t.update()
}

func (t *tab) showArrived(l *live) {
	l.mu.Lock()
	arrived := l.arrived
	l.arrived = map[int]suite.Result{}
	l.mu.Unlock()
	for _, position := range slices.Sorted(maps.Keys(arrived)) {
		if row, ok := l.rows[position]; ok {
			l.Results.Results[row] = arrived[position]
		} else {
			l.rows[position], l.Results.Results = len(l.Results.Results), append(l.Results.Results, arrived[position])
		}
	}
	if t.live == l {
		t.update()
	}
}
