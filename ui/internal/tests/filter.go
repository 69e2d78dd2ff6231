package tests

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/prioritize/suite"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
)

// A filter narrows the list to the tests that have some words and a badge.
type filter struct {
	search *parts.Entry
	menu   *widget.Button
	// badge is the one that tests must have, or "".
	badge string
	// badges counts the tests that have each, in the order first met.
	badges []badgeCount
}

type badgeCount struct {
	text  string
	tests int
}

const allTests = "All tests"

func (t *tab) buildFilter() fyne.CanvasObject {
	f := &t.filter
	f.search = parts.NewEntry("Search titles, steps and requirements", 1)
	f.search.OnChanged = func(string) { t.fillList() }
	f.search.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			f.search.SetText("")
		}
		leaves := key == fyne.KeyEscape || key == fyne.KeyDown || key == fyne.KeyReturn || key == fyne.KeyEnter
		if leaves {
			t.s.Window.Canvas().Focus(t.list.table)
		}
		return leaves
	}
	f.menu = &widget.Button{Text: allTests, Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText}
	f.menu.OnTapped = func() { parts.DropMenu(t.s.Window.Canvas(), f.menu, t.filters()) }
	return container.NewBorder(nil, nil, nil, container.NewHBox(f.menu, widget.NewButton("Options…", t.showOptions)), f.search)
}

func (t *tab) filters() []parts.Action {
	f := &t.filter
	choice := func(label, badge string) parts.Action {
		return parts.Action{Label: label, Checked: func() bool { return f.badge == badge }, Do: func() {
			f.badge = badge
			t.fillList()
		}}
	}
	actions := []parts.Action{choice(allTests, ""), {}}
	for _, b := range f.badges {
		actions = append(actions, choice(b.text+" ("+grid.Int(b.tests).Text+")", b.text))
	}
	return actions
}

func (f *filter) on() bool { return f.badge != "" || strings.TrimSpace(f.search.Text) != "" }

func (f *filter) clear() {
	f.badge = ""
	f.search.Fill("")
}

// apply returns the positions of the tests that pass, and counts the badges. A badge that no test has any more is lifted.
func (f *filter) apply(s *suite.Suite, of badges) []int {
	f.badges = nil
	var badged []int
	for i := range s.Tests {
		for b := range of.all(&s.Tests[i]) {
			at := slices.IndexFunc(f.badges, func(c badgeCount) bool { return c.text == b.Text })
			if at < 0 {
				at, f.badges = len(f.badges), append(f.badges, badgeCount{text: b.Text})
			}
			if f.badges[at].tests++; b.Text == f.badge {
				badged = append(badged, i)
			}
		}
	}
	if f.menu.Importance = widget.HighImportance; len(badged) == 0 {
		f.badge, f.menu.Importance = "", widget.MediumImportance
		f.menu.SetText(allTests)
		return s.Search(f.search.Text)
	}
	f.menu.SetText("Only " + f.badge)
	return slices.DeleteFunc(s.Search(f.search.Text), func(i int) bool {
		_, has := slices.BinarySearch(badged, i)
		return !has
	})
}
