// Package requirements is the Requirements tab: which tests cover each requirement, and which none covers.
package requirements

import (
	"context"
	"io"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/format/export"
	"eventour/app/model"
	"eventour/app/sampling"
	"eventour/app/task"
	"eventour/app/trace"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

type tab struct {
	s    *session.Session
	view *session.View
	// ofSample is the tester's choice between the sample and the whole suite.
	ofSample bool
	// asked is what the latest job was started for, and traced what is on show.
	asked  question
	traced traced
	job    *session.Job

	scope             *grid.Menu
	caption           *widget.Label
	toolbar, pane     *fyne.Container
	frame, testsFrame *grid.Frame
	list, tests       *grid.Table
}

type question struct {
	a       *app.Analysis
	sample  *sampling.Sample
	results *session.Results
}

type traced struct {
	a       *app.Analysis
	trace   trace.Trace
	tests   map[string]*suite.Test
	results map[string]*suite.Result
	outline func(suite.Test) grid.Cell
}

// Install adds the tab and its command.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	s.On(session.Opened, func() { t.ofSample, t.asked, t.traced = false, question{}, traced{} })
	t.view = s.AddTab(session.Panel{
		Title: "Requirements", In: session.TestsArea, List: t.buildList, Build: t.build, Refresh: t.refresh, Topics: session.Analysed | session.Sampled | session.Ran,
		Shown: func(bool) { t.light() },
	})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export requirements…", Do: t.export})
	return t
}

func (t *tab) buildList() fyne.CanvasObject {
	t.scope = grid.NewMenu(func(position int) {
		t.ofSample = position == 1
		t.refresh()
	})
	t.caption, t.list, t.tests = parts.Paragraph(""), grid.NewTable(), grid.NewTable()
	t.list.OnSelected = func(int) {
		t.fillTests()
		t.tests.ScrollToTop()
		if elements := t.light(); len(elements) > 0 {
			t.s.Show(session.Place{Model: elements[0].Model, Selection: selection(elements, elements[0].Model)})
		}
	}
	t.frame = grid.NewFrame(t.list)
	export := widget.NewButtonWithIcon("Export…", theme.DownloadIcon(), t.export)
	t.toolbar = container.NewVBox(grid.Toolbar(t.scope, layout.NewSpacer(), export), t.caption)
	t.pane = container.NewBorder(t.toolbar, nil, nil, nil, t.frame)
	return t.pane
}

func (t *tab) build() fyne.CanvasObject {
	t.tests.OnSelected = func(row int) {
		if row != grid.None {
			t.s.SelectTests(t.tests.Cell(row, "Test").Text)
		}
	}
	t.testsFrame = grid.NewFrame(t.tests)
	return t.testsFrame
}

// tested returns the tests and results that are asked about. A sample file has no whole suite to fall back on.
func (t *tab) tested() sampling.Tested {
	tested := sampling.Tested{Results: t.s.Tested().Results}
	if drawn := t.s.Sample(); drawn != nil && t.s.Current(drawn.Of) && (t.ofSample || drawn.Suite == drawn.Of.Suite) {
		tested.Sample = drawn.Record
	}
	return tested
}

func (t *tab) refresh() {
	a, tested := t.s.Analysis(), t.tested()
	labels, position := []string{"The whole suite"}, 0
	if drawn := t.s.Sample(); drawn != nil && drawn.Suite == drawn.Of.Suite {
		labels = []string{"The sample"}
	} else if drawn != nil && t.s.Current(drawn.Of) {
		if labels = append(labels, "The sample"); t.ofSample {
			position = 1
		}
	}
	t.scope.Fill(position, labels...)
	t.describe()
	t.light()
	now := question{a, tested.Sample, t.s.Results()}
	if now == t.asked {
		return
	}
	t.job.Drop()
	if t.asked = now; a == nil {
		return
	}
	t.job = session.Go(t.s, "Tracing the requirements", func(context.Context, task.Progress) (traced, error) {
		return traceOf(a, tested), nil
	}, func(found traced, err error) {
		if !t.s.Fail("Could not trace the requirements", err) {
			t.traced = found
			t.fillList()
			t.describe()
			t.light()
		}
	})
}

func traceOf(a *app.Analysis, tested sampling.Tested) traced {
	s := tested.Suite(a)
	found := traced{a, tested.Trace(a), map[string]*suite.Test{}, grid.ResultsByID(tested.Results), grid.Outlines(s)}
	for i := range s.Tests {
		found.tests[s.Tests[i].ID] = &s.Tests[i]
	}
	return found
}

func (t *tab) describe() {
	t.caption.Text = ""
	switch ran := t.s.Results(); {
	case t.s.Analysis() == nil:
		t.frame.Follow(t.s, false)
	case t.traced.a == nil:
		t.frame.Set("Tracing the requirements…", "")
	case len(t.traced.trace) == 0 && t.s.Project() == nil:
		t.frame.Set("No step of this suite names a requirement.", "")
	case len(t.traced.trace) == 0:
		t.frame.Set("The model names no requirement yet. Select an event, a state or a function, and type its requirements in the inspector.", "")
	default:
		t.frame.Follow(t.s, true)
		if t.caption.Text = parts.OneLine(t.traced.trace.Summary()); ran != nil && !t.s.Current(ran.Of) {
			t.caption.Text = "The results are of an earlier suite, and are left out. " + t.caption.Text
		}
	}
	t.toolbar.Refresh()
	parts.Relayout(t.pane)
}

// inks has the colour of each status, and their order from the best to the worst.
var inks = map[string]grid.Cell{
	"passed": {Ink: theme.ColorNameSuccess, Value: 1}, "partly run": {Value: 2}, "covered": {Ink: look.Muted, Value: 3},
	"not covered": {Ink: theme.ColorNameWarning, Bold: true, Value: 4}, "failed": {Ink: theme.ColorNameError, Bold: true, Value: 5},
}

func (t *tab) fillList() {
	trace := t.traced.trace
	columns := []grid.Column{{Title: "Requirement", Stretch: true}, {Title: "Status", Number: true, Width: 96}, {Title: "Tests", Number: true}}
	if len(t.traced.results) > 0 {
		columns = append(columns, grid.Column{Title: "Passed", Number: true}, grid.Column{Title: "Failed", Number: true},
			grid.Column{Title: "Not run", Number: true})
	}
	t.list.Set(columns, len(trace), func(row, column int) grid.Cell {
		r := trace[row]
		status := inks[r.Status()]
		status.Text = r.Status()
		return []grid.Cell{{Text: r.Name, Bold: true}, status, grid.Int(len(r.Tests)), grid.Int(r.Passed), grid.Int(r.Failed), grid.Int(r.NotRun)}[column]
	})
	t.fillTests()
}

func (t *tab) fillTests() {
	row, found := t.list.Selected(), t.traced
	if row == grid.None {
		t.testsFrame.Set("Select a requirement to see the tests that cover it, and where the model names it.", "")
		return
	}
	r := found.trace[row]
	if t.testsFrame.Set("", ""); len(r.Tests) == 0 && t.asked.sample != nil {
		t.testsFrame.Set("No test of the sample covers it. Draw more tests, or draw in proportion by rarest requirement.", "")
	} else if len(r.Tests) == 0 {
		t.testsFrame.Set("No test passes through what names it. See whether that can be reached, or choose something else to cover.", "")
	}
	columns := []grid.Column{{Title: "Test"}, {Title: "Result", Number: true}, {Title: "Title", Wrap: true}}
	t.tests.Set(columns, len(r.Tests), func(row, column int) grid.Cell {
		id := r.Tests[row]
		return []grid.Cell{{Text: id, Bold: true}, grid.ResultCell(found.results[id]), found.outline(*found.tests[id])}[column]
	})
}

// light shows what names the selected requirement while the tab is in view, and returns it.
func (t *tab) light() []model.Element {
	const layer = "requirement"
	if !t.view.Visible() || t.s.Stale() || t.traced.a != t.s.Analysis() || t.list.Selected() == grid.None {
		t.s.SetLayer(layer, nil)
		return nil
	}
	elements := trace.ElementsOf(t.traced.a, t.traced.trace[t.list.Selected()].Name)
	t.s.SetLayer(layer, func(model string, _ []string) diagram.Overlay {
		return diagram.Overlay{Lit: selection(elements, model)}
	})
	return elements
}

func selection(elements []model.Element, model string) (s diagram.Selection) {
	for _, e := range elements {
		if e.Model == model && e.Node != "" {
			s.Nodes = append(s.Nodes, e.Node)
		} else if e.Model == model {
			s.Edges = append(s.Edges, e.Edge)
		}
	}
	return s
}

func (t *tab) export() {
	t.s.WhenReady(func(a *app.Analysis) {
		tested := t.tested()
		grid.PickFormat(t.s, "requirements", grid.TableFormats, func(path string, format export.Format) {
			t.s.Write(path, format, func(w io.Writer) error { return export.WriteTables(w, format, tested.Trace(a).TableFor(format)) })
		})
	})
}
