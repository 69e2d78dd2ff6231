package rules

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/typed"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
	"eventour/xmachine/expr"
)

// values has a column for each parameter of the selected event, or of the selected transition's input.
type values struct{ tab }

// step returns what is selected, and whether that can have parameters.
func (t *values) step() (edit.Step, bool) {
	place := t.s.Place()
	if e := t.event(); e != nil {
		return edit.Step{Model: place.Model, ID: e.ID}, e.Refinement == "" || len(e.Params) > 0
	}
	if m := t.s.Machine(); m != nil && len(place.Edges) == 1 && len(place.Nodes) == 0 {
		if i := slices.IndexFunc(m.Functions, func(f xmachine.Function) bool { return f.Name == m.Transitions[place.Edges[0]].Function }); i >= 0 {
			step := edit.Step{Model: place.Model, ID: m.Functions[i].Input}
			_, exists := step.Params(t.s.Project())
			return step, exists
		}
	}
	return edit.Step{}, false
}

func (t *values) count() int {
	step, _ := t.step()
	params, _ := step.Params(t.s.Document().Project())
	return len(params)
}

func (t *values) refresh() {
	step, ok := t.step()
	switch {
	case ok:
		t.showGrid(step)
		t.side.Show("values "+step.ID, "", func(f *forms.Form) { t.fillSide(f, step) })
	case t.s.Machine() != nil:
		t.nothing("Select a transition to give its input values to try.")
	default:
		t.nothing("Select an event without a refinement to give it values to try, such as amounts or kinds of card.")
	}
}

func (t *values) showGrid(step edit.Step) {
	params, _ := step.Params(t.s.Project())
	var columns []grid.Column
	var cells [][]string
	rows := 2
	for _, p := range params {
		columns, cells = append(columns, grid.Column{Title: typed.TypeWords(p.Type), Least: 100}), append(cells, typed.Column(p))
		rows = max(rows, len(cells[len(cells)-1])+1)
	}
	text := func(row, column int) string {
		if column < len(cells) && row < len(cells[column]) {
			return cells[column][row]
		}
		return ""
	}
	t.show(step, append(columns, grid.Column{Least: 125}), rows, func(row, column int) grid.Cell {
		value, invalid := strings.CutPrefix(text(row, column), typed.InvalidMark)
		switch {
		case row == 0 && column == len(cells):
			return blank("Add a parameter")
		case row == 0:
			return grid.Cell{Text: value, Bold: true}
		case column < len(cells) && row == len(cells[column]):
			return blank("Add a value")
		case invalid:
			return grid.Cell{Text: typed.InvalidMark + " " + value, Ink: theme.ColorNameError, Tint: grid.Fade(theme.Color(theme.ColorNameError), 0.1)}
		}
		return grid.Text(value)
	}, grid.Source{Text: text, Fill: func(row, column int, block [][]string) error {
		params, _ := step.Params(t.s.Project())
		next, err := typed.FillParams(params, row, column, block)
		if err != nil {
			return err
		}
		return t.do(edit.SetParams{Step: step, To: next})
	}})
}

func (t *values) fillSide(f *forms.Form, step edit.Step) {
	f.Problems(func(p model.Problem) bool {
		return t.aboutEvent("params")(p) || t.aboutEvent("combine")(p) || p.Place.Part == xmachine.InputPart && p.Place.Name == step.ID
	})
	f.Advice("A column has a name, and below it the values to try, or a range such as 1 to 500. The tests combine the columns.")
	f.Row(t.onGrid("Paste cells", nil, t.cells.Paste), t.onGrid("Valid or invalid", nil, func() { t.cells.ChangeSelected(toggleInvalid) }))
	f.Advice("A value that starts with ! is invalid: the system must not accept it.")
	if t.event() == nil {
		return
	}
	field := f.Expression(forms.Spec{
		Label: "Combine values only if", Advice: "Any combination will do", About: t.aboutEvent("constraint"), Get: func() string { return t.event().Constraint },
		Set: func(text string) edit.Edit {
			next := *t.event()
			next.Constraint = text
			return edit.SetEvent{Model: step.Model, ID: step.ID, Event: next}
		},
	}, forms.Scope{Step: func() edit.Step { return step }, Want: forms.Condition, Check: func(source string) *expr.Error {
		return step.Scope(t.s.Project()).CheckConstraint(source)
	}})
	f.Actions(parts.Action{Label: "Rule out a combination…", Do: func() { t.ruleOut(field) }, Enabled: func() bool { return len(t.listed()) > 1 }})
}

func toggleInvalid(row int, text string) string {
	if value, invalid := strings.CutPrefix(text, typed.InvalidMark); invalid || row == 0 || text == "" {
		return value
	}
	return typed.InvalidMark + text
}
