package session

import (
	"cmp"

	"fyne.io/fyne/v2"

	"eventour/app/model"
	"eventour/prioritize/suite"
)

// An Area is one of the window's four places.
type Area string

// The areas, in the order of the work.
const (
	ModelArea    Area = "Model"
	TestsArea    Area = "Tests"
	RunArea      Area = "Run"
	AnalysisArea Area = "Analysis"
)

// Areas lists them all.
var Areas = []Area{ModelArea, TestsArea, RunArea, AnalysisArea}

// A Panel is a tab of an area, or an inspector beside the diagram. Only Title and Build are needed.
//
// At 1280x800 a tab has 1280x400 units above the diagram, or 1280x670 without it; with a List, 480 of the width go to
// that. A tab of the model has 800x220 below the diagram, and an inspector 300x670. Each scrolls where it asks for more.
type Panel struct {
	Title string
	// In is a tab's area, AnalysisArea unless it is set.
	In Area
	// NoDiagram gives a tab that lights nothing the diagram's room.
	NoDiagram bool
	// Build is called once, when the panel is first shown. So is List, if set, for a pane of full height on the left.
	Build, List func() fyne.CanvasObject
	// Refresh is called each time the panel is shown, and while it is shown after each change to Topics.
	Topics  Topic
	Refresh func()
	// Shown is told when the panel comes into view, before Refresh, and when it goes out of view.
	Shown func(shown bool)
	// Count gives a number to show after a tab's title, unless it is 0; that of an area's first tab stands beside the area's
	// name too. It is asked after each change to Topics.
	Count func() int
	// Alarm says that Count is of things that are wrong.
	Alarm bool
}

// A View is a registered panel.
type View struct {
	Panel
	object, list fyne.CanvasObject
	shown        bool
}

// Object returns the panel's content, building it first if need be.
func (v *View) Object() fyne.CanvasObject {
	if v.object == nil {
		if v.List != nil {
			v.list = v.List()
		}
		v.object = v.Build()
	}
	return v.object
}

// ListObject returns what List has built, or nil.
func (v *View) ListObject() fyne.CanvasObject {
	v.Object()
	return v.list
}

// Visible reports whether the panel is in view.
func (v *View) Visible() bool { return v.shown }

// SetVisible is how the window tells the panel that it has come into view or gone out of it.
func (v *View) SetVisible(shown bool) {
	if shown == v.shown {
		return
	}
	v.Object()
	if v.shown = shown; v.Shown != nil {
		v.Shown(shown)
	}
	v.refresh()
}

func (v *View) refresh() {
	if v.shown && v.Refresh != nil {
		v.Refresh()
	}
}

// A Menu is a title in the menu bar.
type Menu string

// The menus that take commands.
const (
	FileMenu  Menu = "File"
	ViewMenu  Menu = "View"
	ModelMenu Menu = "Model"
	TestsMenu Menu = "Tests"
)

// A Command is a menu item.
type Command struct {
	Menu  Menu
	Label string
	// Key, if set, is the shortcut together with Ctrl, or Cmd on a Mac. The window itself has A, C, D, F, G, I, J, K, L,
	// N, O, Q, R, S, U, V, W, X, Y, Z and the digits.
	Key   fyne.KeyName
	Shift bool
	Do    func()
	// Enabled and Checked may be nil. They are asked again after every change, and after any command.
	Enabled, Checked func() bool
	// OnTests also offers the command in the list of tests, for those of [Session.SelectedTests].
	OnTests bool
}

type registry struct {
	// Tabs, Inspectors and Commands are what has been registered, in order.
	Tabs, Inspectors []*View
	Commands         []Command
	BadgeSources     []BadgeSource
	// Replay steps through a run of the machine shown, and stands after the first done steps. A plug-in sets it; it may be nil.
	Replay func(title string, steps []suite.Step, done int)

	inspecting []func(p model.Problem, focus bool)
}

// AddTab registers a tab.
func (s *Session) AddTab(p Panel) *View {
	p.In = cmp.Or(p.In, AnalysisArea)
	s.Tabs = append(s.Tabs, s.view(p))
	return s.Tabs[len(s.Tabs)-1]
}

// AddInspector registers a panel that stands beside the diagram while that is a machine's. Several become tabs.
func (s *Session) AddInspector(p Panel) *View {
	s.Inspectors = append(s.Inspectors, s.view(p))
	return s.Inspectors[len(s.Inspectors)-1]
}

func (s *Session) view(p Panel) *View {
	v := &View{Panel: p}
	s.On(p.Topics, v.refresh)
	return v
}

// AddCommand registers a menu item.
func (s *Session) AddCommand(c Command) { s.Commands = append(s.Commands, c) }

// OnInspect registers a panel's part in [Session.Inspect].
func (s *Session) OnInspect(f func(p model.Problem, focus bool)) {
	s.inspecting = append(s.inspecting, f)
}

// Inspect shows the field that a problem of the diagram shown is about, and with focus puts the cursor there.
func (s *Session) Inspect(p model.Problem, focus bool) {
	for _, f := range s.inspecting {
		f(p, focus)
	}
}
