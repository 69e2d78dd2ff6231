package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"eventour/app/document"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

func (e *Editor) find() {
	p := e.s.Project()
	e.search("Find", "A name, an id, a requirement or any words of the texts", "Go there",
		func(query string) []document.Match { return document.Find(p, query) },
		func(m document.Match) { e.s.Reveal(session.Place{Model: m.Model, Selection: m.Selection}) })
}

// search shows a list that narrows as one types, and calls chosen with the match that is clicked or entered.
func (e *Editor) search(title, advice, verb string, find func(query string) []document.Match, chosen func(document.Match)) {
	var matches []document.Match
	list := parts.NewList(func() int { return len(matches) }, func(i int) parts.RowContent {
		m := matches[i]
		if m.Empty() {
			return parts.RowContent{Icon: modelIcon(e.s.Project().Graph(m.Model) == nil), Text: m.Label}
		}
		return parts.RowContent{Text: m.Label, Aside: parts.Shorten(m.Model, 28)}
	})
	field := parts.NewEntry(advice, 1)
	none, _ := parts.Empty("Nothing has all those words.")
	var dialog *parts.Dialog
	accept := func() {
		if i := list.At(); i >= 0 {
			dialog.Close()
			chosen(matches[i])
			e.Canvas.Focus()
		}
	}
	dialog = parts.ShowDialog(e.window(), title, container.NewBorder(parts.Pad(3, field), nil, nil, nil, list, none), fyne.NewSize(560, 420),
		parts.Choice{Label: "Cancel"}, parts.Choice{Label: verb, Do: accept, Stay: true})
	list.OnClicked, list.Keeper = func(int) { accept() }, field
	field.OnSubmitted = func(string) { accept() }
	field.OnKey = func(key fyne.KeyName) bool { return dialog.Escape(key) || list.Step(key) }
	field.OnChanged = func(query string) {
		list.Mark(-1)
		matches = find(query)
		parts.SetVisible(none, len(matches) == 0)
		list.Refresh()
		list.Mark(0)
	}
	field.OnChanged("")
	e.window().Focus(field)
}
