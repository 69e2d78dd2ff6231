package rules

import (
	"strings"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/typed"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/xmachine"
	"eventour/xmachine/data"
)

// variables has a row for each variable of the graphs, or of the machine shown.
type variables struct{ tab }

func (t *variables) all() []data.Variable {
	return edit.Variables(t.s.Document().Project(), t.s.Place().Model)
}

func (t *variables) count() int { return len(t.all()) }

func (t *variables) shown(shown bool) {
	if !shown {
		t.s.Light(variablesTitle, diagram.Selection{}, diagram.Selection{})
	}
}

func (t *variables) refresh() {
	name, all := t.s.Place().Model, t.all()
	if name == "" {
		t.nothing("Add a graph or a machine first.")
		return
	}
	text := func(row, column int) string {
		if row >= len(all) || column > 1 {
			return ""
		}
		return []string{all[row].Name, string(all[row].Initial)}[column]
	}
	t.show(edit.Step{Model: name}, []grid.Column{{Title: "Name", Width: 170}, {Title: "Starts as", Width: 150}, {Title: "Holds"}}, len(all)+1,
		func(row, column int) grid.Cell {
			switch {
			case row == len(all) && column == 0:
				return blank("Add a variable")
			case row < len(all) && column == 2:
				return blank(typed.Holds(all[row].Initial))
			}
			return grid.Text(text(row, column))
		}, grid.Source{Text: text, Fill: func(row, column int, block [][]string) error {
			next, err := typed.FillVariables(edit.Variables(t.s.Project(), name), row, column, block)
			if err != nil {
				return err
			}
			return t.do(edit.SetVariables{Model: name, Variables: next})
		}})
	t.side.Show("variables", "", func(f *forms.Form) {
		f.Problems(func(p model.Problem) bool {
			return p.Place.Part == xmachine.VariablePart || p.Place.Field == "variables"
		})
		f.Note(t.usage)
		f.Advice("A variable is something that the system remembers. Steps change it, and guards ask about it.\n\n" +
			"What it starts as decides what it holds: 0, 0.0, false, or a text. Clear its name to delete it.")
	})
	t.light()
}

// current returns the name of the variable under the cursor, or "".
func (t *variables) current() string {
	if row, _ := t.cells.Current(); row != grid.None && row < t.count() {
		return t.all()[row].Name
	}
	return ""
}

func (t *variables) usage() string {
	if t.current() == "" || t.s.Machine() != nil {
		return ""
	}
	var graphs []string
	for i, g := range t.s.Project().Graphs {
		if !edit.Using(&t.s.Project().Graphs[i], t.current()).Empty() {
			graphs = append(graphs, g.Name)
		}
	}
	if graphs == nil {
		return "Nothing uses " + t.current() + " yet. Select an event, and choose Change a variable."
	}
	return t.current() + " is used in " + strings.Join(graphs, ", ") + "."
}

// light shows in the diagram what uses the variable under the cursor.
func (t *variables) light() {
	var using edit.Selection
	if g := t.s.Project().Graph(t.s.Place().Model); g != nil && t.current() != "" && t.s.Place().Empty() {
		using = edit.Using(g, t.current())
	}
	t.s.Light(variablesTitle, diagram.Selection{Nodes: using.Nodes, Edges: using.Arcs}, diagram.Selection{})
}
