package tests

import (
	"fmt"
	"io"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/output"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// exportFirst asks for a file, and writes the first n tests of the current suite to it, or all of them for 0.
func exportFirst(s *session.Session, n int) {
	title, suffix := "Export suite", "-tests"
	if n > 0 {
		title, suffix = "Export the first "+grid.Count(n, "test"), fmt.Sprint("-first-", n)
	}
	exportSome(s, title, suffix, func(a *app.Analysis) *suite.Suite { return a.First(n) })
}

// exportSelected is exportFirst for the selected tests.
func exportSelected(s *session.Session) {
	selected := map[string]bool{}
	for _, id := range s.SelectedTests() {
		selected[id] = true
	}
	exportSome(s, "Export "+grid.Count(len(selected), "selected test"), "-selected", func(a *app.Analysis) *suite.Suite {
		var positions []int
		for i, test := range a.Best().Tests {
			if selected[test.ID] {
				positions = append(positions, i)
			}
		}
		some := a.Best().Pick(positions)
		if len(positions) < len(a.Suite.Tests) {
			some.Guarantee = "These are only some of the tests, so the suite's guarantee does not hold for them."
		}
		return some
	})
}

// exportSome suggests the document's name with a suffix for the file.
func exportSome(s *session.Session, title, suffix string, some func(*app.Analysis) *suite.Suite) {
	formats := format.That(format.WritesSuites)
	request := picker.Request{Title: title, Save: true, Name: s.Document().Stem() + suffix, Kinds: picker.Each(formats)}
	pick := func(*app.Analysis) {
		s.Pick(request, func(path string, kind int) {
			s.WhenReady(func(a *app.Analysis) { write(s, a, some(a), path, formats[kind].Name) })
		})
	}
	// While the tests are on their way the picker opens at once, so that keys typed after the shortcut reach it.
	if s.Err() == nil {
		pick(nil)
	} else {
		s.WhenReady(pick)
	}
}

func write(s *session.Session, a *app.Analysis, tests *suite.Suite, path string, format export.Format) {
	var results []suite.Result
	// The history's results stay out, or a workbook for the next round would come with its tests passed.
	if tested := s.Tested(); tested.History == nil && (format == export.XLSX || s.Document().Suite != nil) {
		results = tested.Results
	}
	extras := export.Extras{}
	if drawn := s.Sample(); len(tests.Tests) == len(a.Suite.Tests) && drawn != nil && drawn.Suite == a.Suite {
		// A sample file that is open stays a sample.
		extras = drawn.Record.Extras()
	}
	if extras.Results = results; a.Ranked == nil {
		s.Tell("About this export", "The tests are not ranked. "+s.Why())
	}
	grid.WriteWith(s, a, tests, path, format, func(prepared *app.Analysis, w io.Writer) error {
		return output.WriteSuite(w, prepared, format, tests, extras)
	})
}
