// Package canvas is the widget in which diagrams are seen and drawn. It knows nothing of what a node means and never
// changes a model: it is given a scene, and reports finished gestures.
package canvas

import (
	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/ui/internal/canvas/internal/board"
)

// A Canvas shows one scene. Its methods are called on Fyne's goroutine; those that begin a gesture take the focus.
type Canvas struct {
	widget.BaseWidget
	on     Callbacks
	board  *board.Board
	raster *fynecanvas.Raster
	field  *field
	// ticker runs during a drag, so that one held at the border goes on panning.
	ticker *fyne.Animation
}

// New returns an empty canvas.
func New(on Callbacks) *Canvas {
	c := &Canvas{on: on}
	c.board = board.New(board.Actions{
		Add: on.Add, Connect: on.Connect, Reattach: on.Reattach, Move: on.Move, Bend: on.Bend, Rename: on.Rename,
		Delete: on.Delete, Open: on.Open, Leave: on.Leave, EditEdge: on.EditEdge, Selected: on.Selected,
		Reroute: on.Reroute, Menu: c.menu, Zoomed: on.Zoomed,
	})
	c.raster, c.field = fynecanvas.NewRaster(c.draw), newField(c)
	c.raster.ScaleMode = fynecanvas.ImageScalePixels
	c.ExtendBaseWidget(c)
	return c
}

func (c *Canvas) menu(at, screen diagram.Point) {
	if c.on.Menu != nil {
		c.on.Menu(at, fyne.CurrentApp().Driver().AbsolutePositionForObject(c).Add(position(screen)))
	}
}

// sync makes the window show the board as it now is.
func (c *Canvas) sync() {
	c.field.follow()
	c.raster.Refresh()
}

func (c *Canvas) do(change func()) {
	change()
	c.sync()
}

func (c *Canvas) begin(gesture func()) {
	c.FinishEditing()
	c.Focus()
	c.do(gesture)
}

// SwitchTo goes to another diagram with nothing selected, in the view last used with that key or else one that
// shows all of it. With the key already shown it is SetScene.
func (c *Canvas) SwitchTo(key string, s *diagram.Scene) {
	c.board.SwitchTo(key, s)
	c.sync()
}

// Forget drops the remembered views, as when another project is opened.
func (c *Canvas) Forget() { c.board.Forget() }

// SetScene shows the next version of the diagram, with its overlay, and keeps the view and the selection.
func (c *Canvas) SetScene(s *diagram.Scene) {
	c.board.SetScene(s)
	c.sync()
}

// SetOverlay replaces the overlay, which is cheaper than a new scene.
func (c *Canvas) SetOverlay(o diagram.Overlay) {
	c.board.SetOverlay(o)
	c.sync()
}

// SetReadOnly turns off every gesture that would change the model.
func (c *Canvas) SetReadOnly(readOnly bool) {
	c.board.SetReadOnly(readOnly)
	c.sync()
}

// SetHint sets the lines of advice shown while the diagram is nearly empty.
func (c *Canvas) SetHint(text string) {
	c.board.Hint = text
	c.sync()
}

// Selection returns what is selected.
func (c *Canvas) Selection() diagram.Selection { return c.board.Selection() }

// Select replaces the selection.
func (c *Canvas) Select(s diagram.Selection) {
	if c.board.Select(s) {
		c.sync()
	}
}

// SelectAll selects every node and edge.
func (c *Canvas) SelectAll() { c.do(c.board.SelectAll) }

// Reveal selects s and brings it into view.
func (c *Canvas) Reveal(s diagram.Selection) {
	c.board.Select(s)
	c.ScrollTo(s)
}

// ScrollTo brings s into view without selecting it.
func (c *Canvas) ScrollTo(s diagram.Selection) {
	c.board.ScrollTo(s)
	c.sync()
}

// Fit shows the whole diagram.
func (c *Canvas) Fit() { c.do(c.board.Fit) }

// Zoom returns the zoom; 1 is natural size.
func (c *Canvas) Zoom() float64 { return c.board.View().Zoom }

// SetZoom zooms about the middle of the view.
func (c *Canvas) SetZoom(zoom float64) { c.do(func() { c.board.SetZoom(zoom) }) }

// ZoomIn zooms in by a step.
func (c *Canvas) ZoomIn() { c.do(func() { c.board.ZoomBy(board.ZoomStep) }) }

// ZoomOut zooms out by a step.
func (c *Canvas) ZoomOut() { c.do(func() { c.board.ZoomBy(1 / board.ZoomStep) }) }

// ToggleOverview shows or hides the overview map, which otherwise appears when the diagram is larger than the view.
func (c *Canvas) ToggleOverview() { c.do(c.board.ToggleOverview) }

// Pointer returns the point under the mouse, or the middle of the view when the mouse is elsewhere: a place to paste.
func (c *Canvas) Pointer() diagram.Point { return c.board.Pointer() }

// BeginAdd asks for the name of a new node in a free place in view.
func (c *Canvas) BeginAdd() { c.begin(c.board.BeginAdd) }

// BeginAddAt asks for the name of a new node at a point.
func (c *Canvas) BeginAddAt(at diagram.Point) { c.begin(func() { c.board.BeginAddAt(at) }) }

// AddConnected asks for the name of a new node beside the selected one, and connected from it.
func (c *Canvas) AddConnected(d Direction) { c.begin(func() { c.board.AddConnected(d) }) }

// BeginRename renames the selected node in place, or calls EditEdge for the selected edge.
func (c *Canvas) BeginRename() { c.begin(c.board.BeginRename) }

// EditLabel opens a field holding text on an edge, and calls done with what was typed unless it is cancelled.
func (c *Canvas) EditLabel(edge int, text string, done func(string)) {
	c.begin(func() { c.board.EditLabel(edge, text, done) })
}

// BeginConnect starts an edge at the selected node; arrows and Enter, or a click, choose its target.
func (c *Canvas) BeginConnect() { c.begin(c.board.BeginConnect) }

// BeginReattach picks up the head of the selected edge, or else its tail, as BeginConnect does.
func (c *Canvas) BeginReattach(head bool) { c.begin(func() { c.board.BeginReattach(head) }) }

// DeleteSelection reports the selection to the Delete callback.
func (c *Canvas) DeleteSelection() { c.do(c.board.DeleteSelection) }

// FinishEditing accepts a name that is being typed, as before saving.
func (c *Canvas) FinishEditing() { c.field.leave() }

// Focus takes the keyboard focus, or gives it to a name that is being typed.
func (c *Canvas) Focus() {
	if c.board.Field() != nil {
		c.focus(c.field)
	} else {
		c.focus(c)
	}
}

func (c *Canvas) focus(on fyne.Focusable) {
	if window := c.window(); window != nil && window.Focused() != on {
		window.Focus(on)
	}
}

// window returns the surface that the canvas is on, or nil before it is shown.
func (c *Canvas) window() fyne.Canvas { return fyne.CurrentApp().Driver().CanvasForObject(c) }
