package app

import (
	"context"

	"eventour/app/history"
	"eventour/app/store"
	"eventour/prioritize/suite"
)

// A Past is what is kept beside a file. The zero value has nothing, and keeps nothing. It is never changed in place.
type Past struct {
	Folder store.Folder
	Suites store.Suites
	// History is nil until [Past.ReadHistory].
	History *history.History
}

// ReadPast reads the kept suites of a folder, or those that the user's settings hold in their place.
func ReadPast(folder store.Folder, settings store.Settings) (Past, error) {
	suites, err := folder.Suites()
	if err == nil {
		suites, err = settings.AddAccepted(suites)
	}
	return Past{Folder: folder, Suites: suites}, err
}

// ReadHistory returns the past with its runs. Its only error is the context's.
func (p Past) ReadHistory(ctx context.Context) (_ Past, err error) {
	if p.Folder != "" {
		p.History, err = history.Load(ctx, p.Folder)
	}
	return p, err
}

// Keep writes s in place of old, which may be nil. After an error the folder and the past are as they were.
func (p Past) Keep(old, s *store.Suite) (Past, error) {
	suites, err := p.Folder.Write(p.Suites.With(old, s), s)
	if err == nil {
		p.Suites = suites
	}
	return p, err
}

// WithRuns returns the analysis with those runs of a folder's history that are of its model.
func (a *Analysis) WithRuns(all *history.History) *Analysis {
	next := *a
	if next.Past.History, next.History = all, all; a.Kept != nil {
		next.History = all.Of(a.Kept.Names()...)
	}
	return &next
}

// Records returns what the history shows of some of the analysis's tests.
func (a *Analysis) Records(tests *suite.Suite) history.Records {
	return a.History.Records(tests, a.Project != nil)
}

// ForResults returns some of the analysis's tests as results are to be matched with them.
func (a *Analysis) ForResults(tests *suite.Suite) *suite.Suite {
	if a.Kept == nil || a.Kept.Base == nil {
		return tests
	}
	return a.Kept.WithOldCopies(tests)
}
