package learning

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/learn"
	"eventour/app/task"
	"eventour/ui/internal/canvas"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// DrawLabel names the way in in the menu.
const DrawLabel = "Draw a model from tests or a log…"

// mostMerges is how many merges can be chosen one by one.
const mostMerges = 60

// A drawer is the dialog in which a graph is drawn and tuned.
type drawer struct {
	s      *session.Session
	show   func(*document.Document)
	dialog *parts.Dialog
	input  input

	merges []learn.Merge
	chosen []bool
	levels []int
	// drawing is nil while it is being made or has failed; accepted asks to open it once it is there.
	drawing  *learn.Drawing
	accepted bool
	job      *session.Job

	files, summary, hidden, warnings *widget.Label
	slider                           *widget.Slider
	checks                           *fyne.Container
	preview                          *canvas.Canvas
}

// Draw starts from the suite or log that is open, or else asks for a file. Show gets the new project unless the tester cancels.
func Draw(s *session.Session, show func(*document.Document)) {
	start := func(in input) { newDrawer(s, show).setInput(in) }
	if doc := s.Document(); doc.Suite != nil {
		start(input{}.with(doc.Title(), doc.Suite))
		return
	}
	addFile(s, input{}, start)
}

func newDrawer(s *session.Session, show func(*document.Document)) *drawer {
	d := &drawer{s: s, show: show, files: parts.Hint(""), summary: parts.Paragraph(""), hidden: parts.Hint(""), warnings: parts.Hint(""),
		slider: widget.NewSlider(0, 1), checks: container.NewVBox(), preview: newPreview()}
	d.slider.OnChanged = func(float64) { d.redraw() }
	add := widget.NewButton("Add more tests or a log…", func() { addFile(s, d.input, d.setInput) })
	pane := container.NewVBox(d.files, parts.Pad(4, add), d.summary, parts.Heading("Hide rare paths"), d.slider, d.hidden, d.checks, d.warnings)
	d.dialog = showDialog(s, strings.TrimSuffix(DrawLabel, "…"), 370, container.NewVScroll(pane), d.preview,
		parts.Choice{Label: "Cancel", Do: func() { d.job.Drop() }}, parts.Choice{Label: "Open as a project", Do: d.accept, Stay: true})
	return d
}

func (d *drawer) setInput(in input) {
	d.input, d.drawing, d.merges, d.chosen = in, nil, nil, nil
	d.files.SetText(strings.Join(in.names, ", "))
	d.summary.SetText("Drawing…")
	d.job.Drop()
	d.job = session.Go(d.s, "Comparing the steps", func(context.Context, task.Progress) ([]learn.Merge, error) { return in.Merges(), nil },
		func(merges []learn.Merge, err error) {
			if !d.s.Fail("Could not compare the steps", err) {
				d.merges, d.chosen = merges, make([]bool, len(merges))
				d.listMerges()
				d.redraw()
			}
		})
}

func (d *drawer) listMerges() {
	d.checks.Objects = nil
	if len(d.merges) > 0 {
		d.checks.Add(parts.Heading("Steps that may be the same"))
	}
	var checks []*widget.Check
	if len(d.merges) > 1 {
		d.checks.Add(widget.NewCheck(fmt.Sprint("Merge all ", len(d.merges)), func(on bool) {
			d.chosen = slices.Repeat([]bool{on}, len(d.merges))
			for _, check := range checks {
				check.Checked = on
				check.Refresh()
			}
			d.redraw()
		}))
	}
	differences := map[learn.Difference]string{learn.InSpelling: "spelling", learn.InValues: "values", learn.InExpectation: "whether they name the result"}
	for i, m := range d.merges[:min(len(d.merges), mostMerges)] {
		checks = append(checks, widget.NewCheck("Merge as “"+parts.Shorten(parts.OneLine(m.Name), 30)+"”", func(on bool) {
			d.chosen[i] = on
			d.redraw()
		}))
		d.checks.Add(checks[i])
		d.checks.Add(parts.Hint(m.Few() + " differ in " + differences[m.Differ] + "."))
	}
	d.checks.Refresh()
}

func (d *drawer) minCount() int {
	if len(d.levels) == 0 {
		return 1
	}
	return d.levels[min(int(d.slider.Value), len(d.levels)-1)]
}

func (d *drawer) redraw() {
	observed, options := d.input.Observed, learn.Options{MinCount: d.minCount()}
	for i, m := range d.merges {
		if d.chosen[i] {
			options.Merges = append(options.Merges, m)
		}
	}
	if d.hidden.SetText("Every pair of steps that was seen is shown."); options.MinCount > 1 {
		d.hidden.SetText("Pairs seen fewer than " + strconv.Itoa(options.MinCount) + " times are hidden.")
	}
	d.drawing = nil
	d.job.Drop()
	d.job = session.Go(d.s, "Drawing", func(ctx context.Context, progress task.Progress) (*learn.Drawing, error) {
		return learn.Draw(ctx, observed, options, progress)
	}, d.drawn)
}

func (d *drawer) drawn(drawing *learn.Drawing, err error) {
	if large, ok := errors.AsType[*learn.TooLargeError](err); ok {
		d.setLevels(large.Levels)
	}
	if d.job = nil; err != nil {
		d.accepted = false
		d.summary.SetText(session.Sentence(err))
		d.preview.SetScene(nil)
		return
	}
	d.drawing = drawing
	d.summary.SetText(strings.Join(drawing.Summary(), " "))
	d.warnings.SetText(strings.Join(d.allWarnings(), "\n"))
	d.preview.SetScene(diagram.Of(drawing.Project, drawing.Model))
	d.preview.Fit()
	if d.setLevels(drawing.Levels); d.accepted {
		d.accept()
	}
}

// setLevels keeps the slider at what is hidden now, although merges and further files change the counts.
func (d *drawer) setLevels(levels []int) {
	at, _ := slices.BinarySearch(levels, d.minCount())
	d.levels, d.slider.Max, d.slider.Value = levels, float64(max(len(levels)-1, 1)), float64(min(at, len(levels)-1))
	parts.SetEnabled(d.slider, len(levels) > 1)
	d.slider.Refresh()
}

func (d *drawer) allWarnings() []string {
	const most = 20
	warnings := slices.Clone(d.input.warnings)
	for _, warning := range d.drawing.Warnings {
		warnings = append(warnings, session.Sentence(errors.New(warning)))
	}
	for _, t := range d.drawing.Unpinned[:min(len(d.drawing.Unpinned), most)] {
		warnings = append(warnings, t.ID+" is not pinned. "+t.Reason)
	}
	return warnings
}

func (d *drawer) accept() {
	if d.drawing == nil {
		d.accepted = d.job != nil
		return
	}
	d.dialog.Close()
	// It is laid out already, so this is quick.
	doc, err := document.New(context.Background(), d.drawing.Project)
	if d.s.Fail("Could not start a project", err) {
		return
	}
	d.show(doc)
	// The tester has read them in the dialog, so they are only kept.
	if doc.Warnings = d.allWarnings(); d.drawing.Kept != nil {
		// The document has a place for tests only once its first analysis is there.
		d.s.WhenReady(func(*app.Analysis) { d.s.ReplaceTests(d.drawing.Kept.Record(true)) })
	}
}
