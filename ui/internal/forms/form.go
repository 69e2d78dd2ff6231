// Package forms builds the inspectors of graphs and machines: fields that edit as one types, each with the problems
// that are about it.
package forms

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/app/model"
	"eventour/ui/internal/parts"
	"eventour/ui/internal/session"
)

// A Pane shows one form at a time, in a scroll.
type Pane struct {
	s *session.Session
	// refresh chooses the form anew.
	refresh func()
	scroll  *container.Scroll
	form    *Form
}

// NewPane returns an empty pane. Refresh must call [Pane.Show] or [Pane.Drop].
func NewPane(s *session.Session, refresh func()) *Pane { return &Pane{s: s, refresh: refresh} }

// Build returns the pane's widgets, and is called once before anything is shown.
func (p *Pane) Build() fyne.CanvasObject {
	p.scroll = container.NewVScroll(container.NewStack())
	return container.NewStack(p.scroll, parts.Wheel(p.scroll))
}

// Form returns the form on show, or nil.
func (p *Pane) Form() *Form { return p.form }

// Show brings the form of a subject up to date. It is built anew for another subject, or for another shape, which
// stands for whatever decides the fields that it has.
func (p *Pane) Show(subject, shape string, build func(*Form)) {
	subject = p.s.Place().Model + "\x00" + subject
	old := p.form
	if old != nil && old.subject == subject && (old.shape == shape || old.typing() != nil) {
		old.Update()
		return
	}
	p.Drop()
	p.form = &Form{pane: p, subject: subject, shape: shape, box: container.New(layout.NewCustomPaddedVBoxLayout(2))}
	build(p.form)
	if p.scroll.Content = parts.Pad(4, p.form.box); old == nil || kindOf(old.subject) != kindOf(subject) {
		p.scroll.Offset = fyne.Position{}
	}
	p.form.Update()
	p.scroll.Refresh()
}

// kindOf returns a subject without its own name. The scroll stays from one event to the next, say.
func kindOf(subject string) string {
	_, subject, _ = strings.Cut(subject, "\x00")
	kind, _, _ := strings.Cut(subject, " ")
	return kind
}

// Drop takes the form out of use.
func (p *Pane) Drop() {
	old := p.form
	p.form = nil
	old.blur()
}

// Blur takes the focus from the form, as when it goes out of view.
func (p *Pane) Blur() { p.form.blur() }

// A Form is the fields of one event, arc, state, transition or definition.
type Form struct {
	pane           *Pane
	subject, shape string
	box            *fyne.Container
	updates        []func()
	fields         []*Field
	remarks        []*remark
}

func (f *Form) session() *session.Session { return f.pane.s }
func (f *Form) canvas() fyne.Canvas       { return f.session().Window.Canvas() }

// Add puts objects below the others.
func (f *Form) Add(objects ...fyne.CanvasObject) { f.box.Objects = append(f.box.Objects, objects...) }

// OnUpdate registers what reads the project into some widgets.
func (f *Form) OnUpdate(update func()) { f.updates = append(f.updates, update) }

func (f *Form) blur() {
	if f != nil && slices.ContainsFunc(f.fields, (*Field).focused) {
		f.canvas().Unfocus()
	}
}

// Labelled returns the first field whose label starts so, or nil.
func (f *Form) Labelled(start string) *Field {
	if i := slices.IndexFunc(f.fields, func(x *Field) bool { return strings.HasPrefix(x.label, start) }); i >= 0 {
		return f.fields[i]
	}
	return nil
}

// typing returns the field that the latest edit came from, while it is still being typed in.
func (f *Form) typing() *Field {
	if i := slices.IndexFunc(f.fields, (*Field).typing); i >= 0 {
		return f.fields[i]
	}
	return nil
}

// Update reads the project and its problems into the form.
func (f *Form) Update() {
	for _, update := range f.updates {
		update()
	}
	f.showProblems()
	scroll := f.pane.scroll
	// Twice, since wrapped text knows its height only once it has a width.
	for range 2 {
		scroll.Content.Resize(fyne.NewSize(scroll.Size().Width, max(scroll.Content.MinSize().Height, scroll.Size().Height)))
		f.box.Layout.Layout(f.box.Objects, f.box.Size())
	}
	scroll.Base.Refresh()
	if x := f.typing(); x != nil && x.remark.box.Visible() {
		parts.Reveal(scroll, x.remark.box)
		parts.Reveal(scroll, x.Entry)
	}
}

// showProblems gives each problem to the first remark of a field that it is about, or else to a general one.
func (f *Form) showProblems() {
	found, shown := map[*remark][]model.Problem{}, f.session().Place().Model
	for _, p := range f.session().Problems() {
		if p.Model != shown {
			continue
		} else if r := f.remarkOn(p); r != nil {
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

func (f *Form) remarkOn(p model.Problem) (general *remark) {
	for _, r := range f.remarks {
		if r.about != nil && r.about(p) {
			if r.field != nil {
				return r
			}
			general = r
		}
	}
	return general
}

// Lead brings the field that a problem is about into view, and with focus puts the cursor there.
func (f *Form) Lead(p model.Problem, focus bool) {
	r := f.remarkOn(p)
	if r == nil {
		return
	}
	if parts.Reveal(f.pane.scroll, r.box); r.field != nil {
		parts.Reveal(f.pane.scroll, r.field.Entry)
	}
	if r.field != nil && focus {
		f.canvas().Focus(r.field.Entry)
		r.field.moveTo(p.Place.From)
	}
}

// Hint adds small grey text, which is left out while it is empty.
func (f *Form) Hint(text func() string) {
	label := small(widget.LowImportance)
	f.text(label, tight(label), text)
}

// Note is [Form.Hint] for ordinary text.
func (f *Form) Note(text func() string) {
	label := parts.Paragraph("")
	f.text(label, tight(label), text)
}

func (f *Form) text(label *widget.Label, box fyne.CanvasObject, text func() string) {
	f.Add(box)
	f.OnUpdate(func() {
		now := text()
		if now != label.Text {
			label.SetText(now)
		}
		parts.SetVisible(box, now != "")
	})
}

// Advice is [Form.Hint] for a text that stays.
func (f *Form) Advice(text string) { f.Hint(func() string { return text }) }

// Section starts a group of fields.
func (f *Form) Section(title string) {
	f.Add(container.New(layout.NewCustomPaddedLayout(7, 0, 0, 0), widget.NewSeparator()), container.New(layout.NewCustomPaddedLayout(-1, -6, -3, 0), parts.Heading(title)))
}

// Button returns a button that is not yet added. One without text is quiet.
func (f *Form) Button(text string, icon fyne.Resource, tapped func()) *parts.Button {
	b := parts.NewButton(f.pane.scroll, text, tapped)
	if b.Icon = icon; text == "" {
		b.Importance = widget.LowImportance
	}
	return b
}

// Actions adds a button for each, which is there while it is enabled.
func (f *Form) Actions(actions ...parts.Action) {
	for _, a := range actions {
		b := f.Button(a.Label, nil, a.Try)
		f.Add(b)
		f.OnUpdate(func() { parts.SetVisible(b, a.Possible()) })
	}
}

// Row adds a button for each action, side by side.
func (f *Form) Row(actions ...parts.Action) {
	row := container.NewGridWithRows(1)
	for _, a := range actions {
		row.Objects = append(row.Objects, f.Button(a.Label, nil, a.Try))
	}
	f.Add(row)
}

// Check adds a box to tick.
func (f *Form) Check(label string, get func() bool, set func(bool)) {
	check := widget.NewCheck(label, func(on bool) {
		set(on)
		f.pane.refresh()
	})
	f.Add(check)
	f.OnUpdate(func() {
		if check.Checked != get() {
			check.Checked = !check.Checked
			check.Refresh()
		}
	})
}

// Beside puts controls to the right of a field.
func Beside(o fyne.CanvasObject, controls ...fyne.CanvasObject) fyne.CanvasObject {
	return container.NewBorder(nil, nil, nil, container.NewVBox(container.New(layout.NewCustomPaddedHBoxLayout(0), controls...)), o)
}

// Name adds a name that is changed in a dialog.
func (f *Form) Name(label string, get func() string, set func(string) error) {
	value := parts.Line("")
	f.Add(parts.Caption(label), Beside(value, f.Button("Change…", nil, func() {
		parts.Prompt(f.canvas(), label, "Whatever in the project refers to it follows.", get(), "Change", set)
	})))
	f.OnUpdate(func() {
		if now := parts.OneLine(get()); now != value.Text {
			value.SetText(now)
		}
	})
}
