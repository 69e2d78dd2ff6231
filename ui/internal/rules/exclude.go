package rules

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/app/typed"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
)

// listed returns the selected step's parameters whose values can be chosen from a menu.
func (t *values) listed() (terms typed.Terms) {
	step, _ := t.step()
	params, _ := step.Params(t.s.Project())
	for _, term := range typed.TermsOf(params, nil) {
		if len(term.Choices()) > 0 {
			terms = append(terms, term)
		}
	}
	return terms
}

// ruleOut asks for values that never go together, and adds that to the constraint.
func (t *values) ruleOut(constraint *forms.Field) {
	const mostValues = 200
	var dialog *parts.Dialog
	var menus []*grid.Menu
	terms, rows, note := t.listed(), container.New(layout.NewFormLayout()), parts.Hint("No test will have these values together.")
	accept := func() {
		var together []string
		for i, menu := range menus {
			if at := menu.SelectedIndex(); at > 0 {
				together = append(together, terms[i].Name.Name+" == "+string(terms[i].Choices()[at-1]))
			}
		}
		if len(together) < 2 {
			parts.SetError(note, "Choose a value for at least two of them.")
			return
		}
		dialog.Close()
		constraint.Replace(strings.TrimLeft(strings.TrimRight(constraint.Text, "; \n")+"; not ("+typed.Joined("and", together...)+")", "; "))
	}
	for _, term := range terms {
		menu, labels := grid.NewMenu(func(int) {}), []string{"(whatever)"}
		for _, value := range term.Choices()[:min(len(term.Choices()), mostValues)] {
			labels = append(labels, typed.Plain(value))
		}
		menu.Fill(0, labels...)
		menu.OnKey = func(key fyne.KeyName) bool { return dialog.Enter(key) || dialog.Escape(key) }
		menus, rows.Objects = append(menus, menu), append(rows.Objects, widget.NewLabel(parts.Shorten(term.Name.Name, 30)), menu)
	}
	dialog = parts.ShowDialog(t.s.Window.Canvas(), "Rule out a combination", container.NewBorder(nil, note, nil, nil, container.NewScroll(rows)),
		fyne.NewSize(460, rows.MinSize().Height+150), parts.Choice{Label: "Cancel"}, parts.Choice{Label: "Rule out", Do: accept, Stay: true})
	t.s.Window.Canvas().Focus(menus[0])
}
