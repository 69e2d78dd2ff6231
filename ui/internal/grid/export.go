package grid

import (
	"io"
	"slices"

	"eventour/app"
	"eventour/app/export"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// Export asks for a file and writes tables of the current analysis to it; a CSV file holds only the first. What names
// them, as in "attributes". Has says whether an analysis holds them, and tables runs in the background.
func Export(s *session.Session, what string, has func(*app.Analysis) bool, tables func(*app.Analysis) []export.Table) {
	request := picker.Request{Title: "Export " + what, Save: true, Name: s.Document().Stem() + "-" + what}
	var formats []export.Format
	for _, f := range export.Formats() {
		if slices.Contains([]export.Format{export.CSV, export.XLSX, export.Markdown, export.Aligned}, f.Format) {
			formats = append(formats, f.Format)
			request.Kinds = append(request.Kinds, picker.Kind{Label: f.Label, Extensions: []string{f.Extension}})
		}
	}
	s.WhenReady(func(a *app.Analysis) {
		if !has(a) {
			s.Notify(s.Why())
			return
		}
		s.Pick(request, func(path string, kind int) {
			s.Write(path, formats[kind], func(w io.Writer) error { return export.WriteTables(w, formats[kind], tables(a)...) })
		})
	})
}
