package changes

import (
	"cmp"
	"context"
	"errors"
	"io"
	"reflect"
	"slices"

	"eventour/app/augment"
	"eventour/app/compare"
	"eventour/app/format/export"
	"eventour/app/model/catalog"
	"eventour/app/project"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// A request is all that an augmentation depends on. Projects and suites never change, so their addresses tell.
type request struct {
	old struct {
		Project *project.Project
		Suite   *suite.Suite
	}
	results *[]suite.Result
	run     *session.Results
	project *project.Project
	model   string
}

// inputs returns the baseline, and the project under the options to augment it with.
func (t *tab) inputs() (augment.Baseline, *project.Project) {
	old, p := augment.Baseline{Project: cmp.Or(t.choice.version, t.s.Document().Saved()), Suite: t.choice.suite}, *t.s.Project()
	if p.Options = t.s.Options(); t.choice.suite != nil && t.choice.suiteName != acceptedSuite {
		p.Options.Generate = augment.SuiteOptions(t.choice.suite, p.Options.Generate)
	}
	if t.choice.results != nil {
		old.Results = *t.choice.results
	}
	if s := old.Suite; s != nil && s.Model != p.Options.Model && slices.Contains(catalog.Names(&p), s.Model) {
		// The tester has gone to another model of the project.
		old.Suite, old.Results, p.Options = nil, nil, t.s.Options()
	}
	return old, &p
}

// start compares and then augments, unless that is done or under way.
func (t *tab) start() {
	if t.s.Project() == nil {
		return
	}
	old, p := t.inputs()
	r := request{results: t.choice.results, run: t.s.Results(), project: t.s.Project(), model: p.Options.Model}
	if r.old.Project, r.old.Suite = old.Project, old.Suite; r == t.asked {
		return
	}
	t.job.Drop()
	if r.old != t.asked.old || r.model != t.asked.model {
		t.diff, t.made = nil, nil
	}
	if t.asked, t.job, t.err, t.comparing = r, nil, nil, old.Project != nil; old.Project == nil {
		return
	}
	t.job = session.Go(t.s, "Comparing", func(ctx context.Context, _ task.Progress) (*compare.Diff, error) {
		return compare.Models(ctx, old.Project, p, r.model)
	}, func(diff *compare.Diff, err error) {
		if t.job, t.diff, t.err, t.comparing = nil, diff, err, false; err == nil {
			t.augment(old, p, r.run)
		} else {
			t.made = nil
		}
		t.show()
	})
}

func (t *tab) augment(old augment.Baseline, p *project.Project, run *session.Results) {
	t.job = session.Go(t.s, "Bringing the suite up to date", func(ctx context.Context, progress task.Progress) (*augment.Augmentation, error) {
		if run != nil && old.Results == nil && run.Of.Model.Name() == p.Options.Model {
			old = old.WithRun(ctx, run.Of, run.Results)
		}
		return augment.Suite(ctx, old, p, progress)
	}, func(made *augment.Augmentation, err error) {
		t.job, t.made, t.err = nil, made, err
		t.show()
	})
}

// acceptSuite gives the suite to the other tabs, under the options that it was made for.
func (t *tab) acceptSuite() {
	if t.made == nil || t.job != nil {
		return
	}
	made := t.made
	if !reflect.DeepEqual(made.Options, t.s.Options()) {
		t.s.SetOptions("", made.Options)
		t.job.Drop()
		t.job, t.comparing = nil, false
	}
	t.accepted = true
	t.s.Adopt(made.Analysis)
	t.keep(made)
	t.show()
	t.s.Notify("The other tabs now use this suite. It is kept on this computer, not in the project: export it to share it.")
}

// followSession starts from the accepted suite once an edit has made the session generate another, so that ids last.
// It also starts again after a cancellation.
func (t *tab) followSession() {
	if t.s.Stale() && errors.Is(t.err, context.Canceled) {
		t.asked = request{}
	}
	a := t.s.Analysis()
	if !t.accepted || a != nil && a.Suite == t.made.Suite && (!t.s.Stale() || t.s.Err() == nil) {
		return
	}
	t.choice = accepted(t.made.Project, t.made.Suite)
	if t.accepted = false; !t.view.Visible() {
		t.s.Notify("The accepted suite is of an earlier model. The Changes tab brings it up to date.")
	}
}

// exportSuite writes the suite with its obsolete tests, targets and changes. JSON comes first, since it keeps them all.
func (t *tab) exportSuite() {
	made := t.made
	request := picker.Request{Title: "Export the updated suite", Save: true, Name: t.s.Document().Stem() + "-tests"}
	var formats []export.Format
	for _, json := range []bool{true, false} {
		for _, f := range export.Formats() {
			if (f.Format == export.JSON) == json {
				formats, request.Kinds = append(formats, f.Format), append(request.Kinds, picker.Kind{Label: f.Label, Extensions: []string{f.Extension}})
			}
		}
	}
	t.s.Pick(request, func(path string, kind int) {
		var notes []string
		for _, note := range made.Omitted(formats[kind]) {
			notes = append(notes, session.Sentence(errors.New(note)))
		}
		if len(notes) > 0 {
			t.s.Tell("Not in this file", notes[:min(len(notes), mostNotes)]...)
		}
		t.s.Write(path, formats[kind], func(w io.Writer) error { return made.Write(w, formats[kind]) })
	})
}

// mostNotes keeps a dialog readable; the tab lists every obsolete test.
const mostNotes = 30
