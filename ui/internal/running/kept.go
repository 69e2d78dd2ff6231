package running

import (
	"context"
	"slices"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/sampling"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/session"
)

// keepRun leaves the last run in place if no test of this one has ended.
func keepRun(in store.Store, plan session.Results, results []suite.Result) error {
	if !slices.ContainsFunc(results, func(r suite.Result) bool { return r.Status != suite.Skipped }) {
		return nil
	}
	var fields []export.Field
	if plan.Sample != nil {
		fields = plan.Sample.Extras().Fields
	}
	return in.KeepRun(plan.Suite, results, fields...)
}

func (t *tab) warnUnkept(err error) {
	if err != nil {
		t.s.Tell("The results are not being kept", session.Sentence(err), "Use “Export…” in the Run tab before you close the window.")
	}
}

// restoreRun shows the document's last run. All documents without a file that have one title share a store, so
// those get the run only if it is of their tests.
func (t *tab) restoreRun() {
	in, options, filed := t.store, t.s.Options(), t.s.Document().Source() != ""
	session.Go(t.s, "Looking for the last run", func(context.Context, task.Progress) (*session.Results, error) {
		last, err := in.LastRun()
		if last == nil {
			return nil, err
		}
		sample, err := sampling.In(last.File)
		return &session.Results{Of: app.FromSuite(last.Suite, options), Suite: last.Suite, Results: last.Results, Sample: sample,
			Origin: "Run on " + last.Ended.Format("2 January 2006 at 15:04") + "."}, err
	}, func(last *session.Results, err error) {
		if t.s.Fail("Could not read the last run", err) || last == nil {
			return
		}
		if t.restored = last; filed && t.s.Results() == nil {
			t.s.SetResults(last)
			t.restored = nil
		}
		t.offerRestored()
	})
}

// offerRestored shows the last run of a document without a file, once its tests are known to be the same.
func (t *tab) offerRestored() {
	if t.restored == nil || t.s.Stale() {
		return
	}
	last := t.restored.In(t.s.Analysis())
	if t.restored = nil; t.s.Results() == nil && t.s.Current(last.Of) {
		t.s.SetResults(last)
	}
}

// copyRun follows the document to another file.
func (t *tab) copyRun(from store.Store) {
	to := t.store
	if from == to || t.s.Results() == nil {
		return
	}
	session.Go(t.s, "Keeping the results", func(context.Context, task.Progress) (struct{}, error) {
		return struct{}{}, from.CopyRun(to)
	}, func(_ struct{}, err error) { t.warnUnkept(err) })
}

func (t *tab) clearResults() {
	t.s.SetResults(nil)
	t.s.Fail("Could not remove the last run", t.store.ForgetRun())
}
