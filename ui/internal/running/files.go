package running

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/format"
	"eventour/app/format/export"
	"eventour/app/format/suitefile"
	"eventour/app/history"
	"eventour/app/output"
	"eventour/app/sampling"
	"eventour/app/task"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

var resultFormats = format.That(format.WritesResults).First(export.XLSX, export.JUnit, export.JSON)

// export writes results with the tests that were run, so those of an earlier suite come out whole too.
func (t *tab) export() {
	ran := t.s.LastRun()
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

// readResults reads results for the sample, if the toolbar chooses it, or else for the whole suite.
func (t *tab) readResults() {
	request := picker.Request{Title: "Read results", Kinds: []picker.Kind{picker.Any("Results", format.ReadsResults)}}
	t.s.WhenReady(func(a *app.Analysis) {
		t.s.Pick(request, func(path string, _ int) {
			read, name := t.plan(a), filepath.Base(path)
			if read.Sample == nil {
				read.Suite = a.Suite
			}
			session.Go(t.s, "Reading "+name, func(context.Context, task.Progress) (suitefile.Run, error) {
				ran, err := suitefile.ReadRun(a.ForResults(read.Suite), path)
				ran.Warnings = append(ran.Warnings, history.OwnAttachments(ran.Results, filepath.Dir(path))...)
				return ran, err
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
	files, joins := []string{name}, ""
	if last := t.read; last != nil && t.s.Current(last.Of) && t.isLatestRun(last.Recorded) && sameIDs(last.Results, read.Results) {
		if joined, ok := suite.JoinResults(last.Results, read.Results); ok {
			read.Results, files, joins = joined, append(t.files, name), last.Recorded
		}
	}
	heading := t.settings.heading("Read from " + strings.Join(files, ", "))
	t.read, t.files, read.Origin, heading.Name = read, files, heading.Source+".", joins
	t.s.Keep(read.Of)
	t.record(history.NewRun(heading, read.Suite, read.Results), "", read)
	t.s.ShowTab(title)
}

func (t *tab) isLatestRun(name string) bool {
	runs := t.s.Document().Past().History.Runs()
	return len(runs) > 0 && runs[len(runs)-1].Name == name
}

func sameIDs(a, b []suite.Result) bool {
	return slices.EqualFunc(a, b, func(x, y suite.Result) bool { return x.ID == y.ID })
}
