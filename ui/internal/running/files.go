package running

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"eventour/app"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/output"
	"eventour/app/sampling"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

var resultFormats = []export.Format{export.XLSX, export.JUnit, export.JSON, export.CSV, export.Markdown, export.Aligned}

// export writes results with the tests that were run, so those of an earlier suite come out whole too.
func (t *tab) export() {
	ran := t.s.Results()
	grid.PickFormat(t.s, "results", resultFormats, func(path string, format export.Format) {
		grid.WriteWith(t.s, ran.Of, ran.Suite, path, format, func(a *app.Analysis, w io.Writer) error {
			verdict, err := verdictOn(ran)
			if err != nil {
				return err
			}
			return output.WriteResults(w, a, format, ran.Suite, ran.Results, verdict.Fields()...)
		})
	})
}

// verdictOn gives nil for results that are not of a sample.
func verdictOn(ran *session.Results) (*sampling.Verdict, error) {
	if ran.Sample == nil {
		return nil, nil
	}
	return ran.Sample.Verdict(ran.Results)
}

// readResults reads results for the tests that the toolbar chooses.
func (t *tab) readResults() {
	request := picker.Request{Title: "Read results", Kinds: []picker.Kind{{Label: "Results", Extensions: []string{".xml", ".csv", ".json", ".xlsx"}}}}
	t.s.WhenReady(func(a *app.Analysis) {
		t.s.Pick(request, func(path string, _ int) {
			read, name := t.plan(a), filepath.Base(path)
			session.Go(t.s, "Reading "+name, func(context.Context, task.Progress) (suitefile.Run, error) {
				return suitefile.ReadRun(read.Suite, path)
			}, func(ran suitefile.Run, err error) {
				if read.Results = ran.Results; !t.s.Fail("Could not read "+name, err) {
					t.showRead(&read, name)
					t.s.Warn("About "+name, ran.Warnings)
				}
			})
		})
	})
}

// showRead adds to the results that were just read where the file has other tests of theirs, as a further shard does.
func (t *tab) showRead(read *session.Results, name string) {
	files := []string{name}
	if last := t.s.Results(); last != nil && last == t.read && last.Suite == read.Suite {
		if joined, ok := suite.JoinResults(last.Results, read.Results); ok {
			read.Results, files = joined, append(t.files, name)
		}
	}
	t.read, t.files, read.Origin = read, files, "Read from "+strings.Join(files, ", ")+"."
	t.s.SetResults(read)
	t.s.ShowTab(title)
}
