// Package about shows and edits the notes on the diagram in view, and the project's name and notes.
package about

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"eventour/app/edit"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

func notes(s *session.Session) string {
	if g := s.Project().Graph(s.Place().Model); g != nil {
		return g.Notes
	} else if m := s.Machine(); m != nil {
		return m.Notes
	}
	return ""
}

// Text returns the diagram's notes and, at the top level, the project's.
func Text(s *session.Session) string {
	const most = 2000
	text := notes(s)
	if len(s.Trail().Within) == 0 {
		text += "\n\n" + s.Project().Notes
	}
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "…"
	}
	return strings.TrimSpace(text)
}

// Action opens the dialog that edits them.
func Action(s *session.Session) parts.Action {
	return parts.Action{Label: "Names and notes…", Enabled: func() bool { return s.Place().Model != "" }, Do: func() { show(s) }}
}

func show(s *session.Session) {
	var dialog *parts.Dialog
	model, form, refusal := s.Place().Model, container.NewVBox(), parts.Hint("")
	field := func(caption, advice, text string, rows int) *parts.Entry {
		entry := parts.NewEntry(advice, rows)
		entry.Text, entry.OnKey = text, func(key fyne.KeyName) bool { return dialog.Escape(key) }
		form.Add(parts.Caption(caption))
		form.Add(entry)
		return entry
	}
	name, own := field("Name of this diagram", "", model, 1), field("Its notes", "What this part of the system does", notes(s), 4)
	project := field("Name of the project", "That of its file", s.Project().Name, 1)
	shared := field("The project's notes", "", s.Project().Notes, 6)
	form.Add(refusal)
	accept := func() {
		_, err := s.Type("", edit.Batch{
			edit.SetNotes{Model: model, Notes: own.Text}, edit.SetProject{Name: strings.TrimSpace(project.Text), Notes: shared.Text},
			edit.RenameModel{Model: model, Name: name.Text},
		})
		if err != nil {
			parts.SetError(refusal, err.Error())
			return
		}
		dialog.Close()
	}
	dialog = parts.ShowDialog(s.Window.Canvas(), "Names and notes", form, fyne.NewSize(560, 0),
		parts.Choice{Label: "Cancel"}, parts.Choice{Label: "OK", Do: accept, Stay: true})
	name.OnSubmitted, project.OnSubmitted = func(string) { accept() }, func(string) { accept() }
	s.Window.Canvas().Focus(name)
}
