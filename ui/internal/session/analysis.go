package session

import (
	"context"
	"errors"
	"slices"

	"eventour/app"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/sampling"
	"eventour/app/task"
	"eventour/esg"
	"eventour/prioritize/suite"
)

// live is what is worked out again after each edit.
type live struct {
	analysis *app.Analysis
	err      error
	stale    bool
	problems []model.Problem
	// checked is the project that problems are about.
	checked *project.Project
	// meaning and model say what the latest work was started for.
	meaning             int
	model               string
	checking, analysing *Job
	// reading is the job that reads the folder, which analysing waits for. Damage is what it last could not read.
	reading *Job
	damage  string
	// keepPending is set while the tests for keepMeaning are to be kept as soon as they are there.
	keepPending bool
	keepMeaning int
	waiting     []func(*app.Analysis)
}

// Analysis returns the latest analysis, or nil. It may be stale and, when Err is set, may lack clusters or a ranking.
func (s *Session) Analysis() *app.Analysis { return s.analysis }

// Err says why the latest work failed, if it did: a *model.InvalidError for a model with errors, context.Canceled, or another.
func (s *Session) Err() error { return s.err }

// Stale reports whether Analysis is missing or is of an earlier model or options. With a nil Err, a new one is on its way.
func (s *Session) Stale() bool { return s.stale }

// Problems returns the latest problems of the whole project, errors first.
func (s *Session) Problems() []model.Problem { return s.problems }

// Why says in a sentence why there is no current ranking and what to do, or returns "" when there is one.
func (s *Session) Why() string {
	_, invalid := errors.AsType[*model.InvalidError](s.err)
	switch {
	case invalid:
		return "No tests until the model's errors are mended. Problems, below the model, says how."
	case errors.Is(s.err, context.Canceled):
		return "Cancelled. Tests > Work out again (Ctrl+R) starts afresh."
	case s.err != nil:
		return Sentence(s.err)
	case s.stale || s.analysis == nil:
		return "Working out the tests…"
	}
	return ""
}

// WhenReady calls f with a current analysis, now or once there is one, or else tells the tester why there is none.
// Whatever is exported or run should come from here.
func (s *Session) WhenReady(f func(*app.Analysis)) {
	s.waiting = append(s.waiting, f)
	if errors.Is(s.err, context.Canceled) {
		s.Recompute()
	} else if s.analysing == nil && s.reading == nil {
		s.release()
	}
}

func (s *Session) release() {
	waiting := s.waiting
	s.waiting = nil
	for _, f := range waiting {
		if s.stale || s.analysis == nil {
			s.Notify(s.Why())
			return
		}
		f(s.analysis)
	}
}

// Adopt puts another analysis of the current tests, such as one with their coverage, in place of the latest.
func (s *Session) Adopt(a *app.Analysis) {
	s.analysis = a
	s.Recompute()
}

// Recompute works the results out again, as after a cancellation.
func (s *Session) Recompute() {
	s.recompute()
	s.announce(Analysed)
}

// catchUp starts new work if the model or the options have changed, and returns what there is to announce.
func (s *Session) catchUp() Topic {
	if s.meaning == s.doc.Meaning() && s.model == s.trail.Top() {
		return 0
	}
	s.recompute()
	return Analysed
}

func (s *Session) recompute() {
	s.checking.Drop()
	s.analysing.Drop()
	s.meaning, s.model, s.stale, s.err = s.doc.Meaning(), s.trail.Top(), true, nil
	if s.doc.Suite == nil && s.analysis != nil && s.analysis.Model.Name() != s.model {
		s.analysis = nil
	}
	if p := s.Project(); p != nil {
		s.check(p)
	}
	if s.reading != nil {
		s.analysing = nil
		return
	}
	s.analysing = Go(s, "Working out the tests", s.analyze(), func(a *app.Analysis, err error) {
		if s.analysing, s.err = nil, err; a != nil && !errors.Is(err, context.Canceled) {
			s.analysis, s.stale = a, false
		}
		s.announce(Analysed | s.followAnalysis())
		pending := s.keepPending && s.keepMeaning == s.doc.Meaning()
		if s.keepPending = false; pending && !s.stale {
			s.Keep(s.analysis)
		}
		s.release()
	})
}

// analyze returns the work on the tests. It shows their quick part on the way, as a stale analysis.
func (s *Session) analyze() func(context.Context, task.Progress) (*app.Analysis, error) {
	preview, whole := s.doc.Preview(s.model, s.analysis), s.doc.Analyze(s.model, s.analysis)
	return func(ctx context.Context, progress task.Progress) (*app.Analysis, error) {
		if a := preview(ctx); a != nil {
			s.Post(func() {
				if ctx.Err() == nil {
					s.analysis = a
					s.announce(Analysed)
				}
			})
		}
		return whole(ctx, progress)
	}
}

// check shows the quick checks' problems at once, and then those that it takes running the models to find.
func (s *Session) check(p *project.Project) {
	show := func(problems []model.Problem, err error) {
		if err == nil {
			s.problems, s.checked = problems, p
			s.announce(Checked | Overlaid)
		}
	}
	quick := func(context.Context, task.Progress) ([]model.Problem, error) { return catalog.Check(p), nil }
	deep := func(ctx context.Context, progress task.Progress) ([]model.Problem, error) {
		problems, err := catalog.Verify(ctx, p, progress)
		return slices.DeleteFunc(problems, func(p model.Problem) bool { return p.Severity == esg.Note }), err
	}
	s.checking = Go(s, "Checking", quick, func(problems []model.Problem, err error) {
		if len(p.Machines) > 0 || p.HasRules() {
			s.checking = Go(s, "Checking the rules", deep, show)
		}
		show(problems, err)
	})
}

// A Sample is some tests drawn from an analysis. It outlives edits: it is current while Of.Suite is the Suite of
// [Session.Analysis].
type Sample struct {
	Of    *app.Analysis
	Suite *suite.Suite
	// Record says how Suite was drawn.
	Record *sampling.Sample
}

// Current reports whether a has the tests of the latest analysis, in whatever order.
func (s *Session) Current(a *app.Analysis) bool {
	return s.analysis != nil && a.Suite == s.analysis.Suite
}

// Sample returns the sample last drawn, or nil.
func (s *Session) Sample() *Sample { return s.sample }

// SetSample shares a sample; nil takes it away.
func (s *Session) SetSample(sample *Sample) {
	s.sample = sample
	s.announce(Sampled)
}

// Kind says what is being tested, even while it has no analysis.
func (s *Session) Kind() model.Kind {
	if p := s.Project(); p != nil {
		return catalog.KindOf(p, s.Options().Model)
	}
	if code := s.Document().Code; code != nil {
		return code.Kind()
	}
	return model.Imported
}
