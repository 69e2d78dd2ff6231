// Package tests is the Tests tab: the ranked suite, its options, the way that each test takes, and the export.
package tests

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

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
	when                *widget.Label
	form                *options.Form
	frame               *grid.Frame

	list     list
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
	s.On(session.Opened, func() { t.budget.n, t.coverage.of = 0, nil })
	t.view = s.AddTab(session.Panel{
		Title: title, Build: t.build, Refresh: t.refresh, Shown: func(bool) { t.light() },
		Topics: session.Analysed | session.Sampled | session.Ran | session.Themed,
	})
	s.On(session.Analysed, func() {
		t.form.Refresh()
		t.count()
		t.checkCoverage()
	})
	s.AddCommand(session.Command{Menu: session.FileMenu, Label: "Export suite…", Key: fyne.KeyE, Do: func() { exportFirst(s, 0) }})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Options for the tests…", Key: fyne.KeyComma, Do: t.showOptions})
	chosen := func() bool { return t.view.Visible() && t.detail.test != nil }
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Next step of the test", Key: fyne.KeyRightBracket, Do: func() { t.stepBy(1) }, Enabled: chosen})
	s.AddCommand(session.Command{Menu: session.TestsMenu, Label: "Previous step of the test", Key: fyne.KeyLeftBracket, Do: func() { t.stepBy(-1) }, Enabled: chosen})
	s.AddCommand(session.Command{
		Menu: session.ViewMenu, Label: "How often arcs are walked", Do: func() { t.showCounts(!t.counts.on) },
		Checked: func() bool { return t.counts.on }, Enabled: func() bool { return s.Project() != nil },
	})
	return t
}

func (t *tab) build() fyne.CanvasObject {
	t.goal = options.NewSelect(t.s, setGoal)
	t.method = options.For(t.s, methodOption)
	t.order = options.For(t.s, orderOption)
	t.when = grid.Caption("")
	t.counts.check = &widget.Check{Text: "Count walks", Checked: t.counts.on, OnChanged: t.showCounts}
	toolbar := grid.Toolbar(
		container.NewHBox(t.goal, t.method, widget.NewButtonWithIcon("Options…", theme.SettingsIcon(), t.showOptions), widget.NewLabel("Order"), t.order),
		t.when,
		container.NewHBox(t.buildCoverage(), t.counts.check))
	t.frame = grid.NewFrame(parts.NewSplit(t.buildList(), t.buildDetail(), parts.Right, func(whole float32) float32 { return 0.53 * whole }))
	return container.NewBorder(toolbar, nil, nil, nil, t.frame)
}

func (t *tab) refresh() {
	t.fillToolbar()
	a := t.s.Analysis()
	t.frame.Follow(t.s, a != nil)
	if a != nil && !t.s.Stale() && a.Ranked == nil {
		t.frame.Set("", "The tests are not ranked. "+t.s.Why())
	}
	changed := a != t.a
	sameTests := a != nil && t.a != nil && a.Suite == t.a.Suite
	t.a = a
	t.fillList()
	if changed {
		t.keepChoice(sameTests)
		t.measureBudget()
		t.fillGaps()
	}
	t.describe()
	t.light()
}

func (t *tab) fillToolbar() {
	o, kind := t.s.Options(), t.s.Kind()
	t.goal.Fill(goals(o.Generate))
	t.method.Fill(methodOption.Choices, o.Generate.Method)
	parts.SetVisible(t.goal, lengthOption.Fits(kind))
	parts.SetVisible(t.method, methodOption.Fits(kind))
	parts.SetVisible(t.counts.check, t.s.Project() != nil)
	order := cmp.Or(o.Rank.By, o.Cluster.By)
	t.order.Fill(orderOption.Choices, order)
	by, _ := app.OrderNamed(order) // the analysis reports a name that is none
	t.when.SetText(by.When)
	t.fillCoverage(by)
}
