package publish

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"eventour/app"
	"eventour/app/scaffold"
	"eventour/app/task"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// A scaffolder exports test projects, and offers the latest again, since that is the step after each change of the model.
type scaffolder struct {
	s *session.Session
	// folders are by the open file.
	folders map[string]string
}

func (x scaffolder) export() {
	s, source := x.s, x.s.Document().Source()
	folder := x.folders[source]
	if folder == "" {
		folder = s.Document().Stem() + "-tests"
		if source != "" {
			folder = filepath.Join(filepath.Dir(source), folder)
		}
	}
	languages := scaffold.Languages()
	if i := slices.Index(languages, scaffold.LanguageIn(folder)); i > 0 {
		languages[0], languages[i] = languages[i], languages[0]
	}
	request := picker.Request{Title: "Export test project", Save: true, Folder: true, Name: folder}
	for _, l := range languages {
		request.Kinds = append(request.Kinds, picker.Kind{Label: l.Label + " with " + l.Framework})
	}
	s.WhenReady(func(*app.Analysis) {
		s.Pick(request, func(path string, kind int) {
			x.folders[source] = path
			s.WhenReady(func(a *app.Analysis) { x.write(a, languages[kind], path) })
		})
	})
}

func (x scaffolder) write(a *app.Analysis, language *scaffold.Language, folder string) {
	s := x.s
	s.Keep(a)
	session.Go(s, "Writing "+filepath.Base(folder), func(ctx context.Context, _ task.Progress) (*scaffold.Report, error) {
		return scaffold.Write(ctx, a, language, folder)
	}, func(report *scaffold.Report, err error) {
		switch {
		case s.Fail("Could not write the test project", err):
		case report.Stubs == "":
			s.Tell("Test project", report.Paragraphs()...)
		default:
			s.Confirm("Test project", strings.Join(report.Paragraphs(), "\n\n"), "Copy the steps to paste", func() {
				fyne.CurrentApp().Clipboard().SetContent(report.Stubs)
			})
		}
	})
}
