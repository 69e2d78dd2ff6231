package parts

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
)

// Search shows a list that narrows as one types, and calls chosen with the match that is clicked or entered.
func Search[T any](c fyne.Canvas, title, advice, verb string, find func(query string) []T, row func(T) RowContent, chosen func(T)) {
	var matches []T
	list := NewList(func() int { return len(matches) }, func(i int) RowContent { return row(matches[i]) })
	field := NewEntry(advice, 1)
	none, _ := Empty("Nothing has all those words.")
	var dialog *Dialog
	accept := func() {
		if i := list.At(); i >= 0 {
			dialog.Close()
			chosen(matches[i])
		}
	}
	dialog = ShowDialog(c, title, container.NewBorder(Pad(3, field), nil, nil, nil, list, none), fyne.NewSize(560, 420),
		Choice{Label: "Cancel"}, Choice{Label: verb, Do: accept, Stay: true})
	list.OnClicked, list.Keeper = func(int) { accept() }, field
	field.OnSubmitted = func(string) { accept() }
	field.OnKey = func(key fyne.KeyName) bool { return dialog.Escape(key) || list.Step(key) }
	field.OnChanged = func(query string) {
		list.Mark(-1)
		matches = find(query)
		SetVisible(none, len(matches) == 0)
		list.Refresh()
		list.Mark(0)
	}
	field.OnChanged("")
	c.Focus(field)
}

// Matching returns the positions of the names that have all the words of a query, in any letter case.
func Matching(names []string, query string) []int {
	var found []int
	words := strings.Fields(strings.ToLower(query))
	for i, name := range names {
		name, all := strings.ToLower(name), true
		for _, word := range words {
			all = all && strings.Contains(name, word)
		}
		if all {
			found = append(found, i)
		}
	}
	return found
}

// Choose offers names in a menu below a button, or in a [Search] if they are many.
func Choose(c fyne.Canvas, below fyne.CanvasObject, title string, names []string, chosen func(i int)) {
	const fitMenu = 14
	if len(names) > fitMenu {
		Search(c, title, "Part of its name", "Choose", func(query string) []int { return Matching(names, query) },
			func(i int) RowContent { return RowContent{Text: names[i]} }, chosen)
		return
	}
	var actions []Action
	for i, name := range names {
		actions = append(actions, Action{Label: Shorten(name, 60), Do: func() { chosen(i) }})
	}
	DropMenu(c, below, actions)
}

// DropMenu shows a menu below a button, unless there is nothing to offer.
func DropMenu(c fyne.Canvas, below fyne.CanvasObject, actions []Action) {
	if menu := MenuOf("", actions, nil); len(menu.Items) > 0 {
		widget.ShowPopUpMenuAtRelativePosition(menu, c, fyne.NewPos(0, below.Size().Height), below)
	}
}
