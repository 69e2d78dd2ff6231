package running

import (
	"eventour/app/history"
	"eventour/app/store"
	"eventour/ui/internal/session"
)

// heading labels a run as the settings say.
func (s settings) heading(source string) store.Heading {
	return store.Heading{Build: s.Build, Tester: s.Tester, Notes: s.Notes, Source: source}
}

// record adds a run, which may be nil, to the history, and shows its results. See [session.Session.Record].
func (t *tab) record(run *store.Run, writtenTo store.Folder, ran *session.Results) {
	if run != nil {
		ran.Recorded = run.Name
		if err := t.s.Record(run, writtenTo); err != nil {
			t.s.Tell("The results are not being kept", session.Sentence(err), "Use “Export…” in the Run tab before you close the window.")
		}
	}
	t.s.SetResults(ran)
	// The order learns from the run.
	t.s.Recompute()
}

// recordByHand writes the run by hand to the history as far as it has come. It keeps the labels that it has there.
func (t *tab) recordByHand() {
	h := &t.hand
	if h.kept == "" {
		return
	}
	heading := t.settings.heading("By hand")
	recorded := t.s.Document().Past().History.Named(h.kept.RunName())
	if recorded != nil {
		heading = recorded.Heading
	}
	heading.Name, heading.Date = h.kept.RunName(), h.kept.LastMarked()
	if run := history.NewRun(heading, h.run.Suite(), h.run.Results()); run != nil {
		t.warnUnsafe(t.s.Record(run, ""))
		if recorded == nil {
			t.warnUnsafe(h.kept.SetRecorded())
		}
	} else if recorded != nil {
		// Every mark has been taken back. The attachments stay, since the step still has them.
		t.warnUnsafe(t.s.Record(&store.Run{Heading: heading}, ""))
	}
}

// bringOver records a run by hand that only the user's settings hold, as version 1.0 left it.
func (t *tab) bringOver() {
	h, past := &t.hand, t.s.Document().Past()
	if h.unrecorded && past.Folder != "" {
		h.unrecorded = false
		t.recordByHand()
	}
}
