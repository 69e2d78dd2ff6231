package grid

import (
	"context"
	"io"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/output"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// TableFormats are those that tables can be written in.
var TableFormats = format.That(format.WritesTables)

// PickFormat asks for a file to export what to, as in "results".
func PickFormat(s *session.Session, what string, formats format.List, done func(path string, format export.Format)) {
	request := picker.Request{Title: "Export " + what, Save: true, Name: s.Document().Stem() + "-" + what, Kinds: picker.Each(formats)}
	s.Pick(request, func(path string, kind int) { done(path, formats[kind].Name) })
}

// WriteWith is [session.Session.Write] for what shows the sheets of an analysis in a workbook, and works those out first.
func WriteWith(s *session.Session, a *app.Analysis, tests *suite.Suite, path string, format export.Format, write func(*app.Analysis, io.Writer) error) {
	var warnings []string
	session.Go(s, "Preparing the export", func(ctx context.Context, progress task.Progress) (prepared *app.Analysis, err error) {
		prepared, warnings, err = output.Prepare(ctx, a, format, tests, progress)
		return prepared, err
	}, func(prepared *app.Analysis, err error) {
		if !s.Fail("Could not export", err) {
			s.Warn("About this export", warnings)
			s.WriteTests(a, tests, path, format, func(w io.Writer) error { return write(prepared, w) })
		}
	})
}

// Export asks for a file and writes tables of the current analysis to it; a CSV file holds only the first. What names
// them, as in "attributes". Has says whether an analysis holds them, and tables runs in the background.
func Export(s *session.Session, what string, has func(*app.Analysis) bool, tables func(*app.Analysis) []export.Table) {
	s.WhenReady(func(a *app.Analysis) {
		if !has(a) {
			s.Notify(s.Why())
			return
		}
		PickFormat(s, what, TableFormats, func(path string, format export.Format) {
			s.Write(path, format, func(w io.Writer) error { return export.WriteTables(w, format, tables(a)...) })
		})
	})
}
