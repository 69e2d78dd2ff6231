package machine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
	"eventour/app/model"
	"eventour/app/option"
	"eventour/app/typed"
	"eventour/esg"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

// updatable lists the variables, and then any other names that a function updates by mistake.
func updatable(m *xmachine.Machine, function int) []string {
	names := edit.Definition{Part: xmachine.VariablePart}.Names(m)
	for _, name := range slices.Sorted(maps.Keys(m.Functions[function].Update)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func functionShape(m *xmachine.Machine, function int) string {
	if function < 0 {
		return ""
	}
	return fmt.Sprintf("%q", updatable(m, function))
}

// functionFields adds all but the name of the function at a position, which can change while a transition's is typed.
func (f *form) functionFields(index func() int) {
	function := func() xmachine.Function {
		if i := index(); i >= 0 {
			return f.machine().Functions[i]
		}
		return xmachine.Function{}
	}
	replace := func(next xmachine.Function) edit.Edit {
		return edit.ReplaceFunction{Model: f.model(), Index: index(), Function: next}
	}
	mine := func(p model.Problem) bool { return p.Place.Part == xmachine.FunctionPart && p.Place.Index == index() }
	about := func(field, key string) func(model.Problem) bool {
		return func(p model.Problem) bool { return p.Place.Field == field && p.Place.Key == key && mine(p) }
	}
	text := func(label, advice, field string, of func(*xmachine.Function) *string) forms.Spec {
		return forms.Spec{Label: label, Advice: advice, About: about(field, ""), Get: func() string { return *of(new(function())) },
			Set: func(typed string) edit.Edit {
				next := function()
				*of(&next) = strings.TrimRight(typed, " ")
				return replace(next)
			}}
	}
	input := func() int { return inputNamed(f.machine(), function().Input) }
	setInput := func(name string) edit.Edit { return edit.SetInput{Model: f.model(), Function: index(), Input: name} }

	f.Problems(mine)
	f.Field(forms.Spec{Label: "Input: what the tester does", Get: func() string { return function().Input }, Set: setInput, About: about("input", "")},
		f.chooser("Choose the input", edit.Definition{Part: xmachine.InputPart}, setInput),
		f.link(func() edit.Definition { return edit.Definition{Part: xmachine.InputPart, Index: input()} }))
	step := func() edit.Step { return edit.Step{Model: f.model(), ID: function().Input} }
	f.Hint(func() string {
		var words []string
		params, _ := step().Params(f.s.Project())
		for _, p := range params {
			words = append(words, p.Name+" ("+parts.Shorten(typed.Domain(p), 40)+")")
		}
		if words == nil {
			return ""
		}
		return "With " + strings.Join(words, ", ") + "."
	})
	f.Expression(text("Guard: it fires only if", "Always. Or write, say, count < 3", "guard", func(f *xmachine.Function) *string { return &f.Guard }),
		forms.Scope{Step: step, Want: forms.Condition})
	f.Field(text("Output: what the system answers", "Such as Accepted", "output", func(f *xmachine.Function) *string { return &f.Output }))
	f.Expression(text("Returns: a value in the answer", "None. Or write, say, count + 1", "returns", func(f *xmachine.Function) *string { return &f.Returns }),
		forms.Scope{Step: step})
	for _, name := range updatable(f.machine(), index()) {
		f.Expression(forms.Spec{Label: "Update: " + name + " becomes", Advice: "Stays as it is", About: about("update", name),
			Get: func() string { return function().Update[name] },
			Set: func(source string) edit.Edit {
				next := function()
				next.Update = edit.Updated(next.Update, name, source)
				return replace(next)
			}}, forms.Scope{Step: step})
	}
	f.Add(f.Button("Add a variable to the memory…", theme.ContentAddIcon(), func() { forms.AskVariable(f.s, "", func(xmachine.Variable) {}) }))
	f.Section("The answer")
	f.Wording(text("What the tester sees", "Such as: The balance is {result}", "expect", func(f *xmachine.Function) *string { return &f.Expect }), step)
	f.Field(forms.Spec{Label: "Other outputs that are right", Advice: "None. Or write, say, 202, 204", Get: func() string { return strings.Join(function().Also, ", ") },
		Set: func(typed string) edit.Edit {
			next := function()
			next.Also = option.SplitList(typed)
			return replace(next)
		}})
	f.Check("The answer may hold more", func() bool { return function().Partial }, func(on bool) {
		next := function()
		next.Partial = on
		f.s.Do(replace(next))
	})
	f.Section("Planning")
	f.Planning(func() (esg.Priority, *esg.Minutes) { return function().Priority, function().Minutes }, func(p esg.Priority, m *esg.Minutes) edit.Edit {
		next := function()
		next.Priority, next.Minutes = p, m
		return replace(next)
	})
	f.Annotations(func() ([]string, string) { return function().Requirements, function().Notes }, func(requirements []string, notes string) edit.Edit {
		next := function()
		next.Requirements, next.Notes = requirements, notes
		return replace(next)
	})
}
