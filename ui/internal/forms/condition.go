package forms

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/edit"
	"eventour/app/typed"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
	"eventour/xmachine/data"
)

// A picker is the dialog in which a condition is put together from menus.
type picker struct {
	*expression
	terms typed.Terms
	// given is the field's text, which the condition is joined to.
	given string

	join, term, relation *grid.Menu
	value                *parts.Entry
	values               *widget.Button
	valueRow             fyne.CanvasObject
	preview              *widget.Label
	content              *fyne.Container
}

var joins = []string{"and", "or", "in place of that"}

// Pick opens the dialog that puts a condition together from menus, for a field that [Form.Expression] made.
func (x *Field) Pick() {
	s := x.form.session()
	p := &picker{expression: x.expression, terms: x.expression.terms(), given: strings.TrimSpace(x.Text)}
	if params, _ := p.Step().Params(s.Project()); !slices.ContainsFunc(params, func(p data.Param) bool { return len(p.Invalid) > 0 }) {
		p.terms = p.Step().Terms(s.Project())
	}
	if p.terms = p.terms.Shown(); len(p.terms) == 0 {
		AskVariable(s, "", func(data.Variable) { x.Pick() })
		return
	}
	var dialog *parts.Dialog
	accept := func() {
		if condition, err := p.condition(); err != nil {
			parts.SetError(p.preview, err.Error())
		} else {
			dialog.Close()
			x.Replace(condition)
		}
	}
	dialog = parts.ShowDialog(s.Window.Canvas(), cmp.Or(x.label, "Condition"), p.build(), fyne.NewSize(620, 0),
		parts.Choice{Label: "New variable…", Do: func() { AskVariable(s, "", func(data.Variable) { x.Pick() }) }},
		parts.Choice{Label: "Cancel"}, parts.Choice{Label: "OK", Do: accept, Stay: true})
	p.value.OnKey, p.value.OnSubmitted = dialog.Escape, func(string) { accept() }
	for _, menu := range []*grid.Menu{p.join, p.term, p.relation} {
		menu.OnKey = func(key fyne.KeyName) bool { return dialog.Enter(key) || dialog.Escape(key) }
	}
	s.Window.Canvas().Focus(p.term)
}

func (p *picker) build() fyne.CanvasObject {
	changed := func(int) { p.update() }
	p.join, p.relation, p.term = grid.NewMenu(changed), grid.NewMenu(changed), grid.NewMenu(func(int) { p.chooseTerm() })
	p.value, p.preview = parts.NewEntry("A value", 1), parts.Hint("")
	p.value.OnChanged = func(string) { p.update() }
	p.values = &widget.Button{Icon: theme.MenuDropDownIcon()}
	p.values.OnTapped = func() {
		values := p.knownValues()
		parts.Choose(p.field.form.canvas(), p.values, "Choose the value", values, func(i int) { p.value.SetText(values[i]) })
	}
	var names []string
	for _, term := range p.terms {
		names = append(names, term.Name.Name)
	}
	p.join.Fill(0, joins...)
	p.term.Fill(0, names...)
	p.valueRow = container.NewBorder(nil, nil, nil, p.values, p.value)
	p.content = container.NewVBox(container.NewBorder(nil, nil, container.NewHBox(p.term, p.relation), nil, p.valueRow), p.preview)
	if p.given != "" {
		p.content.Objects = slices.Insert[[]fyne.CanvasObject, fyne.CanvasObject](p.content.Objects, 0, container.NewBorder(nil, nil, nil, p.join, parts.Line(p.given)))
	}
	p.chooseTerm()
	return parts.Pad(3, p.content)
}

func (p *picker) chosen() typed.Term { return p.terms[p.term.SelectedIndex()] }

// knownValues lists what the chosen term is known to take, and the other terms of its type.
func (p *picker) knownValues() (values []string) {
	for _, value := range p.chosen().Values {
		values = append(values, typed.Plain(value))
	}
	for _, other := range p.terms {
		if other.Type == p.chosen().Type && other.Name != p.chosen().Name {
			values = append(values, other.Name.Name)
		}
	}
	return values
}

func (p *picker) chooseTerm() {
	var words []string
	for _, r := range p.chosen().Relations() {
		words = append(words, r.Words)
	}
	p.relation.Fill(0, words...)
	if p.value.Fill(""); len(p.chosen().Values) > 0 {
		p.value.Fill(p.knownValues()[0])
	}
	p.update()
}

func (p *picker) condition() (string, error) {
	relation := p.chosen().Relations()[p.relation.SelectedIndex()]
	if relation.TakesValue() && strings.TrimSpace(p.value.Text) == "" {
		return "", errors.New("Give a value to compare with.")
	}
	condition, err := p.terms.Condition(p.chosen(), relation, p.value.Text)
	if join := p.join.SelectedIndex(); join < len(joins)-1 {
		// Of a constraint in several parts, the last one is added to.
		earlier, last := "", p.given
		if i := strings.LastIndex(last, ";"); i >= 0 && p.terms.Check(last, Condition()) != nil {
			earlier, last = last[:i+1]+" ", strings.TrimSpace(last[i+1:])
		}
		condition = earlier + typed.Joined(joins[join], last, condition)
	}
	return condition, err
}

func (p *picker) update() {
	parts.SetVisible(p.valueRow, p.chosen().Relations()[p.relation.SelectedIndex()].TakesValue())
	parts.SetVisible(p.values, len(p.knownValues()) > 0)
	text := p.chosen().Name.Name + ": " + p.chosen().Meaning + "."
	if condition, err := p.condition(); err == nil {
		text += "  Written as: " + condition
	}
	p.preview.Importance, p.preview.Text = widget.LowImportance, parts.Shorten(text, 180)
	p.content.Refresh()
}

// variableKinds are what a new variable can hold, with what it then starts as.
var variableKinds = []struct {
	words   string
	initial data.Literal
}{{"A whole number, starting as 0", "0"}, {"True or false, starting as false", "false"}, {"A text, starting empty", `""`}, {"A decimal number, starting as 0.0", "0.0"}}

// AskVariable asks for the name and the kind of a new variable of the model shown, and adds it.
func AskVariable(s *session.Session, suggested string, added func(data.Variable)) {
	var dialog *parts.Dialog
	name, kind := parts.NewEntry("Such as total or signed in", 1), grid.NewMenu(func(int) {})
	note := parts.Hint("A variable is something that the system remembers. Steps change it, and guards ask about it.")
	var words []string
	for _, k := range variableKinds {
		words = append(words, k.words)
	}
	kind.Fill(0, words...)
	accept := func() {
		model, v := s.Place().Model, data.Variable{Name: typed.Name(name.Text), Initial: variableKinds[kind.SelectedIndex()].initial}
		if v.Name == "" {
			parts.SetError(note, "Give the variable a name.")
		} else if _, err := s.Type("", edit.SetVariables{Model: model, Variables: append(slices.Clip(edit.Variables(s.Project(), model)), v)}); err != nil {
			parts.SetError(note, err.Error())
		} else {
			dialog.Close()
			added(v)
		}
	}
	content := container.NewVBox(parts.Caption("Name"), name, parts.Caption("It holds"), kind, note)
	dialog = parts.ShowDialog(s.Window.Canvas(), "New variable", parts.Pad(3, content), fyne.NewSize(460, 0),
		parts.Choice{Label: "Cancel"}, parts.Choice{Label: "Add", Do: accept, Stay: true})
	name.OnKey, name.OnSubmitted = dialog.Escape, func(string) { accept() }
	kind.OnKey = func(key fyne.KeyName) bool { return dialog.Enter(key) || dialog.Escape(key) }
	name.SetText(suggested)
	s.Window.Canvas().Focus(name)
	name.SelectAll()
}
