// Package editor binds the canvas to the session: gestures become edits, and edits become scenes. It also has the
// panels round the diagram, which are the project tree, the breadcrumb and the inspector.
package editor

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/app/edit"
	"eventour/app/project"
	"eventour/esg"
	"eventour/ui/internal/canvas"
	"eventour/ui/internal/session"
)

const (
	graphHint = "Double-click to add an event, and type its name.\n" +
		"Drag from the + beside a node to connect it: from the entry, through your events, to the exit."
	machineHint = "Double-click to add a state, and type its name.\nDrag from the + beside a state to add a transition."
	nothingHint = "This project is empty. Add a graph or a machine from the Model menu."
)

// An Editor is the diagram and all that can be done to it.
type Editor struct {
	Canvas *canvas.Canvas
	Actions
	// Active is set by the window while it shows a document, and not the welcome screen.
	Active bool
	// OnZoomed follows a change of zoom.
	OnZoomed func(zoom float64)
	// BeforeEdit is set by the window, and goes to where the diagram can be edited.
	BeforeEdit func()
	// ShowInspector is set by the window too.
	ShowInspector func()

	s     *session.Session
	scene *diagram.Scene
	// sceneOf is the state of the document that scene was made from.
	sceneOf   version
	arranging *session.Job
	inspector *inspector
	readOnly  bool
}

type version struct {
	project *project.Project
	model   string
}

// New returns an editor that follows s.
func New(s *session.Session) *Editor {
	e := &Editor{s: s, scene: &diagram.Scene{}}
	e.Canvas = canvas.New(canvas.Callbacks{
		Add: e.add, Connect: e.connect, Move: e.move, Open: e.enter, Leave: e.leave, EditEdge: e.editEdge,
		Reattach: func(arc int, from, to string) { s.Do(edit.Reattach{Model: e.model(), Arc: arc, From: from, To: to}) },
		Bend:     func(arc int, by float64) { s.Do(edit.Bend{Model: e.model(), Arc: arc, By: by}) },
		Rename:   func(id, name string) { s.Do(edit.Rename{Model: e.model(), Node: id, Name: name}) },
		Delete:   e.remove,
		Reroute:  e.reroute,
		Selected: s.Select,
		Menu:     e.showMenu,
		Shortcut: e.TypedShortcut,
		Zoomed: func(zoom float64) {
			if e.OnZoomed != nil {
				e.OnZoomed(zoom)
			}
		},
	})
	e.Actions = e.actions()
	s.Scroll, s.Focus = e.Canvas.ScrollTo, e.Canvas.Focus
	s.On(session.Opened, func() {
		e.Canvas.SwitchTo("", &diagram.Scene{})
		e.Canvas.Forget()
		e.sceneOf = version{}
	})
	s.On(session.Edited|session.Overlaid, e.showScene)
	s.On(session.Selected, e.showSelection)
	return e
}

func (e *Editor) model() string { return e.s.Place().Model }

// graph returns the graph shown, or nil.
func (e *Editor) graph() *esg.Graph { return e.s.Document().Project().Graph(e.model()) }

// OnMachine reports whether the diagram is a machine's.
func (e *Editor) OnMachine() bool { return e.model() != "" && e.graph() == nil }

// Blank reports whether nothing has been drawn in the diagram yet.
func (e *Editor) Blank() bool {
	g, m := e.graph(), e.s.Machine()
	return g != nil && len(g.Events) == 0 || m != nil && len(m.States) == 0
}

// SetReadOnly makes the diagram one to look at, which is zoomed and moved apart from the one that is drawn in.
func (e *Editor) SetReadOnly(readOnly bool) {
	if readOnly != e.readOnly {
		e.readOnly, e.sceneOf = readOnly, version{}
		e.showScene()
		e.showSelection()
		e.inspector.refresh()
	}
}

func (e *Editor) showScene() {
	now := version{e.s.Document().Project(), e.model()}
	before := e.sceneOf
	if e.sceneOf = now; now == before {
		e.Canvas.SetOverlay(e.s.Overlay())
		return
	}
	scene := diagram.Of(now.project, now.model)
	scene.Overlay = e.s.Overlay()
	if before.project != nil && now.model == before.model && slices.Equal(scene.Nodes, e.scene.Nodes) && slices.EqualFunc(scene.Edges, e.scene.Edges, diagram.Edge.Equal) {
		e.Canvas.SetOverlay(scene.Overlay)
		return
	}
	e.scene = scene
	e.Canvas.SetReadOnly(now.model == "" || e.readOnly)
	switch {
	case e.readOnly:
		e.Canvas.SetHint("")
	case now.model == "":
		e.Canvas.SetHint(nothingHint)
	case e.OnMachine():
		e.Canvas.SetHint(machineHint)
	default:
		e.Canvas.SetHint(graphHint)
	}
	e.Canvas.SwitchTo(fmt.Sprint(e.readOnly, " ", now.model), scene)
}

func (e *Editor) showSelection() {
	want, shown := e.s.Place().Selection, e.Canvas.Selection()
	if !slices.Equal(want.Nodes, shown.Nodes) || !slices.Equal(want.Edges, shown.Edges) {
		e.Canvas.Select(want)
	}
}

// do makes an edit and selects what it made.
func (e *Editor) do(change edit.Edit) bool {
	done, ok := e.s.Do(change)
	if ok {
		e.s.Reveal(session.Place{Model: done.Model, Selection: diagram.Selection{Nodes: done.Made.Nodes, Edges: done.Made.Arcs}})
	}
	return ok
}

func (e *Editor) add(name string, at diagram.Point, from string) string {
	done, ok := e.s.Do(edit.AddNode{Model: e.model(), Name: name, At: new(esg.Point(at)), From: from})
	if !ok {
		return ""
	}
	if from != "" {
		e.nameLastTransition()
	}
	return done.Made.Nodes[0]
}

func (e *Editor) connect(from, to string) {
	if _, ok := e.s.Do(edit.Connect{Model: e.model(), From: from, To: to}); ok {
		e.nameLastTransition()
	}
}

// nameLastTransition asks for the function of a transition just drawn, once the canvas has finished the gesture.
func (e *Editor) nameLastTransition() {
	drawn := e.sceneOf
	if e.OnMachine() {
		e.s.Post(func() {
			if e.sceneOf == drawn {
				e.editEdge(len(e.scene.Edges) - 1)
			}
		})
	}
}

func (e *Editor) editEdge(arc int) {
	if model := e.model(); e.OnMachine() {
		e.Canvas.EditLabel(arc, e.scene.Edges[arc].Label, func(name string) {
			e.s.Do(edit.SetFunction{Model: model, Arc: arc, Function: name})
		})
	} else {
		e.Canvas.EditLabel(arc, e.graph().Arcs[arc].Label, func(label string) {
			e.s.Do(e.setArc(arc, func(a *esg.Arc) { a.Label = label }))
		})
	}
}

func (e *Editor) move(to map[string]diagram.Point) {
	centres := make(map[string]esg.Point, len(to))
	for id, at := range to {
		centres[id] = esg.Point(at)
	}
	e.s.Do(edit.Move{Model: e.model(), To: centres})
}

func (e *Editor) reroute(arcs []int, via []diagram.Point) {
	var all edit.Batch
	for _, arc := range arcs {
		all = append(all, edit.Bend{Model: e.model(), Arc: arc, Via: diagram.ModelPoints(via)})
	}
	e.s.Do(all)
}

func (e *Editor) remove(what diagram.Selection) {
	e.s.Do(edit.Delete{Model: e.model(), Selection: edit.Selection{Nodes: what.Nodes, Arcs: what.Edges}})
}

// enter goes into a compound event.
func (e *Editor) enter(id string) {
	trail := e.s.Trail()
	deeper := document.Follow(e.s.Project(), trail.Top(), append(slices.Clip(trail.Within), id))
	if len(deeper.Within) == len(trail.Within) {
		e.s.Notify("The graph that refines this event is missing. Choose another in the inspector.")
		return
	}
	e.s.GoTo(deeper, diagram.Selection{})
}

func (e *Editor) leave() { e.climb(len(e.s.Trail().Within) - 1) }

// climb goes up the trail to a depth, and selects the event that led down from there.
func (e *Editor) climb(depth int) {
	if trail := e.s.Trail(); depth >= 0 && depth < len(trail.Within) {
		e.Canvas.FinishEditing()
		e.s.GoTo(document.Follow(e.s.Project(), trail.Top(), trail.Within[:depth]), diagram.Selection{Nodes: []string{trail.Within[depth]}})
	}
}

func (e *Editor) window() fyne.Canvas { return e.s.Window.Canvas() }
