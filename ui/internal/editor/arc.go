package editor

import (
	"fmt"

	"eventour/app/edit"
	"eventour/app/model"
	"eventour/esg"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/parts"
	"eventour/xmachine/expr"
)

const guardLabel = "Guard: taken only if"

// arc returns the arc that is selected alone, or nil.
func (e *Editor) arc() *esg.Arc {
	if place, g := e.s.Place(), e.graph(); g != nil && len(place.Edges) == 1 && len(place.Nodes) == 0 {
		return &g.Arcs[place.Edges[0]]
	}
	return nil
}

// setArc returns the edit that change makes to an arc.
func (e *Editor) setArc(at int, change func(*esg.Arc)) edit.Edit {
	arc := e.graph().Arcs[at]
	change(&arc)
	return edit.SetArc{Model: e.model(), Arc: at, To: arc}
}

// source returns the step that the selected arc leaves.
func (e *Editor) source() edit.Step { return edit.Step{Model: e.model(), ID: e.arc().From} }

func (in *inspector) ofArc(f *forms.Form) {
	at := in.s.Place().Edges[0]
	text := func(label, advice string, of func(*esg.Arc) *string) forms.Spec {
		return forms.Spec{Label: label, Advice: advice, Get: func() string { return *of(in.arc()) },
			Set: func(typed string) edit.Edit { return in.setArc(at, func(a *esg.Arc) { *of(a) = typed }) }}
	}
	f.Note(func() string {
		return fmt.Sprintf("From %s to %s.", edit.Label(in.graph(), in.arc().From), edit.Label(in.graph(), in.arc().To))
	})
	guard := text(guardLabel, "Always. Or write, say, total > 100", func(a *esg.Arc) *string { return &a.Guard })
	guard.About = func(p model.Problem) bool { return p.Edge == at }
	field := f.Expression(guard, forms.Scope{Step: in.source, Guard: true, Want: forms.Condition, Check: func(source string) *expr.Error {
		return in.source().Scope(in.s.Project()).CheckGuard(source)
	}})
	f.Actions(parts.Action{Label: "Pick a condition…", Do: field.Pick})
	f.Field(text("Label", "Words for the tester, drawn on the arc", func(a *esg.Arc) *string { return &a.Label }))
	f.Actions(in.LabelToGuard)
	notes := text("Notes", "", func(a *esg.Arc) *string { return &a.Notes })
	notes.Rows = 2
	f.Field(notes)
	f.Actions(in.Straighten, in.Delete)
}

// editGuard puts the cursor in the selected arc's guard, and returns that field.
func (e *Editor) editGuard() *forms.Field {
	e.ShowInspector()
	field := e.inspector.pane.Form().Labelled(guardLabel)
	field.Enter()
	return field
}

// labelToGuard reads the selected arc's label as a condition. One that is only words stays, and gets a guard picked for it.
func (e *Editor) labelToGuard() {
	question := ""
	for _, event := range e.graph().Events {
		if event.ID == e.arc().From {
			question = event.Label()
		}
	}
	guard := e.source().Terms(e.s.Project()).WithValid().Guard(e.arc().Label, question)
	if guard == "" {
		e.editGuard().Pick()
		return
	}
	e.s.Do(e.setArc(e.s.Place().Edges[0], func(a *esg.Arc) { a.Guard, a.Label = guard, "" }))
	e.editGuard()
}
