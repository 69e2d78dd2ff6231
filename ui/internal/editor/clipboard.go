package editor

import (
	"fyne.io/fyne/v2"

	"eventour/app/diagram"
	"eventour/app/edit"
	"eventour/esg"
)

// offset is how far a copy is put from the nodes that it would otherwise hide.
var offset = esg.Point{X: 30, Y: 50}

func (e *Editor) clip() edit.Clip { return edit.Copy(e.s.Project(), e.model(), e.s.Place().Nodes) }

func (e *Editor) copy() bool {
	text, err := e.clip().Text()
	if e.s.Fail("Could not copy", err) {
		return false
	}
	fyne.CurrentApp().Clipboard().SetContent(text)
	return true
}

func (e *Editor) cut() {
	if e.copy() {
		e.Canvas.DeleteSelection()
	}
}

func (e *Editor) pasteAt(at diagram.Point) {
	clip := edit.ParseClip(fyne.CurrentApp().Clipboard().Content())
	if clip.Empty() {
		e.s.Notify("There are no events or states on the clipboard.")
		return
	}
	centre := clip.Centre()
	e.place(clip, esg.Point{X: at.X - centre.X, Y: at.Y - centre.Y})
}

func (e *Editor) place(clip edit.Clip, by esg.Point) {
	e.do(edit.Paste{Model: e.model(), Clip: clip, By: clip.Clear(e.s.Project(), e.model(), by, offset)})
}
