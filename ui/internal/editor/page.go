package editor

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"eventour/app/edit"
	"eventour/ui/internal/parts"
)

// A page is the inspector's fields for one kind of selection.
type page struct {
	in  *inspector
	box *fyne.Container
	// updates read the selection into the fields.
	updates []func()
}

func (in *inspector) newPage() *page {
	return &page{in: in, box: container.New(layout.NewCustomPaddedVBoxLayout(2))}
}

func (p *page) add(o fyne.CanvasObject) { p.box.Objects = append(p.box.Objects, o) }

func (p *page) caption(text string) { p.add(parts.Caption(text)) }

func (p *page) note(text func() string) { p.label(parts.Paragraph(""), text) }

func (p *page) hint(text func() string) { p.label(parts.Hint(""), text) }

// label adds a text that takes no room while it is empty.
func (p *page) label(label *widget.Label, text func() string) {
	p.add(label)
	p.updates = append(p.updates, func() {
		label.SetText(text())
		parts.SetVisible(label, label.Text != "")
	})
}

// button adds a button that is there while its action is enabled.
func (p *page) button(a parts.Action) *page {
	b := parts.NewButton(p.in.body, a.Label, a.Try)
	p.add(b)
	p.updates = append(p.updates, func() { parts.SetVisible(b, a.Possible()) })
	return p
}

// entry returns a field from which Esc leads back to the diagram.
func (p *page) entry(advice string, rows int) *parts.Entry {
	field := parts.NewEntry(advice, rows)
	field.OnEntered = func() { parts.Reveal(p.in.body, field) }
	field.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			p.in.Canvas.Focus()
		}
		return key == fyne.KeyEscape
	}
	return field
}

// field adds a field that edits as one types. What is typed in one visit is one undo step.
func (p *page) field(label, advice string, rows int, get func() string, set func(typed string) edit.Edit) {
	field := p.entry(advice, rows)
	field.OnChanged = func(typed string) { p.typed(label, func() edit.Edit { return set(typed) }) }
	field.OnLeft = func() { p.in.s.Document().EndSpell() }
	if rows == 1 {
		field.OnSubmitted = func(string) { p.in.Canvas.Focus() }
	}
	p.caption(label)
	p.add(field)
	p.updates = append(p.updates, func() { field.Fill(get()) })
}

// typed makes a field's edit, unless the selection has moved on while the field kept the focus.
func (p *page) typed(spell string, change func() edit.Edit) {
	if p.in.shown != p {
		return
	}
	p.in.typing = true
	defer func() { p.in.typing = false }()
	if _, err := p.in.s.Type("inspector "+spell, change()); err != nil {
		p.in.s.Notify(err.Error())
	}
}

// name adds a name that others refer to. It is changed in a dialog, since a half-typed one may be taken or empty.
func (p *page) name(label string, get func() string, set func(string) error) {
	value := parts.Line("")
	change := parts.NewButton(p.in.body, "Change…", func() {
		parts.Prompt(p.in.window(), label, "Whatever in the project refers to it follows.", get(), "Change", set)
	})
	p.caption(label)
	p.add(container.NewBorder(nil, nil, nil, change, value))
	p.updates = append(p.updates, func() { value.SetText(parts.OneLine(get())) })
}
