// Package rules is the tabs below the model's diagram in which variables, a step's values and an event's decision table
// are edited in place, as in a spreadsheet.
package rules

import (
	"slices"

	"fyne.io/fyne/v2"

	"eventour/app/edit"
	"eventour/app/model"
	"eventour/esg"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// The titles of the tabs.
const (
	variablesTitle = "Variables"
	ValuesTitle    = "Values"
	TableTitle     = "Decision table"
)

type plugin struct {
	variables variables
	values    values
	table     decisions
}

// Install adds the three tabs and their commands.
func Install(s *session.Session) { install(s) }

func install(s *session.Session) *plugin {
	p := &plugin{}
	p.variables.add(s, session.Panel{Title: variablesTitle, Refresh: p.variables.refresh, Shown: p.variables.shown, Count: p.variables.count})
	p.values.add(s, session.Panel{Title: ValuesTitle, Refresh: p.values.refresh, Count: p.values.count})
	p.table.add(s, session.Panel{Title: TableTitle, Refresh: p.table.refresh, Count: p.table.count})
	command := func(title string, key fyne.KeyName) {
		s.AddCommand(session.Command{
			Menu: session.ModelMenu, Label: title, Key: key, Shift: true, Do: func() { s.EnterTab(title) },
			Enabled: func() bool { return s.Place().Model != "" },
		})
	}
	command(variablesTitle, fyne.KeyB)
	command(ValuesTitle, fyne.KeyD)
	command(TableTitle, fyne.KeyT)
	s.AddCommand(session.Command{
		Menu: session.ModelMenu, Label: completeLabel, Enabled: p.table.hasConditions, Do: func() {
			s.EnterTab(TableTitle)
			p.table.complete()
		},
	})
	s.OnInspect(func(problem model.Problem, focus bool) {
		title := map[string]string{"variables": variablesTitle, "params": ValuesTitle, "combine": ValuesTitle, "constraint": ValuesTitle, "table": TableTitle}[problem.Place.Field]
		if focus && title != "" && s.Machine() == nil {
			s.EnterTab(title)
		}
	})
	return p
}

// A tab is a grid with a form beside it.
type tab struct {
	s     *session.Session
	view  *session.View
	cells *grid.Table
	side  *forms.Pane
	frame *grid.Frame
	// subject is whose cells are on show.
	subject edit.Step
}

func (t *tab) add(s *session.Session, p session.Panel) {
	t.s, t.side = s, forms.NewPane(s, p.Refresh)
	p.In, p.Topics = session.ModelArea, session.Edited|session.Selected|session.Checked
	p.Build = func() fyne.CanvasObject {
		t.cells = grid.NewTable()
		t.cells.OnSelected = func(int) { p.Refresh() }
		t.cells.OnKey = func(key fyne.KeyName) bool {
			if key == fyne.KeyEscape {
				s.FocusDiagram()
			}
			return key == fyne.KeyEscape
		}
		t.frame = grid.NewFrame(parts.NewKeptSplit("rules", t.cells, t.side.Build(), parts.Right, func(float32) float32 { return 270 }))
		return t.frame
	}
	t.view = s.AddTab(p)
	s.On(session.Opened, t.side.Drop)
}

// show fills the grid, and starts in its first cell for another subject.
func (t *tab) show(subject edit.Step, columns []grid.Column, rows int, cell func(row, column int) grid.Cell, source grid.Source) {
	for i := range columns {
		columns[i].Unsorted = true
	}
	source.Refused = func(err error) { t.s.Notify("Not changed. " + err.Error()) }
	t.frame.Set("", "")
	t.cells.Edit(source)
	t.cells.Set(columns, rows, cell)
	if row, _ := t.cells.Current(); subject != t.subject {
		t.subject = subject
		t.cells.MoveTo(0, 0)
	} else if row == grid.None {
		t.cells.MoveTo(rows-1, 0)
	}
}

// nothing shows what to do in place of the grid.
func (t *tab) nothing(advice string) {
	t.side.Drop()
	t.frame.Set(advice, "")
}

func (t *tab) do(e edit.Edit) error {
	_, err := t.s.Type("", e)
	return err
}

// onGrid returns an action that gives the keyboard back to the grid.
func (t *tab) onGrid(label string, enabled func() bool, do func()) parts.Action {
	return parts.Action{Label: label, Enabled: enabled, Do: func() {
		do()
		t.s.Window.Canvas().Focus(t.cells)
	}}
}

// event returns the event that is selected alone, or nil.
func (t *tab) event() *esg.Event {
	place := t.s.Place()
	if g := t.s.Document().Project().Graph(place.Model); g != nil && len(place.Nodes) == 1 && len(place.Edges) == 0 {
		if i := slices.IndexFunc(g.Events, func(e esg.Event) bool { return e.ID == place.Nodes[0] }); i >= 0 {
			return &g.Events[i]
		}
	}
	return nil
}

// aboutEvent picks the selected event's problems with a field.
func (t *tab) aboutEvent(field string) func(model.Problem) bool {
	return func(p model.Problem) bool {
		return t.event() != nil && p.Node == t.event().ID && p.Place.Field == field
	}
}

// blank is a cell that invites typing.
func blank(text string) grid.Cell { return grid.Cell{Text: text, Ink: look.Muted} }
