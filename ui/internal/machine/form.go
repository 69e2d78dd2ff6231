package machine

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"eventour/app/edit"
	"eventour/ui/internal/forms"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

// A form is the fields of one state, transition or definition.
type form struct {
	*forms.Form
	*plugin
}

// show is [forms.Pane.Show] for a machine's form.
func (p *plugin) show(in *forms.Pane, subject, shape string, build func(*form)) {
	in.Show(subject, shape, func(f *forms.Form) { build(&form{f, p}) })
}

func (f *form) machine() *xmachine.Machine { return f.s.Machine() }

// chooser returns a button that offers names, and makes the edit for the one chosen.
func (f *form) chooser(title string, of edit.Definition, choose func(name string) edit.Edit) fyne.CanvasObject {
	b := f.Button("", theme.MenuDropDownIcon(), nil)
	b.OnTapped = func() {
		names := of.Names(f.machine())
		parts.Choose(f.s.Window.Canvas(), b, title, names, func(i int) { f.s.Do(choose(names[i])) })
	}
	return b
}
