package session

import (
	"context"
	"errors"
	"io"
	"slices"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/keep"
	"eventour/app/model/catalog"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
)

// readPast reads what is kept beside the document, and then works out the tests.
func (s *Session) readPast() {
	read := s.doc.ReadPast()
	s.reading.Drop()
	s.reading = Go(s, "Reading the kept tests and runs", func(ctx context.Context, _ task.Progress) (func(), error) {
		// Not to be cancelled, since tests made without the kept ones would take their ids.
		return read(context.WithoutCancel(ctx))
	}, func(take func(), err error) {
		if s.reading = nil; take != nil {
			take()
		}
		if err != nil && err.Error() != s.damage {
			s.damage = err.Error()
			s.Tell("Some of what is kept cannot be read", Sentence(err), "The files are left as they are.")
		}
		s.Fail("Could not keep the tests", s.doc.KeepUnwritten())
		s.recompute()
		s.announce(Analysed | Recorded)
	})
}

// WatchPast reads the kept suites and the runs again if something else, such as a pull, has changed them.
func (s *Session) WatchPast() {
	if s.reading == nil && s.doc.PastChangedOnDisk() {
		s.readPast()
	}
}

// Keep makes the tests of an analysis the kept suite, if they are the current ones. Whatever hands out their ids calls it.
func (s *Session) Keep(a *app.Analysis) {
	s.keep(a, func(kept *store.Suite) *store.Suite { return kept })
}

// WriteTests is [Session.Write] for tests of an analysis. It keeps their suite, and that another tool has them.
func (s *Session) WriteTests(a *app.Analysis, tests *suite.Suite, path string, format export.Format, write func(io.Writer) error) {
	s.Keep(a)
	s.writeThen(path, format, func(_ context.Context, w io.Writer) error { return write(w) }, func() {
		if slices.Contains(keep.Tools, format) {
			s.keep(a, func(kept *store.Suite) *store.Suite { return keep.Exported(kept, format, tests) })
		}
	})
}

func (s *Session) keep(a *app.Analysis, change func(*store.Suite) *store.Suite) {
	if !s.Current(a) || s.stale || a.Kept == nil {
		return
	}
	next := *s.analysis
	record := change(next.Kept.Record(s.doc.ModelSaved()))
	if s.store(next.Kept.Base, record, false) {
		next.Kept, next.Past = next.Kept.Kept(record), s.doc.Past()
		s.analysis = &next
		s.announce(Recorded)
	}
}

// store reports whether the suite was kept, and else tells the tester why not.
func (s *Session) store(old, record *store.Suite, edited bool) bool {
	err := s.doc.Keep(old, record, edited)
	if errors.Is(err, store.ErrChanged) {
		s.readPast()
		s.Tell("The tests were not kept", Sentence(err), "They are being read again. Look them over, and repeat what you did.")
		return false
	}
	return !s.Fail("Could not keep the tests", err)
}

// EditTests changes the kept suite, as [keep.Rename] does, and works the tests out again. It returns the change's refusal.
func (s *Session) EditTests(change func(*store.Suite) (*store.Suite, error)) error {
	if s.stale || s.analysis == nil {
		return errors.New(s.Why())
	} else if s.analysis.Kept == nil {
		return errors.New("an imported suite has no model to keep its tests with")
	}
	edited, err := change(s.analysis.Kept.Record(s.doc.ModelSaved()))
	if err == nil {
		s.ReplaceTests(edited)
	}
	return err
}

// ReplaceTests makes a suite the kept one of the current model, carries it over and keeps what comes of that.
func (s *Session) ReplaceTests(kept *store.Suite) {
	old, err := s.doc.Past().Suites.Of(s.doc.Project(), s.Options().Model)
	if s.Fail("Could not keep the tests", err) || !s.store(old, kept, true) {
		return
	}
	s.recompute()
	s.keepWhenReady()
	s.announce(Analysed | Recorded | Edited)
}

// keepWhenReady keeps the tests once they are worked out, unless the model has errors or is edited first.
func (s *Session) keepWhenReady() {
	if s.keepMeaning = s.doc.Meaning(); s.stale {
		s.keepPending = true
	} else if s.analysis != nil {
		s.Keep(s.analysis)
	}
}

// keepOthers keeps the tests of the saved project's models that are not shown. One with errors keeps those that it has.
func (s *Session) keepOthers() {
	past, saved := s.doc.Past(), s.doc.Project()
	for _, name := range catalog.Names(saved) {
		if name == s.model {
			continue
		}
		p := *saved
		p.Options.Model = name
		Go(s, "Keeping the tests of "+name, func(ctx context.Context, progress task.Progress) (*app.Analysis, error) {
			return app.Carry(ctx, &p, past, progress)
		}, func(a *app.Analysis, err error) {
			// The tester may have gone to this model meanwhile, and kept it.
			if base, _ := s.doc.Past().Suites.Of(&p, name); err == nil && base == a.Kept.Base && s.store(base, a.Kept.Record(true), false) && name == s.model {
				s.Recompute()
			}
		})
	}
}

// Record adds a run to the history. It writes the run unless that has been done, to the folder given.
func (s *Session) Record(run *store.Run, writtenTo store.Folder) error {
	warnings, err := s.doc.Record(run, writtenTo)
	s.Warn("About this run", warnings)
	s.historyChanged()
	return err
}

// RemoveRun deletes a run from the history.
func (s *Session) RemoveRun(name string) error {
	err := s.doc.RemoveRun(name)
	if s.lastRun != nil && s.lastRun.Recorded == name {
		s.lastRun = nil
	}
	s.historyChanged()
	return err
}

func (s *Session) historyChanged() {
	if s.analysis != nil {
		s.analysis = s.analysis.WithRuns(s.doc.Past().History)
	}
	s.announce(Recorded | s.followAnalysis())
}
