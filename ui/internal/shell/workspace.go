package shell

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"eventour/esg"
	"eventour/ui/internal/editor"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/problems"
	"eventour/ui/internal/session"
)

// A workspace is what the window shows of a document: the tree, the diagram and the inspector above the tabs.
type workspace struct {
	sh      *Shell
	content *fyne.Container

	tree            *editor.Tree
	tabs, machine   *tabs
	inspector, side *fyne.Container
	intoInspector   *parts.Anchor
	upper           fyne.CanvasObject
	split           *fyne.Container
	centre          *fyne.Container

	room room
	// fresh is true from opening a document until it has been checked.
	fresh bool
}

// room says which of the diagram and the tabs are in view.
type room int

const (
	both room = iota
	diagramOnly
	tabsOnly
)

func (sh *Shell) newWorkspace() *workspace {
	s := sh.s
	w := &workspace{sh: sh, tree: sh.editor.NewTree(), tabs: newTabs(s, s.Tabs), machine: newTabs(s, s.Inspectors), intoInspector: parts.NewAnchor()}
	w.inspector = container.NewStack(sh.editor.NewInspector())
	w.side = container.NewStack(w.intoInspector, w.inspector, w.machine.content)
	beside := parts.NewSplit(container.New(parts.Width(240), sh.editor.Canvas), container.New(parts.Width(250), w.side), parts.Right,
		func(whole float32) float32 { return min(max(0.23*whole, 304), 420) })
	w.upper = parts.NewSplit(beside, w.tree.Content, parts.Left, func(whole float32) float32 { return min(0.14*whole, 240) })
	w.split = parts.NewSplit(w.upper, w.tabs.content, parts.Bottom, func(whole float32) float32 { return 0.4 * whole })
	w.centre = container.NewStack(w.split)
	w.content = container.New(column{tall: 3}, sh.newToolbar(), widget.NewSeparator(), sh.banner.content, w.centre)
	sh.banner.parent = w.content

	s.On(session.Opened, w.opened)
	s.On(session.Selected, w.showInspector)
	s.On(session.Checked, func() {
		if found := s.Problems(); w.fresh && len(found) > 0 && found[0].Severity == esg.Error {
			w.tabs.choose(problems.Title)
		}
	})
	s.On(session.Analysed, func() { w.fresh = w.fresh && s.Analysis() == nil && (s.Err() == nil || len(s.Problems()) == 0) })
	return w
}

// opened starts on the first tab of results, and turns to the problems if the model proves to have errors.
func (w *workspace) opened() {
	s := w.sh.s
	if i := slices.IndexFunc(s.Tabs, func(v *session.View) bool { return v.Title != problems.Title }); i >= 0 {
		w.tabs.choose(s.Tabs[i].Title)
	}
	w.fresh = true
	if s.Project() == nil {
		w.setRoom(tabsOnly)
	} else {
		w.setRoom(both)
	}
}

func (w *workspace) setRoom(r room) {
	w.room = r
	shown := map[room]fyne.CanvasObject{both: w.split, diagramOnly: w.upper, tabsOnly: w.tabs.content}[r]
	shown.Move(fyne.Position{})
	w.centre.Objects = []fyne.CanvasObject{shown}
	w.centre.Refresh()
	w.tabs.setInView(w.sh.editor.Active && r != diagramOnly)
	w.showInspector()
}

// toggleRoom gives the whole workspace to the diagram or to the tabs, or shares it again.
func (w *workspace) toggleRoom(r room) {
	if w.room == r {
		r = both
	}
	w.setRoom(r)
	w.sh.Window.Canvas().Unfocus()
}

func (w *workspace) showInspector() {
	machine := w.sh.editor.OnMachine() && len(w.sh.s.Inspectors) > 0
	if machine != w.machine.content.Visible() || machine == w.inspector.Visible() {
		parts.SetVisible(w.inspector, !machine)
		parts.SetVisible(w.machine.content, machine)
		w.side.Refresh()
	}
	w.machine.setInView(machine && w.room != tabsOnly)
}

// showTab brings a tab or a machine's inspector into view.
func (w *workspace) showTab(title string) {
	if w.tabs.choose(title) && w.room == diagramOnly || w.machine.choose(title) && w.room == tabsOnly && w.sh.s.Project() != nil {
		w.setRoom(both)
	}
}

// focus brings the diagram's row into view, and then moves the focus as told.
func (w *workspace) focus(move func(fyne.Canvas)) func() {
	return func() {
		if w.room == tabsOnly {
			w.setRoom(both)
		}
		move(w.sh.Window.Canvas())
	}
}

func (w *workspace) nextInspector(c fyne.Canvas) {
	bar := w.machine.bar
	bar.SelectIndex((bar.SelectedIndex() + 1) % len(bar.Items))
	w.intoInspector.FocusNext(c)
}
