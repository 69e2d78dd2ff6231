// Package parts holds small widgets that the window's panels share.
package parts

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Choice is a button of a dialog. Do may be nil.
type Choice struct {
	Label string
	Do    func()
	// Stay keeps the dialog open, for a Do that may refuse.
	Stay bool
}

// A Dialog is a modal box that works from the keyboard, which Fyne's own do not.
type Dialog struct {
	popUp  *widget.PopUp
	scroll *container.Scroll
	main   *dialogButton
}

// ShowDialog shows content at least as large as size, as far as the window allows. The last choice is the main one,
// and has the focus. Esc closes the dialog without any choice.
func ShowDialog(c fyne.Canvas, title string, content fyne.CanvasObject, size fyne.Size, choices ...Choice) *Dialog {
	d := &Dialog{}
	buttons := container.NewHBox(layout.NewSpacer())
	var last *dialogButton
	for _, choice := range choices {
		last = &dialogButton{dialog: d}
		last.ExtendBaseWidget(last)
		last.Text, last.OnTapped = choice.Label, func() {
			if !choice.Stay {
				d.Close()
			}
			if choice.Do != nil {
				choice.Do()
			}
		}
		buttons.Add(last)
	}
	last.Importance, d.main = widget.HighImportance, last
	heading := Heading(title)
	heading.SizeName = theme.SizeNameSubHeadingText
	d.popUp = widget.NewModalPopUp(Pad(8, container.NewBorder(heading, Pad(4, buttons), nil, nil, content)), c)
	d.popUp.Show()
	d.fit(size)
	c.Focus(last)
	return d
}

// Close takes the dialog away.
func (d *Dialog) Close() { d.popUp.Hide() }

// Scrolls lets the up, down and page keys move a scroll in the dialog.
func (d *Dialog) Scrolls(scroll *container.Scroll) { d.scroll = scroll }

type dialogButton struct {
	widget.Button
	dialog *Dialog
}

func (b *dialogButton) MinSize() fyne.Size { return b.Button.MinSize().Max(fyne.NewSize(84, 0)) }

func (b *dialogButton) TypedKey(e *fyne.KeyEvent) {
	switch e.Name {
	case fyne.KeyEscape:
		b.dialog.Close()
	case fyne.KeyReturn, fyne.KeyEnter, fyne.KeySpace:
		b.OnTapped()
	case fyne.KeyLeft:
		b.dialog.popUp.Canvas.FocusPrevious()
	case fyne.KeyRight:
		b.dialog.popUp.Canvas.FocusNext()
	default:
		if scroll := b.dialog.scroll; scroll != nil {
			scroll.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.NewDelta(0, -40*float32(rowsMoved[e.Name]))})
		}
	}
}

// Prompt asks for a line of text, and stays open to show the error of accept.
func Prompt(c fyne.Canvas, title, advice, text, verb string, accept func(string) error) {
	var d *Dialog
	field, note := NewEntry("", 1), Hint(advice)
	submit := func() {
		if err := accept(field.Text); err != nil {
			note.Importance = widget.DangerImportance
			note.SetText(err.Error())
			d.fit(fyne.NewSize(promptWidth, 0))
			return
		}
		d.Close()
	}
	d = ShowDialog(c, title, container.NewVBox(Pad(3, field), note), fyne.NewSize(promptWidth, 0),
		Choice{Label: "Cancel"}, Choice{Label: verb, Do: submit, Stay: true})
	field.OnSubmitted, field.OnKey = func(string) { submit() }, d.Escape
	field.SetText(text)
	c.Focus(field)
	field.SelectAll()
}

const promptWidth = 460

// Escape closes the dialog if key is Esc, and reports whether it was.
func (d *Dialog) Escape(key fyne.KeyName) bool {
	if key == fyne.KeyEscape {
		d.Close()
	}
	return key == fyne.KeyEscape
}

// Enter takes the main choice if key is Enter, and reports whether it was.
func (d *Dialog) Enter(key fyne.KeyName) bool {
	entered := key == fyne.KeyReturn || key == fyne.KeyEnter
	if entered {
		d.main.OnTapped()
	}
	return entered
}

func (d *Dialog) fit(size fyne.Size) {
	// Twice, since wrapped text knows its height only once it has a width.
	for range 2 {
		d.popUp.Resize(size.Max(d.popUp.MinSize()).Min(d.popUp.Canvas.Size().SubtractWidthHeight(24, 24)))
	}
}
