package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/edit"
	"eventour/ui/internal/editor"
	"eventour/ui/internal/grid"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A modelArea gives the diagram the window. The tree and the inspector stand beside it, and a drawer of tabs lies below.
type modelArea struct {
	w       *workspace
	content *fyne.Container

	tree            *editor.Tree
	drawer, machine *tabs
	// The panes round the diagram.
	treePane, drawerPane, side *fyne.Container
	inspector, machinePanels   *fyne.Container
	intoInspector              *parts.Anchor
	// closedDrawer holds the drawer's strip while the drawer is closed, and openDrawer while it is open.
	closedDrawer, openDrawer *fyne.Container
	strip                    *fyne.Container
	fold                     *tool

	drawerOpen bool
	// alone hides all that stands round the diagram.
	alone bool
}

func (w *workspace) newModelArea() *modelArea {
	s, e := w.sh.s, w.sh.editor
	m := &modelArea{w: w, tree: e.NewTree(), intoInspector: parts.NewAnchor(), closedDrawer: container.NewStack(), openDrawer: container.NewStack()}
	m.machine = newTabs(s, s.Inspectors, w.showTab)
	m.drawer = newTabs(s, w.viewsIn(session.ModelArea), func(title string) {
		if m.drawerOpen && m.drawer.current().Title == title {
			m.toggleDrawer()
		} else {
			w.showTab(title)
		}
	})
	m.fold = w.sh.newTool("", nil, parts.Action{Do: m.toggleDrawer}, "Open or close these tabs")
	m.strip = container.NewStack(parts.NewFill(theme.ColorNameHeaderBackground, 0),
		container.NewBorder(nil, nil, m.drawer.strip, container.NewHBox(m.newNextStep(), m.fold)))
	m.closedDrawer.Objects = []fyne.CanvasObject{m.strip}
	m.drawerPane = container.New(column{tall: 1}, m.openDrawer, m.drawer.content)
	m.treePane, m.inspector = container.NewStack(m.tree.Content), container.NewStack(e.NewInspector())
	m.machinePanels = container.New(column{tall: 2}, m.machine.strip, widget.NewSeparator(), m.machine.content)
	m.side = container.New(parts.Width(280), container.NewStack(m.intoInspector, m.inspector, m.machinePanels))

	drawing := container.New(column{tall: 2}, w.sh.newDrawingBar(), widget.NewSeparator(), e.Canvas, m.closedDrawer)
	middle := parts.NewKeptSplit("drawer", drawing, m.drawerPane, parts.Bottom, func(whole float32) float32 { return 0.38 * whole })
	beside := parts.NewKeptSplit("inspector", middle, m.side, parts.Right, func(whole float32) float32 { return min(max(0.24*whole, 310), 420) })
	m.content = parts.NewKeptSplit("tree", beside, m.treePane, parts.Left, func(whole float32) float32 { return min(0.13*whole, 240) })

	s.On(session.Selected|session.Edited, func() {
		if w.area == session.ModelArea && (m.treePane.Hidden == m.wantsTree() || m.machinePanels.Hidden == m.onMachine()) {
			m.arrange()
		}
	})
	return m
}

// newNextStep returns the button that follows the drawing: it counts the tests and leads to them, or connects loose ends.
func (m *modelArea) newNextStep() fyne.CanvasObject {
	s, e := m.w.sh.s, m.w.sh.editor
	tests := m.w.sh.newTool("", theme.NavigateNextIcon(), parts.Action{Do: func() { m.w.enter(session.TestsArea) }}, "Look over the tests")
	tests.IconPlacement = widget.ButtonIconTrailingText
	connect := m.w.sh.newTool("Connect loose ends", theme.NewWarningThemedResource(theme.WarningIcon()), e.ConnectEnds,
		"Connect the entry to each event without an arc in, and each without an arc out to the exit")
	both := container.NewHBox(connect, tests)
	s.On(session.Checked|session.Analysed|session.Selected, func() {
		text := ""
		if a := s.Analysis(); a != nil && s.Err() == nil {
			text = grid.Count(len(a.Suite.Tests), "test") + ", " + grid.Count(a.Suite.Length(), "step")
		}
		g := s.Document().Project().Graph(s.Place().Model)
		loose := g != nil && len(s.Problems()) > 0 && len(edit.LooseEnds(g)) > 0
		if text != tests.Text || tests.Hidden != (text == "") || loose == connect.Hidden {
			tests.Hidden, connect.Hidden = text == "", !loose
			tests.SetText(text)
			parts.Relayout(m.strip)
		}
	})
	return both
}

// hasChoice reports whether the tree is worth its room, which it is not for a single diagram.
func (m *modelArea) hasChoice() bool {
	p := m.w.sh.s.Document().Project()
	return len(p.Graphs)+len(p.Machines) != 1
}

func (m *modelArea) wantsTree() bool { return !m.alone && m.hasChoice() }

func (m *modelArea) onMachine() bool { return m.w.sh.editor.OnMachine() && len(m.machine.views) > 0 }

// arrange shows and hides the panes.
func (m *modelArea) arrange() {
	open := m.drawerOpen && !m.alone
	m.treePane.Hidden, m.side.Hidden, m.drawerPane.Hidden, m.closedDrawer.Hidden = !m.wantsTree(), m.alone, !open, open || m.alone
	m.inspector.Hidden, m.machinePanels.Hidden = m.onMachine(), !m.onMachine()
	m.openDrawer.Objects, m.closedDrawer.Objects = nil, []fyne.CanvasObject{m.strip}
	if open {
		m.openDrawer.Objects, m.closedDrawer.Objects = m.closedDrawer.Objects, nil
		m.fold.SetIcon(theme.MenuDropDownIcon())
		m.drawer.show(m.drawer.at)
	} else {
		m.fold.SetIcon(theme.MenuDropUpIcon())
		m.drawer.hide()
	}
	if m.onMachine() && !m.alone {
		m.machine.show(m.machine.at)
	} else {
		m.machine.hide()
	}
	parts.Relayout(m.content)
	canvas.Refresh(m.w.content)
}

func (m *modelArea) hide() {
	m.drawer.hide()
	m.machine.hide()
}

func (m *modelArea) toggleDrawer() {
	m.drawerOpen, m.alone = !m.drawerOpen, false
	m.arrange()
	m.w.sh.editor.Canvas.Focus()
}

func (m *modelArea) showTab(title string) {
	if at := m.drawer.index(title); at >= 0 {
		m.drawerOpen = true
		m.drawer.show(at)
	} else if at := m.machine.index(title); at >= 0 {
		m.machine.show(at)
	}
	m.alone = false
	m.arrange()
}

// focus brings the panes into view, and then moves the focus as told.
func (m *modelArea) focus(move func(fyne.Canvas)) func() {
	return func() {
		m.w.showArea(session.ModelArea)
		m.alone = false
		m.arrange()
		move(m.w.sh.Window.Canvas())
	}
}

func (m *modelArea) nextInspector(c fyne.Canvas) {
	m.machine.show((m.machine.at + 1) % len(m.machine.views))
	m.intoInspector.FocusNext(c)
}
