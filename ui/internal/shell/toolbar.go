package shell

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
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

func (sh *Shell) newToolbar() fyne.CanvasObject {
	e := sh.editor
	var tools []*tool
	button := func(text string, icon fyne.Resource, a parts.Action, advice string) *tool {
		t := &tool{action: a, advice: advice, status: sh.status}
		t.ExtendBaseWidget(t)
		t.Text, t.Icon, t.Importance = text, icon, widget.LowImportance
		t.OnTapped = func() {
			sh.status.advise("")
			sh.focusDiagram()
			a.Try()
		}
		tools = append(tools, t)
		return t
	}
	files := container.NewHBox(
		button("", theme.FolderOpenIcon(), sh.openAction(), "Open a project, another tool's model or a suite"),
		button("", theme.DocumentSaveIcon(), sh.saveAction(), "Save the project"),
		button("", theme.ContentUndoIcon(), e.Undo, "Undo"), button("", theme.ContentRedoIcon(), e.Redo, "Redo"), widget.NewSeparator())
	add := button("Event", theme.ContentAddIcon(), e.Add, "Add a node; a double-click on the diagram does so too")
	zoom := button("100%", nil, e.NaturalSize, "Zoom to natural size; Ctrl+wheel zooms at the pointer")
	e.OnZoomed = func(to float64) {
		if text := fmt.Sprintf("%.0f%%", 100*to); text != zoom.Text {
			zoom.SetText(text)
		}
	}
	drawing := container.NewHBox(add,
		button("Connect", look.ConnectIcon.Resource(), e.Connect, "Connect the selected node to the one you click next; dragging from its + does so too"),
		button("Refine", look.RefineIcon.Resource(), e.Refine, "Give the selected event a graph of its own, and go into it"),
		button("Lay out", look.ArrangeIcon.Resource(), e.Arrange, "Lay the diagram out automatically"),
		button("", theme.DeleteIcon(), e.Delete, "Delete the selection"), widget.NewSeparator(),
		container.New(parts.Width(54), zoom), button("", theme.ViewFullScreenIcon(), e.Fit, "Fit the diagram in view"),
		button("", theme.SearchIcon(), e.Find, "Find an event, a state or a requirement"))
	right := container.NewHBox(drawing)
	// The command on Ctrl+E is what most visits end with, so it gets the one coloured button.
	if i := slices.IndexFunc(sh.s.Commands, func(c session.Command) bool { return c.Key == fyne.KeyE && !c.Shift }); i >= 0 {
		export := button("Export suite", theme.UploadIcon(), sh.commandAction(sh.s.Commands[i]), "Write the ranked tests to a file")
		export.Importance = widget.HighImportance
		right.Add(export)
	}
	bar := container.NewBorder(nil, nil, files, right, e.NewBreadcrumb())
	sh.s.On(session.Edited|session.Selected|session.Analysed|session.Filed, func() {
		for _, t := range tools {
			parts.SetEnabled(t, t.action.Possible())
		}
		noun := map[bool]string{false: "Event", true: "State"}[e.OnMachine()]
		if modelled := sh.s.Project() != nil; noun != add.Text || modelled != drawing.Visible() {
			add.Text = noun
			parts.SetVisible(drawing, modelled)
			bar.Refresh()
		}
	})
	return parts.Pad(3, bar)
}
