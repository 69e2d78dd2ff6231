package tests

import (
	"cmp"
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/format/suitefile"
	"eventour/app/model"
	"eventour/app/run"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// A coverage is a file that says what each test covers. It fits one suite only, so it is not saved with the project.
type coverage struct {
	// of is the suite that the file was read for, or nil.
	of     *suite.Suite
	name   string
	button *widget.Button
}

func (t *tab) buildCoverage() fyne.CanvasObject {
	t.coverage.button = widget.NewButton("", func() {
		t.s.WhenReady(func(a *app.Analysis) {
			if t.coverage.of != nil {
				t.useCoverage(a.Suite, "", nil)
				return
			}
			if code, ok := a.Model.(model.Runnable); ok {
				t.measureCoverage(code, a.Suite)
				return
			}
			request := picker.Request{Title: "Open coverage: a line of words for each test, in the order of their ids"}
			t.s.Pick(request, func(path string, _ int) { t.readCoverage(a.Suite, path) })
		})
	})
	return t.coverage.button
}

func (t *tab) fillCoverage(order app.Order) {
	const most = 24
	b := t.coverage.button
	if b.Text, b.Icon = "Coverage file…", theme.FolderOpenIcon(); t.coverage.of != nil {
		if b.Text, b.Icon = t.coverage.name, theme.CancelIcon(); len([]rune(b.Text)) > most {
			b.Text = string([]rune(b.Text)[:most]) + "…"
		}
	}
	if t.coverage.of == nil && t.s.Document().Code != nil {
		b.Text, b.Icon = "Run for coverage", theme.MediaPlayIcon()
	}
	b.Refresh()
	parts.SetVisible(b, order.UsesCoverage)
}

func (t *tab) readCoverage(of *suite.Suite, path string) {
	type read struct {
		matrix   *suitefile.Matrix
		warnings []string
	}
	name := filepath.Base(path)
	session.Go(t.s, "Reading "+name, func(ctx context.Context, _ task.Progress) (r read, err error) {
		r.matrix, r.warnings, err = suitefile.ReadCoverage(path, of)
		return r, cmp.Or(err, ctx.Err())
	}, func(r read, err error) {
		if t.s.Fail("Could not read "+name, err) {
			return
		}
		if len(r.warnings) > 0 {
			t.s.Tell("About "+name, r.warnings...)
		}
		t.useCoverage(of, name, r.matrix)
	})
}

// measureCoverage runs each test once, and keeps only what it covers.
func (t *tab) measureCoverage(code model.Runnable, of *suite.Suite) {
	session.Go(t.s, "Measuring the coverage", func(ctx context.Context, progress task.Progress) (*suitefile.Matrix, error) {
		covered, err := run.Coverage(ctx, code, of, progress)
		return suitefile.MatrixOf(of, covered), err
	}, func(matrix *suitefile.Matrix, err error) {
		if !t.s.Fail("Could not measure the coverage", err) {
			t.useCoverage(of, "Measured coverage", matrix)
		}
	})
}

// useCoverage ranks by a matrix, or with nil by the tests' own steps again.
func (t *tab) useCoverage(of *suite.Suite, name string, matrix *suitefile.Matrix) {
	t.s.WhenReady(func(a *app.Analysis) {
		if a.Suite != of {
			t.s.Notify("The tests changed while " + name + " was read. Open it again.")
			return
		}
		next, err := a.WithCoverage(matrix)
		if t.s.Fail("Could not use "+name, err) {
			return
		}
		if t.coverage.of, t.coverage.name = nil, name; matrix != nil {
			t.coverage.of = of
			t.s.Notify(name + " names " + grid.Count(len(matrix.Names), "item") + " to cover.")
		}
		t.s.Adopt(next)
	})
}

func (t *tab) checkCoverage() {
	if a := t.s.Analysis(); t.coverage.of != nil && (a == nil || a.Suite != t.coverage.of) {
		t.coverage.of = nil
		t.s.Notify("The tests were made afresh, so " + t.coverage.name + " is no longer used.")
		if t.view.Visible() {
			t.fillChoices()
		}
	}
}
