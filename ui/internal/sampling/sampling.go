// Package sampling is the Sample tab: how many tests to draw, which were drawn, and what running them would show.
package sampling

import (
	"cmp"
	"context"
	"errors"
	"io"
	"reflect"

	"fyne.io/fyne/v2"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/project"
	"eventour/app/sampling"
	"eventour/app/task"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/session"
)

// Title is that of the tab.
const Title = "Sample"

type tab struct {
	s    *session.Session
	view *session.View
	// opened is the record of a sample file that is open in place of a model. It is never drawn again.
	opened *sampling.Sample
	// asked holds the options of the latest draw, and due is set while a draw waits for an analysis.
	asked project.SampleOptions
	due   bool
	job   *session.Job
	// err says why the latest draw failed, and from is the analysis that it was from.
	err  error
	from *app.Analysis

	controls controls
	content  content
}

// Install adds the tab and its commands.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	s.On(session.Opened, t.open)
	s.On(session.Edited|session.Analysed, t.follow)
	t.view = s.AddTab(session.Panel{Title: Title, NoDiagram: true, Build: t.build, Refresh: t.refresh, Topics: session.Edited | session.Analysed | session.Sampled | session.Ran})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export sample…", Do: t.export, Enabled: func() bool { return s.Sample() != nil }})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Draw a sample", Enabled: func() bool { return t.opened == nil }, Do: func() {
		s.ShowTab(Title)
		t.redraw()
	}})
	return t
}

// open brings back the sample that a file is, or that a project's options describe.
func (t *tab) open() {
	t.opened, t.err, t.job, t.asked = nil, nil, nil, t.s.Options().Sample
	if file := t.s.Document().Suite; file != nil {
		var err error
		t.opened, err = sampling.In(file)
		t.s.Fail("This file is opened as a plain suite", err)
	}
	t.due = t.opened != nil || t.asked != project.SampleOptions{}
}

// follow draws when the options for sampling have changed, and when the same tests have been ranked anew. A sample
// of other tests stays, since it may be half run.
func (t *tab) follow() {
	a, o := t.s.Analysis(), t.s.Options().Sample
	if !reflect.DeepEqual(o, t.asked) {
		t.asked, t.due = o, true
	}
	again := a != t.from && (t.job != nil || t.err != nil || t.drawn())
	if t.s.Stale() || !t.due && !again {
		return
	}
	if t.due, t.from = false, a; t.opened != nil {
		t.s.SetSample(&session.Sample{Of: a, Suite: t.opened.Suite, Record: t.opened})
		return
	}
	t.job.Drop()
	t.job = session.Go(t.s, "Sampling", func(ctx context.Context, progress task.Progress) (*sampling.Sample, error) {
		return sampling.Draw(ctx, a, o, progress)
	}, func(drawn *sampling.Sample, err error) {
		if t.job, t.err = nil, err; errors.Is(err, context.Canceled) {
			t.err = errors.New("cancelled. Press Draw to start afresh")
		}
		if err != nil {
			t.s.SetSample(nil)
		} else {
			t.s.SetSample(&session.Sample{Of: a, Suite: drawn.Suite, Record: drawn})
		}
	})
}

// drawn reports whether there is a sample of the tests as they are.
func (t *tab) drawn() bool { return t.s.Sample() != nil && t.s.Current(t.s.Sample().Of) }

// redraw draws a first sample, or the next one. Either way the seed goes into the options, which therefore bring the
// sample back when the project is opened again.
func (t *tab) redraw() {
	o := t.s.Options()
	seed := *cmp.Or(o.Sample.Seed, new(o.SeedOrDefault()))
	if t.drawn() {
		seed++
	}
	o.Sample.Seed, t.due = &seed, true
	t.s.SetOptions("", o)
	t.s.WhenReady(func(*app.Analysis) { t.follow() })
}

// remove takes the sample away, and its options with it.
func (t *tab) remove() {
	o := t.s.Options()
	t.job.Drop()
	o.Sample, t.asked, t.due, t.job, t.err = project.SampleOptions{}, project.SampleOptions{}, false, nil, nil
	t.s.SetSample(nil)
	t.s.SetOptions("", o)
}

func (t *tab) export() {
	drawn := t.s.Sample()
	pick := func() {
		grid.PickFormat(t.s, "sample", formats(), func(path string, format export.Format) {
			grid.WriteWith(t.s, drawn.Of, drawn.Suite, path, format, func(a *app.Analysis, w io.Writer) error { return sampling.Write(w, a, format, drawn.Record) })
		})
	}
	if t.drawn() {
		pick()
	} else {
		t.s.Confirm("Export the earlier sample?", "The tests have changed since it was drawn. It is written as it was.", "Export", pick)
	}
}

// formats has JSON first, since only that can be opened again as a sample.
func formats() format.List { return format.That(format.WritesSuites).First(export.JSON) }

func (t *tab) build() fyne.CanvasObject { return t.buildControls(t.buildContent()) }

func (t *tab) refresh() {
	t.fillControls()
	t.fillContent()
}
