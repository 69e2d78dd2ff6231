package shell

import (
	"path/filepath"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"eventour/ui/internal/parts"
	"eventour/ui/internal/picker"
	"eventour/ui/internal/session"
)

// front is the window as its session sees it.
type front struct{ *Shell }

func (f front) Notify(text string)    { f.notice.show(text) }
func (f front) EnterTab(title string) { f.work.enterTab(title) }
func (f front) ShowTab(title string)  { f.work.showTab(title) }

func (f front) Tell(title string, paragraphs ...string) {
	f.ask(title, strings.Join(paragraphs, "\n\n"), parts.Choice{Label: "OK"})
}

func (f front) Confirm(title, question, verb string, yes func()) {
	f.ask(title, question, parts.Choice{Label: "Cancel"}, parts.Choice{Label: verb, Do: yes})
}

func (f front) Pick(r picker.Request, done func(string, int)) {
	picker.Show(f.Window.Canvas(), f.app.Preferences().String(folderKey), r, func(path string, kind int) {
		f.app.Preferences().SetString(folderKey, filepath.Dir(path))
		done(path, kind)
	})
}

// longText is the length from which a dialog's text scrolls.
const longText = 700

func (sh *Shell) ask(title, text string, choices ...parts.Choice) {
	c := sh.Window.Canvas()
	if len(text) <= longText {
		parts.ShowDialog(c, title, parts.Paragraph(text), fyne.NewSize(500, 0), choices...)
		return
	}
	scroll := container.NewVScroll(parts.Paragraph(text))
	parts.ShowDialog(c, title, scroll, fyne.NewSize(680, 460), choices...).Scrolls(scroll)
}

// A notice is a sentence that floats near the top of the window for a while. It is its own layout.
type notice struct {
	s     *session.Session
	layer *fyne.Container
	text  *widget.Label
	// shown counts the sentences, so that an old one's timer leaves a new one alone.
	shown int
}

func newNotice(s *session.Session) *notice {
	n := &notice{s: s, text: parts.Paragraph("")}
	n.text.Alignment = fyne.TextAlignCenter
	n.layer = container.New(n, container.NewStack(parts.NewFill(theme.ColorNameButton, 8), parts.Pad(4, n.text)))
	n.layer.Hide()
	return n
}

func (n *notice) show(text string) {
	n.shown++
	n.text.Text = parts.Shorten(text, 400)
	n.layer.Show()
	n.layer.Refresh()
	shown := n.shown
	time.AfterFunc(3*time.Second+time.Duration(len(n.text.Text))*40*time.Millisecond, func() {
		n.s.Post(func() { parts.SetVisible(n.layer, shown != n.shown && n.layer.Visible()) })
	})
}

func (*notice) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (n *notice) Layout(objects []fyne.CanvasObject, _ fyne.Size) {
	box, room := objects[0], n.s.Window.Canvas().Size().Width
	width := min(fyne.MeasureText(n.text.Text, theme.TextSize(), fyne.TextStyle{}).Width+40, 640, room)
	// The first size tells the text where to wrap, and so how high it is.
	box.Resize(fyne.NewSize(width, 0))
	box.Resize(fyne.NewSize(width, box.MinSize().Height))
	box.Move(fyne.NewPos((room-width)/2, 48))
}

// A banner is a warning that stays above the diagram until it is dealt with.
type banner struct {
	content, parent, buttons *fyne.Container
	text                     *widget.Label
}

func newBanner() *banner {
	b := &banner{text: parts.Line(""), buttons: container.NewHBox()}
	icon := widget.NewIcon(theme.NewWarningThemedResource(theme.WarningIcon()))
	b.content = container.NewStack(parts.NewFill(theme.ColorNameSelection, 0), parts.Pad(4, container.NewBorder(nil, nil, icon, b.buttons, b.text)))
	b.content.Hide()
	return b
}

func (b *banner) show(text string, choices ...parts.Choice) {
	b.text.Text, b.buttons.Objects = text, nil
	for _, c := range choices {
		b.buttons.Add(widget.NewButton(c.Label, c.Do))
	}
	b.content.Show()
	b.parent.Refresh()
}

func (b *banner) hide() {
	if b.content.Visible() {
		b.content.Hide()
		b.parent.Refresh()
	}
}
