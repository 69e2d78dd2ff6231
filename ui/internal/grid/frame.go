package grid

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A Frame holds a view of results. It shows a message in its place while there is nothing to see, and a notice over it
// while it is out of date. Neither moves anything.
type Frame struct {
	widget.BaseWidget
	content, empty, notice fyne.CanvasObject
	message, warning       *widget.Label
	veil, paper            *canvas.Rectangle
}

// NewFrame returns a frame that shows its content.
func NewFrame(content fyne.CanvasObject) *Frame {
	f := &Frame{content: content, veil: &canvas.Rectangle{}, paper: &canvas.Rectangle{}, warning: parts.Line("")}
	f.empty, f.message = parts.Empty("")
	f.warning.Importance, f.warning.Alignment = widget.WarningImportance, fyne.TextAlignCenter
	f.notice = container.NewStack(f.veil, container.NewVBox(layout.NewSpacer(), container.NewStack(f.paper, f.warning)))
	f.empty.Hide()
	f.notice.Hide()
	f.ExtendBaseWidget(f)
	return f
}

// Set shows the message in place of the content, unless it is "", and otherwise the notice over it, unless that is "".
func (f *Frame) Set(message, notice string) {
	if message != "" {
		notice = ""
	}
	if message == f.message.Text && notice == f.warning.Text {
		return
	}
	f.message.SetText(message)
	f.warning.SetText(notice)
	parts.SetVisible(f.content, message == "")
	parts.SetVisible(f.empty, message != "")
	parts.SetVisible(f.notice, notice != "")
	f.Refresh()
}

// Follow is Set for a view of the session's analysis; has says whether that holds what the view shows.
func (f *Frame) Follow(s *session.Session, has bool) {
	switch {
	case !has:
		f.Set(s.Why(), "")
	case s.Stale():
		f.Set("", "Out of date. "+s.Why())
	default:
		f.Set("", "")
	}
}

// Says returns the message or the notice that is shown, or "".
func (f *Frame) Says() string { return f.message.Text + f.warning.Text }

// CreateRenderer implements [fyne.Widget].
func (f *Frame) CreateRenderer() fyne.WidgetRenderer {
	r := frameRenderer{widget.NewSimpleRenderer(container.NewStack(f.content, f.empty, f.notice)), f}
	r.paint()
	return r
}

type frameRenderer struct {
	fyne.WidgetRenderer
	frame *Frame
}

func (r frameRenderer) paint() {
	r.frame.veil.FillColor = Fade(theme.Color(theme.ColorNameBackground), 0.4)
	r.frame.paper.FillColor = theme.Color(theme.ColorNameHeaderBackground)
}

func (r frameRenderer) Refresh() {
	r.paint()
	r.WidgetRenderer.Refresh()
}
