package editor

import (
	"eventour/app/document"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

func (e *Editor) find() {
	p := e.s.Project()
	e.search("Find", "A name, an id, a requirement or any words of the texts", "Go there",
		func(query string) []document.Match { return document.Find(p, query) },
		func(m document.Match) {
			e.BeforeEdit()
			e.s.Reveal(session.Place{Model: m.Model, Selection: m.Selection})
		})
}

// search is [parts.Search] among graphs, machines and their elements.
func (e *Editor) search(title, advice, verb string, find func(query string) []document.Match, chosen func(document.Match)) {
	parts.Search(e.window(), title, advice, verb, find, func(m document.Match) parts.RowContent {
		if m.Empty() {
			return parts.RowContent{Icon: modelIcon(e.s.Project().Graph(m.Model) == nil), Text: m.Label}
		}
		return parts.RowContent{Text: m.Label, Aside: parts.Shorten(m.Model, 28)}
	}, func(m document.Match) {
		chosen(m)
		e.Canvas.Focus()
	})
}
