package machine

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/typed"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

// types are those that a parameter can have.
var types = []string{"int", "float", "bool", "string", "id"}

func (f *form) variableFields(index int) {
	initial := func() xmachine.Literal { return f.machine().Memory[index].Initial }
	f.Field(forms.Spec{Label: "Starts as", Grows: true, Get: func() string { return string(initial()) },
		About: func(p model.Problem) bool { return p.Place.Part == xmachine.VariablePart && p.Place.Index == index },
		Parse: func(text string) (edit.Edit, error) {
			value, err := typed.Value(text, "")
			return edit.SetVariable{Model: f.model(), Index: index, Initial: value}, err
		}})
	f.Hint(func() string {
		return "It holds " + typed.Holds(initial()) + `. What it starts as decides that: write 0 for a whole number, 0.0 for a decimal one, true or false, "a text", [] for a list, {} for a map, or {name: 0} for a record.`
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
	f.Problems(func(p model.Problem) bool { return p.Place.Part == xmachine.InputPart && p.Place.Index == index })
	f.Wording(forms.Spec{Label: "What the tester does", Advice: "Such as: Pay with {card}", Get: func() string { return f.machine().Inputs[index].Action },
		Set: func(typed string) edit.Edit { return edit.SetAction{Model: f.model(), Input: index, Text: typed} }},
		func() edit.Step { return edit.Step{Model: f.model(), ID: f.machine().Inputs[index].Name} })
	params := f.machine().Inputs[index].Params
	for i := range params {
		f.parameterFields(edit.Definition{Part: edit.ParameterPart, Index: index, Param: i})
	}
	if len(params) == 0 {
		f.Advice("A parameter is a value that is sent with the input, such as an amount. Eventour finds the values for the tests.")
	}
	f.Add(parts.Pad(1, f.Button("Add a parameter…", theme.ContentAddIcon(), func() {
		f.ask(edit.Define{Part: edit.ParameterPart, Input: index}, func(edit.Definition) {})
	})))
}

func (f *form) parameterFields(d edit.Definition) {
	param := func() xmachine.Param { return f.machine().Inputs[d.Index].Params[d.Param] }
	set := func(p xmachine.Param) edit.Edit {
		return edit.SetParam{Model: f.model(), Input: d.Index, Index: d.Param, Param: p}
	}
	about := func(fields ...string) func(model.Problem) bool {
		return func(p model.Problem) bool {
			return p.Place.Part == xmachine.InputPart && p.Place.Index == d.Index && p.Place.Key == param().Name && slices.Contains(fields, p.Place.Field)
		}
	}
	kind := typed.Kind(param())
	choice := &widget.Select{PlaceHolder: "Choose a type"}
	for _, name := range types {
		choice.Options = append(choice.Options, typed.TypeWords(name))
	}
	choice.SetSelectedIndex(slices.Index(types, kind))
	choice.OnChanged = func(string) { f.s.Do(set(edit.Retyped(param(), types[choice.SelectedIndex()]))) }
	name := f.NewField(f.renaming("Parameter", d, about("name", "type")))
	f.Add(parts.Pad(2, widget.NewSeparator()), parts.Caption("Parameter"),
		forms.Beside(name.Entry, container.New(parts.Width(140), choice), f.Button("", theme.DeleteIcon(), func() { f.remove(d) })), name.Remark())

	list := func(label, advice, field string, of func(*xmachine.Param) *[]xmachine.Literal) forms.Spec {
		return forms.Spec{Label: label, Advice: advice, Grows: true, About: about(field), Get: func() string { return typed.Join(*of(new(param())), ", ") },
			Parse: func(text string) (e edit.Edit, err error) {
				p := param()
				*of(&p), err = typed.Values(text, kind)
				return set(p), err
			}}
	}
	values := list("Its values", "Such as eur, usd", "values", func(p *xmachine.Param) *[]xmachine.Literal { return &p.Values })
	if kind == "id" {
		f.Field(forms.Spec{Label: "The id of", Advice: "As in newId(\"order\"), such as order", About: about("of"), Get: func() string { return param().Of },
			Set: func(typed string) edit.Edit {
				p := param()
				p.Of = typed
				return set(p)
			}})
		values.Label, values.Advice = "Ids that never exist", "0"
	}
	if kind == "int" || kind == "float" {
		bound := func(label, field string, of func(*xmachine.Param) *xmachine.Literal) forms.Spec {
			return forms.Spec{Label: label, About: about(field), Get: func() string { return string(*of(new(param()))) },
				Parse: func(text string) (e edit.Edit, err error) {
					p := param()
					if *of(&p) = ""; strings.TrimSpace(text) != "" {
						*of(&p), err = typed.Value(text, kind)
					}
					return set(p), err
				}}
		}
		least, most := f.Pair(bound("From", "min", func(p *xmachine.Param) *xmachine.Literal { return &p.Min }),
			bound("Up to", "max", func(p *xmachine.Param) *xmachine.Literal { return &p.Max }))
		f.OnUpdate(func() {
			parts.SetEnabled(least, len(param().Values) == 0)
			parts.SetEnabled(most, len(param().Values) == 0)
		})
		values.Label, values.Advice = "Or only these values", "Such as 10, 20, 50"
	}
	if kind != "bool" || len(param().Values) > 0 {
		f.Field(values)
		f.Field(list("Values that it must refuse", "None", "invalid", func(p *xmachine.Param) *[]xmachine.Literal { return &p.Invalid }))
	}
}
