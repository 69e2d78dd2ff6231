package tests

import (
	"fmt"
	"io"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/output"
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
	extras := export.Extras{}
	if drawn := s.Sample(); n == 0 && drawn != nil && drawn.Suite == a.Suite {
		// A sample file that is open stays a sample.
		extras = drawn.Record.Extras()
	}
	if extras.Results = results; a.Ranked == nil {
		s.Tell("About this export", "The tests are not ranked. "+s.Why())
	}
	tests := a.First(n)
	grid.WriteWith(s, a, tests, path, format, func(prepared *app.Analysis, w io.Writer) error {
		return output.WriteSuite(w, prepared, format, tests, extras)
	})
}
