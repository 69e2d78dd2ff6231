package editor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/typed"
	"eventour/esg"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/rules"
	"eventour/xmachine/data"
	"eventour/xmachine/expr"
)

// setEvent returns the edit that change makes to the selected event.
func (in *inspector) setEvent(change func(*esg.Event)) edit.Edit {
	event := *in.event()
	id := event.ID
	change(&event)
	return edit.SetEvent{Model: in.model(), ID: id, Event: event}
}

func (in *inspector) step() edit.Step { return edit.Step{Model: in.model(), ID: in.event().ID} }

func (in *inspector) updated() []string { return slices.Sorted(maps.Keys(in.event().Update)) }

func (in *inspector) eventShape() string {
	return fmt.Sprintf("%q %q", in.updated(), document.AttributeNames(in.s.Project()))
}

// aboutEvent picks the selected event's problems with a field, or all of them for "".
func (in *inspector) aboutEvent(field, key string) func(model.Problem) bool {
	return func(p model.Problem) bool {
		return p.Edge < 0 && p.Node == in.event().ID && (field == "" || p.Place.Field == field && p.Place.Key == key)
	}
}

func (in *inspector) ofEvent(f *forms.Form) {
	text := func(label, advice, field string, of func(*esg.Event) *string) forms.Spec {
		return forms.Spec{Label: label, Advice: advice, About: in.aboutEvent(field, ""), Get: func() string { return *of(in.event()) },
			Set: func(typed string) edit.Edit { return in.setEvent(func(e *esg.Event) { *of(e) = typed }) }}
	}
	f.Field(text("Name", "Shown in the diagram and the tests", "name", func(e *esg.Event) *string { return &e.Name }))
	f.Problems(in.aboutEvent("", ""))
	f.Wording(text("Action", "What the tester does", "action", func(e *esg.Event) *string { return &e.Action }), in.step)
	f.Wording(text("Expected result", "What should happen", "expect", func(e *esg.Event) *string { return &e.Expect }), in.step)
	in.addRules(f)
	f.Section("Planning")
	f.Planning(func() (esg.Priority, *esg.Minutes) { return in.event().Priority, in.event().Minutes }, func(p esg.Priority, m *esg.Minutes) edit.Edit {
		return in.setEvent(func(e *esg.Event) { e.Priority, e.Minutes = p, m })
	})
	f.Annotations(func() ([]string, string) { return in.event().Requirements, in.event().Notes }, func(requirements []string, notes string) edit.Edit {
		return in.setEvent(func(e *esg.Event) { e.Requirements, e.Notes = requirements, notes })
	})
	in.addAttributes(f)
	f.Section("Refinement")
	f.Actions(in.Enter, in.Refine, in.RefineWith, in.Inline, in.Detach)
	f.Name("Id, by which adapters know it", func() string { return in.event().ID }, func(id string) error {
		id = strings.TrimSpace(id)
		_, err := in.s.Type("", in.setEvent(func(e *esg.Event) { e.Name, e.ID = e.Label(), id }))
		if err == nil {
			in.s.Select(diagram.Selection{Nodes: []string{id}})
		}
		return err
	})
}

func (in *inspector) addRules(f *forms.Form) {
	f.Section("Data and rules")
	values := f.Button("", nil, func() { in.s.EnterTab(rules.ValuesTitle) })
	table := f.Button("", nil, func() { in.s.EnterTab(rules.TableTitle) })
	values.Importance, table.Importance = widget.MediumImportance, widget.MediumImportance
	both := parts.Pad(1, container.NewGridWithColumns(2, values, table))
	f.Add(both)
	f.OnUpdate(func() {
		e, valuesText, tableText := in.event(), "Add values", "Add a table"
		if len(e.Params) > 0 {
			valuesText = grid.Count(len(e.Params), "parameter")
		}
		if e.Table != nil {
			tableText = "Table: " + grid.Count(len(e.Table.Rules), "rule")
		}
		parts.SetVisible(both, e.Refinement == "" || len(e.Params) > 0 || e.Table != nil)
		if values.Text != valuesText || table.Text != tableText {
			values.SetText(valuesText)
			table.SetText(tableText)
		}
	})
	for _, name := range in.updated() {
		f.Expression(forms.Spec{
			Label: updateLabel(name), Advice: "Stays as it is", About: in.aboutEvent("update", name), Get: func() string { return in.event().Update[name] },
			Set: func(typed string) edit.Edit { return in.setUpdate(name, typed) },
		}, forms.Scope{Step: in.step, Check: func(source string) *expr.Error { return in.step().Scope(in.s.Project()).CheckUpdate(name, source) }})
	}
	f.Add(parts.Pad(1, f.Button(in.Update.Label, theme.ContentAddIcon(), in.Update.Try)))
	f.Check(in.Ends.Label, in.Ends.Checked, func(bool) { in.Ends.Try() })
}

func updateLabel(variable string) string { return "After this step, " + variable + " is" }

func (in *inspector) setUpdate(variable, source string) edit.Edit {
	return in.setEvent(func(e *esg.Event) { e.Update = edit.Updated(e.Update, variable, source) })
}

// chooseUpdate offers the variables that the event leaves alone, and a new one.
func (in *inspector) chooseUpdate() {
	in.ShowInspector()
	free := slices.DeleteFunc(slices.Clone(in.s.Project().Variables), func(v data.Variable) bool { return in.event().Update[v.Name] != "" })
	var names []string
	for _, v := range free {
		names = append(names, v.Name)
	}
	chosen := func(i int) {
		if i < len(free) {
			in.addUpdate(free[i])
		} else {
			forms.AskVariable(in.s, "", in.addUpdate)
		}
	}
	if len(free) == 0 {
		chosen(0)
	} else {
		names = append(names, "New variable…")
		parts.Search(in.window(), "Change a variable", "Part of its name", "Choose", func(query string) []int { return parts.Matching(names, query) },
			func(i int) parts.RowContent { return parts.RowContent{Text: names[i]} }, chosen)
	}
}

// addUpdate gives a variable the likeliest update, selected so that typing replaces it.
func (in *inspector) addUpdate(v data.Variable) {
	if _, ok := in.s.Do(in.setUpdate(v.Name, typed.LikelyUpdate(v, in.event().Params))); ok {
		in.pane.Form().Labelled(updateLabel(v.Name)).Enter()
	}
}
