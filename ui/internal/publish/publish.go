// Package publish exports the diagram, the report and a test project, for people without Eventour.
package publish

import (
	"context"
	"io"
	"slices"
	"strings"

	"eventour/app"
	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/format"
	"eventour/app/report"
	"eventour/app/sampling"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// Install adds the commands.
func Install(s *session.Session) {
	s.AddCommand(session.Command{
		Menu: session.FileMenu, Label: "Export diagram…", Do: func() { exportDiagram(s) },
		Enabled: func() bool { return s.Project() != nil && s.Place().Model != "" },
	})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export report…", Do: func() { exportReport(s) }})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export test project…", Do: scaffolder{s, map[string]string{}}.export})
}

func exportDiagram(s *session.Session) {
	p, model, overlay, theme := s.Project(), s.Place().Model, s.Overlay(), s.Theme()
	request := picker.Request{Title: "Export diagram", Save: true, Name: s.Document().Stem()}
	if !strings.EqualFold(model, request.Name) {
		request.Name += "-" + document.FileName(model)
	}
	// Each picture comes twice: plain, and with the window's theme, colours and marks.
	pictures := format.That(format.Draws)
	texts := slices.DeleteFunc(format.That(format.WritesModels), func(f *format.Format) bool { return f.Name == format.Project })
	formats := slices.Concat(pictures, pictures, texts)
	request.Kinds = picker.Each(formats)
	for i := range pictures {
		request.Kinds[len(pictures)+i].Label += " with the colours and marks shown"
	}
	s.Pick(request, func(path string, kind int) {
		s.Write(path, "", func(w io.Writer) error {
			f := formats[kind]
			if f.Draw == nil {
				return f.WriteModel(w, p, model)
			}
			scene := diagram.Of(p, model)
			if kind < len(pictures) {
				return f.Draw(w, scene, diagram.Light)
			}
			scene.Overlay = overlay
			return f.Draw(w, scene, theme)
		})
	})
}

func exportReport(s *session.Session) {
	request := picker.Request{Title: "Export report", Save: true, Name: s.Document().Stem() + "-report",
		Kinds: []picker.Kind{{Label: "Web page", Extensions: []string{".html", ".htm"}}}}
	s.WhenReady(func(latest *app.Analysis) {
		s.Keep(latest)
		// Moving a node makes no new analysis, so the latest may have older positions.
		a, tested := *latest, s.Tested()
		a.Project = s.Project()
		warnings := leftOut(s, tested)
		s.Pick(request, func(path string, _ int) {
			s.Warn("About this report", warnings)
			s.WriteUntil(path, "", func(ctx context.Context, w io.Writer) error { return report.Write(ctx, w, &a, tested) })
		})
	})
}

// leftOut says what the window shows and the report does not.
func leftOut(s *session.Session, tested sampling.Tested) (warnings []string) {
	if drawn := s.Sample(); drawn != nil && !s.Current(drawn.Of) {
		warnings = append(warnings, "the sample is of an earlier suite, and is left out")
	} else if drawn != nil && !drawn.Record.SameDraw(tested.Sample) {
		warnings = append(warnings, "it has the sample that was run, not the one that was drawn since")
	}
	if s.Results() != nil && tested.Results == nil {
		warnings = append(warnings, "the results are of an earlier suite, and are left out")
	}
	return warnings
}
