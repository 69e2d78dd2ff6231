package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A resultArea is Tests, Run or Analysis: tabs, each above the diagram in which it lights its results.
type resultArea struct {
	w       *workspace
	content *fyne.Container
	tabs    *tabs
	toggle  *tool
	// diagram is the canvas with what floats over it, and panes has the pane in which each tab shows it.
	diagram fyne.CanvasObject
	panes   map[*session.View]*fyne.Container
}

func (w *workspace) newResultArea(area session.Area) *resultArea {
	e := w.sh.editor
	r := &resultArea{w: w, panes: map[*session.View]*fyne.Container{}}
	r.tabs = newTabs(w.sh.s, w.viewsIn(area), w.showTab)
	r.tabs.wrap = r.wrap
	r.toggle = w.sh.newTool("Hide the diagram", nil, w.sh.roomAction(), "Give the diagram's room to this tab, or give it back")
	fit := w.sh.newTool("", theme.ViewFullScreenIcon(), e.Fit, "Fit the diagram in view")
	r.diagram = container.NewStack(e.Canvas, container.NewVBox(container.NewBorder(nil, nil, nil, fit, e.NewBreadcrumb())))
	r.content = container.New(column{tall: 2}, container.NewBorder(nil, nil, r.tabs.strip, r.toggle), widget.NewSeparator(), r.tabs.content)
	return r
}

func (r *resultArea) wrap(v *session.View, panel fyne.CanvasObject) fyne.CanvasObject {
	r.panes[v] = container.NewStack(r.diagram)
	panel = parts.NewKeptSplit(v.Title+" diagram", panel, r.panes[v], parts.Bottom, func(whole float32) float32 { return 0.4 * whole })
	if list := v.ListObject(); list != nil {
		return parts.NewKeptSplit(v.Title+" list", panel, list, parts.Left, func(whole float32) float32 { return min(0.375*whole, 640) })
	}
	return panel
}

func (r *resultArea) couldHaveDiagram(v *session.View) bool {
	return v != nil && !v.NoDiagram && r.w.sh.s.Project() != nil
}

func (r *resultArea) hasDiagram(v *session.View) bool {
	return r.couldHaveDiagram(v) && !r.w.diagramHidden
}

func (r *resultArea) show(at int) {
	r.tabs.show(at)
	v := r.tabs.current()
	if pane := r.panes[v]; pane != nil {
		pane.Hidden = !r.hasDiagram(v)
	}
	r.toggle.Hidden = !r.couldHaveDiagram(v)
	r.toggle.SetText(map[bool]string{false: "Hide the diagram", true: "Show the diagram"}[r.w.diagramHidden])
	parts.Relayout(r.content)
	canvas.Refresh(r.w.content)
}
