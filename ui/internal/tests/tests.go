// Package tests is the Tests tab: the ranked suite, its options, the way that each test takes, and the export.
package tests

import (
	"cmp"

	"fyne.io/fyne/v2"

	"eventour/app"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/options"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

const title = "Tests"

type tab struct {
	s    *session.Session
	view *session.View
	// a is the analysis on show, and nil while there is none.
	a *app.Analysis

	goal, method, order *options.Select
	choices             *fyne.Container
	form                *options.Form
	frame               *grid.Frame

	list     list
	filter   filter
	detail   detail
	path     path
	budget   budget
	counts   counts
	coverage coverage
}

// Install adds the tab and its commands.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *tab {
	t := &tab{s: s}
	s.On(session.Opened, func() {
		if t.budget.n, t.coverage.of = 0, nil; t.filter.search != nil {
			t.filter.clear()
			t.list.table.ScrollToTop()
		}
	})
	t.view = s.AddTab(session.Panel{
		Title: title, In: session.TestsArea, List: t.buildList, Build: t.build, Refresh: t.refresh, Shown: func(bool) { t.light() },
		Topics: session.Analysed | session.Badged | session.Themed, Count: t.size,
	})
	addBadges(s)
	s.On(session.TestsSelected, t.revealSelection)
	s.On(session.Analysed, func() {
		t.form.Refresh()
		t.count()
		t.checkCoverage()
	})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export suite…", Key: fyne.KeyE, Do: func() { exportFirst(s, 0) }})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Options for the tests…", Key: fyne.KeyComma, Do: t.showOptions})
	s.AddCommand(session.Command{
		Menu: session.TestsMenu, Label: "Export the selected tests…", OnTests: true, Do: func() { exportSelected(s) },
		Enabled: func() bool { return len(s.SelectedTests()) > 0 },
	})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Search the tests", Key: fyne.KeyF, Shift: true, Do: func() {
		s.ShowTab(title)
		s.Window.Canvas().Focus(t.filter.search)
		t.filter.search.SelectAll()
	}})
	chosen := func() bool { return t.view.Visible() && t.detail.test != nil }
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Next step of the test", Key: fyne.KeyRightBracket, Do: func() { t.stepBy(1) }, Enabled: chosen})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Previous step of the test", Key: fyne.KeyLeftBracket, Do: func() { t.stepBy(-1) }, Enabled: chosen})
	s.AddCommand(session.Command{
		Menu: session.ViewMenu, Label: "How often arcs are walked", Do: func() { t.showCounts(!t.counts.on) },
		Checked: func() bool { return t.counts.on }, Enabled: func() bool { return s.Project() != nil },
	})
	return t
}

func (t *tab) size() int {
	if a := t.s.Analysis(); a != nil && (t.s.Err() == nil || !t.s.Stale()) {
		return len(a.Suite.Tests)
	}
	return 0
}

func (t *tab) build() fyne.CanvasObject {
	t.frame = grid.NewFrame(t.buildDetail())
	return t.frame
}

func (t *tab) refresh() {
	t.fillChoices()
	a := t.s.Analysis()
	t.frame.Follow(t.s, a != nil)
	if t.list.frame.Set("", ""); a != nil && t.s.Stale() {
		t.list.frame.Set("", "Out of date")
	} else if a != nil && a.Ranked == nil {
		t.frame.Set("", "The tests are not ranked. "+t.s.Why())
	}
	if a != t.a {
		t.a = a
		t.measureBudget()
		t.fillGaps()
	}
	if t.fillList(); a == nil {
		t.choose(nil)
	}
	t.light()
}

func (t *tab) fillChoices() {
	o, kind := t.s.Options(), t.s.Kind()
	t.goal.Fill(goals(o.Generate))
	t.method.Fill(methodOption.Choices, o.Generate.MethodOrDefault())
	parts.SetVisible(t.goal, lengthOption.Fits(kind))
	parts.SetVisible(t.method, methodOption.Fits(kind))
	parts.SetVisible(t.choices.Objects[0], t.goal.Visible() || t.method.Visible())
	parts.Relayout(t.choices)
	t.order.Fill(orderOption.Choices, cmp.Or(o.Rank.By, o.Cluster.By))
	t.fillCoverage(t.orderInUse())
}

func (t *tab) orderInUse() app.Order {
	o := t.s.Options()
	by, _ := app.OrderNamed(cmp.Or(o.Rank.By, o.Cluster.By)) // the analysis reports a name that is none
	return by
}
