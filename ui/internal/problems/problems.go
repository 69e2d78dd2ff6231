// Package problems is the tab that lists what is wrong with the project, and leads to each place.
package problems

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/mend"
	"eventour/app/model"
	"eventour/app/model/catalog"
	"eventour/esg"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// Title is the tab's.
const Title = "Problems"

type tab struct {
	s      *session.Session
	shown  []model.Problem
	list   *parts.List
	empty  fyne.CanvasObject
	detail *widget.Label
	replay *widget.Button
	mends  *fyne.Container
	footer *fyne.Container
	root   *fyne.Container
}

// Install adds the tab.
func Install(s *session.Session) {
	t := &tab{s: s}
	s.AddTab(session.Panel{
		Title: Title, In: session.ModelArea, Build: t.build, Topics: session.Checked | session.Selected, Refresh: t.refresh,
		Alarm: true, Count: func() int { return len(s.Problems()) },
	})
}

// Icon returns the sign of a severity.
func Icon(severity esg.Severity) fyne.Resource {
	if severity == esg.Error {
		return theme.NewErrorThemedResource(theme.ErrorIcon())
	}
	return theme.NewWarningThemedResource(theme.WarningIcon())
}

func (t *tab) build() fyne.CanvasObject {
	t.list = parts.NewList(func() int { return len(t.shown) }, func(i int) parts.RowContent {
		p := t.shown[i]
		return parts.RowContent{Icon: Icon(p.Severity), Text: p.Message + " " + p.Remedy, Aside: parts.Shorten(p.Model, 30)}
	})
	t.list.OnChosen, t.list.OnClicked = t.reveal, func(i int) { t.s.Inspect(t.shown[i], true) }
	t.empty, _ = parts.Empty("No problems. The tests follow as you draw.")
	t.detail = parts.Paragraph("")
	t.replay = widget.NewButtonWithIcon("Animate", theme.MediaPlayIcon(), func() {
		p := t.shown[t.list.At()]
		t.s.Show(session.Place{Model: p.Model})
		t.s.Replay("Witness", p.Witness, len(p.Witness))
	})
	t.mends = container.NewHBox()
	t.footer = container.NewBorder(widget.NewSeparator(), nil, nil, parts.Pad(3, container.NewVBox(t.mends, t.replay)), t.detail)
	t.root = container.NewBorder(nil, t.footer, nil, nil, t.list, t.empty)
	return t.root
}

func (t *tab) reveal(i int) {
	p := t.shown[i]
	place := session.Place{Model: p.Model}
	if p.Edge >= 0 {
		place.Edges = []int{p.Edge}
	} else if p.Node != "" {
		place.Nodes = []string{p.Node}
	}
	t.s.Reveal(place)
	t.s.Inspect(p, false)
}

func (t *tab) refresh() {
	problems := t.s.Problems()
	if !slices.EqualFunc(problems, t.shown, func(a, b model.Problem) bool { return a.Model == b.Model && a.Message == b.Message }) {
		t.list.Mark(-1)
	}
	t.shown = problems
	t.detail.Text, t.mends.Objects = "", nil
	// Until the tester chooses a problem, the first is in full view if a click can mend it.
	if i := max(t.list.At(), 0); i < len(t.shown) {
		if t.offerMends(t.shown[i]); i == t.list.At() || len(t.mends.Objects) > 0 {
			t.detail.Text = describe(t.shown[i])
		}
	}
	parts.SetVisible(t.empty, len(problems) == 0)
	parts.SetVisible(t.replay, t.s.Replay != nil && t.list.At() >= 0 && len(t.shown[t.list.At()].Witness) > 0)
	parts.SetVisible(t.footer, t.detail.Text != "")
	t.root.Refresh()
}

func (t *tab) offerMends(problem model.Problem) {
	p := t.s.Project()
	if p == nil {
		return
	}
	for i, m := range mend.For(p, problem) {
		button := widget.NewButton(parts.Shorten(m.Label, 30), func() {
			// The problems follow an edit a moment later, and an arc's position may have changed by then.
			if slices.ContainsFunc(catalog.Check(t.s.Project()), func(now model.Problem) bool {
				return now.Model == problem.Model && now.Message == problem.Message && now.Edge == problem.Edge
			}) {
				t.s.Do(m.Edit)
			}
		})
		if t.mends.Objects = append(t.mends.Objects, button); i == 0 {
			button.Importance = widget.HighImportance
		}
	}
}

// describe gives a problem in full, since its row may cut it short.
func describe(p model.Problem) string {
	text := p.Message + " " + p.Remedy
	for i, step := range p.Witness {
		if i == 0 {
			text += "\nTo see it: "
		} else {
			text += ", "
		}
		text += step.Call()
	}
	return text
}
