package runs

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/app/format/export"
	"eventour/app/history"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A detail lists the results of one test or of one run, and the whole of the one that is selected.
type detail struct {
	content     *fyne.Container
	table       *grid.Table
	message     *widget.Label
	attachments *widget.Button
	results     []suite.Result
}

func newDetail(s *session.Session) *detail {
	d := &detail{table: grid.NewTable(), message: parts.Paragraph("")}
	d.message.Selectable, d.table.OnSelected = true, d.showResult
	d.attachments = widget.NewButton("", func() {
		// The folder is opened, never a file, which a colleague's run could make a program.
		folder := filepath.Dir(d.results[d.table.Selected()].Attachments[0].Path)
		s.Fail("Could not show "+folder, fyne.CurrentApp().OpenURL(&url.URL{Scheme: "file", Path: filepath.ToSlash(folder)}))
	})
	d.content = container.NewBorder(nil, container.NewVBox(d.message, container.NewHBox(d.attachments)), nil, nil, d.table)
	d.clear()
	return d
}

func (d *detail) clear() { d.set("Select a test or a run to see its results.", "", nil, nil) }

func (d *detail) showRecord(r *history.Record) {
	var names []string
	var results []suite.Result
	for _, e := range slices.Backward(r.Recent) {
		names, results = append(names, e.Run.Date.Local().Format(history.DateLayout)+" "+e.Run.Build), append(results, e.Result())
	}
	d.set("It has not been run with the steps that it has now.", "Run", names, results)
}

func (d *detail) showRun(run *history.Run) {
	file, err := run.File()
	if err != nil {
		d.set(session.Sentence(err), "", nil, nil)
		return
	}
	var names []string
	for _, r := range file.Results {
		names = append(names, r.ID)
	}
	d.set("", "Test", names, file.Results)
}

func (d *detail) set(empty, what string, names []string, results []suite.Result) {
	var columns []grid.Column
	if d.results, d.table.Empty = results, empty; len(results) > 0 {
		columns = []grid.Column{{Title: what}, {Title: "Result"}, {Title: "Seconds", Number: true}, {Title: "Note", Stretch: true}}
	}
	d.table.Set(columns, len(results), func(row, column int) grid.Cell {
		r := &results[row]
		return []grid.Cell{grid.Text(names[row]), inked(history.OutcomeOf(r).String()), grid.Number(cmp.Or(r.Seconds, math.NaN()), 1), grid.Text(export.Explain(*r))}[column]
	})
	d.table.Select(grid.None)
	d.showResult(grid.None)
}

func (d *detail) showResult(row int) {
	var r suite.Result
	if row != grid.None {
		r = d.results[row]
	}
	d.message.SetText(parts.Shorten(export.Explain(r), 300))
	d.attachments.SetText(fmt.Sprint("Show ", grid.Count(len(r.Attachments), "attachment")))
	parts.SetVisible(d.message, d.message.Text != "")
	parts.SetVisible(d.attachments, len(r.Attachments) > 0)
	d.content.Refresh()
}
