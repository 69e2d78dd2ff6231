// Package evaluation is the Evaluation tab: which order finds faults first, and which mutants the suite misses.
package evaluation

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/evaluate"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/task"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

const title = "Evaluation"

type tab struct {
	s    *session.Session
	view *session.View
	// asked is what the controls say, and used what result was worked out with.
	asked, used settings
	// metric is "" until the tester chooses one.
	metric string
	// result is nil until there is one, and failure says why the latest attempt gave none.
	result  *evaluate.Evaluation
	failure error
	job     *session.Job

	controls controls
	results  results
	frame    *grid.Frame
	export   *widget.Button
}

// Install adds the tab and its commands.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s, asked: settings{runs: defaultRuns}}
	s.On(session.Opened, func() {
		t.job.Drop()
		t.job, t.result, t.failure, t.metric, t.asked.faults, t.asked.orders = nil, nil, nil, "", "", nil
	})
	t.view = s.AddTab(session.Panel{Title: title, NoDiagram: true, Build: t.build, Topics: session.Analysed | session.Themed, Refresh: t.refresh})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Evaluate the orders", Enabled: func() bool { return t.job == nil }, Do: func() {
		s.ShowTab(title)
		t.evaluate()
	}})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export evaluation…", Do: t.save, Enabled: t.current})
	return t
}

func (t *tab) build() fyne.CanvasObject {
	t.export = widget.NewButtonWithIcon("Export…", theme.DownloadIcon(), t.save)
	t.frame = grid.NewFrame(t.buildResults())
	toolbar := grid.Toolbar(t.buildControls(), container.NewStack(), container.NewHBox(t.results.pages.Buttons, widget.NewSeparator(), t.export))
	return container.NewBorder(toolbar, nil, nil, nil, t.frame)
}

// current reports whether there is a result, and it is of the tests and options in force.
func (t *tab) current() bool {
	return t.result != nil && t.result.Fits(t.s.Analysis()) && t.s.Err() == nil
}

func (t *tab) refresh() {
	if !t.view.Visible() {
		return
	}
	t.fillControls()
	t.fillResults()
	parts.SetEnabled(t.export, t.current())
	t.frame.Set(t.says())
}

// says returns the message that stands in place of the results, or the notice over them.
func (t *tab) says() (message, notice string) {
	switch {
	case t.job != nil && t.result == nil:
		return "Comparing the orders…", ""
	case t.job != nil:
		return "", "Comparing the orders…"
	case t.failure != nil && t.asked.faults != "":
		return session.Sentence(t.failure) + "\nMend it and press Evaluate, or choose another file of faults in the menu above.", ""
	case t.failure != nil:
		return session.Sentence(t.failure), ""
	case t.result == nil && (t.s.Analysis() == nil || t.s.Err() != nil):
		return t.s.Why(), ""
	case t.result == nil && t.asked.faults != "":
		return "Press Evaluate to see which order is first to find the faults in " + filepath.Base(t.asked.faults) + ".", ""
	case t.result == nil && t.s.Document().Code != nil:
		return "Press Evaluate to see which order finds faults first. It runs the tests against mutants, which are copies of the code with one fault each. That can take minutes.", ""
	case t.result == nil && !t.hasMutants():
		return "To judge the orders, Eventour needs faults that these tests have found. Press Evaluate, and open a table with the columns test and fault.", ""
	case t.result == nil:
		return "Press Evaluate to see which order finds faults first. Mutants, which are copies of the model with one fault each, stand in for the faults.", ""
	case t.s.Err() != nil:
		return "", "Out of date. " + t.s.Why()
	case !t.current():
		return "", "Out of date: the tests or their options have changed. Press Evaluate."
	case !t.asked.equal(t.used):
		return "", "Press Evaluate to use the new choices."
	}
	return "", ""
}

func (t *tab) evaluate() {
	if !t.hasMutants() && t.asked.faults == "" {
		t.pickFaults()
		return
	}
	t.s.WhenReady(t.start)
}

func (t *tab) pickFaults() {
	request := picker.Request{Title: "Open faults: a table with the columns test and fault"}
	t.s.Pick(request, func(path string, _ int) {
		t.asked.faults = path
		t.evaluate()
	})
}

// start reads the faults afresh each time, since the tests that they name may have changed.
func (t *tab) start(a *app.Analysis) {
	type outcome struct {
		evaluation *evaluate.Evaluation
		warnings   []string
	}
	asked := t.asked
	t.job.Drop()
	t.job = session.Go(t.s, "Evaluating", func(ctx context.Context, progress task.Progress) (r outcome, err error) {
		o := evaluate.Options{Orders: asked.orders, Runs: asked.runs}
		if asked.faults != "" {
			if o.Faults, r.warnings, err = suitefile.ReadFaults(asked.faults, a.Suite); err != nil {
				return r, err
			}
		}
		r.evaluation, err = evaluate.Orders(ctx, a, o, progress)
		return r, cmp.Or(ctx.Err(), err)
	}, func(r outcome, err error) {
		switch t.job, t.failure = nil, nil; {
		case errors.Is(err, context.Canceled):
		case err != nil:
			t.result, t.failure = nil, err
		default:
			if len(r.warnings) > 0 && (t.result == nil || asked.faults != t.used.faults) {
				t.s.Tell("About "+filepath.Base(asked.faults), r.warnings...)
			}
			t.result, t.used = r.evaluation, asked
		}
		t.refresh()
	})
	t.refresh()
}

// judged returns the result by the metric in force.
func (t *tab) judged() *evaluate.Judgement {
	j := t.result.Judge(t.chosenMetric())
	j.UseTitles = true
	return j
}

func formats() format.List { return format.That(format.WritesData) }

func (t *tab) save() {
	j, request := t.judged(), picker.Request{Title: "Export evaluation", Save: true, Name: t.s.Document().Stem() + "-evaluation"}
	request.Kinds = picker.Each(formats())
	faults := t.used.faults
	t.s.Pick(request, func(path string, kind int) {
		if faults != "" && filepath.Clean(path) == filepath.Clean(faults) {
			t.s.Tell("Could not write "+filepath.Base(path), "That file holds the faults. Choose another name.")
			return
		}
		format := formats()[kind].Name
		j.UseTitles = format != export.JSON && format != export.CSV // programs read those
		t.s.Write(path, format, func(w io.Writer) error { return j.Write(w, format) })
	})
}
