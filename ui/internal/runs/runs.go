// Package runs is the History tab: the recorded runs, the pass rate over them, and each test's record.
package runs

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/chart"
	"eventour/app/format/export"
	"eventour/app/history"
	"eventour/app/task"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

const title = "History"

const (
	testsPage = iota
	runsPage
)

type tab struct {
	s    *session.Session
	view *session.View
	job  *session.Job
	shown
	// since is the build to compare with, or "" for the one before the latest.
	since string

	frame         *grid.Frame
	summary       *widget.Label
	plot          *grid.Plot
	pages         *grid.Pages
	tests, runs   *grid.Table
	detail        *detail
	builds        *grid.Menu
	label, remove *widget.Button
}

// shown is what the tables hold. The runs are listed newest first.
type shown struct {
	history  *history.History
	records  history.Records
	overview *history.Overview
}

// Install adds the tab.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	s.On(session.Opened, func() { t.shown, t.since = shown{}, "" })
	t.view = s.AddTab(session.Panel{Title: title, In: session.RunArea, NoDiagram: true, Build: t.build, Refresh: t.refresh, Topics: session.Analysed | session.Recorded})
	return t
}

func (t *tab) build() fyne.CanvasObject {
	t.summary, t.plot, t.pages, t.tests, t.runs, t.detail = parts.Paragraph(""), grid.NewPlot(), grid.NewPages(), grid.NewTable(), grid.NewTable(), newDetail(t.s)
	t.builds = grid.NewMenu(func(position int) {
		t.since = append([]string{""}, t.buildNames()...)[position]
		t.refresh()
	})
	t.label, t.remove = widget.NewButton("Label…", t.labelRun), widget.NewButton("Delete…", t.removeRun)
	t.pages.Add("Tests", t.tests)
	t.pages.Add("Runs", t.runs)
	t.pages.OnShown, t.runs.OnSelected = t.fillDetail, func(int) { t.fillDetail() }
	t.tests.OnSelected = func(row int) {
		if t.fillDetail(); row != grid.None {
			t.s.SelectTests(t.overview.Tests[row].ID)
		}
	}
	toolbar := grid.Toolbar(container.NewHBox(t.pages.Buttons, t.builds), widget.NewLabel(""),
		container.NewHBox(t.label, t.remove, widget.NewButtonWithIcon("Export…", theme.DownloadIcon(), t.export)))
	side := parts.NewSplit(t.plot, t.detail.content, parts.Bottom, func(whole float32) float32 { return 0.55 * whole })
	body := parts.NewSplit(t.pages.Content, side, parts.Right, func(whole float32) float32 { return 0.4 * whole })
	t.frame = grid.NewFrame(container.NewBorder(container.NewVBox(t.summary, toolbar), nil, nil, nil, body))
	return t.frame
}

// buildNames lists the latest builds, newest first.
func (t *tab) buildNames() []string {
	const most = 20
	names := t.history.Builds()
	slices.Reverse(names)
	return names[:min(len(names), most)]
}

func (t *tab) refresh() {
	a, since := t.s.Analysis(), t.since
	t.job.Drop()
	switch {
	case a == nil:
		t.frame.Set(t.s.Why(), "")
		return
	case len(a.History.Runs()) == 0:
		t.frame.Set("No run yet. Each run, by hand, by an adapter or read from another tool, is kept beside the project and shown here.", "")
		return
	case !slices.Contains(a.History.Builds(), since):
		since = ""
	}
	t.job = session.Go(t.s, "Reading the history", func(context.Context, task.Progress) (shown, error) {
		records := a.Records(a.Best())
		overview, err := a.History.Overview(a.Suite.Model, records, since)
		return shown{a.History, records, overview}, err
	}, func(found shown, err error) {
		if !t.s.Fail("Could not read the history", err) {
			t.shown, t.since = found, since
			t.fill()
		}
	})
}

var inks = map[string]fyne.ThemeColorName{
	"passed": theme.ColorNameSuccess, "failed": theme.ColorNameError, "error": theme.ColorNameError, "blocked": theme.ColorNameWarning,
	"skipped": look.Muted, "outdated": look.Muted, "never run": look.Muted,
}

func inked(status string) grid.Cell { return grid.Cell{Text: status, Ink: inks[status]} }

func (t *tab) fill() {
	o := t.overview
	t.frame.Follow(t.s, true)
	t.summary.SetText(strings.Join(o.Summary(), " "))
	t.plot.Set(chart.PassRates(o.PassRates()))
	labels := []string{"New failures since the last build"}
	for _, build := range t.buildNames() {
		labels = append(labels, "New failures since "+parts.Shorten(build, 20))
	}
	t.builds.Fill(slices.Index(t.buildNames(), t.since)+1, labels...)
	t.tests.Set([]grid.Column{{Title: "Test"}, {Title: "Latest"}, {Title: "Recent", Hint: "Oldest first: Passed, Failed, Error or Blocked"}, {Title: "Remark"}, {Title: "Title", Stretch: true}},
		len(o.Tests), func(row, column int) grid.Cell {
			r := o.Tests[row]
			return []grid.Cell{{Text: r.ID, Bold: true}, inked(r.Status), grid.Text(r.Trail()), {Text: r.Remark(), Ink: theme.ColorNameWarning}, grid.Text(r.Title)}[column]
		})
	t.runs.Set([]grid.Column{{Title: "Date"}, {Title: "Build"}, {Title: "Tester"}, {Title: "Passed", Number: true}, {Title: "Failed", Number: true}, {Title: "How", Stretch: true}},
		len(o.Runs), func(row, column int) grid.Cell {
			r := o.Runs[len(o.Runs)-1-row]
			return []grid.Cell{grid.Text(r.Date.Local().Format(history.DateLayout)), grid.Text(r.Build), grid.Text(r.Tester), grid.Int(r.Passed),
				grid.Int(r.Failed + r.Errors), grid.Text(strings.TrimSuffix(r.How()+". "+r.Notes, ". "))}[column]
		})
	t.fillDetail()
}

// selectedRun returns nil unless the runs are in view.
func (t *tab) selectedRun() *history.Run {
	if runs, row := t.history.Runs(), t.runs.Selected(); t.pages.Shown() == runsPage && row != grid.None && row < len(runs) {
		return runs[len(runs)-1-row]
	}
	return nil
}

func (t *tab) fillDetail() {
	run, row := t.selectedRun(), t.tests.Selected()
	parts.SetVisible(t.label, run != nil)
	parts.SetVisible(t.remove, run != nil)
	switch {
	case run != nil:
		t.detail.showRun(run)
	case t.pages.Shown() == testsPage && row != grid.None && row < len(t.records):
		t.detail.showRecord(&t.records[row])
	default:
		t.detail.clear()
	}
}

func (t *tab) labelRun() {
	run := t.selectedRun()
	build, notes := parts.NewEntry("The version of the system that was tested", 1), parts.NewEntry("", 4)
	build.Text, notes.Text = run.Build, run.Notes
	form := widget.NewForm(widget.NewFormItem("Build", build), widget.NewFormItem("Notes", notes))
	dialog := parts.ShowDialog(t.s.Window.Canvas(), "Label the run", form, fyne.NewSize(520, 0), parts.Choice{Label: "Cancel"}, parts.Choice{Label: "OK", Do: func() {
		file, err := run.File()
		if err == nil {
			file.Build, file.Notes = strings.TrimSpace(build.Text), strings.TrimSpace(notes.Text)
			err = t.s.Record(file, "")
		}
		t.s.Fail("Could not label the run", err)
	}})
	build.OnKey, notes.OnKey = dialog.Escape, dialog.Escape
	t.s.Window.Canvas().Focus(build)
}

func (t *tab) removeRun() {
	run := t.selectedRun()
	t.s.Confirm("Delete this run?", fmt.Sprintf("The results of %s and their attachments are deleted from the project's folder.", run.Date.Local().Format(history.DateLayout)),
		"Delete", func() { t.s.Fail("Could not delete the run", t.s.RemoveRun(run.Name)) })
}

func (t *tab) export() {
	overview := t.overview
	grid.PickFormat(t.s, "history", grid.TableFormats.First(export.XLSX), func(path string, format export.Format) {
		t.s.Write(path, format, func(w io.Writer) error { return export.WriteTables(w, format, overview.Tables()...) })
	})
}
