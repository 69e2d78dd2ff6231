package editor

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/app/diagram"
	"eventour/app/document"
	"eventour/esg"
	"eventour/ui/internal/look"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/problems"
	"eventour/ui/internal/session"
)

// deepestIndent keeps the names of deep graphs in view.
const deepestIndent = 6

func modelIcon(machine bool) fyne.Resource {
	if machine {
		return look.MachineIcon.Resource()
	}
	return look.GraphIcon.Resource()
}

// A Tree lists the project's graphs, each beneath one that uses it, and its machines.
type Tree struct {
	Content fyne.CanvasObject
	List    *parts.List

	e    *Editor
	rows []treeRow
}

type treeRow struct {
	document.Heading
	worst esg.Severity
}

// NewTree returns a tree that follows the editor's session.
func (e *Editor) NewTree() *Tree {
	t := &Tree{e: e}
	t.List = parts.NewList(func() int { return len(t.rows) }, func(i int) parts.RowContent {
		row := t.rows[i]
		content := parts.RowContent{Indent: min(row.Depth, deepestIndent), Icon: modelIcon(row.Machine), Text: row.Model, KeepEnd: true}
		if row.worst != "" {
			content.Badge = problems.Icon(row.worst)
		}
		return content
	})
	t.List.OnChosen, t.List.OnKey = t.open, t.key
	t.List.OnMenu = func(_ int, at fyne.Position) { t.menu(at) }
	add := &widget.Button{Icon: theme.ContentAddIcon(), Importance: widget.LowImportance}
	add.OnTapped = func() { e.popUp([]parts.Action{e.NewGraph, e.NewMachine}, below(add)) }
	t.Content = container.NewStack(parts.NewFill(theme.ColorNameHeaderBackground, 0),
		container.New(parts.Width(150), container.NewBorder(container.NewBorder(nil, nil, nil, add, parts.Heading("Project")), nil, nil, nil, t.List)))
	e.s.On(session.Edited|session.Checked|session.Selected, t.refresh)
	return t
}

func below(o fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(o).AddXY(0, o.Size().Height)
}

func (t *Tree) refresh() {
	worst := map[string]esg.Severity{}
	for _, p := range slices.Backward(t.e.s.Problems()) {
		worst[p.Model] = p.Severity
	}
	var rows []treeRow
	for _, h := range document.Outline(t.e.s.Document().Project()) {
		rows = append(rows, treeRow{h, worst[h.Model]})
	}
	if !slices.Equal(rows, t.rows) {
		t.rows = rows
		t.List.Refresh()
	}
	t.List.Mark(slices.IndexFunc(rows, func(r treeRow) bool { return r.Model == t.e.model() }))
}

// open shows a model under its root, even if a graph beneath that root was being tested on its own.
func (t *Tree) open(i int) {
	model, root := t.rows[i].Model, i
	for t.rows[root].Depth > 0 {
		root--
	}
	top := t.rows[root].Model
	t.e.Canvas.FinishEditing()
	t.e.s.GoTo(document.TrailTo(t.e.s.Project(), top, model), diagram.Selection{})
}

func (t *Tree) key(key fyne.KeyName) {
	switch key {
	case fyne.KeyF2:
		t.e.RenameModel.Try()
	case fyne.KeyM:
		t.menu(fyne.CurrentApp().Driver().AbsolutePositionForObject(t.List).AddXY(24, 24))
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeyEscape:
		t.e.Canvas.Focus()
	}
}

func (t *Tree) menu(at fyne.Position) {
	e := t.e
	rename, duplicate, remove := e.RenameModel, e.DuplicateModel, e.DeleteModel
	rename.Label, duplicate.Label, remove.Label = "Rename…", "Duplicate", "Delete"
	e.popUp([]parts.Action{rename, duplicate, remove, e.TestAlone, {}, e.NewGraph, e.NewMachine}, at)
}
