package machine

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/edit"
	"eventour/app/typed"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

// The types of a parameter, as in the file and in words.
var (
	types     = []string{"int", "float", "bool", "string"}
	typeWords = []string{"Whole number", "Decimal number", "True or false", "Text"}
)

// domain says briefly which values a parameter takes.
func domain(p xmachine.Param) string {
	switch {
	case len(p.Values) > 0:
		return parts.Shorten(typed.Join(p.Values[:min(len(p.Values), 20)], ", "), 30)
	case typed.Kind(p) == "bool":
		return "true or false"
	case p.Min == "" || p.Max == "":
		return "no values yet"
	}
	return fmt.Sprintf("%s to %s", p.Min, p.Max)
}

// typeOf says in words what an initial value makes of its variable.
func typeOf(value xmachine.Literal) string {
	switch {
	case value == "":
		return ""
	case value[0] == '"':
		return "It holds a text."
	case value[0] == '[':
		return "It holds a list."
	case value == "true" || value == "false":
		return "It holds true or false."
	case strings.ContainsAny(string(value), ".eE"):
		return "It holds a decimal number."
	}
	return "It holds a whole number."
}

func (f *form) variableFields(index int) {
	initial := func() xmachine.Literal { return f.machine().Memory[index].Initial }
	f.field(spec{label: "Starts as", grows: true, get: func() string { return string(initial()) },
		about: func(at xmachine.Place) bool { return at.Part == xmachine.VariablePart && at.Index == index },
		parse: func(text string) (edit.Edit, error) {
			value, err := typed.Value(text, "")
			return edit.SetVariable{Model: f.model(), Index: index, Initial: value}, err
		}})
	f.hint(func() string {
		return typeOf(initial()) + ` What it starts as decides that: write 0 for a whole number, 0.0 for a decimal one, true or false, "a text", or [] for a list.`
	})
}

func inputShape(in xmachine.Input) string {
	shape := ""
	for _, p := range in.Params {
		shape += p.Type + ","
	}
	return shape
}

func (f *form) inputFields(index int) {
	f.problems(func(at xmachine.Place) bool { return at.Part == xmachine.InputPart && at.Index == index })
	params := f.machine().Inputs[index].Params
	for i := range params {
		f.parameterFields(edit.Definition{Part: edit.ParameterPart, Index: index, Param: i})
	}
	if len(params) == 0 {
		f.advice("A parameter is a value that is sent with the input, such as an amount. Eventour finds the values for the tests.")
	}
	f.add(parts.Pad(1, f.button("Add a parameter…", theme.ContentAddIcon(), func() {
		f.sheet.ask(edit.Define{Part: edit.ParameterPart, Input: index}, func(edit.Definition) {})
	})))
}

func (f *form) parameterFields(d edit.Definition) {
	param := func() xmachine.Param { return f.machine().Inputs[d.Index].Params[d.Param] }
	set := func(p xmachine.Param) edit.Edit {
		return edit.SetParam{Model: f.model(), Input: d.Index, Index: d.Param, Param: p}
	}
	about := func(fields ...string) func(xmachine.Place) bool {
		return func(at xmachine.Place) bool {
			return at.Part == xmachine.InputPart && at.Index == d.Index && at.Key == param().Name && slices.Contains(fields, at.Field)
		}
	}
	kind := typed.Kind(param())
	choice := &widget.Select{Options: typeWords, PlaceHolder: "Choose a type"}
	choice.SetSelectedIndex(slices.Index(types, kind))
	choice.OnChanged = func(string) { f.sheet.s.Do(set(edit.Retyped(param(), types[choice.SelectedIndex()]))) }
	name := f.newField(f.renaming("Parameter", d, about("name", "type")))
	f.add(parts.Pad(2, widget.NewSeparator()), parts.Caption("Parameter"),
		beside(name.Entry, container.New(parts.Width(140), choice), f.button("", theme.DeleteIcon(), func() { f.sheet.remove(d) })), name.remark.box)

	values := spec{label: "Its values", advice: "Such as eur, usd", grows: true, about: about("values"),
		get: func() string { return typed.Join(param().Values, ", ") },
		parse: func(text string) (e edit.Edit, err error) {
			p := param()
			p.Values, err = typed.Values(text, kind)
			return set(p), err
		}}
	if kind == "int" || kind == "float" {
		bound := func(label, field string, of func(*xmachine.Param) *xmachine.Literal) *field {
			x := f.newField(spec{label: label, about: about(field), get: func() string { return string(*of(new(param()))) },
				parse: func(text string) (e edit.Edit, err error) {
					p := param()
					if *of(&p) = ""; strings.TrimSpace(text) != "" {
						*of(&p), err = typed.Value(text, kind)
					}
					return set(p), err
				}})
			f.updates = append(f.updates, func() { parts.SetEnabled(x, len(param().Values) == 0) })
			return x
		}
		least := bound("From", "min", func(p *xmachine.Param) *xmachine.Literal { return &p.Min })
		most := bound("Up to", "max", func(p *xmachine.Param) *xmachine.Literal { return &p.Max })
		f.add(container.NewGridWithColumns(2, parts.Caption(least.label), parts.Caption(most.label)),
			container.NewGridWithColumns(2, least.Entry, most.Entry), least.remark.box, most.remark.box)
		values.label, values.advice = "Or only these values", "Such as 10, 20, 50"
	}
	if kind != "bool" || len(param().Values) > 0 {
		f.field(values)
	}
}
