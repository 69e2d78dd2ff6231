package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/esg"
	"eventour/ui/internal/canvas"
	"eventour/ui/internal/parts"
)

// Actions are what the menus, the toolbar and the keys offer.
type Actions struct {
	Undo, Redo, Cut, Copy, Paste, Duplicate, Delete, SelectAll, Find          parts.Action
	Add, AddConnected, Connect, Loop, Rename, MoveHead, MoveTail, Straighten  parts.Action
	ConnectEnds, MakeInitial, Arrange, Guard, LabelToGuard, Update, Ends      parts.Action
	Refine, RefineWith, Detach, Extract, Inline, Enter, Leave                 parts.Action
	NewGraph, NewMachine, RenameModel, DuplicateModel, DeleteModel, TestAlone parts.Action
	ZoomIn, ZoomOut, NaturalSize, Fit, Overview                               parts.Action
}

const ctrl = fyne.KeyModifierShortcutDefault

func (e *Editor) actions() Actions {
	s, c := e.s, e.Canvas
	open := func() bool { return s.Project() != nil && e.Active }
	shown := func() bool { return e.model() != "" }
	oneNode := func() bool { return len(s.Place().Nodes) == 1 }
	oneArc := func() bool { return len(s.Place().Edges) == 1 && len(s.Place().Nodes) == 0 }
	source := func() bool { return oneNode() && s.Place().Nodes[0] != esg.Exit }
	inner := func() bool {
		return slices.ContainsFunc(s.Place().Nodes, func(id string) bool { return id != esg.Entry && id != esg.Exit })
	}
	event := func() bool { return e.event() != nil }
	compound := func() bool { return event() && e.event().Refinement != "" }
	nested := func() bool { return len(s.Trail().Within) > 0 }
	view := func(label string, key fyne.KeyboardShortcut, enabled func() bool, do func()) parts.Action {
		return parts.Action{Label: label, Shortcut: key, Enabled: enabled, Do: func() {
			// Accepting a name that is being typed may change what is selected.
			if c.FinishEditing(); enabled() {
				do()
			}
		}}
	}
	act := func(label string, key fyne.KeyboardShortcut, enabled func() bool, do func()) parts.Action {
		return view(label, key, enabled, func() {
			e.BeforeEdit()
			do()
		})
	}
	key := func(name fyne.KeyName) parts.Local { return parts.Local{Name: name} }
	with := func(modifier fyne.KeyModifier, name fyne.KeyName) parts.Local {
		return parts.Local{Name: name, Modifier: modifier}
	}
	beside := func(label string, arrow fyne.KeyName, d canvas.Direction) parts.Action {
		return act(label, with(ctrl, arrow), source, func() { c.AddConnected(d) })
	}
	ends := act("The test ends here", nil, event, func() { s.Do(e.inspector.setEvent(func(e *esg.Event) { e.Ends = !e.Ends })) })
	ends.Checked = func() bool { return event() && e.event().Ends }
	return Actions{
		Undo:      view("Undo", with(ctrl, fyne.KeyZ), func() bool { return s.Document().CanUndo() }, s.Undo),
		Redo:      view("Redo", with(ctrl|fyne.KeyModifierShift, fyne.KeyZ), func() bool { return s.Document().CanRedo() }, s.Redo),
		Cut:       act("Cut", with(ctrl, fyne.KeyX), inner, e.cut),
		Copy:      view("Copy", with(ctrl, fyne.KeyC), inner, func() { e.copy() }),
		Paste:     act("Paste", with(ctrl, fyne.KeyV), shown, func() { e.pasteAt(c.Pointer()) }),
		Duplicate: act("Duplicate", with(ctrl, fyne.KeyD), inner, func() { e.place(e.clip(), offset) }),
		Delete:    act("Delete", key(fyne.KeyDelete), func() bool { return inner() || len(s.Place().Edges) > 0 }, c.DeleteSelection),
		SelectAll: act("Select all", with(ctrl, fyne.KeyA), shown, c.SelectAll),
		Find:      view("Find…", parts.Ctrl(fyne.KeyF), shown, e.find),

		Add: act("Add event or state", key(fyne.KeyN), shown, c.BeginAdd),
		AddConnected: parts.Action{Label: "Add connected", Enabled: source, Children: []parts.Action{
			beside("To the right", fyne.KeyRight, canvas.Right), beside("Below", fyne.KeyDown, canvas.Down),
			beside("To the left", fyne.KeyLeft, canvas.Left), beside("Above", fyne.KeyUp, canvas.Up),
		}},
		Connect:    act("Connect to…", key(fyne.KeyC), source, c.BeginConnect),
		Loop:       act("Add loop", key(fyne.KeyL), func() bool { return oneNode() && inner() }, func() { e.connect(s.Place().Nodes[0], s.Place().Nodes[0]) }),
		Rename:     act("Rename", key(fyne.KeyF2), func() bool { return oneNode() && inner() || oneArc() }, c.BeginRename),
		MoveHead:   act("Re-attach head…", key(fyne.KeyH), oneArc, func() { c.BeginReattach(true) }),
		MoveTail:   act("Re-attach tail…", key(fyne.KeyT), oneArc, func() { c.BeginReattach(false) }),
		Straighten: act("Straighten", key(fyne.KeyS), oneArc, func() { s.Do(edit.Bend{Model: e.model(), Arc: s.Place().Edges[0]}) }),
		ConnectEnds: act("Connect loose ends to entry and exit", parts.CtrlShift(fyne.KeyC), func() bool { return e.graph() != nil },
			func() { s.Do(edit.ConnectEnds{Model: e.model()}) }),
		MakeInitial: act("Make initial state", nil, func() bool { return oneNode() && e.OnMachine() },
			func() { s.Do(edit.SetInitial{Model: e.model(), State: s.Place().Nodes[0]}) }),
		Guard:        act("Edit the guard", parts.Ctrl(fyne.KeyU), func() bool { return e.arc() != nil }, func() { e.editGuard() }),
		Update:       act("Change a variable…", parts.CtrlShift(fyne.KeyU), event, func() { e.inspector.chooseUpdate() }),
		Ends:         ends,
		LabelToGuard: act("Turn the label into a guard", nil, func() bool { return e.arc() != nil && e.arc().Label != "" && e.arc().Guard == "" }, e.labelToGuard),
		Arrange:      act("Lay out automatically", parts.Ctrl(fyne.KeyL), shown, e.arrange),

		Refine:     act("Refine with a new graph", parts.Ctrl(fyne.KeyG), func() bool { return event() && !compound() }, e.refine),
		RefineWith: act("Refine with an existing graph…", nil, event, e.refineWithExisting),
		Detach:     act("Make plain again", nil, compound, e.detach),
		Extract:    act("Extract into a refinement…", parts.CtrlShift(fyne.KeyG), func() bool { return inner() && e.graph() != nil }, e.extract),
		Inline:     act("Inline the refinement", nil, compound, func() { e.do(edit.Inline{Model: e.model(), Event: e.event().ID}) }),
		Enter:      view("Go into the refinement", with(fyne.KeyModifierAlt, fyne.KeyDown), compound, e.refine),
		Leave:      view("Go back up", with(fyne.KeyModifierAlt, fyne.KeyUp), nested, e.leave),

		NewGraph: act("New graph…", nil, open, func() {
			e.newModel("New graph", "Graph", func(name string) edit.Edit { return edit.AddGraph{Name: name} })
		}),
		NewMachine: act("New machine…", nil, open, func() {
			e.newModel("New machine", "Machine", func(name string) edit.Edit { return edit.AddMachine{Name: name} })
		}),
		RenameModel:    act("Rename graph or machine…", nil, shown, e.renameModel),
		DuplicateModel: act("Duplicate graph or machine", nil, shown, func() { e.do(edit.DuplicateModel{Model: e.model()}) }),
		DeleteModel:    act("Delete graph or machine", nil, shown, e.deleteModel),
		TestAlone:      view("Test this graph on its own", nil, nested, e.testAlone),

		ZoomIn:      view("Zoom in", key(fyne.KeyPlus), shown, c.ZoomIn),
		ZoomOut:     view("Zoom out", key(fyne.KeyMinus), shown, c.ZoomOut),
		NaturalSize: view("Natural size", key(fyne.Key0), shown, func() { c.SetZoom(1) }),
		Fit:         view("Fit the diagram", with(fyne.KeyModifierShift, fyne.Key1), shown, c.Fit),
		Overview:    view("Overview map", key(fyne.KeyO), shown, c.ToggleOverview),
	}
}

// TypedShortcut serves the editing shortcuts that no text field has taken.
func (e *Editor) TypedShortcut(typed fyne.Shortcut) {
	keys, ok := typed.(fyne.KeyboardShortcut)
	if !ok || e.window().Overlays().Top() != nil {
		return
	}
	pressed := parts.Local{Name: keys.Key(), Modifier: keys.Mod()}
	if _, ok := typed.(*fyne.ShortcutRedo); ok {
		e.Redo.Try()
		return
	}
	for _, a := range e.SharedKeys() {
		if a.Shortcut == pressed {
			a.Try()
		}
	}
}

// SharedKeys lists the actions whose shortcuts are served wherever no text field has the focus.
func (e *Editor) SharedKeys() []parts.Action {
	return []parts.Action{e.Undo, e.Redo, e.Cut, e.Copy, e.Paste, e.Duplicate, e.SelectAll, e.Enter, e.Leave}
}

// showMenu offers what can be done to the selection, or at a point when nothing is selected.
func (e *Editor) showMenu(at diagram.Point, absolute fyne.Position) {
	var gap parts.Action
	actions := []parts.Action{
		e.Enter, e.Rename, e.AddConnected, e.Connect, e.Loop, e.MakeInitial, e.Update, e.Ends, e.Guard, e.LabelToGuard, e.MoveHead, e.MoveTail, e.Straighten, gap,
		e.Refine, e.RefineWith, e.Extract, e.Inline, e.Detach, gap, e.Cut, e.Copy, e.Duplicate, e.Delete,
	}
	if e.s.Place().Empty() {
		add, paste := e.Add, e.Paste
		add.Label, add.Do, paste.Do = "Add "+e.Noun()+" here", func() { e.Canvas.BeginAddAt(at) }, func() { e.pasteAt(at) }
		actions = []parts.Action{add, paste, e.SelectAll, gap, e.ConnectEnds, e.Arrange, e.Fit, gap, e.Leave}
	}
	e.popUp(actions, absolute)
}

// popUp shows a menu of those actions that are enabled.
func (e *Editor) popUp(actions []parts.Action, at fyne.Position) {
	menu := parts.MenuOf("", slices.DeleteFunc(actions, func(a parts.Action) bool { return !a.Possible() }), nil)
	if len(menu.Items) > 0 {
		widget.ShowPopUpMenuAtPosition(menu, e.window(), at)
	}
}

// Noun says what a node of the diagram is.
func (e *Editor) Noun() string {
	if e.OnMachine() {
		return "state"
	}
	return "event"
}
