package machine

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/app/model"
	"eventour/ui/internal/parts"
	"eventour/xmachine"
)

// A sheet shows one form at a time, in a scroll.
type sheet struct {
	*plugin
	// refresh chooses the form anew.
	refresh func()
	scroll  *container.Scroll
	form    *form
}

func (sh *sheet) object() fyne.CanvasObject {
	sh.scroll = container.NewVScroll(container.NewStack())
	return container.NewStack(sh.scroll, parts.Wheel(sh.scroll))
}

// show brings the form of a subject up to date. It is built anew for another subject, or for another shape, which
// stands for whatever decides the fields that it has.
func (sh *sheet) show(subject, shape string, build func(*form)) {
	subject = sh.model() + "\x00" + subject
	old := sh.form
	if old != nil && old.subject == subject && (old.shape == shape || old.typing() != nil) {
		old.update()
		return
	}
	sh.drop()
	sh.form = &form{sheet: sh, subject: subject, shape: shape, box: container.New(layout.NewCustomPaddedVBoxLayout(2))}
	build(sh.form)
	if sh.scroll.Content = parts.Pad(4, sh.form.box); old == nil || old.subject != subject {
		sh.scroll.Offset = fyne.Position{}
	}
	sh.form.update()
	sh.scroll.Refresh()
}

// drop takes the form out of use.
func (sh *sheet) drop() {
	old := sh.form
	sh.form = nil
	old.blur()
}

func (sh *sheet) blur() { sh.form.blur() }

// A form is the fields of one state, transition or definition.
type form struct {
	sheet          *sheet
	subject, shape string
	box            *fyne.Container
	// updates read the machine into the widgets.
	updates []func()
	fields  []*field
	remarks []*remark
}

func (f *form) machine() *xmachine.Machine { return f.sheet.s.Machine() }
func (f *form) model() string              { return f.sheet.model() }
func (f *form) canvas() fyne.Canvas        { return f.sheet.s.Window.Canvas() }

func (f *form) add(objects ...fyne.CanvasObject) { f.box.Objects = append(f.box.Objects, objects...) }

// blur takes the focus from a form that goes out of view.
func (f *form) blur() {
	if f != nil && slices.ContainsFunc(f.fields, func(x *field) bool { return f.canvas().Focused() == x.Entry }) {
		f.canvas().Unfocus()
	}
}

// typing returns the field that the latest edit came from, while it is still being typed in.
func (f *form) typing() *field {
	if i := slices.IndexFunc(f.fields, (*field).typing); i >= 0 {
		return f.fields[i]
	}
	return nil
}

func (f *form) update() {
	for _, update := range f.updates {
		update()
	}
	f.showProblems()
	// Twice, since wrapped text knows its height only once it has a width.
	for range 2 {
		content := f.sheet.scroll.Content
		content.Resize(fyne.NewSize(f.sheet.scroll.Size().Width, max(content.MinSize().Height, f.sheet.scroll.Size().Height)))
		f.box.Layout.Layout(f.box.Objects, f.box.Size())
	}
	f.sheet.scroll.Base.Refresh()
	if x := f.typing(); x != nil && x.remark.box.Visible() {
		parts.Reveal(f.sheet.scroll, x.remark.box)
		parts.Reveal(f.sheet.scroll, x.Entry)
	}
}

// showProblems gives each problem to the first remark of a field that it is about, or else to a general one.
func (f *form) showProblems() {
	found, model := map[*remark][]model.Problem{}, f.model()
	for _, p := range f.sheet.s.Problems() {
		if r := f.remarkOn(p.Place); r != nil && p.Model == model {
			found[r] = append(found[r], p)
		}
	}
	// Above the field being typed in, a remark may go but none comes, or the field would jump about.
	from := 0
	if x := f.typing(); x != nil {
		from = slices.Index(f.remarks, x.remark)
	}
	for i, r := range f.remarks {
		if i >= from || len(found[r]) == 0 {
			r.show(found[r])
		}
	}
}

func (f *form) remarkOn(at xmachine.Place) (general *remark) {
	for _, r := range f.remarks {
		if r.about != nil && r.about(at) {
			if r.field != nil {
				return r
			}
			general = r
		}
	}
	return general
}

// lead brings the field that a problem is about into view.
func (f *form) lead(at xmachine.Place, focus bool) {
	r := f.remarkOn(at)
	if r == nil {
		return
	}
	if parts.Reveal(f.sheet.scroll, r.box); r.field != nil {
		parts.Reveal(f.sheet.scroll, r.field.Entry)
	}
	if r.field != nil && focus {
		f.canvas().Focus(r.field.Entry)
		r.field.moveTo(at.From)
	}
}

// hint adds small grey text, which is left out while it is empty.
func (f *form) hint(text func() string) {
	label := small(widget.LowImportance)
	box := tight(label)
	f.add(box)
	f.updates = append(f.updates, func() {
		now := text()
		if now != label.Text {
			label.SetText(now)
		}
		parts.SetVisible(box, now != "")
	})
}

func (f *form) advice(text string) { f.hint(func() string { return text }) }

func (f *form) button(text string, icon fyne.Resource, tapped func()) *parts.Button {
	b := parts.NewButton(f.sheet.scroll, text, tapped)
	if b.Icon = icon; text == "" {
		b.Importance = widget.LowImportance
	}
	return b
}

// beside puts controls to the right of a field.
func beside(o fyne.CanvasObject, controls ...fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(nil, nil, nil, container.NewVBox(container.New(layout.NewCustomPaddedHBoxLayout(0), controls...)), o)
}

// name adds a name that is changed in a dialog.
func (f *form) name(label string, get func() string, set func(string) error) {
	value := parts.Line("")
	f.add(parts.Caption(label), beside(value, f.button("Change…", nil, func() {
		parts.Prompt(f.canvas(), label, "Whatever in the project refers to it follows.", get(), "Change", set)
	})))
	f.updates = append(f.updates, func() { value.SetText(parts.OneLine(get())) })
}
