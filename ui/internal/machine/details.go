package machine

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/app/model"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

// details is the inspector of what is selected in the diagram.
type details struct {
	*plugin
	*forms.Pane
	title *widget.Label
}

func (d *details) build() fyne.CanvasObject {
	d.title = parts.Heading("")
	return container.NewBorder(d.title, nil, nil, nil, d.Build())
}

func (d *details) update() {
	m, place := d.s.Machine(), d.s.Place()
	if m == nil {
		d.Drop()
		return
	}
	title := parts.OneLine(m.Name)
	switch size := len(place.Nodes) + len(place.Edges); {
	case size == 0:
		d.show(d.Pane, "machine", fmt.Sprint(len(m.Invariants)), (*form).ofMachine)
	case size > 1:
		title = grid.Int(size).Text + " selected"
		d.show(d.Pane, "several", "", func(f *form) { f.Advice("Select one state or one transition to see its details.") })
	case len(place.Nodes) == 1:
		title = "State"
		d.show(d.Pane, "state "+place.Nodes[0], "", func(f *form) { f.ofState(place.Nodes[0]) })
	default:
		arc, names := place.Edges[0], labels(m)
		t := m.Transitions[arc]
		title = fmt.Sprintf("From %s to %s", parts.Shorten(names[t.From], 40), parts.Shorten(names[t.To], 40))
		d.show(d.Pane, fmt.Sprint("transition ", arc), functionShape(m, functionNamed(m, t.Function)), func(f *form) { f.ofTransition(arc) })
	}
	if title != d.title.Text {
		d.title.SetText(title)
	}
}

func functionNamed(m *xmachine.Machine, name string) int {
	return slices.IndexFunc(m.Functions, func(f xmachine.Function) bool { return f.Name == name })
}

func inputNamed(m *xmachine.Machine, name string) int {
	return slices.IndexFunc(m.Inputs, func(in xmachine.Input) bool { return in.Name == name })
}

func (f *form) ofMachine() {
	f.Hint(func() string {
		m := f.machine()
		if len(m.Transitions) == 0 {
			return "Draw the states, and the transitions between them. Then select a transition to say which input fires it, and what the system answers."
		}
		return fmt.Sprintf("%s, %s and %s. Select a state or a transition to see its details.",
			grid.Count(len(m.States), "state"), grid.Count(len(m.Transitions), "transition"), grid.Count(len(m.Inputs), "input"))
	})
	f.Problems(func(p model.Problem) bool { return p.Place.Part == xmachine.MachinePart && p.Place.Field == "initial" })
	f.Overview(func() string { return f.machine().Preconditions })
	f.invariantFields()
}

func (f *form) invariantFields() {
	set := func(to []string) edit.Edit { return edit.SetInvariants{Model: f.model(), To: to} }
	f.Section("Invariants")
	for i := range f.machine().Invariants {
		f.Expression(forms.Spec{Label: "After every step", Advice: "Such as balance >= 0", Get: func() string { return f.machine().Invariants[i] },
			About: func(p model.Problem) bool { return p.Place.Field == "invariants" && p.Place.Index == i },
			Set: func(source string) edit.Edit {
				return set(slices.Replace(slices.Clone(f.machine().Invariants), i, i+1, source))
			}}, forms.Scope{Step: func() edit.Step { return edit.Step{Model: f.model()} }, Want: forms.Condition})
		f.Add(f.Button("Delete this invariant", theme.DeleteIcon(), func() {
			f.s.Do(set(slices.Concat(f.machine().Invariants[:i], f.machine().Invariants[i+1:])))
		}))
	}
	f.Add(f.Button("Add an invariant", theme.ContentAddIcon(), func() { f.s.Do(set(append(slices.Clip(f.machine().Invariants), ""))) }))
}

func (f *form) ofState(id string) {
	s := f.s
	state := func() xmachine.State {
		states := f.machine().States
		return states[slices.IndexFunc(states, func(s xmachine.State) bool { return s.ID == id })]
	}
	set := func(change func(*xmachine.State)) edit.Edit {
		next := state()
		change(&next)
		return edit.SetState{Model: f.model(), ID: id, State: next}
	}
	f.Field(forms.Spec{Label: "Name", Advice: id, Get: func() string { return state().Label() },
		Set: func(typed string) edit.Edit { return edit.Rename{Model: f.model(), Node: id, Name: typed} }})
	f.Check("Initial state, where every test starts", func() bool { return f.machine().Initial == id }, func(on bool) {
		if on {
			s.Do(edit.SetInitial{Model: f.model(), State: id})
		} else {
			s.Notify("A machine needs an initial state. Select another state, and make that the initial one.")
		}
	})
	f.Problems(func(p model.Problem) bool { return p.Place.Part == xmachine.StatePart && p.Place.Name == id })
	f.Annotations(func() ([]string, string) { return state().Requirements, state().Notes }, func(requirements []string, notes string) edit.Edit {
		return set(func(s *xmachine.State) { s.Requirements, s.Notes = requirements, notes })
	})
	f.Name("Id, by which exported tests know it", func() string { return id }, func(typed string) error {
		typed = strings.TrimSpace(typed)
		_, err := s.Type("", set(func(s *xmachine.State) { s.Name, s.ID = s.Label(), typed }))
		if err == nil {
			s.Select(diagram.Selection{Nodes: []string{typed}})
		}
		return err
	})
}

func (f *form) ofTransition(arc int) {
	name := func() string { return f.machine().Transitions[arc].Function }
	function := func() int { return functionNamed(f.machine(), name()) }
	set := func(name string) edit.Edit { return edit.SetFunction{Model: f.model(), Arc: arc, Function: name} }
	f.Field(forms.Spec{Label: "Function", Advice: "A new name, or one that the machine has", Get: name, Set: set,
		About: func(p model.Problem) bool { return p.Place.Part == xmachine.TransitionPart && p.Place.Index == arc }},
		f.chooser("Choose the function", edit.Definition{Part: xmachine.FunctionPart}, set),
		f.link(func() edit.Definition { return edit.Definition{Part: xmachine.FunctionPart, Index: function()} }))
	if function() < 0 {
		return
	}
	f.Hint(func() string {
		if others := len(edit.Definition{Part: xmachine.FunctionPart, Index: function()}.Users(f.machine())) - 1; others > 0 {
			return "What follows is shared with " + grid.Count(others, "other transition") + "."
		}
		return ""
	})
	f.functionFields(function)
}

// link returns a button that opens a definition.
func (f *form) link(to func() edit.Definition) fyne.CanvasObject {
	b := f.Button("", theme.NavigateNextIcon(), func() { f.definitions.open(to()) })
	f.OnUpdate(func() { parts.SetEnabled(b, to().Index >= 0) })
	return b
}
