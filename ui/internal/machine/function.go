package machine

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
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
	mine := func(at xmachine.Place) bool { return at.Part == xmachine.FunctionPart && at.Index == index() }
	about := func(field, key string) func(xmachine.Place) bool {
		return func(at xmachine.Place) bool { return at.Field == field && at.Key == key && mine(at) }
	}
	text := func(label, advice, field string, of func(*xmachine.Function) *string) spec {
		return spec{label: label, advice: advice, about: about(field, ""), get: func() string { return *of(new(function())) },
			set: func(typed string) edit.Edit {
				next := function()
				*of(&next) = strings.TrimRight(typed, " ")
				return replace(next)
			}}
	}
	input := func() int { return inputNamed(f.machine(), function().Input) }
	setInput := func(name string) edit.Edit { return edit.SetInput{Model: f.model(), Function: index(), Input: name} }

	f.problems(mine)
	f.field(spec{label: "Input: what the tester does", get: func() string { return function().Input }, set: setInput, about: about("input", "")},
		f.chooser("Choose the input", edit.Definition{Part: xmachine.InputPart}, setInput),
		f.link(func() edit.Definition { return edit.Definition{Part: xmachine.InputPart, Index: input()} }))
	f.hint(func() string {
		var params []string
		for _, p := range parameters(f.machine(), input()) {
			params = append(params, p.Name+" ("+domain(p)+")")
		}
		if params == nil {
			return ""
		}
		return "With " + strings.Join(params, ", ") + "."
	})
	f.expression(text("Guard: it fires only if", "Always. Or write, say, count < 3", "guard", func(f *xmachine.Function) *string { return &f.Guard }), input)
	f.field(text("Output: what the system answers", "Such as Accepted", "output", func(f *xmachine.Function) *string { return &f.Output }))
	f.expression(text("Returns: a value in the answer", "None. Or write, say, count + 1", "returns", func(f *xmachine.Function) *string { return &f.Returns }), input)
	for _, name := range updatable(f.machine(), index()) {
		f.expression(spec{label: "Update: " + name + " becomes", advice: "Stays as it is", about: about("update", name),
			get: func() string { return function().Update[name] },
			set: func(typed string) edit.Edit { return replace(edit.Updating(function(), name, typed)) }}, input)
	}
	f.add(f.button("Add a variable to the memory…", theme.ContentAddIcon(), func() {
		f.sheet.ask(edit.Define{Part: xmachine.VariablePart}, func(edit.Definition) {})
	}))
	f.planning(function, replace)
	f.annotations(func() ([]string, string) { return function().Requirements, function().Notes }, func(requirements []string, notes string) edit.Edit {
		next := function()
		next.Requirements, next.Notes = requirements, notes
		return replace(next)
	})
}

func parameters(m *xmachine.Machine, input int) []xmachine.Param {
	if input < 0 {
		return nil
	}
	return m.Inputs[input].Params
}

// expression adds a field with a menu of what can be written in it, given the position of the function's input.
func (f *form) expression(s spec, input func() int) {
	menu := f.button("", theme.ListIcon(), nil)
	s.grows = true
	x := f.field(s, menu)
	menu.OnTapped = func() { parts.DropMenu(f.canvas(), menu, x.vocabulary(f.machine(), input())) }
	x.remark.mend = func(name string) []fyne.CanvasObject {
		define := func(label string, part xmachine.Part, says string) fyne.CanvasObject {
			return f.button(label, nil, func() {
				if _, ok := f.sheet.s.Do(edit.Define{Model: f.model(), Part: part, Input: input(), Name: name}); ok {
					f.sheet.s.Notify(name + says)
				}
			})
		}
		return []fyne.CanvasObject{
			define("Add as variable", xmachine.VariablePart, " starts as 0. You can change that under Definitions > Memory."),
			define("Add as parameter", edit.ParameterPart, " is a whole number from 0 to 100. You can change that with the arrow beside the input."),
		}
	}
}

// phrases are the parts of expressions, under a heading, each with its meaning.
var phrases = []struct {
	heading string
	items   [][2]string
}{
	{"Compare", [][2]string{{" == ", "equals"}, {" != ", "differs from"}, {" < ", "is less than"}, {" <= ", "is at most"},
		{" > ", "is more than"}, {" >= ", "is at least"}, {" in []", "is one of"}}},
	{"Combine", [][2]string{{" and ", "both hold"}, {" or ", "one or both hold"}, {"not ()", "does not hold"}, {"true", "yes"}, {"false", "no"}}},
	{"Calculate", [][2]string{{" + ", "plus"}, {" - ", "minus"}, {" * ", "times"}, {" / ", "divided by"}, {" % ", "remainder"},
		{"int()", "without its fraction"}, {"abs()", "without its sign"}, {"min()", "the least of"}, {"max()", "the greatest of"}}},
	{"Lists and texts", [][2]string{{"len()", "the length of"}, {"append()", "a list, with an item added"}, {"first()", "the first item"},
		{"last()", "the last item"}, {"[1:]", "without the first item"}, {"sum()", "the sum of"}, {" contains ", "has this text in it"}}},
}

// vocabulary offers the names in scope and the phrases, to insert at the cursor.
func (x *field) vocabulary(m *xmachine.Machine, input int) []parts.Action {
	item := func(text, meaning string) parts.Action {
		return parts.Action{Label: parts.Shorten(text, 40) + "   –   " + meaning, Do: func() { x.insert(text) }}
	}
	var actions []parts.Action
	for _, p := range parameters(m, input) {
		actions = append(actions, item(p.Name, "parameter, "+domain(p)))
	}
	for _, v := range m.Memory {
		actions = append(actions, item(v.Name, "variable, starts as "+parts.Shorten(cmp.Or(string(v.Initial), "nothing"), 20)))
	}
	if actions == nil {
		actions = []parts.Action{{Label: "No variables or parameters yet"}}
	}
	actions = append(actions, parts.Action{})
	for _, group := range phrases {
		menu := parts.Action{Label: group.heading}
		for _, phrase := range group.items {
			menu.Children = append(menu.Children, item(phrase[0], phrase[1]))
		}
		actions = append(actions, menu)
	}
	return actions
}
