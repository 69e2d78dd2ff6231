package canvas

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/canvas/internal/board"
)

// A field is the editor in which a name is typed on the diagram. It grows with its text, and scrolls once that
// outgrows the canvas.
type field struct {
	widget.Entry
	canvas *Canvas
	shows  *board.Field
}

func newField(c *Canvas) *field {
	f := &field{canvas: c}
	f.MultiLine, f.Wrapping, f.Scroll, f.Hidden = true, fyne.TextWrapOff, fyne.ScrollNone, true
	f.OnChanged = func(string) { f.place() }
	f.ExtendBaseWidget(f)
	f.SetMinRowsVisible(1)
	return f
}

// follow opens, moves or closes the editor to match the board.
func (f *field) follow() {
	wanted := f.canvas.board.Field()
	if wanted == f.shows {
		f.place()
		return
	}
	if f.shows = wanted; wanted == nil {
		if window := f.canvas.window(); window != nil && window.Focused() == fyne.Focusable(f) {
			window.Focus(f.canvas)
		}
		f.Hide()
		return
	}
	f.PlaceHolder, f.Scroll = "Name", fyne.ScrollNone
	f.Resize(fyne.Size{})
	f.SetText(wanted.Text)
	f.Show()
	f.place()
	f.canvas.focus(f)
	f.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (f *field) place() {
	if f.shows == nil {
		return
	}
	view, room := f.canvas.board.View(), f.canvas.Size()
	covered := position(f.shows.Area.Grow(5).Size().Mul(min(view.Zoom, 1.5)))
	size := f.MinSize().AddWidthHeight(8, 0).Max(fyne.NewSize(max(covered.X, 108), covered.Y))
	if f.Scroll == fyne.ScrollNone && size.Min(room) != size {
		f.Scroll = fyne.ScrollBoth
		f.Refresh()
	}
	if size = size.Min(room); f.Scroll == fyne.ScrollBoth {
		size = fyne.NewSize(room.Width, max(size.Height, f.Size().Height))
	}
	centre := position(view.ToScreen(f.shows.Area.Centre()))
	f.Resize(size)
	f.Move(fyne.NewPos(
		max(0, min(centre.X-size.Width/2, room.Width-size.Width)),
		max(0, min(centre.Y-size.Height/2, room.Height-size.Height))))
}

func (f *field) close(accepted bool) {
	if f.shows != nil {
		f.canvas.do(func() { f.canvas.board.CloseField(f.Text, accepted) })
	}
}

// leave accepts what was typed, unless that would add a node with no name.
func (f *field) leave() {
	f.close(f.shows != nil && (!f.shows.Adding || strings.TrimSpace(f.Text) != ""))
}

// FocusLost implements [fyne.Focusable].
func (f *field) FocusLost() {
	f.Entry.FocusLost()
	f.leave()
}

// TypedKey implements [fyne.Focusable].
func (f *field) TypedKey(e *fyne.KeyEvent) {
	switch {
	case e.Name == fyne.KeyEscape:
		f.close(false)
	case e.Name == fyne.KeyTab:
		f.leave()
	case (e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter) && !heldNow().Shift:
		f.close(true)
	default:
		f.Entry.TypedKey(e)
	}
}
