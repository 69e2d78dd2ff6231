package running

import (
	"context"
	"encoding/json"
	"fmt"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/run"
	"eventour/app/sampling"
	"eventour/app/store"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// A hand is the document's run by hand. It is kept on disk from its start until another replaces it.
type hand struct {
	// run is nil while there is none, and active is set while it is not paused.
	run    *run.Manual
	active bool
	kept   store.Manual
	sample *sampling.Sample
	// of is the analysis that holds the run's tests, and tests are those with its table of steps. Where the model has
	// changed since, it is an analysis of the run's own.
	of    *app.Analysis
	tests *suite.Suite
	count export.Tally
	job   *session.Job
	// resumed is set from resuming the run until the next mark.
	resumed bool
	// unrecorded is set for a run that was found in the user's settings, until the history is known to have it.
	unrecorded bool
	// unsafe is set once the tester has been told that the run cannot be kept.
	unsafe bool

	sheet
}

// findKept offers the run that was last kept for the document, or the one that the document is.
func (t *tab) findKept() {
	t.hand = hand{sheet: t.hand.sheet}
	doc := t.s.Document()
	if kept := t.store.LastManual(); kept != "" {
		t.load(kept, func() (*run.Manual, error) { return run.OpenKept(kept) }, func() {
			t.hand.unrecorded = !kept.Recorded()
			t.bringOver()
			t.update()
		})
	} else if path := doc.Source(); doc.Suite != nil && run.IsManual(doc.Suite) {
		t.load("", func() (*run.Manual, error) { return run.OpenManual(path) }, func() { t.update() })
	}
}

// load makes what open gives the run by hand. Unless it was kept already it is kept now, in place of the old one.
func (t *tab) load(kept store.Manual, open func() (*run.Manual, error), then func()) {
	h, in := &t.hand, t.store
	var sample *sampling.Sample
	var unkept error
	h.job.Drop()
	h.job = session.Go(t.s, "Preparing the run by hand", func(context.Context, task.Progress) (*run.Manual, error) {
		m, err := open()
		if err == nil {
			sample, err = sampling.In(&suitefile.File{Suite: m.Suite(), Fields: m.Fields})
		}
		if err == nil && kept == "" {
			kept, unkept = in.KeepManual(m.Write)
		}
		return m, err
	}, func(m *run.Manual, err error) {
		if t.s.Fail("Could not resume the run by hand", err) {
			return
		}
		t.s.Fail("Could not remove the last run by hand", h.kept.Discard())
		*h = hand{run: m, kept: kept, sample: sample, sheet: h.sheet}
		t.warnUnsafe(unkept)
		then()
	})
}

func (t *tab) warnUnsafe(err error) {
	if err != nil && !t.hand.unsafe {
		t.hand.unsafe = true
		t.s.Tell("The run by hand is not being kept safe", session.Sentence(err), "Use “Save as…” in the Run tab before you close the window.")
	}
}

// followDocument moves the kept run to where it will be looked for, after the project has been given another file.
func (t *tab) followDocument() {
	h := &t.hand
	if h.kept != "" {
		var err error
		h.kept, err = h.kept.Move(t.store)
		t.warnUnsafe(err)
	}
}

// replace calls next, unless the tester would rather finish the last run.
func (t *tab) replace(next func()) {
	m := t.hand.run
	if m == nil || m.Marks() == 0 || m.Done() {
		next()
		return
	}
	t.s.Confirm("Give up the last run by hand?", fmt.Sprintf("It has %s, which stay in the history. To go on with it, cancel and resume it.", export.Count(m.Results())), "Give up", next)
}

func (t *tab) startByHand(a *app.Analysis) {
	t.s.Keep(a)
	plan := t.plan(a)
	t.replace(func() {
		t.load("", func() (*run.Manual, error) {
			m := run.NewManual(plan.Suite)
			if plan.Sample != nil {
				record := plan.Sample.Extras().Fields[0]
				m.Fields = map[string]json.RawMessage{record.Name: record.Value}
			}
			return m, nil
		}, t.resume)
	})
}

var savedRuns = []picker.Kind{{Label: "Run by hand", Extensions: []string{".json"}}}

func (t *tab) openSaved() {
	t.s.Pick(picker.Request{Title: "Resume a saved run by hand", Kinds: savedRuns}, func(path string, _ int) {
		t.replace(func() { t.load("", func() (*run.Manual, error) { return run.OpenManual(path) }, t.resume) })
	})
}

func (t *tab) saveAs() {
	m := t.hand.run.Clone()
	t.s.Pick(picker.Request{Title: "Save the run by hand", Save: true, Name: t.s.Document().Stem() + "-run", Kinds: savedRuns}, func(path string, _ int) {
		t.s.Write(path, export.JSON, m.Write)
		t.focusKeys()
	})
}

func (t *tab) resume() {
	if t.live != nil {
		return // the button offers it once that run has ended
	}
	t.hand.active, t.hand.resumed = true, true
	t.hand.run.Resume()
	t.match()
	t.share()
	t.s.ShowTab(title)
	t.focusKeys()
}

func (t *tab) pause() {
	t.hand.active = false
	t.follow(nil, 0)
	t.recordByHand()
	t.share()
	t.s.Recompute() // the order learns from the run
}

// match finds the run's tests in the latest analysis, so that they can be lit and their results count as current.
func (t *tab) match() (changed bool) {
	h, a := &t.hand, t.s.Analysis()
	if h.of != nil && (a == nil || t.s.Current(h.of)) {
		return false
	}
	own := &session.Results{Of: app.FromSuite(h.run.Suite(), t.s.Options()), Suite: h.run.Suite(), Sample: h.sample}
	found := own.In(a)
	if found != own || h.of == nil {
		h.of, h.tests, h.sample = found.Of, found.Suite, found.Sample
	}
	return found != own
}

// rematch keeps a run under way lit after an edit that leaves its tests as they were.
func (t *tab) rematch() {
	if t.hand.active && !t.s.Stale() && t.match() {
		t.share()
	}
}

// share makes the marks so far the session's results.
func (t *tab) share() {
	h := &t.hand
	results := h.run.Results()
	h.count = export.Count(results)
	var recorded string
	if h.kept != "" {
		recorded = h.kept.RunName()
	}
	t.s.SetResults(&session.Results{Of: h.of, Suite: h.tests, Results: results, Sample: h.sample, Origin: "Run by hand.", Recorded: recorded})
}

// mark passes, fails or skips the step, with the note that was typed.
func (t *tab) mark(how func(*run.Manual, string)) {
	if h := &t.hand; !h.run.Done() {
		how(h.run, h.note.Text)
		t.marked("", false)
		if h.run.Done() {
			t.s.Window.Canvas().Unfocus()
			t.pause()
		}
	}
}

func (t *tab) back() {
	if note, ok := t.hand.run.Back(); ok {
		t.marked(note, true)
	}
}

func (t *tab) marked(note string, back bool) {
	h := &t.hand
	if h.kept != "" {
		t.warnUnsafe(h.kept.KeepMarks(h.run.WriteMarks))
	}
	if _, step := h.run.Position(); step == 0 || back {
		t.recordByHand()
	}
	h.resumed = false
	h.note.SetText(note)
	t.share()
	t.focusKeys()
}

// attach adds a copy of a file to the step that is to be marked.
func (t *tab) attach() {
	t.s.Pick(picker.Request{Title: "Attach a file to this step"}, func(path string, _ int) {
		h := &t.hand
		if copied, err := t.s.Document().Past().Folder.Attach(h.kept.RunName(), path); !t.s.Fail("Could not attach the file", err) {
			h.run.Attach(copied)
		}
		t.update()
		t.focusKeys()
	})
}
