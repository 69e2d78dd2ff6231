// Package canvas is the widget in which diagrams are seen and drawn. It knows nothing of what a node means and never
// changes a model: it is given a scene, and reports finished gestures.
package canvas

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
)

// A Canvas shows one scene. Its methods are called on Fyne's goroutine; those that begin a gesture take the focus.
type Canvas struct {
	widget.BaseWidget
	on  Callbacks
	sel diagram.Selection
}

// New returns an empty canvas.
func New(on Callbacks) *Canvas {
	c := &Canvas{on: on}
	c.ExtendBaseWidget(c)
	return c
}

// CreateRenderer implements [fyne.Widget].
func (c *Canvas) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(widget.NewLabel(""))
}

// SwitchTo goes to another diagram with nothing selected, in the view last used with that key or else a fitting one.
// With the key already shown it is SetScene.
func (c *Canvas) SwitchTo(key string, s *diagram.Scene) {}

// Forget drops the remembered views, as when another project is opened.
func (c *Canvas) Forget() {}

// SetScene shows the next version of the diagram, with its overlay, and keeps the view and the selection.
func (c *Canvas) SetScene(s *diagram.Scene) {}

// SetOverlay replaces the overlay, which is cheaper than a new scene.
func (c *Canvas) SetOverlay(o diagram.Overlay) {}

// SetReadOnly turns off every gesture that would change the model.
func (c *Canvas) SetReadOnly(readOnly bool) {}

// SetHint sets the lines of advice shown while the diagram is nearly empty.
func (c *Canvas) SetHint(text string) {}

// Selection returns what is selected.
func (c *Canvas) Selection() diagram.Selection { return c.sel }

// Select replaces the selection.
func (c *Canvas) Select(s diagram.Selection) { c.sel = s }

// SelectAll selects every node and edge.
func (c *Canvas) SelectAll() {}

// Reveal selects s and brings it into view.
func (c *Canvas) Reveal(s diagram.Selection) { c.sel = s }

// ScrollTo brings s into view without selecting it.
func (c *Canvas) ScrollTo(s diagram.Selection) {}

// Fit shows the whole diagram.
func (c *Canvas) Fit() {}

// Zoom returns the zoom; 1 is natural size.
func (c *Canvas) Zoom() float64 { return 1 }

// SetZoom zooms about the middle of the view.
func (c *Canvas) SetZoom(zoom float64) {}

// ZoomIn zooms in by a step.
func (c *Canvas) ZoomIn() {}

// ZoomOut zooms out by a step.
func (c *Canvas) ZoomOut() {}

// ToggleOverview shows or hides the overview map, which otherwise appears when the diagram is larger than the view.
func (c *Canvas) ToggleOverview() {}

// Pointer returns the point under the mouse, or the middle of the view when the mouse is elsewhere: a place to paste.
func (c *Canvas) Pointer() diagram.Point { return diagram.Point{} }

// BeginAdd asks for the name of a new node in a free place in view.
func (c *Canvas) BeginAdd() {}

// BeginAddAt asks for the name of a new node at a point.
func (c *Canvas) BeginAddAt(at diagram.Point) {}

// AddConnected asks for the name of a new node beside the selected one, and connected from it.
func (c *Canvas) AddConnected(d Direction) {}

// BeginRename renames the selected node in place, or calls EditEdge for the selected edge.
func (c *Canvas) BeginRename() {}

// EditLabel opens a field holding text on an edge, and calls done with what was typed unless it is cancelled.
func (c *Canvas) EditLabel(edge int, text string, done func(string)) {}

// BeginConnect starts an edge at the selected node; arrows and Enter, or a click, choose its target.
func (c *Canvas) BeginConnect() {}

// BeginReattach picks up the head of the selected edge, or else its tail, as BeginConnect does.
func (c *Canvas) BeginReattach(head bool) {}

// DeleteSelection reports the selection to the Delete callback.
func (c *Canvas) DeleteSelection() {}

// FinishEditing accepts a name that is being typed, as before saving.
func (c *Canvas) FinishEditing() {}

// Focus takes the keyboard focus.
func (c *Canvas) Focus() {}

// FocusGained implements [fyne.Focusable].
func (c *Canvas) FocusGained() {}

// FocusLost implements [fyne.Focusable].
func (c *Canvas) FocusLost() {}

// TypedRune implements [fyne.Focusable].
func (c *Canvas) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (c *Canvas) TypedKey(*fyne.KeyEvent) {}

// TypedShortcut implements [fyne.Shortcutable].
func (c *Canvas) TypedShortcut(s fyne.Shortcut) {
	if c.on.Shortcut != nil {
		c.on.Shortcut(s)
	}
}
