package shell

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A tool is a button that explains itself in the status line, and leaves the focus in the diagram.
type tool struct {
	widget.Button
	action parts.Action
	advice string
	status *status
}

func (t *tool) MouseIn(e *desktop.MouseEvent) {
	t.Button.MouseIn(e)
	text := t.advice
	if t.action.Shortcut != nil {
		text += "  (" + keysText(t.action.Shortcut) + ")"
	}
	t.status.advise(text)
}

func (t *tool) MouseOut() {
	t.Button.MouseOut()
	t.status.advise("")
}

func (sh *Shell) newTool(text string, icon fyne.Resource, a parts.Action, advice string) *tool {
	t := &tool{action: a, advice: advice, status: sh.status}
	t.ExtendBaseWidget(t)
	t.Text, t.Icon, t.Importance = text, icon, widget.LowImportance
	t.OnTapped = func() {
		sh.status.advise("")
		sh.focusDiagram()
		a.Try()
	}
	sh.tools = append(sh.tools, t)
	return t
}

var areaIcons = map[session.Area]look.Icon{
	session.ModelArea: look.GraphIcon, session.TestsArea: look.TestsIcon, session.RunArea: look.RunIcon, session.AnalysisArea: look.AnalysisIcon,
}

// newToolbar returns the line that all areas share, with the way to each in its middle.
func (w *workspace) newToolbar() fyne.CanvasObject {
	sh, e := w.sh, w.sh.editor
	files := container.NewHBox(
		sh.newTool("", theme.FolderOpenIcon(), sh.openAction(), "Open a project, another tool's model or a suite"),
		sh.newTool("", theme.DocumentSaveIcon(), sh.saveAction(), "Save the project"),
		sh.newTool("", theme.ContentUndoIcon(), e.Undo, "Undo"), sh.newTool("", theme.ContentRedoIcon(), e.Redo, "Redo"))
	places := container.NewGridWithRows(1)
	for _, area := range session.Areas {
		button := parts.NewTab(string(area), areaIcons[area].Resource(), func() {
			w.showArea(area)
			w.focus()
		})
		// Wide enough for a count, so that none moves when one comes.
		places.Add(container.New(parts.Width(128), button))
		if views := w.viewsIn(area); len(views) > 0 {
			followCount(sh.s, views[0], button, places)
		}
		w.buttons[area] = button
	}
	search := sh.paletteAction()
	right := container.NewHBox(sh.newTool("Search  "+keysText(search.Shortcut), theme.SearchIcon(), search, "Find any command, event or test"))
	// The command on Ctrl+E is what most visits end with, so it gets the one coloured button.
	if i := slices.IndexFunc(sh.s.Commands, func(c session.Command) bool { return c.Key == fyne.KeyE && !c.Shift }); i >= 0 {
		export := sh.newTool("Export suite", theme.UploadIcon(), sh.commandAction(sh.s.Commands[i]), "Write the ranked tests to a file")
		export.Importance = widget.HighImportance
		right.Add(export)
	}
	sh.s.On(session.Opened, func() { parts.SetVisible(places.Objects[0], sh.s.Project() != nil) })
	return container.NewStack(parts.NewFill(theme.ColorNameHeaderBackground, 0), parts.Pad(4, container.New(centred{}, files, places, right)))
}

// centred puts three objects at the left, in the middle and at the right. The middle one gives way where room is short.
type centred struct{}

func (centred) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return layout.NewHBoxLayout().MinSize(objects)
}

func (centred) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	middle, right := objects[1].MinSize().Width, size.Width-objects[2].MinSize().Width
	for i, x := range []float32{0, float32(int(min((size.Width-middle)/2, right-middle))), right} {
		objects[i].Move(fyne.NewPos(x, 0))
		objects[i].Resize(fyne.NewSize(objects[i].MinSize().Width, size.Height))
	}
}

// newDrawingBar returns the line above the model's diagram.
func (sh *Shell) newDrawingBar() fyne.CanvasObject {
	e := sh.editor
	add := sh.newTool("Event", theme.ContentAddIcon(), e.Add, "Add a node; a double-click on the diagram does so too")
	refine := sh.newTool("Refine", look.RefineIcon.Resource(), e.Refine, "Give the selected event a graph of its own, and go into it")
	zoom := sh.newTool("100%", nil, e.NaturalSize, "Zoom to natural size; Ctrl+wheel zooms at the pointer")
	e.OnZoomed = func(to float64) {
		if text := fmt.Sprintf("%.0f%%", 100*to); text != zoom.Text {
			zoom.SetText(text)
		}
	}
	bar := container.NewBorder(nil, nil, nil, container.NewHBox(add,
		sh.newTool("Connect", look.ConnectIcon.Resource(), e.Connect, "Connect the selected node to the one you click next; dragging from its + does so too"),
		refine, sh.newTool("Lay out", look.ArrangeIcon.Resource(), e.Arrange, "Lay the diagram out automatically"),
		sh.newTool("", theme.DeleteIcon(), e.Delete, "Delete the selection"), widget.NewSeparator(),
		container.New(parts.Width(54), zoom), sh.newTool("", theme.ViewFullScreenIcon(), e.Fit, "Fit the diagram in view")), e.NewBreadcrumb())
	sh.s.On(session.Selected, func() {
		if e.OnMachine() != refine.Hidden {
			add.Text, refine.Hidden = map[bool]string{false: "Event", true: "State"}[e.OnMachine()], e.OnMachine()
			bar.Refresh()
		}
	})
	return parts.Pad(2, bar)
}
