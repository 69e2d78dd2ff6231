package rules

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
)

// decisions is the selected event's decision table.
type decisions struct{ tab }

func (t *decisions) count() int {
	if e := t.event(); e != nil && e.Table != nil {
		return len(e.Table.Rules)
	}
	return 0
}

func (t *decisions) step() edit.Step { return edit.Step{Model: t.s.Place().Model, ID: t.event().ID} }

func (t *decisions) table() edit.TableGrid {
	return edit.TableOf(t.s.Project().Graph(t.s.Place().Model), t.event().ID)
}

const completeLabel = "Add the missing rules"

func (t *decisions) hasConditions() bool {
	e := t.event()
	return e != nil && e.Table != nil && len(e.Table.Conditions) > 0
}

func (t *decisions) complete() { t.s.Do(edit.CompleteTable{Step: t.step()}) }

func (t *decisions) refresh() {
	if e := t.event(); t.s.Machine() != nil {
		t.nothing("Decision tables are for the events of a graph. In a machine, the guards of the functions decide.")
		return
	} else if e == nil || e.Refinement != "" && e.Table == nil {
		t.nothing("Select an event after which the way depends on several conditions.")
		return
	}
	table := t.table()
	t.showGrid(table)
	row, column := t.cells.Current()
	condition, rule := grid.None, grid.None
	if column == 0 && row < len(table.Conditions) {
		condition = row
	} else if column > 0 && column <= len(table.Rules) {
		rule = column - 1
	}
	t.side.Show(fmt.Sprint("table ", t.event().ID, " ", condition, " ", rule), "", func(f *forms.Form) {
		f.Problems(t.aboutEvent("table"))
		switch {
		case condition != grid.None:
			t.ofCondition(f, condition)
		case rule != grid.None:
			t.ofRule(f, rule)
		default:
			f.Advice("Write a condition in each row, in plain words or as an expression, or paste a table. " +
				"Each column is a rule: click to answer yes or no, and to mark the event that comes next.")
		}
		f.Actions(t.onGrid(completeLabel, t.hasConditions, t.complete))
		f.Row(t.onGrid("Paste cells", nil, t.cells.Paste), t.onGrid("Delete table", nil, func() { t.s.Do(edit.SetTable{Step: t.step()}) }))
	})
}

var nextAnswer = map[string]esg.Answer{"": esg.Yes, string(esg.Either): esg.Yes, string(esg.Yes): esg.No}

func (t *decisions) showGrid(table edit.TableGrid) {
	step, columns := t.step(), []grid.Column{{Title: "If", Stretch: true, Wrap: true}}
	for i, r := range table.Rules {
		columns = append(columns, grid.Column{Title: parts.Shorten(cmp.Or(r.Name, fmt.Sprint("R", i+1)), 12), Hint: r.Name, Least: 40})
	}
	columns = append(columns, grid.Column{Title: "+", Hint: "Click in this column to add a rule.", Width: 40})
	t.show(step, columns, len(table.Conditions)+len(table.Next)+2, func(row, column int) grid.Cell { return cellOf(table, row, column) }, grid.Source{
		Text: table.Text,
		Fill: func(row, column int, block [][]string) error {
			return t.do(edit.FillTable{Step: step, Row: row, Column: column, Block: block})
		},
		Toggled: func(row, column int) (string, bool) {
			switch next, text := table.NextAt(row), table.Text(row, column); {
			case column == 0 || next == -1 || next == len(table.Next):
				return "", false
			case next < 0:
				return string(cmp.Or(nextAnswer[text], esg.Either)), true
			case text == "":
				return edit.Chosen, true
			}
			return "", true
		},
	})
}

func cellOf(table edit.TableGrid, row, column int) grid.Cell {
	tinted := func(text string, ink fyne.ThemeColorName) grid.Cell {
		return grid.Cell{Text: text, Ink: ink, Bold: true, Tint: grid.Fade(theme.Color(ink), 0.14)}
	}
	switch next, text := table.NextAt(row), table.Text(row, column); {
	case column == 0 && next == -1:
		return blank("Add a condition")
	case column == 0 && next == len(table.Next):
		return blank("Add a next event")
	case column == 0 && next >= 0:
		return grid.Cell{Text: "Then: " + text, Bold: true}
	case column == 0 && table.Conditions[row].Expression != "":
		return grid.Cell{Text: text, Ink: theme.ColorNamePrimary}
	case column == 0:
		return grid.Text(text)
	case text == string(esg.Yes):
		return tinted(text, theme.ColorNameSuccess)
	case text == string(esg.No):
		return tinted(text, theme.ColorNameWarning)
	case text == edit.Chosen:
		return tinted(text, theme.ColorNamePrimary)
	default:
		return grid.Cell{Text: text, Ink: look.Muted}
	}
}

// text describes a field for a text of the table.
func (t *decisions) text(label, advice string, of func(*esg.Table) *string) forms.Spec {
	return forms.Spec{Label: label, Advice: advice, Get: func() string { return *of(t.table().Table) }, Set: func(typed string) edit.Edit {
		table := t.table().Table
		*of(table) = typed
		return edit.SetTable{Step: t.step(), Table: table}
	}}
}

func (t *decisions) ofCondition(f *forms.Form, i int) {
	f.Expression(t.text("Computed as", "Not computed: the tester arranges it", func(table *esg.Table) *string { return &table.Conditions[i].Expression }),
		forms.Scope{Step: t.step, Guard: true, Want: forms.Condition})
	f.Pair(t.text("Example for yes", "", func(table *esg.Table) *string { return &table.Conditions[i].Yes }),
		t.text("Example for no", "", func(table *esg.Table) *string { return &table.Conditions[i].No }))
}

func (t *decisions) ofRule(f *forms.Form, i int) {
	f.Field(t.text("Name of the rule", fmt.Sprint("R", i+1), func(table *esg.Table) *string { return &table.Rules[i].Name }))
	f.Actions(t.onGrid("Delete the rule", nil, func() {
		table := t.table().Table
		table.Rules = slices.Delete(table.Rules, i, i+1)
		t.s.Do(edit.SetTable{Step: t.step(), Table: table})
	}))
}
