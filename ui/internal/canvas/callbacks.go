package canvas

import (
	"fyne.io/fyne/v2"

	"eventour/app/diagram"
)

// Callbacks report finished gestures, one call for one undo step. Any may be nil.
// One that changes the model should hand the next scene to [Canvas.SetScene] before it returns.
type Callbacks struct {
	// Add asks for a node centred on at, with an edge to it from the node from unless that is "".
	// It returns the new node's id, which the canvas selects, or "" to refuse.
	Add      func(name string, at diagram.Point, from string) (id string)
	Connect  func(from, to string)
	Reattach func(edge int, from, to string)
	// Move gives the new centres of nodes.
	Move func(to map[string]diagram.Point)
	// Bend takes away an edge's waypoints. Reroute gives the edges of one arrow new ones, and takes away their bend.
	Bend    func(edge int, bend float64)
	Reroute func(edges []int, via []diagram.Point)
	Rename  func(id, name string)
	// Delete never names an entry or exit.
	Delete func(diagram.Selection)
	// Open asks to go into a compound node, and Leave to go back up.
	Open  func(id string)
	Leave func()
	// EditEdge follows a double-click, F2 or Enter on an edge. It may call [Canvas.EditLabel].
	EditEdge func(edge int)
	// Selected follows every change of the selection but those made by Select, Reveal and SwitchTo.
	Selected func(diagram.Selection)
	// Menu asks for a context menu for the selection, at a point given in the diagram and in the window.
	Menu func(at diagram.Point, absolute fyne.Position)
	// Shortcut gets the shortcuts that the canvas does not handle, such as undo, copy and save.
	Shortcut func(fyne.Shortcut)
	// Zoomed follows a change of zoom; 1 is natural size.
	Zoomed func(zoom float64)
}

// A Direction is a way across the diagram.
type Direction = diagram.Point

// The directions of the arrow keys.
var (
	Left  = Direction{X: -1}
	Right = Direction{X: 1}
	Up    = Direction{Y: -1}
	Down  = Direction{Y: 1}
)

// A Binding is a line of the shortcut sheet. Keys or Mouse may be empty.
type Binding struct{ Group, Action, Keys, Mouse string }

// Bindings lists the canvas's keys and gestures, group by group.
func Bindings() []Binding {
	return []Binding{
		{"Draw", "Add a node", "N or Insert", "Double-click the canvas"},
		{"Draw", "Add a connected node", "Ctrl+arrow", "Drag a handle to an empty place"},
		{"Draw", "Connect", "C, arrows, Enter", "Drag a handle to a node"},
		{"Draw", "Add a loop", "L", "Drag a handle to its own node"},
		{"Draw", "Re-attach an arc's head or tail", "H or T, arrows, Enter", "Drag an end of the selected arc"},
		{"Draw", "Rename", "F2 or Enter", "Double-click it"},
		{"Draw", "Break a name's line", "Shift+Enter", ""},
		{"Draw", "Delete", "Delete or Backspace", ""},
		{"Draw", "Cancel", "Esc", ""},
		{"Select", "Select a node", "Arrows", "Click"},
		{"Select", "Select the next or previous node", "Page Down, Page Up", ""},
		{"Select", "Select a node's arcs in turn", "A, Shift+A", "Click an arc"},
		{"Select", "Select more", "Alt+Shift+arrow", "Shift+click, or drag round them"},
		{"Select", "Select all", "Ctrl+A", ""},
		{"Select", "Show the context menu", "M or Shift+F10", "Right-click"},
		{"Arrange", "Move nodes", "Shift+arrow", "Drag; hold Ctrl not to snap"},
		{"Arrange", "Bend an arc", "Shift+arrow", "Drag it"},
		{"Arrange", "Add or move a corner of an arc", "", "Drag a dot on the selected arc"},
		{"Arrange", "Remove a corner", "", "Double-click its dot"},
		{"Arrange", "Straighten an arc", "S", "Drag it back to the line"},
		{"View", "Zoom", "+ and -", "Ctrl+wheel"},
		{"View", "Zoom to natural size", "0", ""},
		{"View", "Fit the diagram", "Shift+1", ""},
		{"View", "Pan", "Space+arrow", "Wheel, Space+drag or middle-drag"},
		{"View", "Show or hide the overview map", "O", ""},
		{"View", "Go into a compound node", "Alt+Down or Ctrl+Enter", "Double-click it"},
		{"View", "Go back up", "Alt+Up", ""},
	}
}
