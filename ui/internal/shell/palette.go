package shell

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"eventour/app/document"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// mostOfAKind bounds the events, and the tests, that the palette lists.
const mostOfAKind = 200

// A hit is a line of the palette.
type hit struct {
	parts.RowContent
	do func()
}

func (sh *Shell) paletteAction() parts.Action {
	return parts.Action{Label: "Search everything…", Shortcut: parts.Ctrl("K"), Do: sh.showPalette}
}

// showPalette finds any command, event or test by its words.
func (sh *Shell) showPalette() {
	sh.finishEditing()
	commands := sh.commandHits()
	var names []string
	for _, c := range commands {
		names = append(names, c.Text+" "+c.Aside)
	}
	parts.Search(sh.Window.Canvas(), "Search everything", "A command, an event or a test", "Go", func(query string) (hits []hit) {
		for _, i := range parts.Matching(names, query) {
			hits = append(hits, commands[i])
		}
		if query = strings.ToLower(strings.TrimSpace(query)); query == "" || !sh.active() {
			return hits
		}
		hits = slices.Concat(hits, sh.elementHits(query), sh.testHits(query))
		// What is called so comes before what merely has the words.
		distance := func(h hit) int {
			switch text := strings.ToLower(h.Text); {
			case strings.TrimSuffix(text, "…") == query || strings.HasPrefix(text, query+":"):
				return 0
			case strings.HasPrefix(text, query):
				return 1
			}
			return 2
		}
		slices.SortStableFunc(hits, func(a, b hit) int { return distance(a) - distance(b) })
		return hits
	}, func(h hit) parts.RowContent { return h.RowContent }, func(h hit) {
		h.do()
		sh.updateMenus()
	})
}

// commandHits lists the menus' items that are enabled.
func (sh *Shell) commandHits() (hits []hit) {
	var add func(menu, prefix string, actions []parts.Action)
	add = func(menu, prefix string, actions []parts.Action) {
		for _, a := range actions {
			if !a.Possible() || a.Label == sh.paletteAction().Label || a.InDialogs && !sh.active() {
				continue
			}
			if add(menu, a.Label+": ", a.Children); a.Do == nil {
				continue
			}
			row := parts.RowContent{Icon: theme.MenuIcon(), Text: prefix + a.Label, Aside: menu}
			if a.Shortcut != nil {
				row.Aside += "   " + keysText(a.Shortcut)
			}
			hits = append(hits, hit{row, a.Try})
		}
	}
	for _, m := range sh.menuBar() {
		add(m.label, "", m.actions)
	}
	return hits
}

func (sh *Shell) elementHits(query string) (hits []hit) {
	matches := document.Find(sh.s.Document().Project(), query)
	for _, m := range matches[:min(len(matches), mostOfAKind)] {
		hits = append(hits, hit{parts.RowContent{Icon: look.GraphIcon.Resource(), Text: m.Label, Aside: parts.Shorten(m.Model, 28)}, func() {
			sh.work.showArea(session.ModelArea)
			sh.s.Reveal(session.Place{Model: m.Model, Selection: m.Selection})
			sh.work.focus()
		}})
	}
	return hits
}

func (sh *Shell) testHits(query string) (hits []hit) {
	a, views := sh.s.Analysis(), sh.work.viewsIn(session.TestsArea)
	if a == nil || len(views) == 0 {
		return nil
	}
	var names []string
	for _, test := range a.Best().Tests {
		names = append(names, strings.TrimSuffix(test.ID+": "+test.Title, ": "))
	}
	found := parts.Matching(names, query)
	for _, i := range found[:min(len(found), mostOfAKind)] {
		hits = append(hits, hit{parts.RowContent{Icon: look.TestsIcon.Resource(), Text: names[i], Aside: "Test"}, func() {
			sh.s.SelectTests(a.Best().Tests[i].ID)
			sh.work.showTab(views[0].Title)
			sh.work.focus()
		}})
	}
	return hits
}
