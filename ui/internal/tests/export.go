package tests

import (
	"context"
	"errors"
	"fmt"
	"io"

	"eventour/app"
	"eventour/app/export"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// exportFirst asks for a file, and writes the first n tests of the current suite to it, or all of them for 0.
func exportFirst(s *session.Session, n int) {
	formats := export.Formats()
	request := picker.Request{Title: "Export suite", Save: true, Name: s.Document().Stem() + "-tests"}
	if n > 0 {
		request.Title, request.Name = "Export the first "+grid.Count(n, "test"), fmt.Sprint(s.Document().Stem(), "-first-", n)
	}
	for _, f := range formats {
		request.Kinds = append(request.Kinds, picker.Kind{Label: f.Label, Extensions: []string{f.Extension}})
	}
	pick := func(*app.Analysis) {
		s.Pick(request, func(path string, kind int) {
			s.WhenReady(func(a *app.Analysis) { write(s, a, n, path, formats[kind].Format) })
		})
	}
	// While the tests are on their way the picker opens at once, so that keys typed after the shortcut reach it.
	if s.Err() == nil {
		pick(nil)
	} else {
		s.WhenReady(pick)
	}
}

func write(s *session.Session, a *app.Analysis, n int, path string, format export.Format) {
	var results []suite.Result
	if r := s.Results(); r != nil && r.Of.Suite == a.Suite && format == export.XLSX {
		results = r.Results
	}
	type prepared struct {
		analysis *app.Analysis
		warnings []string
	}
	var warnings []string
	if a.Ranked == nil {
		warnings = []string{"The tests are not ranked. " + s.Why()}
	}
	session.Go(s, "Preparing the export", func(ctx context.Context, progress app.Progress) (p prepared, err error) {
		p.analysis, p.warnings, err = a.ForExport(ctx, format, progress)
		return p, err
	}, func(p prepared, err error) {
		if s.Fail("Could not export", err) {
			return
		}
		for _, warning := range p.warnings {
			warnings = append(warnings, session.Sentence(errors.New(warning)))
		}
		if len(warnings) > 0 {
			s.Tell("About this export", warnings...)
		}
		s.Write(path, format, func(w io.Writer) error {
			return p.analysis.WriteSuite(w, format, a.First(n), export.Extras{Results: results})
		})
	})
}
