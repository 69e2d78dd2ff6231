package forms

import (
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/about"
	"eventour/ui/internal/parts"
)

// Annotations adds the requirements and the notes of an element.
func (f *Form) Annotations(get func() ([]string, string), set func(requirements []string, notes string) edit.Edit) {
	requirements := func() []string { r, _ := get(); return r }
	notes := func() string { _, n := get(); return n }
	f.Field(Spec{Label: "Requirements", Advice: "Such as REQ-1, REQ-7", Get: func() string { return strings.Join(requirements(), ", ") },
		Set: func(typed string) edit.Edit { return set(parts.SplitList(typed), notes()) }})
	f.Field(Spec{Label: "Notes", Rows: 2, Get: notes, Set: func(typed string) edit.Edit { return set(requirements(), typed) }})
}

// Planning adds the priority and the minutes of an event or a function, side by side.
func (f *Form) Planning(get func() (esg.Priority, *esg.Minutes), set func(esg.Priority, *esg.Minutes) edit.Edit) {
	priority := parts.NewPrioritySelect(func(chosen esg.Priority) {
		_, minutes := get()
		f.session().Do(set(chosen, minutes))
	})
	minutes := f.NewField(Spec{Label: "Minutes", Advice: "It takes",
		Get: func() string { _, minutes := get(); return minutes.String() },
		Parse: func(typed string) (edit.Edit, error) {
			priority, _ := get()
			minutes, err := esg.ParseMinutes(typed)
			return set(priority, minutes), err
		}})
	f.Add(container.NewGridWithColumns(2, parts.Caption("Priority"), parts.Caption(minutes.label)),
		container.NewGridWithColumns(2, priority.Select, minutes.Entry), minutes.Remark())
	f.OnUpdate(func() {
		now, _ := get()
		priority.Fill(now)
	})
}

// Overview adds what is said of a whole graph or machine: its notes and, for the one that is tested, its preconditions.
func (f *Form) Overview(preconditions func() string) {
	s := f.session()
	f.Note(func() string { return about.Text(s) })
	if len(s.Trail().Within) == 0 {
		f.Field(Spec{Label: "Before each test", Advice: "Such as: nobody is signed in", Grows: true, Get: preconditions,
			Set: func(typed string) edit.Edit { return edit.SetPreconditions{Model: s.Place().Model, Text: typed} }})
	}
	f.Actions(about.Action(s))
}

// Wording adds a text that the tester reads, with a menu of the values that can stand in it.
func (f *Form) Wording(s Spec, step func() edit.Step) {
	s.Rows = 2
	menu := f.Button("", theme.ListIcon(), nil)
	x := f.Field(s, menu)
	menu.OnTapped = func() {
		var actions []parts.Action
		for _, term := range step().Terms(f.session().Project()).Shown() {
			actions = append(actions, parts.Action{Label: "The value of " + parts.Shorten(term.Name.Name, 40), Do: func() { x.Insert("{" + term.Name.Name + "}") }})
		}
		parts.DropMenu(f.canvas(), menu, actions)
	}
	f.OnUpdate(func() {
		params, _ := step().Params(f.session().Project())
		if some := len(params)+len(edit.Variables(f.session().Project(), step().Model)) > 0; some != menu.Visible() {
			parts.SetVisible(menu, some)
			parts.Relayout(x.row)
		}
	})
}
