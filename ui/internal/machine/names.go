package machine

import (
	"fmt"
	"strings"

	"eventour/app/edit"
	"eventour/app/model"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

var nameAdvice = map[xmachine.Part]string{
	xmachine.FunctionPart: "How the system handles an input, such as WITHDRAW. Put it on a transition afterwards.",
	xmachine.InputPart:    "Something that a tester does to the system, such as withdraw.",
	xmachine.VariablePart: "A value that the system remembers, such as balance. It starts as 0.",
	edit.ParameterPart:    "A value that is sent with the input, such as amount.",
}

// ask asks for the name of a new definition, and adds it.
func (p *plugin) ask(e edit.Define, added func(edit.Definition)) {
	e.Model = p.model()
	parts.Prompt(p.s.Window.Canvas(), "Name of the new "+string(e.Part), nameAdvice[e.Part], "", "Add", func(name string) error {
		e.Name = name
		_, err := p.s.Type("", e)
		if d := (edit.Definition{Part: e.Part}); err == nil {
			d.Index = len(d.Names(p.s.Machine())) - 1
			added(d)
		}
		return err
	})
}

// renaming describes the field for a definition's name.
func (f *form) renaming(label string, d edit.Definition, about func(model.Problem) bool) forms.Spec {
	return forms.Spec{Label: label, About: about, Get: func() string { name, _ := d.Name(f.machine()); return name },
		Set: func(typed string) edit.Edit { return edit.RenameDefinition{Model: f.model(), Definition: d, To: typed} }}
}

// usage says in a sentence what uses a definition, or returns "" if nothing does.
func usage(m *xmachine.Machine, d edit.Definition) string {
	const most = 4
	users := d.Users(m)
	if len(users) == 0 {
		return ""
	}
	var names []string
	lead, states := "Used by ", labels(m)
	for _, i := range users[:min(len(users), most)] {
		if d.Part == xmachine.FunctionPart {
			t := m.Transitions[i]
			lead, names = "On "+grid.Count(len(users), "transition")+": ", append(names, parts.Shorten(states[t.From], 30)+" to "+parts.Shorten(states[t.To], 30))
		} else {
			names = append(names, parts.Shorten(m.Functions[i].Name, 30))
		}
	}
	if len(users) > most {
		return lead + strings.Join(names, ", ") + " and " + grid.Int(len(users)-most).Text + " more."
	}
	return lead + strings.Join(names, ", ") + "."
}

// transitionsUsing returns the transitions of a function, or those of the functions that use another definition.
func transitionsUsing(m *xmachine.Machine, d edit.Definition) []int {
	users := d.Users(m)
	if d.Part == xmachine.FunctionPart {
		return users
	}
	functions := map[string]bool{}
	for _, i := range users {
		functions[m.Functions[i].Name] = true
	}
	var arcs []int
	for i, t := range m.Transitions {
		if functions[t.Function] {
			arcs = append(arcs, i)
		}
	}
	return arcs
}

var consequences = map[xmachine.Part]string{
	xmachine.FunctionPart: "Its transitions are deleted with it.",
	xmachine.InputPart:    "Each of its functions will be a problem until you give it another input.",
	xmachine.VariablePart: "Its updates are deleted with it. Any expression that reads it will be a problem until you change that.",
	edit.ParameterPart:    "Any expression that reads it will be a problem until you change that.",
}

// remove deletes a definition, after a question if anything uses it.
func (p *plugin) remove(d edit.Definition) {
	m := p.s.Machine()
	remove := func() { p.s.Do(edit.DeleteDefinition{Model: m.Name, Definition: d}) }
	name, _ := d.Name(m)
	if used := usage(m, d); used != "" {
		p.s.Confirm(fmt.Sprintf("Delete the %s %s?", d.Part, parts.Shorten(name, 30)), used+"\n\n"+consequences[d.Part], "Delete", remove)
	} else {
		remove()
	}
}
