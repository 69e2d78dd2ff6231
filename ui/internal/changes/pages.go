package changes

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app"
	"eventour/app/augment"
	"eventour/app/compare"
	"eventour/app/model"
	"eventour/app/model/machine"
	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
	"eventour/xmachine"
)

const (
	changesPage = iota
	targetsPage
	unmetPage
	testsPage
	obsoletePage
	pageCount
)

var pageTitles = [pageCount]string{"Changes", "Targets", "Unmet", "Tests", "Obsolete"}

// inks colours the words for what became of an element or a test.
var inks = map[string]fyne.ThemeColorName{
	"added": theme.ColorNameSuccess, "new": theme.ColorNameSuccess, "changed": theme.ColorNameWarning, "updated": theme.ColorNameWarning,
	"removed": theme.ColorNameError, "failed": theme.ColorNameError, "renamed": look.Muted, "kept": look.Muted,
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
	if t.tables[page].Empty = empty; t.made == nil && page != changesPage {
		t.tables[page].Empty = ""
	}
	t.tables[page].Set(columns, len(rows), func(row, column int) grid.Cell { return cells(rows[row])[column] })
	if t.buttons[page].SetText(pageTitles[page]); len(rows) > 0 {
		t.buttons[page].SetText(pageTitles[page] + " " + grid.Int(len(rows)).Text)
	}
}

func (t *tab) fillPages() {
	var changes []compare.Change
	if t.diff != nil {
		changes = t.diff.Changes
	}
	none := "No change of behaviour. Edit the model, or compare it with an earlier file."
	if t.choice.version == nil && t.savedOver() {
		none = "No change of behaviour since the last save. For those that you have saved, choose “" + openedVersion + "” above."
	} else if t.choice.suiteName == acceptedSuite && !t.accepted {
		none = "No change of behaviour since you accepted this suite. Press Accept to use it again."
	}
	fill(t, changesPage, none, changes,
		[]grid.Column{{Title: "Change", Width: 90}, {Title: "Element", Width: 90}, {Title: "Name", Width: 340}, {Title: "In"}, {Title: "Detail"}},
		func(c compare.Change) []grid.Cell {
			return []grid.Cell{inked(string(c.Kind)), grid.Text(c.Element), grid.Text(c.Name), grid.Text(c.Model), grid.Text(c.Detail)}
		})
	made := t.made
	if made == nil {
		made = &augment.Augmentation{Analysis: &app.Analysis{Suite: &suite.Suite{}}}
	}
	t.fillTargets(made)
	outline := grid.Outlines(made.Suite)
	fill(t, testsPage, "There are no tests.", made.Suite.Tests,
		[]grid.Column{{Title: "Test"}, {Title: "Status", Width: 80}, {Title: "Touches the change"}, {Title: "Steps", Number: true}, {Title: "Path"}},
		func(test suite.Test) []grid.Cell {
			return []grid.Cell{grid.Text(test.ID), inked(test.Status), grid.Text(map[bool]string{true: "yes"}[made.Urgent[test.ID]]),
				grid.Int(len(test.Steps)), outline(test)}
		})
	fill(t, obsoletePage, "Every old test can still run.", made.Obsolete, []grid.Column{{Title: "Test"}, {Title: "Why it cannot run"}},
		func(o model.Obsolete) []grid.Cell { return []grid.Cell{grid.Text(o.ID), grid.Text(o.Reason)} })

	machine := t.s.Project() != nil && t.s.Project().Machine(t.asked.model) != nil
	for _, page := range []int{targetsPage, unmetPage} {
		if parts.SetVisible(t.buttons[page], machine); !machine && t.pages.Shown() == page {
			t.pages.Show(changesPage)
		}
	}
}

func (t *tab) fillTargets(made *augment.Augmentation) {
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
	for _, mutant := range made.Mutation.Survivors {
		unmet = append(unmet, []grid.Cell{{Text: "mutant alive", Ink: look.Muted}, grid.Text(session.Sentence(errors.New(mutant)))})
	}
	fill(t, unmetPage, "Every goal is met, and every mutant of the targets is killed.", unmet,
		[]grid.Column{{Title: "What", Width: 110}, {Title: "Goal or mutant"}}, func(cells []grid.Cell) []grid.Cell { return cells })
}
