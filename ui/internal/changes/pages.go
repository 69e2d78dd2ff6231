package changes

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app/compare"
	"eventour/app/keep"
	"eventour/app/model/machine"
	"eventour/app/store"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
	"eventour/xmachine"
)

const (
	changesPage = iota
	testsPage
	obsoletePage
	targetsPage
	unmetPage
	pageCount
)

var pageTitles = [pageCount]string{"Model", "Tests", "Obsolete", "Targets", "Unmet"}

// inks colours the words for what became of an element or a test.
var inks = map[string]fyne.ThemeColorName{
	"added": theme.ColorNameSuccess, "new": theme.ColorNameSuccess, "changed": theme.ColorNameWarning, "updated": theme.ColorNameWarning,
	"removed": theme.ColorNameError, "failed": theme.ColorNameError, "renamed": look.Muted,
	"obsolete": theme.ColorNameError, "renumbered": theme.ColorNameWarning,
}

func inked(word string) grid.Cell { return grid.Cell{Text: word, Ink: inks[word]} }

func (t *tab) buildPages() {
	t.pages = grid.NewPages()
	for page, name := range pageTitles {
		t.tables[page] = grid.NewTable()
		t.tables[page].OnSelected = func(row int) { t.reveal(page, row) }
		t.buttons[page] = t.pages.Add(name, t.tables[page])
	}
	t.pages.OnShown = t.mark
}

// fill sets a page's table from its rows, and counts them on its button.
func fill[T any](t *tab, page int, empty string, rows []T, columns []grid.Column, cells func(T) []grid.Cell) {
	t.tables[page].Empty = empty
	t.tables[page].Set(columns, len(rows), func(row, column int) grid.Cell { return cells(rows[row])[column] })
	if t.buttons[page].SetText(pageTitles[page]); len(rows) > 0 {
		t.buttons[page].SetText(pageTitles[page] + " " + grid.Int(len(rows)).Text)
	}
}

// fillPages takes the current tests, or nil.
func (t *tab) fillPages(kept *keep.Suite) {
	var changes []compare.Change
	none := "No change of behaviour."
	if t.diff != nil {
		changes = t.diff.Changes
	} else if none = "There is no earlier version to compare with."; t.err != nil {
		none = session.Sentence(t.err)
	}
	fill(t, changesPage, none, changes,
		[]grid.Column{{Title: "Change", Width: 90}, {Title: "Element", Width: 90}, {Title: "Name", Width: 340}, {Title: "In"}, {Title: "Detail"}},
		func(c compare.Change) []grid.Cell {
			return []grid.Cell{inked(string(c.Kind)), grid.Text(c.Element), grid.Text(c.Name), grid.Text(c.Model), grid.Text(c.Detail)}
		})
	if kept == nil {
		kept = &keep.Suite{}
	}
	fill(t, testsPage, "No test is added, updated or dropped.", kept.Changes,
		[]grid.Column{{Title: "Test"}, {Title: "Status", Width: 100}, {Title: "Title", Stretch: true}, {Title: "Why", Stretch: true}},
		func(c keep.Change) []grid.Cell {
			return []grid.Cell{grid.Text(c.ID), inked(c.Status), grid.Text(c.Title), grid.Text(c.Reason)}
		})
	var obsolete []store.Test
	if kept.Base != nil {
		obsolete = kept.Base.Obsolete
	}
	fill(t, obsoletePage, "No test has been dropped for good.", obsolete,
		[]grid.Column{{Title: "Test"}, {Title: "Title", Stretch: true}, {Title: "Why it was dropped", Stretch: true}},
		func(o store.Test) []grid.Cell {
			return []grid.Cell{grid.Text(o.ID), grid.Text(o.Title), grid.Text(o.Reason)}
		})
	t.fillTargets(kept)
	machine := len(kept.Targets) > 0
	for _, page := range []int{targetsPage, unmetPage} {
		if parts.SetVisible(t.buttons[page], machine); !machine && t.pages.Shown() == page {
			t.pages.Show(changesPage)
		}
	}
}

func (t *tab) fillTargets(made *keep.Suite) {
	fill(t, targetsPage, "No function is new, has changed or has failed.", made.Targets, []grid.Column{
		{Title: "Function"}, {Title: "Why", Width: 90},
		{Title: "Probability", Number: true, Width: 150, Hint: "The posterior, from how often the old tests come to the function and from their results"},
		{Title: "Passed", Number: true}, {Title: "Failed", Number: true},
		{Title: "Goals", Number: true, Hint: "Its transitions, and each condition of its guard true, false and at its boundary"},
		{Title: "Met before", Number: true}, {Title: "Met now", Number: true},
		{Title: "Masked", Number: true, Hint: "Met only at steps where other conditions decide the guard"},
	}, func(g xmachine.Target) []grid.Cell {
		probability := grid.Number(g.Probability, 3)
		if g.Why == "new" && g.Probability == 0 {
			probability = grid.Cell{Text: "never run", Ink: look.Muted, Value: 2}
		} else if g.Probability > 0 {
			probability.Bar, probability.Tint = g.Probability, grid.Fade(theme.Color(theme.ColorNamePrimary), 0.25)
		}
		return []grid.Cell{grid.Text(g.Function), inked(g.Why), probability, grid.Int(g.Passed), grid.Int(g.Failed), grid.Int(g.Goals),
			grid.Int(g.MetBefore), grid.Int(g.Met), grid.Int(g.Masked)}
	})
	var unmet [][]grid.Cell
	for _, g := range made.Targets {
		for _, u := range g.Unmet {
			what := grid.Cell{Text: "not reached", Ink: theme.ColorNameWarning}
			if u.Impossible {
				what = grid.Cell{Text: "impossible", Ink: look.Muted}
			}
			unmet = append(unmet, []grid.Cell{what, grid.Text(g.Function + ": " + machine.UnmetText(u))})
		}
	}
	fill(t, unmetPage, "Every goal is met.", unmet,
		[]grid.Column{{Title: "What", Width: 110}, {Title: "Goal or mutant"}}, func(cells []grid.Cell) []grid.Cell { return cells })
}
